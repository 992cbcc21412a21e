fn number(text: &str) -> Result<u8, std::num::ParseIntError> {
    text.parse::<u8>()?
}

fn main() {}
