fn main() {
    let _n = "7" as u8;
}
