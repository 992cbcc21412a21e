fn main() {
    let text = String::new();
    if text.is_empty() {
        drop(text);
    } else {
        drop(text);
    }
    println!("{text}");
}
