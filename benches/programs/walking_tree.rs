//! Walking a B-tree: all of it, backwards, and short ranges.

use std::collections::BTreeMap;
use std::hint::black_box;

fn main() {
    let mut map = BTreeMap::new();
    for n in 0..20_000_u64 {
        map.insert(n * 7_919 % 20_011, n);
    }
    let mut total = 0_u64;
    for round in 0..600 {
        for (key, value) in black_box(&map) {
            total += key ^ value;
        }
        total += map.values().rev().fold(0, |mixed, value| mixed / 2 + value);
        for start in 0..100 {
            total += map.range(start * 190 + round..).take(20).map(|(key, _)| key).sum::<u64>();
        }
    }
    println!("{total}");
}
