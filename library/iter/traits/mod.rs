//! What it means to be an iterator, to become one, and to be built from one.

mod accumulate;
mod collect;
mod compare;
mod double_ended;
mod iterator;

pub use self::accumulate::{Product, Sum};
pub use self::collect::{Extend, FromIterator, IntoIterator};
pub use self::double_ended::DoubleEndedIterator;
pub use self::iterator::Iterator;

/// An iterator whose `size_hint` is exact.
pub trait ExactSizeIterator: Iterator {
    /// How many items are left.
    fn len(&self) -> usize {
        let (least, most) = self.size_hint();
        if !matches!(most, Some(most) if most == least) {
            inexact_hint(least, most)
        }
        least
    }
}

#[cold]
fn inexact_hint(least: usize, most: Option<usize>) -> ! {
    crate::panicking::assert_failed("==", &most, &Some(least), &[])
}

impl<I: ExactSizeIterator + ?Sized> ExactSizeIterator for &mut I {
    fn len(&self) -> usize {
        I::len(self)
    }
}

/// Once it has returned `None`, it always will.
pub trait FusedIterator: Iterator {}

impl<I: FusedIterator + ?Sized> FusedIterator for &mut I {}
