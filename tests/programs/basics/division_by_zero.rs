//@ exit: 101
//@ stderr: attempt to divide by zero
fn main() {
    for divisor in (0..3).rev() {
        println!("{} {}", 7 / divisor, -7 % divisor);
    }
}
