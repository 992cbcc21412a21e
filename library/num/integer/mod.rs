//! Integer methods. Each operation that can overflow has an `overflowing_` form,
//! and the `wrapping_`, `checked_`, `saturating_` and `strict_` forms are written with it.

mod arithmetic;
mod bits;
mod checked;
mod overflowing;
mod signed;
mod unsigned;

const fn unless_overflowed<T: Copy>(result: (T, bool)) -> Option<T> {
    if result.1 { None } else { Some(result.0) }
}

/// Panics on overflow, whether or not the program is built with overflow checks.
#[track_caller]
const fn strictly<T: Copy>(result: (T, bool), message: &'static str) -> T {
    if result.1 { crate::panicking::panic(message) } else { result.0 }
}

const ADD: &str = "attempt to add with overflow";
const SUBTRACT: &str = "attempt to subtract with overflow";
const MULTIPLY: &str = "attempt to multiply with overflow";
const DIVIDE: &str = "attempt to divide with overflow";
const REMAINDER: &str = "attempt to calculate the remainder with overflow";
const NEGATE: &str = "attempt to negate with overflow";
const SHIFT_LEFT: &str = "attempt to shift left with overflow";
const SHIFT_RIGHT: &str = "attempt to shift right with overflow";
