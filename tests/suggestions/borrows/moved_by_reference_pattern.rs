fn main() {
    for &_name in &[String::new()] {}
}
