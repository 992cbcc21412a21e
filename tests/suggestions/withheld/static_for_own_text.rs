fn name() -> &str {
    let text = String::new();
    &text[1..]
}

fn main() {}
