fn search(_word: &str, text: &str) -> impl Iterator<Item = &str> {
    text.lines()
}

fn main() {}
