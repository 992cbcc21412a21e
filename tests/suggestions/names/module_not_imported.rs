fn main() {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
}
