fn name(short: bool) -> &String {
    let text = String::new();
    if short {
        return &String::new();
    }
    &text
}

fn main() {
    name(true);
}
