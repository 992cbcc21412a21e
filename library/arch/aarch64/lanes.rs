//! Looks at a vector as a row of numbers.

use crate::mem::{transmute_copy, zeroed};

pub trait Lanes: Copy {
    type Lane: Copy;
    /// The vector with as many lanes, which are unsigned.
    type Mask: Lanes;

    const COUNT: usize = size_of::<Self>() / size_of::<Self::Lane>();
    // SAFETY: any bits make a vector.
    const ZERO: Self = unsafe { zeroed() };

    #[inline(always)]
    fn lane(&self, index: usize) -> Self::Lane {
        assert!(index < Self::COUNT);
        // SAFETY: it is within the vector, and any bits make a number.
        unsafe { (self as *const Self).cast::<Self::Lane>().add(index).read() }
    }

    /// The vector whose lanes `make` gives, from their positions.
    #[inline(always)]
    fn from_fn(make: impl Fn(usize) -> Self::Lane) -> Self {
        let mut vector = Self::ZERO;
        let mut index = 0;
        while index < Self::COUNT {
            // SAFETY: it is within the vector, which is aligned for a lane.
            unsafe { (&raw mut vector).cast::<Self::Lane>().add(index).write(make(index)) };
            index += 1;
        }
        vector
    }

    #[inline(always)]
    fn map(self, change: impl Fn(Self::Lane) -> Self::Lane) -> Self {
        Self::from_fn(|index| change(self.lane(index)))
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(Self::Lane, Self::Lane) -> Self::Lane) -> Self {
        Self::from_fn(|index| combine(self.lane(index), other.lane(index)))
    }

    /// A lane of the row that has those of `next` after these.
    #[inline(always)]
    fn lane_of_both(self, next: Self, index: usize) -> Self::Lane {
        if index < Self::COUNT { self.lane(index) } else { next.lane(index - Self::COUNT) }
    }

    /// Combines each two neighbours in that row.
    #[inline(always)]
    fn pairwise(self, next: Self, combine: impl Fn(Self::Lane, Self::Lane) -> Self::Lane) -> Self {
        let lane = |index| self.lane_of_both(next, index);
        Self::from_fn(|index| combine(lane(2 * index), lane(2 * index + 1)))
    }

    #[inline(always)]
    fn reduce(self, combine: impl Fn(Self::Lane, Self::Lane) -> Self::Lane) -> Self::Lane {
        (1..Self::COUNT).fold(self.lane(0), |so_far, index| combine(so_far, self.lane(index)))
    }

    /// All ones in each lane where the test holds, and zeros in the others.
    #[inline(always)]
    fn mask(self, other: Self, holds: impl Fn(Self::Lane, Self::Lane) -> bool) -> Self::Mask {
        Self::Mask::from_fn(|index| {
            let bits = if holds(self.lane(index), other.lane(index)) { u64::MAX } else { 0 };
            // SAFETY: no lane has more bits than that, and any bits make a number.
            unsafe { transmute_copy(&bits) }
        })
    }

    #[inline(always)]
    fn reversed_within(self, bits: usize) -> Self {
        let last_of_group = bits / 8 / size_of::<Self::Lane>() - 1;
        Self::from_fn(|index| self.lane(index ^ last_of_group))
    }

    /// The same bits, as another vector of the same size.
    #[inline(always)]
    fn recut<Other: Lanes>(self) -> Other {
        const { assert!(size_of::<Self>() == size_of::<Other>()) };
        // SAFETY: any bits make a vector.
        unsafe { transmute_copy(&self) }
    }
}

/// A vector of 8 bytes.
pub trait Short {
    type Whole;
}

/// A vector of 16 bytes.
pub trait Long {
    type Half;
}

/// Each lane can have twice the room.
pub trait Widens {
    type Widened;
}

/// Each two lanes can be one.
pub trait Pairs {
    type Paired;
}

/// Each lane can have half the room.
pub trait Narrows {
    type Narrowed;
}

/// An instruction has room for only some values of its constant.
pub(super) const fn within(constant: i32, least: usize, most: usize) -> usize {
    let is_within = constant >= least as i32 && constant <= most as i32;
    assert!(is_within, "the constant is out of range for this instruction");
    constant as usize
}
