fn main() {
    let words = "a b".split(' ').collect();
}
