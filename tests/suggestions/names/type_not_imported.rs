fn main() {
    let mut ages = HashMap::new();
    ages.insert(1, 2);
}
