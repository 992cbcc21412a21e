fn main() {
    let type = 1;
}
