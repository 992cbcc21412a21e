fn main() {
    Some(1_u8).fly();
}
