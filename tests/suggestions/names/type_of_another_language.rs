fn main() {
    let _n: double = 1.0;
}
