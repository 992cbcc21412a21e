fn main() {
    let _same = std::io::stdin() == std::io::stdin();
}
