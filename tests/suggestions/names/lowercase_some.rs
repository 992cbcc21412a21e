fn main() {
    let _n = some(1);
}
