fn main() {
    let mut list = vec![1];
    list.push(list.len());
}
