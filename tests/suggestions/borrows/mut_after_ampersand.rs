fn main() {
    for &n in &[1, 2] {
        n += 1;
        println!("{n}");
    }
}
