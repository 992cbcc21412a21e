fn main() {
    let _list: Vec<_> = Vec::new();
}
