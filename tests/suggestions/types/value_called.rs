fn main() {
    let _none: Option<u8> = None();
}
