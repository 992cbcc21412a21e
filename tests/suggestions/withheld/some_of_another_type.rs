fn main() {
    let _maybe: Option<u8> = true;
}
