fn main() {
    let _price: f64 = 0x1f;
}
