fn main() {
    let list = vec![1];
    println!("{{}} {} {:>9} {}", 1, list, list.len());
    println!("{list}");
}
