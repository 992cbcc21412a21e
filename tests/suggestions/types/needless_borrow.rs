fn keep(text: String) {
    println!("{text}");
}

fn main() {
    let text = String::new();
    keep(&text);
}
