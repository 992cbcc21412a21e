//! A range that is only a value, and so can be `Copy`. Its iterator is another type.

use crate::fmt::{self, Debug, Formatter};
use crate::iter::Step;
use crate::iter::wrapper::reverses_as_its_field;
use crate::ops::Bound::{self, Included};
use crate::ops::{self, RangeBounds};

/// All values from `start` to `last`, and both of those.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RangeInclusive<Idx> {
    pub start: Idx,
    pub last: Idx,
}

ops::bounds!(RangeInclusive, "..=", range, Included(&range.start), Included(&range.last));

impl<Idx: PartialOrd> RangeInclusive<Idx> {
    /// Whether it holds no value.
    pub fn is_empty(&self) -> bool {
        !(self.start <= self.last)
    }
}

impl<Idx: Step> RangeInclusive<Idx> {
    /// Each value in turn.
    pub fn iter(&self) -> RangeInclusiveIter<Idx> {
        self.clone().into_iter()
    }
}

impl<T> From<RangeInclusive<T>> for ops::RangeInclusive<T> {
    fn from(range: RangeInclusive<T>) -> Self {
        range.start..=range.last
    }
}

impl<T> From<ops::RangeInclusive<T>> for RangeInclusive<T> {
    fn from(range: ops::RangeInclusive<T>) -> Self {
        assert!(!range.exhausted, "an exhausted range cannot be converted");
        RangeInclusive { start: range.start, last: range.end }
    }
}

impl<A: Step> IntoIterator for RangeInclusive<A> {
    type Item = A;
    type IntoIter = RangeInclusiveIter<A>;

    fn into_iter(self) -> RangeInclusiveIter<A> {
        RangeInclusiveIter(self.into())
    }
}

/// The values of a `RangeInclusive` that are still to come.
#[derive(Clone, Debug)]
pub struct RangeInclusiveIter<A>(ops::RangeInclusive<A>);

reverses_as_its_field!([A: Step] RangeInclusiveIter<A> => A);

impl ExactSizeIterator for RangeInclusiveIter<u8> {}
impl ExactSizeIterator for RangeInclusiveIter<i8> {}
