fn main() {
    let n = 10 - 4 - 2 * 3;
    println!("{n}");
}
