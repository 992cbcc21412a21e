//! Relaxed stores and loads.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

fn main() {
    let cells: Vec<AtomicU64> = (0..1_000).map(AtomicU64::new).collect();
    for round in 0..200_000 {
        for cell in black_box(&cells) {
            cell.store(cell.load(Relaxed) ^ round, Relaxed);
        }
    }
    println!("{}", cells.iter().map(|cell| cell.load(Relaxed)).sum::<u64>());
}
