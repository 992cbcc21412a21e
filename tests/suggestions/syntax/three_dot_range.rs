fn main() {
    match 1 { 1...5 => {} _ => {} }
}
