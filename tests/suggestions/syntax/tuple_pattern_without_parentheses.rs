fn main() {
    for i, n in [(0, 1)] {}
}
