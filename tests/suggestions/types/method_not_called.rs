fn main() {
    let list = vec![1];
    println!("{}", list.len);
}
