// What every generated program starts with. It is compiled with them, and not with the fuzzer.
#![allow(unused, arithmetic_overflow, unconditional_panic)]

use std::hint::black_box;
use std::panic::{self, Location};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A hash of all that the present seed has been seen to do, in order.
static SEEN: AtomicU64 = AtomicU64::new(0);

#[inline(never)]
fn see(value: u64) {
    SEEN.store((SEEN.load(Relaxed) ^ value).wrapping_mul(0x100_0000_01b3).rotate_left(5), Relaxed);
}

#[derive(Clone, Copy)]
struct Pair {
    low: u8,
    high: i64,
}

#[derive(Clone, Copy)]
enum Shape {
    Dot,
    Line(i32),
    Rect(i32, i32),
}

/// Its destructor is seen.
struct Loud(i32);

impl Drop for Loud {
    fn drop(&mut self) {
        see(self.0 as u64 ^ 0xd0);
    }
}

/// Changes a variable as its scope ends, or a panic leaves it.
struct Guard(*mut i32);

impl Drop for Guard {
    fn drop(&mut self) {
        unsafe { *self.0 ^= 0x55 };
        see(unsafe { *self.0 } as u64);
    }
}

fn eat(loud: Loud) -> i32 {
    first(loud, Loud(0)).0
}

fn pick<T>(first: bool, a: T, b: T) -> T {
    if first { a } else { b }
}

fn first<T>(a: T, _b: T) -> T {
    a
}

fn apply<T>(value: T, change: impl FnOnce(T) -> T) -> T {
    change(value)
}

#[track_caller]
fn line() -> u32 {
    Location::caller().line()
}

#[track_caller]
fn nonzero(n: i32) -> i32 {
    if n == 0 { panic!("zero") } else { n }
}

fn run(seed: u64, program: fn()) {
    SEEN.store(0, Relaxed);
    let finished = panic::catch_unwind(program).is_ok();
    println!("{seed} {finished} {}", SEEN.load(Relaxed));
}

fn see_panics() {
    panic::set_hook(Box::new(|info| see(info.location().map_or(0, |at| at.line().into()))));
}
