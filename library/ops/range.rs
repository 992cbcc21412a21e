//! The structs that `a..b` and its relatives build. `iter::range` makes them iterators.

use self::Bound::{Excluded, Included, Unbounded};
use crate::fmt::{self, Debug, Formatter};

/// `start..end`.
#[lang = "Range"]
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Range<Idx> {
    pub start: Idx,
    pub end: Idx,
}

/// `start..`.
#[lang = "RangeFrom"]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RangeFrom<Idx> {
    pub start: Idx,
}

/// `..end`.
#[lang = "RangeTo"]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RangeTo<Idx> {
    pub end: Idx,
}

/// `..=end`.
#[lang = "RangeToInclusive"]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RangeToInclusive<Idx> {
    pub end: Idx,
}

/// `..`.
#[lang = "RangeFull"]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RangeFull;

/// `start..=end`.
#[lang = "RangeInclusive"]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RangeInclusive<Idx> {
    pub(crate) start: Idx,
    pub(crate) end: Idx,
    /// Set once `end` has been yielded: `start` cannot step past `0..=255u8`.
    pub(crate) exhausted: bool,
}

impl RangeInclusive<usize> {
    /// What it selects as an index. Once exhausted, that is the empty part after its end.
    pub(crate) fn selection(&self) -> (Bound<usize>, Bound<usize>) {
        let start = if self.exhausted { Excluded(self.end) } else { Included(self.start) };
        (start, Included(self.end))
    }
}

impl<Idx> RangeInclusive<Idx> {
    /// What `start..=end` calls.
    #[lang = "range_inclusive_new"]
    #[promotable]
    pub const fn new(start: Idx, end: Idx) -> Self {
        RangeInclusive { start, end, exhausted: false }
    }

    /// The lower end.
    pub const fn start(&self) -> &Idx {
        &self.start
    }

    /// The upper end.
    pub const fn end(&self) -> &Idx {
        &self.end
    }

    /// Both ends.
    pub fn into_inner(self) -> (Idx, Idx) {
        (self.start, self.end)
    }
}

impl<Idx: PartialOrd> Range<Idx> {
    /// Whether it holds no value.
    pub fn is_empty(&self) -> bool {
        !(self.start < self.end)
    }
}

impl<Idx: PartialOrd> RangeInclusive<Idx> {
    /// Whether it holds no value.
    pub fn is_empty(&self) -> bool {
        self.exhausted || !(self.start <= self.end)
    }
}

/// One end of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound<T> {
    Included(T),
    Excluded(T),
    Unbounded,
}

impl<T> Bound<T> {
    /// Borrows the limit.
    pub fn as_ref(&self) -> Bound<&T> {
        match self {
            Included(value) => Included(value),
            Excluded(value) => Excluded(value),
            Unbounded => Unbounded,
        }
    }

    /// Passes the limit through `f`.
    pub fn map<U, F: FnOnce(T) -> U>(self, f: F) -> Bound<U> {
        match self {
            Included(value) => Included(f(value)),
            Excluded(value) => Excluded(f(value)),
            Unbounded => Unbounded,
        }
    }
}

impl<T: Clone> Bound<&T> {
    /// Clones the limit.
    pub fn cloned(self) -> Bound<T> {
        self.map(T::clone)
    }
}

/// Any kind of range.
pub trait RangeBounds<T: ?Sized> {
    /// The lower end.
    fn start_bound(&self) -> Bound<&T>;

    /// The upper end.
    fn end_bound(&self) -> Bound<&T>;

    /// Whether `item` lies between the ends.
    fn contains<U: ?Sized + PartialOrd<T>>(&self, item: &U) -> bool
    where
        T: PartialOrd<U>,
    {
        let after_start = match self.start_bound() {
            Included(start) => *start <= *item,
            Excluded(start) => *start < *item,
            Unbounded => true,
        };
        after_start
            && match self.end_bound() {
                Included(end) => *item <= *end,
                Excluded(end) => *item < *end,
                Unbounded => true,
            }
    }
}

impl<T: ?Sized> RangeBounds<T> for RangeFull {
    fn start_bound(&self) -> Bound<&T> {
        Unbounded
    }

    fn end_bound(&self) -> Bound<&T> {
        Unbounded
    }
}

impl<T> RangeBounds<T> for (Bound<T>, Bound<T>) {
    fn start_bound(&self) -> Bound<&T> {
        self.0.as_ref()
    }

    fn end_bound(&self) -> Bound<&T> {
        self.1.as_ref()
    }
}

impl<'a, T: ?Sized + 'a> RangeBounds<T> for (Bound<&'a T>, Bound<&'a T>) {
    fn start_bound(&self) -> Bound<&T> {
        self.0
    }

    fn end_bound(&self) -> Bound<&T> {
        self.1
    }
}

impl Debug for RangeFull {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// What follows from a range's two bounds.
macro_rules! bounds {
    ($Range:ident, $dots:literal, $this:ident, $start:expr, $end:expr) => {
        impl<T> RangeBounds<T> for $Range<T> {
            fn start_bound(&self) -> Bound<&T> {
                let $this = self;
                $start
            }

            fn end_bound(&self) -> Bound<&T> {
                let $this = self;
                $end
            }
        }

        impl<T> RangeBounds<T> for $Range<&T> {
            fn start_bound(&self) -> Bound<&T> {
                <Self as RangeBounds<&T>>::start_bound(self).cloned()
            }

            fn end_bound(&self) -> Bound<&T> {
                <Self as RangeBounds<&T>>::end_bound(self).cloned()
            }
        }

        impl<T: PartialOrd> $Range<T> {
            /// Whether `item` lies between the ends.
            pub fn contains<U: ?Sized + PartialOrd<T>>(&self, item: &U) -> bool
            where
                T: PartialOrd<U>,
            {
                <Self as RangeBounds<T>>::contains(self, item)
            }
        }

        impl<T: Debug> Debug for $Range<T> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                if let Included(start) = RangeBounds::<T>::start_bound(self) {
                    Debug::fmt(start, f)?;
                }
                f.write_str($dots)?;
                match RangeBounds::<T>::end_bound(self) {
                    Bound::Included(end) | Bound::Excluded(end) => Debug::fmt(end, f),
                    Bound::Unbounded => Ok(()),
                }
            }
        }
    };
}

pub(crate) use bounds;

bounds!(Range, "..", range, Included(&range.start), Excluded(&range.end));
bounds!(RangeFrom, "..", range, Included(&range.start), Unbounded);
bounds!(RangeTo, "..", range, Unbounded, Excluded(&range.end));
bounds!(RangeToInclusive, "..=", range, Unbounded, Included(&range.end));
bounds!(
    RangeInclusive,
    "..=",
    range,
    Included(&range.start),
    if range.exhausted { Excluded(&range.end) } else { Included(&range.end) }
);
