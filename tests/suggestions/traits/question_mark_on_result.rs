fn number(text: &str) -> Option<u8> {
    Some(text.parse::<u8>().map(|n| n + 1)?)
}

fn main() {}
