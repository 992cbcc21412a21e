fn main() {
    let mut list = vec![1];
    for n in &list {
        *n += 1;
    }
}
