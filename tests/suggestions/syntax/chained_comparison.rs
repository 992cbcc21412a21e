fn main() {
    let n = 1;
    if 0 < n < 10 {}
}
