fn main() {
    let _n = f64(1 + 2);
}
