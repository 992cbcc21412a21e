//@ exit: 101
//@ stderr: overflow.rs:8:9:
fn main() {
    let mut total: u8 = 1;
    loop {
        println!("{total}");
        // The eighth doubling does not fit.
        total *= 2;
    }
}
