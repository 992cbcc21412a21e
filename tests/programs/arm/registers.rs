//@ only: aarch64
//@ not-interpreted: it calls a function by another signature
//! What is in a register besides a value, and which registers are left empty.

use std::hint::black_box;
use std::sync::atomic::{AtomicI32, AtomicU32, Ordering::SeqCst};

type Declared = extern "C" fn(u8, u8, u8, u8, u8, u8, u8, u128, u64) -> u64;
type SpelledOut = extern "C" fn(u8, u8, u8, u8, u8, u8, u8, u64, u64, u64, u64) -> u64;

extern "C" fn last(_: u8, _: u8, _: u8, _: u8, _: u8, _: u8, _: u8, wide: u128, after: u64) -> u64 {
    (wide >> 64) as u64 * 100 + after
}

fn main() {
    // Only the lower half of each register counts.
    let unsigned = AtomicU32::new(5);
    let signed = AtomicI32::new(-5);
    let old = black_box(0x1_0000_0005_u64) as u32;
    println!("{:?} {unsigned:?}", unsigned.compare_exchange(old, 9, SeqCst, SeqCst));
    let old = black_box(-5_i64) as i32;
    println!("{:?} {signed:?}", signed.compare_exchange(old, 9, SeqCst, SeqCst));

    // `wide` does not fit in `x7`, so it goes on the stack, and so does all that comes after it.
    let spelled_out = unsafe { std::mem::transmute::<Declared, SpelledOut>(black_box(last)) };
    let (in_x7, low, high) = (1, 2, 3);
    println!("{}", spelled_out(0, 0, 0, 0, 0, 0, 0, in_x7, low, high, 42));
}
