fn main() {
    let _ = Some(1).map(|| 0);
}
