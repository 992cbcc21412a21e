fn main() {
    let list = vec![1];
    let at: i32 = 0;
    println!("{}", list[at]);
}
