fn main() {
    let text = format("hello");
    println!("{text}");
}
