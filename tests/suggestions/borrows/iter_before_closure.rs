fn main() {
    let mut list = [1];
    list.iter().for_each(|n| *n += 1);
}
