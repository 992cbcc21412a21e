fn main() {
    let _bits = 1.0_f64 << 2_u8;
}
