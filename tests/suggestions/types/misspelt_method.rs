fn main() {
    let mut list = vec![1];
    list.psuh(2);
}
