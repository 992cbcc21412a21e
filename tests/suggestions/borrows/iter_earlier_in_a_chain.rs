fn main() {
    let list = [1];
    for n in list.iter().rev() {
        *n += 1;
    }
}
