//! Things to tell the optimiser.

use crate::intrinsics;

/// Returns `value`, in a way that the optimiser cannot see through.
pub const fn black_box<T>(value: T) -> T {
    intrinsics::black_box(value)
}

/// Picks one of two values, and drops the other. Whether that takes a branch is left to LLVM.
pub fn select_unpredictable<T>(condition: bool, if_true: T, if_false: T) -> T {
    if condition { if_true } else { if_false }
}

/// Promises that this is never reached.
pub const unsafe fn unreachable_unchecked() -> ! {
    unsafe { intrinsics::unreachable() }
}

/// Promises that `condition` holds.
#[inline]
pub const unsafe fn assert_unchecked(condition: bool) {
    unsafe { intrinsics::assume(condition) }
}

/// Says that the thread is waiting in a loop. It is only a hint, and nothing is done with it.
#[inline]
pub fn spin_loop() {}

/// Says that this path is rarely taken.
#[cold]
pub const fn cold_path() {}
