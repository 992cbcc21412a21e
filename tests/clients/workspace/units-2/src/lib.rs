//! The bottom of a diamond: `shapes` and `paint` both use it.

use std::cell::Cell;
use std::fmt;
use std::ops::{Add, Mul};
use std::sync::atomic::{AtomicUsize, Ordering};

pub static VERSION: u32 = 2;
pub static NAMES: [&str; 2] = ["metre", "mile"];
pub static FIRST: &&str = &NAMES[0];
pub const ORIGIN: Length = Length(0.0);
pub const LIMIT: usize = square(2);
pub const GREETING: &str = concat!("from ", module_path!());

static MADE: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    pub static DEPTH: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Length(pub f64);

pub const fn square(n: usize) -> usize {
    n * n
}

pub fn unit() -> &'static str {
    FIRST
}

/// Each user gets a copy of this, and all must count in the one private static.
#[inline]
pub fn length(metres: f64) -> Length {
    MADE.fetch_add(1, Ordering::Relaxed);
    Length(rounded(metres))
}

fn rounded(metres: f64) -> f64 {
    (metres * 100.0).round() / 100.0
}

pub fn made() -> usize {
    MADE.load(Ordering::Relaxed)
}

/// A static inside a generic function is one static, whatever the type and the crate.
pub fn ticket<T>() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Add for Length {
    type Output = Length;

    fn add(self, other: Length) -> Length {
        Length(self.0 + other.0)
    }
}

impl<T: Into<f64>> Mul<T> for Length {
    type Output = Length;

    fn mul(self, factor: T) -> Length {
        Length(self.0 * factor.into())
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} m", self.0)
    }
}

#[macro_export]
macro_rules! total {
    () => { $crate::ORIGIN };
    ($first:expr $(, $rest:expr)*) => {{
        let first = $crate::length($first);
        first + $crate::total!($($rest),*)
    }};
}
