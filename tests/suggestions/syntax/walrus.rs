fn main() {
    count := 1;
}
