fn main() {
    let mut text = String::new();
    text.push("a");
}
