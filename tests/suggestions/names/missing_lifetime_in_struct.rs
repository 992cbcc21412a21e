struct Parser {
    text: &str,
}

fn main() {}
