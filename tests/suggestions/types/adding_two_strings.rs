fn main() {
    let first = String::new();
    let second = String::new();
    println!("{}", first + second);
}
