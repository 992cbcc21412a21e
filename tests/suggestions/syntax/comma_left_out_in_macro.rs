fn main() {
    let _list = vec![1 2];
}
