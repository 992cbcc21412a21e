fn half(n: u8) -> Result<u8, String> {
    n / 2
}

fn main() {
    half(2).unwrap();
}
