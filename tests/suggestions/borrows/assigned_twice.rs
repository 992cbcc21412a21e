fn main() {
    let total = 0;
    total += 1;
    println!("{total}");
}
