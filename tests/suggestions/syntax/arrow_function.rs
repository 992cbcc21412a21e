fn main() {
    let _ = Some(1).map(n => n + 1);
}
