//! An integer that is never zero, which leaves zero free to stand for `None`.

use super::{IntErrorKind, ParseIntError, TryFromIntError};
use crate::ops::{BitOr, Div, Rem};
use crate::str::FromStr;
use crate::{fmt, intrinsics};

/// The integer types.
pub unsafe trait ZeroablePrimitive: Copy {}

/// An integer other than zero. `Option<NonZero<T>>` is no larger than `T`.
#[nonzero]
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NonZero<T: ZeroablePrimitive>(T);

impl<T: ZeroablePrimitive> NonZero<T> {
    /// `None` if `value` is zero.
    pub const fn new(value: T) -> Option<Self> {
        if intrinsics::ctpop(value) == 0 { None } else { Some(NonZero(value)) }
    }

    /// Wraps what the caller knows is not zero.
    pub const unsafe fn new_unchecked(value: T) -> Self {
        NonZero(value)
    }

    /// The plain integer.
    pub const fn get(self) -> T {
        self.0
    }

    /// How many clear bits lie above the highest set one.
    pub const fn leading_zeros(self) -> u32 {
        intrinsics::ctlz(self.0)
    }

    /// How many clear bits lie below the lowest set one.
    pub const fn trailing_zeros(self) -> u32 {
        intrinsics::cttz(self.0)
    }

    /// How many bits are set.
    pub const fn count_ones(self) -> NonZero<u32> {
        NonZero(intrinsics::ctpop(self.0))
    }
}

impl<T: ZeroablePrimitive + BitOr<Output = T>> BitOr for NonZero<T> {
    type Output = Self;

    fn bitor(self, rhs: Self) -> Self {
        NonZero(self.0 | rhs.0)
    }
}

impl<T: ZeroablePrimitive + FromStr<Err = ParseIntError>> FromStr for NonZero<T> {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        NonZero::new(T::from_str(text)?).ok_or(ParseIntError { kind: IntErrorKind::Zero })
    }
}

fmt::like_field!([T: ZeroablePrimitive] NonZero: Debug Display Binary Octal LowerHex UpperHex);

macro_rules! integer {
    ($t:ty, $unsigned:ty) => {
        unsafe impl ZeroablePrimitive for $t {}

        impl NonZero<$t> {
            /// How many bits the type has.
            pub const BITS: u32 = <$t>::BITS;

            /// The least value.
            pub const MIN: Self = NonZero(if <$t>::MIN == 0 { 1 } else { <$t>::MIN });

            /// The greatest value.
            pub const MAX: Self = NonZero(<$t>::MAX);

            /// The product, if it fits.
            #[inline]
            pub const fn checked_mul(self, rhs: Self) -> Option<Self> {
                if let Some(product) = self.0.checked_mul(rhs.0) {
                    Some(NonZero(product))
                } else {
                    None
                }
            }

            /// The product, or the limit that it passes.
            #[inline]
            pub const fn saturating_mul(self, rhs: Self) -> Self {
                NonZero(self.0.saturating_mul(rhs.0))
            }
        }

        impl From<NonZero<$t>> for $t {
            #[inline]
            fn from(value: NonZero<$t>) -> $t {
                value.0
            }
        }

        impl TryFrom<$t> for NonZero<$t> {
            type Error = TryFromIntError;

            #[inline]
            fn try_from(value: $t) -> Result<Self, TryFromIntError> {
                NonZero::new(value).ok_or(TryFromIntError(()))
            }
        }
    };
}

macro_rules! unsigned {
    ($signed:ty, $t:ty) => {
        impl NonZero<$t> {
            /// The sum, if it fits.
            #[inline]
            pub const fn checked_add(self, rhs: $t) -> Option<Self> {
                if let Some(sum) = self.0.checked_add(rhs) { Some(NonZero(sum)) } else { None }
            }

            /// The sum, or `MAX`.
            #[inline]
            pub const fn saturating_add(self, rhs: $t) -> Self {
                NonZero(self.0.saturating_add(rhs))
            }

            /// The logarithm to base 2, rounded down.
            #[inline]
            pub const fn ilog2(self) -> u32 {
                self.0.ilog2()
            }

            /// Whether exactly one bit is set.
            #[inline]
            pub const fn is_power_of_two(self) -> bool {
                self.0.is_power_of_two()
            }
        }

        impl Div<NonZero<$t>> for $t {
            type Output = $t;

            #[inline]
            fn div(self, rhs: NonZero<$t>) -> $t {
                self / rhs.0
            }
        }

        impl Rem<NonZero<$t>> for $t {
            type Output = $t;

            #[inline]
            fn rem(self, rhs: NonZero<$t>) -> $t {
                self % rhs.0
            }
        }
    };
}

for_each_integer!(integer);
for_each_signed!(unsigned);

macro_rules! aliases {
    ($($Name:ident $t:ty),*) => {$(
        /// The older name of `NonZero` of this integer.
        pub type $Name = NonZero<$t>;
    )*};
}

aliases!(NonZeroU8 u8, NonZeroU16 u16, NonZeroU32 u32, NonZeroU64 u64, NonZeroU128 u128);
aliases!(NonZeroI8 i8, NonZeroI16 i16, NonZeroI32 i32, NonZeroI64 i64, NonZeroI128 i128);
aliases!(NonZeroUsize usize, NonZeroIsize isize);
