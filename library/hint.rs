//! Things to tell the optimiser.

use crate::intrinsics;

pub const fn black_box<T>(value: T) -> T {
    intrinsics::black_box(value)
}

pub const unsafe fn unreachable_unchecked() -> ! {
    unsafe { intrinsics::unreachable() }
}

#[inline]
pub const unsafe fn assert_unchecked(condition: bool) {
    unsafe { intrinsics::assume(condition) }
}
