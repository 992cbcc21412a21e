fn main() {
    let side = 2.0;
    let _root = side.sqrt();
}
