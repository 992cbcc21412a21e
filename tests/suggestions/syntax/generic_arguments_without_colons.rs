fn main() {
    let _n = "1".parse<u8>();
}
