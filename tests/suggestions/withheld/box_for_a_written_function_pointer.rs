fn main() {
    let n = 1_u8;
    let _get: fn() -> u8 = if n > 0 { || n } else { || 0 };
}
