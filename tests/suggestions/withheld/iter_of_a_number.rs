fn main() {
    let _ = 1_u8.map(|n: u8| n);
}
