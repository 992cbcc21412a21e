//! Looks at a vector as a row of integers.

use super::{__m128i, __m256i};
use crate::mem::{size_of, transmute};

pub(super) trait Vector: Copy {
    const ZERO: Self;

    /// The lane at `index`, when the lanes have the type `T`.
    #[inline(always)]
    fn lane<T: Copy>(&self, index: usize) -> T {
        assert!(index < size_of::<Self>() / size_of::<T>());
        // SAFETY: it is within the vector, and any bits make an integer.
        unsafe { (self as *const Self).cast::<T>().add(index).read() }
    }

    /// The vector whose lanes `make` gives, from their positions.
    #[inline(always)]
    fn from_fn<T>(make: impl Fn(usize) -> T) -> Self {
        let mut vector = Self::ZERO;
        let mut index = 0;
        while index < size_of::<Self>() / size_of::<T>() {
            // SAFETY: it is within the vector, which is aligned for any lane.
            unsafe { (&raw mut vector).cast::<T>().add(index).write(make(index)) };
            index += 1;
        }
        vector
    }

    #[inline(always)]
    fn map<T: Copy>(self, change: impl Fn(T) -> T) -> Self {
        Self::from_fn(|index| change(self.lane(index)))
    }

    #[inline(always)]
    fn zip<T: Copy>(self, other: Self, combine: impl Fn(T, T) -> T) -> Self {
        Self::from_fn(|index| combine(self.lane(index), other.lane(index)))
    }
}

impl Vector for __m128i {
    const ZERO: Self = __m128i(0, 0);
}

impl Vector for __m256i {
    const ZERO: Self = __m256i(0, 0, 0, 0);
}

#[inline(always)]
pub(super) fn halves(whole: __m256i) -> [__m128i; 2] {
    // SAFETY: both are plain bytes.
    unsafe { transmute(whole) }
}

#[inline(always)]
pub(super) fn joined(halves: [__m128i; 2]) -> __m256i {
    // SAFETY: both are plain bytes.
    unsafe { transmute(halves) }
}

/// Does to each half of two wide vectors what `narrow` does to two narrow ones.
#[inline(always)]
pub(super) fn by_halves(
    a: __m256i,
    b: __m256i,
    narrow: impl Fn(__m128i, __m128i) -> __m128i,
) -> __m256i {
    let (a, b) = (halves(a), halves(b));
    joined([narrow(a[0], b[0]), narrow(a[1], b[1])])
}

/// The constant, which must fit in the `BITS` that the instruction has for it.
#[inline(always)]
pub(super) const fn immediate<const IMM: i32, const BITS: u32>() -> usize {
    const { assert!(0 <= IMM && IMM < 1 << BITS, "this constant is too large for its instruction") };
    IMM as usize
}

/// Each of the four lanes from `first` on becomes the one of them that two bits of `picks` name.
#[inline(always)]
pub(super) fn pick_four<T: Copy>(a: __m128i, first: usize, picks: u32) -> __m128i {
    __m128i::from_fn(|index| match index.checked_sub(first) {
        Some(nth @ 0..4) => a.lane::<T>(first + (picks >> (2 * nth) & 3) as usize),
        _ => a.lane(index),
    })
}

#[inline(always)]
pub(super) fn with_lane<T: Copy>(a: __m128i, position: usize, value: T) -> __m128i {
    __m128i::from_fn(|index| if index == position { value } else { a.lane(index) })
}
