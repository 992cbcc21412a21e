fn main() {
    let list = [1, 2];
    let n = 1;
    println!("{}", list.contains(n + 1));
}
