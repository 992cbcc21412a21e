fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&line).unwrap();
}
