fn main() {
    let mut list = vec![1];
    let last: i32 = list.pop();
    println!("{last}");
}
