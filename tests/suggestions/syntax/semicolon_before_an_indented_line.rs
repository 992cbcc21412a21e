fn main() {
    let _n = 1
        drop(2);
}
