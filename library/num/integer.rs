//! Integer methods. Each operation that can overflow has an `overflowing_`
//! form, and the `checked_` and `saturating_` forms are written with it.

use crate::intrinsics;

macro_rules! integer {
    ($t:ty, $unsigned:ty, $bits:literal) => {
        impl $t {
            pub const BITS: u32 = $bits;

            #[inline]
            pub const fn count_ones(self) -> u32 {
                intrinsics::ctpop(self)
            }

            #[inline]
            pub const fn count_zeros(self) -> u32 {
                intrinsics::ctpop(!self)
            }

            #[inline]
            pub const fn leading_zeros(self) -> u32 {
                intrinsics::ctlz(self)
            }

            #[inline]
            pub const fn trailing_zeros(self) -> u32 {
                intrinsics::cttz(self)
            }

            #[inline]
            pub const fn rotate_left(self, bits: u32) -> $t {
                let value = self as $unsigned;
                (value.wrapping_shl(bits) | value.wrapping_shr(bits.wrapping_neg())) as $t
            }

            #[inline]
            pub const fn rotate_right(self, bits: u32) -> $t {
                self.rotate_left(bits.wrapping_neg())
            }

            #[inline]
            pub const fn wrapping_add(self, rhs: $t) -> $t {
                intrinsics::wrapping_add(self, rhs)
            }

            #[inline]
            pub const fn wrapping_sub(self, rhs: $t) -> $t {
                intrinsics::wrapping_sub(self, rhs)
            }

            #[inline]
            pub const fn wrapping_mul(self, rhs: $t) -> $t {
                intrinsics::wrapping_mul(self, rhs)
            }

            #[inline]
            pub const fn wrapping_neg(self) -> $t {
                intrinsics::wrapping_sub(0, self)
            }

            #[inline]
            pub const fn wrapping_shl(self, bits: u32) -> $t {
                intrinsics::wrapping_shl(self, bits)
            }

            #[inline]
            pub const fn wrapping_shr(self, bits: u32) -> $t {
                intrinsics::wrapping_shr(self, bits)
            }

            #[inline]
            pub const fn overflowing_add(self, rhs: $t) -> ($t, bool) {
                intrinsics::add_with_overflow(self, rhs)
            }

            #[inline]
            pub const fn overflowing_sub(self, rhs: $t) -> ($t, bool) {
                intrinsics::sub_with_overflow(self, rhs)
            }

            #[inline]
            pub const fn overflowing_mul(self, rhs: $t) -> ($t, bool) {
                intrinsics::mul_with_overflow(self, rhs)
            }

            #[inline]
            pub const fn checked_add(self, rhs: $t) -> Option<$t> {
                unless_overflowed(self.overflowing_add(rhs))
            }

            #[inline]
            pub const fn checked_sub(self, rhs: $t) -> Option<$t> {
                unless_overflowed(self.overflowing_sub(rhs))
            }

            #[inline]
            pub const fn checked_mul(self, rhs: $t) -> Option<$t> {
                unless_overflowed(self.overflowing_mul(rhs))
            }

            #[inline]
            pub const fn checked_div(self, rhs: $t) -> Option<$t> {
                if self.can_divide_by(rhs) { Some(self / rhs) } else { None }
            }

            #[inline]
            pub const fn checked_rem(self, rhs: $t) -> Option<$t> {
                if self.can_divide_by(rhs) { Some(self % rhs) } else { None }
            }

            pub const fn saturating_add(self, rhs: $t) -> $t {
                match self.overflowing_add(rhs) {
                    (sum, false) => sum,
                    _ => {
                        if rhs > 0 {
                            Self::MAX
                        } else {
                            Self::MIN
                        }
                    }
                }
            }

            pub const fn saturating_sub(self, rhs: $t) -> $t {
                match self.overflowing_sub(rhs) {
                    (difference, false) => difference,
                    _ => {
                        if rhs > 0 {
                            Self::MIN
                        } else {
                            Self::MAX
                        }
                    }
                }
            }

            pub const fn saturating_mul(self, rhs: $t) -> $t {
                match self.overflowing_mul(rhs) {
                    (product, false) => product,
                    _ => {
                        if (self > 0) == (rhs > 0) {
                            Self::MAX
                        } else {
                            Self::MIN
                        }
                    }
                }
            }

            #[inline]
            pub const fn abs_diff(self, other: $t) -> $unsigned {
                (if self < other { other.wrapping_sub(self) } else { self.wrapping_sub(other) })
                    as $unsigned
            }

            #[inline]
            pub const fn pow(self, mut exponent: u32) -> $t {
                let (mut square, mut power): ($t, $t) = (self, 1);
                loop {
                    if exponent & 1 == 1 {
                        power *= square;
                    }
                    exponent >>= 1;
                    if exponent == 0 {
                        return power;
                    }
                    square *= square;
                }
            }
        }
    };
}

macro_rules! unsigned {
    ($t:ty, $bits:literal) => {
        integer!($t, $t, $bits);

        impl $t {
            pub const MIN: $t = 0;
            pub const MAX: $t = !0;

            #[inline]
            const fn can_divide_by(self, rhs: $t) -> bool {
                rhs != 0
            }

            #[inline]
            pub const fn div_euclid(self, rhs: $t) -> $t {
                self / rhs
            }

            #[inline]
            pub const fn rem_euclid(self, rhs: $t) -> $t {
                self % rhs
            }

            #[inline]
            pub const fn div_ceil(self, rhs: $t) -> $t {
                self / rhs + (self % rhs != 0) as $t
            }

            #[inline]
            pub const fn is_power_of_two(self) -> bool {
                self.count_ones() == 1
            }

            #[inline]
            pub const fn next_power_of_two(self) -> $t {
                if self <= 1 { 1 } else { (Self::MAX >> (self - 1).leading_zeros()) + 1 }
            }
        }
    };
}

macro_rules! signed {
    ($t:ty, $unsigned:ty, $bits:literal) => {
        integer!($t, $unsigned, $bits);

        impl $t {
            pub const MIN: $t = !Self::MAX;
            pub const MAX: $t = (<$unsigned>::MAX >> 1) as $t;

            #[inline]
            const fn can_divide_by(self, rhs: $t) -> bool {
                rhs != 0 && !(self == Self::MIN && rhs == -1)
            }

            #[inline]
            pub const fn abs(self) -> $t {
                if self < 0 { -self } else { self }
            }

            #[inline]
            pub const fn unsigned_abs(self) -> $unsigned {
                self.abs_diff(0)
            }

            #[inline]
            pub const fn signum(self) -> $t {
                (self > 0) as $t - (self < 0) as $t
            }

            #[inline]
            pub const fn is_positive(self) -> bool {
                self > 0
            }

            #[inline]
            pub const fn is_negative(self) -> bool {
                self < 0
            }

            #[inline]
            pub const fn div_euclid(self, rhs: $t) -> $t {
                if self % rhs < 0 { self / rhs - rhs.signum() } else { self / rhs }
            }

            pub const fn rem_euclid(self, rhs: $t) -> $t {
                let remainder = self % rhs;
                if remainder < 0 {
                    remainder.wrapping_add(rhs.unsigned_abs() as $t)
                } else {
                    remainder
                }
            }
        }
    };
}

const fn unless_overflowed<T: Copy>(result: (T, bool)) -> Option<T> {
    if result.1 { None } else { Some(result.0) }
}

unsigned!(u8, 8);
unsigned!(u16, 16);
unsigned!(u32, 32);
unsigned!(u64, 64);
unsigned!(u128, 128);
unsigned!(usize, 64);
signed!(i8, u8, 8);
signed!(i16, u16, 16);
signed!(i32, u32, 32);
signed!(i64, u64, 64);
signed!(i128, u128, 128);
signed!(isize, usize, 64);
