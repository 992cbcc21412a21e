fn main() {
    let list = [1];
    assert_eq!(list.first().unwrap(), 1);
}
