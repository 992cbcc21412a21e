//! The methods of `f32` and `f64`. This file has those that look at the bits of a float.

mod arithmetic;
mod functions;
mod to_integer;

use crate::cmp::Ordering;
use crate::intrinsics;

/// The five kinds of float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FpCategory {
    Nan,
    Infinite,
    Zero,
    Subnormal,
    Normal,
}

macro_rules! float {
    ($t:ty, $bits:ty, $signed:ty, $mantissa:tt, $digits:tt, $max_exp:tt, $max_10_exp:tt) => {
        impl $t {
            /// The base of the exponent.
            pub const RADIX: u32 = 2;

            /// The significant bits, counting the leading one that is not stored.
            pub const MANTISSA_DIGITS: u32 = $mantissa;

            /// How many decimal digits always survive a round trip.
            pub const DIGITS: u32 = $digits;

            /// Two to this power is the first that is too great.
            pub const MAX_EXP: i32 = $max_exp;

            /// Two to this power is twice the least normal number.
            pub const MIN_EXP: i32 = 3 - $max_exp;

            /// The greatest power of ten that is finite.
            pub const MAX_10_EXP: i32 = $max_10_exp;

            /// The least power of ten that is normal.
            pub const MIN_10_EXP: i32 = 1 - $max_10_exp;

            /// Not a number.
            pub const NAN: $t = Self::from_bits(Self::INFINITY.to_bits() | 1 << ($mantissa - 2));

            /// Greater than every number.
            pub const INFINITY: $t = 1.0 / 0.0;

            /// Less than every number.
            pub const NEG_INFINITY: $t = -1.0 / 0.0;

            /// The greatest finite value.
            pub const MAX: $t = Self::from_bits(Self::INFINITY.to_bits() - 1);

            /// The least finite value.
            pub const MIN: $t = -Self::MAX;

            /// The least positive value that is normal.
            pub const MIN_POSITIVE: $t = Self::from_bits(1 << ($mantissa - 1));

            /// The gap between 1 and the next float.
            pub const EPSILON: $t = Self::from_bits(Self::to_bits(1.0) + 1) - 1.0;

            /// The sign, exponent and mantissa, as one integer.
            #[inline]
            pub const fn to_bits(self) -> $bits {
                unsafe { intrinsics::transmute::<$t, $bits>(self) }
            }

            /// The inverse of `to_bits`.
            #[inline]
            pub const fn from_bits(bits: $bits) -> $t {
                unsafe { intrinsics::transmute::<$bits, $t>(bits) }
            }

            /// The bytes as they lie in memory.
            #[inline]
            pub const fn to_ne_bytes(self) -> [u8; size_of::<$t>()] {
                self.to_bits().to_ne_bytes()
            }

            /// The bytes, lowest first.
            #[inline]
            pub const fn to_le_bytes(self) -> [u8; size_of::<$t>()] {
                self.to_bits().to_le_bytes()
            }

            /// The bytes, highest first.
            #[inline]
            pub const fn to_be_bytes(self) -> [u8; size_of::<$t>()] {
                self.to_bits().to_be_bytes()
            }

            /// Reads bytes as they lie in memory.
            #[inline]
            pub const fn from_ne_bytes(bytes: [u8; size_of::<$t>()]) -> $t {
                Self::from_bits(<$bits>::from_ne_bytes(bytes))
            }

            /// Reads bytes, lowest first.
            #[inline]
            pub const fn from_le_bytes(bytes: [u8; size_of::<$t>()]) -> $t {
                Self::from_bits(<$bits>::from_le_bytes(bytes))
            }

            /// Reads bytes, highest first.
            #[inline]
            pub const fn from_be_bytes(bytes: [u8; size_of::<$t>()]) -> $t {
                Self::from_bits(<$bits>::from_be_bytes(bytes))
            }

            /// Whether it is not a number: only those differ from themselves.
            #[inline]
            pub const fn is_nan(self) -> bool {
                self != self
            }

            /// Whether it is either infinity.
            #[inline]
            pub const fn is_infinite(self) -> bool {
                self.abs() == Self::INFINITY
            }

            /// Whether it is neither infinite nor NaN.
            #[inline]
            pub const fn is_finite(self) -> bool {
                self.abs() < Self::INFINITY
            }

            /// Whether it is finite and has full precision, which zero has not.
            #[inline]
            pub const fn is_normal(self) -> bool {
                matches!(self.classify(), FpCategory::Normal)
            }

            /// Whether it is so near zero that it has lost precision.
            #[inline]
            pub const fn is_subnormal(self) -> bool {
                matches!(self.classify(), FpCategory::Subnormal)
            }

            /// Which kind of float it is.
            #[inline]
            pub const fn classify(self) -> FpCategory {
                match self.abs() {
                    0.0 => FpCategory::Zero,
                    size if size < Self::MIN_POSITIVE => FpCategory::Subnormal,
                    size if size <= Self::MAX => FpCategory::Normal,
                    size if size > Self::MAX => FpCategory::Infinite,
                    _ => FpCategory::Nan,
                }
            }

            /// Whether the sign bit is set, as it is in `-0.0`.
            #[inline]
            pub const fn is_sign_negative(self) -> bool {
                self.to_bits().leading_zeros() == 0
            }

            /// Whether the sign bit is clear.
            #[inline]
            pub const fn is_sign_positive(self) -> bool {
                !self.is_sign_negative()
            }

            /// The least float that is greater.
            #[inline]
            pub const fn next_up(self) -> $t {
                if self.is_nan() || self == Self::INFINITY {
                    self
                } else if self < 0.0 {
                    Self::from_bits(self.to_bits() - 1)
                } else {
                    Self::from_bits(self.abs().to_bits() + 1)
                }
            }

            /// The greatest float that is less.
            #[inline]
            pub const fn next_down(self) -> $t {
                -(-self).next_up()
            }

            /// An order of all floats, in which `-0.0 < 0.0` and NaNs lie at the ends.
            #[inline]
            pub fn total_cmp(&self, other: &$t) -> Ordering {
                self.rank().cmp(&other.rank())
            }

            #[inline]
            fn rank(self) -> $signed {
                let size = self.abs().to_bits() as $signed;
                if self.is_sign_negative() { !size } else { size }
            }
        }
    };
}

float!(f32, u32, i32, 24, 6, 128, 38);
float!(f64, u64, i64, 53, 15, 1024, 308);
