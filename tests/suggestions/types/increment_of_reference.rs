fn main() {
    let mut list = vec![1];
    for n in list.iter_mut() {
        n += 1;
    }
}
