use std::collections::HashSet;

#[derive(PartialEq)]
struct Price(f64);

fn main() {
    HashSet::new().insert(Price(1.0));
}
