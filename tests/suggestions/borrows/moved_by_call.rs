fn keep(_text: String) {}
fn main() {
    let text = String::new();
    keep(text);
    keep(text);
}
