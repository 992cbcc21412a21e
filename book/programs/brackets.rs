fn main() {
    let total = (1 + [2, 3][0) * 4;
    println!("{total}");
}
