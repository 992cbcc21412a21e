fn main() {
    match 1 { 1 => main(); main(); _ => {} }
}
