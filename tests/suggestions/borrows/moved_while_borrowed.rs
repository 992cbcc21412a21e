fn main() {
    let text = String::new();
    let view = &text;
    drop(text);
    println!("{view}");
}
