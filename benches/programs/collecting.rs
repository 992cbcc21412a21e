//! Collecting inclusive ranges and chains.

use std::hint::black_box;

fn main() {
    let mut total = 0_u64;
    for round in 0..60_000_u32 {
        let counted: Vec<u32> = (round..=round + black_box(2_000)).collect();
        let joined: Vec<u32> = counted.iter().copied().chain(0..round % 2_000).collect();
        total += u64::from(black_box(&joined)[joined.len() / 2]);
    }
    println!("{total}");
}
