//! A large `HashMap` that grows from empty.

use std::collections::HashMap;

fn main() {
    let mut map = HashMap::new();
    for key in 0..2_000_000_u64 {
        map.insert(key.wrapping_mul(2_654_435_761), key);
    }
    println!("{}", map.len());
}
