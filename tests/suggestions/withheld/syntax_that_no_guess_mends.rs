fn main() {
    let _n = 1 if true else 2;
}
