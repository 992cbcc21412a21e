fn read(text: &str) -> Result<i32, std::num::ParseIntError> {
    let n: i32 = text.parse::<i32>();
    Ok(n)
}

fn main() {
    read("1").unwrap();
}
