fn name() -> Option<&String> {
    let text = String::new();
    Some(&text)
}

fn main() {}
