fn name(_seed: &str) -> &str {
    let text = String::new();
    text
}

fn main() {}
