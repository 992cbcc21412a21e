fn main() {
    let mut list = [1];
    for n in list.iter().rev() {
        *n += 1;
    }
}
