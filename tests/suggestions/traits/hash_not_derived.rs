use std::collections::HashSet;

#[derive(PartialEq, Eq)]
struct Id(u8);

fn main() {
    let mut seen = HashSet::new();
    seen.insert(Id(1));
}
