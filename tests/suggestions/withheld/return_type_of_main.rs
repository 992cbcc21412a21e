fn main() {
    1 + 1
}
