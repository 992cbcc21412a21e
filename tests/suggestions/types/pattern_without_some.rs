fn main() {
    match Some(1) {
        1 => {}
        _ => {}
    }
}
