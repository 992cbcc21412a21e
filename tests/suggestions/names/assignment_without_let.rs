fn main() {
    total = 1;
}
