use std::collections::HashSet;

fn main() {
    let mut seen = HashSet::new();
    for n in 0..3 {
        seen.insert(n)
    }
}
