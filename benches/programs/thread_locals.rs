//! A counter and a stack of which each thread has its own.

use std::cell::{Cell, RefCell};

thread_local! {
    static CALLS: Cell<u64> = const { Cell::new(0) };
    static RECENT: RefCell<Vec<u64>> = RefCell::new(Vec::new());
}

#[inline(never)]
fn record(value: u64) {
    CALLS.set(CALLS.get() + 1);
    RECENT.with_borrow_mut(|recent| {
        if recent.len() == 100 {
            recent.clear();
        }
        recent.push(value);
    });
}

fn main() {
    for value in 0..20_000_000 {
        record(value);
    }
    println!("{} {:?}", CALLS.get(), RECENT.with_borrow(|recent| recent.last().copied()));
}
