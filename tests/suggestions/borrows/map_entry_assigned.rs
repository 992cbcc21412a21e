fn main() {
    let mut ages = std::collections::HashMap::from([(1, 1)]);
    ages[&1] = 2;
}
