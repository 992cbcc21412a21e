fn main() {
    let _next: Option<Box<u8>> = Some(1);
}
