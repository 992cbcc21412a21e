fn main() {
    let mut text = String::new();
    text.push_str(format!("{}", 1));
}
