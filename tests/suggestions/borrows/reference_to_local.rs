fn name() -> &'static str {
    let text = String::new();
    &text
}

fn main() {
    name();
}
