//! Looks at a vector as a row of numbers.

use super::{__m128, __m128d, __m128i, __m256, __m256d, __m256i, __m512, __m512d, __m512i};
use crate::hint::black_box;
use crate::mem::{transmute, zeroed};

pub(super) trait Vector: Copy {
    // SAFETY: any bits make a vector.
    const ZERO: Self = unsafe { zeroed() };

    /// How many lanes there are, when they have the type `T`. That may be a narrower vector.
    #[inline(always)]
    fn count<T>() -> usize {
        size_of::<Self>() / size_of::<T>()
    }

    /// The lane at `index`, when the lanes have the type `T`.
    #[inline(always)]
    fn lane<T: Copy>(&self, index: usize) -> T {
        assert!(index < Self::count::<T>());
        // SAFETY: it is within the vector, and any bits make a number.
        unsafe { (self as *const Self).cast::<T>().add(index).read() }
    }

    /// The vector whose lanes `make` gives, from their positions.
    #[inline(always)]
    fn from_fn<T>(make: impl Fn(usize) -> T) -> Self {
        let mut vector = Self::ZERO;
        let mut index = 0;
        while index < Self::count::<T>() {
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

    /// A copy with one lane replaced.
    #[inline(always)]
    fn with<T: Copy>(self, position: usize, value: T) -> Self {
        Self::from_fn(|index| if index == position { value } else { self.lane(index) })
    }

    /// Changes as many lanes as both vectors have. Any others of the result are zero.
    #[inline(always)]
    fn convert<T: Copy, U: Default, Other: Vector>(self, change: impl Fn(T) -> U) -> Other {
        let count = Self::count::<T>();
        Other::from_fn(|index| if index < count { change(self.lane(index)) } else { U::default() })
    }

    /// The same bits, cut short or followed by zeros.
    #[inline(always)]
    fn cast<Other: Vector>(self) -> Other {
        self.convert(|bits: u64| bits)
    }

    /// The same vector, which the optimiser must then put in memory.
    ///
    /// It makes one instruction of lanes that are stored side by side. Of bytes that are next read
    /// as wider lanes, it would otherwise shift each into its place.
    #[inline(always)]
    fn kept_whole(self) -> Self {
        black_box(self)
    }

    /// The sign of a lane, which is all that counts in a mask.
    #[inline(always)]
    fn has_top_bit<T>(&self, index: usize) -> bool {
        self.lane::<i8>((index + 1) * size_of::<T>() - 1) < 0
    }
}

impl Vector for __m128 {}
impl Vector for __m128d {}
impl Vector for __m128i {}
impl Vector for __m256 {}
impl Vector for __m256d {}
impl Vector for __m256i {}
impl Vector for __m512 {}
impl Vector for __m512d {}
impl Vector for __m512i {}

#[inline(always)]
pub(super) fn of_lanes<V: Vector, T: Copy, const N: usize>(lanes: [T; N]) -> V {
    V::from_fn(|index| lanes[index])
}

/// Each lane from `b` if its position is picked, and from `a` if not.
#[inline(always)]
pub(super) fn choose<T: Copy, V: Vector>(a: V, b: V, is_picked: impl Fn(usize) -> bool) -> V {
    V::from_fn(|index| if is_picked(index) { b.lane::<T>(index) } else { a.lane(index) })
}

/// In each half, combines the pairs of neighbours in `a`, and then those in `b`.
#[inline(always)]
pub(super) fn by_neighbours<T: Copy, V: Vector>(a: V, b: V, combine: impl Fn(T, T) -> T) -> V {
    let pairs = __m128i::count::<T>() / 2;
    a.zip(b, |a: __m128i, b: __m128i| {
        __m128i::from_fn(|index| {
            let (source, first) = ([a, b][index / pairs], 2 * (index % pairs));
            combine(source.lane(first), source.lane(first + 1))
        })
    })
}

/// The lanes of the two from `first` on, one from each in turn.
#[inline(always)]
pub(super) fn interleave<T: Copy>(a: __m128i, b: __m128i, first: usize) -> __m128i {
    __m128i::from_fn(|index| [a, b][index % 2].lane::<T>(first + index / 2))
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

/// The constant, which must fit in the `BITS` that the instruction has for it.
#[inline(always)]
pub(super) const fn immediate<const IMM: i32, const BITS: u32>() -> usize {
    const { assert!(0 <= IMM && IMM < 1 << BITS, "this constant is too large for its instruction") };
    IMM as usize
}

/// The same, for the few instructions whose constant is unsigned.
#[inline(always)]
pub(super) const fn unsigned_byte<const IMM: u32>() -> u32 {
    const { assert!(IMM < 256, "this constant is too large for its instruction") };
    IMM
}

/// Each bit becomes the one of `table` whose place those of `a`, `b` and `c` spell.
#[inline(always)]
pub(super) fn by_truth_table<V: Vector>(a: V, b: V, c: V, table: usize) -> V {
    V::from_fn(|index| {
        let select = |by: V, clear: u64, set: u64| clear ^ (clear ^ set) & by.lane::<u64>(index);
        let row = |place: usize| (table as u64 >> place & 1).wrapping_neg();
        let by_c = |first| select(c, row(first), row(first + 1));
        let by_b = |first| select(b, by_c(first), by_c(first + 2));
        select(a, by_b(0), by_b(4))
    })
}

/// Each of the four lanes from `first` on becomes the one of them that two bits of `picks` name.
#[inline(always)]
pub(super) fn pick_four<T: Copy>(a: __m128i, first: usize, picks: u32) -> __m128i {
    __m128i::from_fn(|index| match index.checked_sub(first) {
        Some(nth @ 0..4) => a.lane::<T>(first + (picks >> (2 * nth) & 3) as usize),
        _ => a.lane(index),
    })
}

/// Each half of `picks` names one of the four halves of `a` and `b`, or zero.
#[inline(always)]
pub(super) fn pick_halves<V: Vector>(a: V, b: V, picks: usize) -> V {
    V::from_fn(|half| {
        let pick = picks >> (4 * half);
        if pick & 8 == 0 { [a, b][pick >> 1 & 1].lane::<u128>(pick & 1) } else { 0 }
    })
}
