//! Stable and unstable sorts, a heap, and searches.

use std::collections::BinaryHeap;

fn main() {
    let numbers: Vec<u32> = (0..1_000_000_u32)
        .map(|n| (n ^ (n >> 7)).wrapping_mul(2_654_435_761).rotate_left(n % 31))
        .collect();
    let (mut unstable, mut stable) = (numbers.clone(), numbers.clone());
    unstable.sort_unstable();
    stable.sort_by_key(|n| n % 65_536);
    let mut heap: BinaryHeap<u32> = numbers.iter().copied().collect();
    let top: u64 = std::iter::from_fn(|| heap.pop()).take(400_000).map(u64::from).sum();
    let found = numbers.iter().filter(|n| unstable.binary_search(&(*n ^ 1)).is_ok()).count();
    println!("{} {} {top} {found}", unstable[777], stable[777]);
}
