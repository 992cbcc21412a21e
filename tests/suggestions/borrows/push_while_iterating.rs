fn main() {
    let mut list = vec![1];
    for n in &list {
        list.push(*n);
    }
}
