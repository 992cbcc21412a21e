fn main() {
    let _pair: Option<(u8, u8)> = Some(1, 2);
}
