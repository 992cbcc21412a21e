fn main() {
    for pair in [1, 2].windows(1) {
        pair[0] = 0;
    }
}
