//! Counts words in a hash map, and numbers in an ordered one.

use std::collections::{BTreeMap, HashMap};

fn main() {
    let mut text = String::new();
    let mut state = 1_u64;
    for _ in 0..400_000 {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        text.extend(
            (0..3 + state % 2).map(|at| char::from(b'a' + (state >> (20 + 8 * at)) as u8 % 20)),
        );
        text.push(' ');
    }
    let (mut counts, mut ordered) = (HashMap::<String, u32>::new(), BTreeMap::new());
    for _ in 0..3 {
        for word in text.split_whitespace() {
            *counts.entry(word.to_uppercase()).or_default() += 1;
        }
    }
    for n in 0..500_000_u64 {
        *ordered.entry(n * 7_919 % 65_537).or_insert(0) += n;
    }
    println!("{} {:?} {:?}", counts.len(), counts.values().max(), ordered.last_key_value());
}
