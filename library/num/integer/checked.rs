//! Arithmetic that answers overflow with `None`, with the nearest limit, or with a panic.

use super::*;

macro_rules! checked {
    ($t:ty, $unsigned:ty) => {
        impl $t {
            /// The sum, if it fits.
            #[inline]
            pub const fn checked_add(self, rhs: $t) -> Option<$t> {
                unless_overflowed(self.overflowing_add(rhs))
            }

            /// The difference, if it fits.
            #[inline]
            pub const fn checked_sub(self, rhs: $t) -> Option<$t> {
                if Self::MIN == 0 {
                    // LLVM can count the rounds of a loop that ends on a comparison.
                    return if self < rhs { None } else { Some(self.wrapping_sub(rhs)) };
                }
                unless_overflowed(self.overflowing_sub(rhs))
            }

            /// The product, if it fits.
            #[inline]
            pub const fn checked_mul(self, rhs: $t) -> Option<$t> {
                unless_overflowed(self.overflowing_mul(rhs))
            }

            /// The negation, if it fits.
            #[inline]
            pub const fn checked_neg(self) -> Option<$t> {
                unless_overflowed(self.overflowing_neg())
            }

            /// The power, if it fits.
            #[inline]
            pub const fn checked_pow(self, exponent: u32) -> Option<$t> {
                unless_overflowed(self.overflowing_pow(exponent))
            }

            /// Shifts left, if `bits` is less than `BITS`.
            #[inline]
            pub const fn checked_shl(self, bits: u32) -> Option<$t> {
                unless_overflowed(self.overflowing_shl(bits))
            }

            /// Shifts right, if `bits` is less than `BITS`.
            #[inline]
            pub const fn checked_shr(self, bits: u32) -> Option<$t> {
                unless_overflowed(self.overflowing_shr(bits))
            }

            /// The quotient, if it exists and fits.
            #[inline]
            pub const fn checked_div(self, rhs: $t) -> Option<$t> {
                if rhs == 0 { None } else { unless_overflowed(self.overflowing_div(rhs)) }
            }

            /// The remainder, if the quotient exists and fits.
            #[inline]
            pub const fn checked_rem(self, rhs: $t) -> Option<$t> {
                if rhs == 0 { None } else { unless_overflowed(self.overflowing_rem(rhs)) }
            }

            /// `div_euclid`, if it exists and fits.
            #[inline]
            pub const fn checked_div_euclid(self, rhs: $t) -> Option<$t> {
                if rhs == 0 { None } else { unless_overflowed(self.overflowing_div_euclid(rhs)) }
            }

            /// `rem_euclid`, if the quotient exists and fits.
            #[inline]
            pub const fn checked_rem_euclid(self, rhs: $t) -> Option<$t> {
                if rhs == 0 { None } else { unless_overflowed(self.overflowing_rem_euclid(rhs)) }
            }

            #[inline]
            pub(super) const fn or_limit(result: ($t, bool), is_too_great: bool) -> $t {
                match result {
                    (value, false) => value,
                    _ if is_too_great => Self::MAX,
                    _ => Self::MIN,
                }
            }

            /// The sum, or the limit that it passes.
            #[inline]
            pub const fn saturating_add(self, rhs: $t) -> $t {
                Self::or_limit(self.overflowing_add(rhs), rhs > 0)
            }

            /// The difference, or the limit that it passes.
            #[inline]
            pub const fn saturating_sub(self, rhs: $t) -> $t {
                Self::or_limit(self.overflowing_sub(rhs), rhs < 0)
            }

            /// The product, or the limit that it passes.
            #[inline]
            pub const fn saturating_mul(self, rhs: $t) -> $t {
                Self::or_limit(self.overflowing_mul(rhs), (self > 0) == (rhs > 0))
            }

            /// The quotient, or the limit that it passes.
            #[track_caller]
            #[inline]
            pub const fn saturating_div(self, rhs: $t) -> $t {
                Self::or_limit(self.overflowing_div(rhs), true)
            }

            /// The power, or the limit that it passes.
            #[inline]
            pub const fn saturating_pow(self, exponent: u32) -> $t {
                Self::or_limit(self.overflowing_pow(exponent), self > 0 || exponent % 2 == 0)
            }

            /// Adds, and panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_add(self, rhs: $t) -> $t {
                strictly(self.overflowing_add(rhs), ADD)
            }

            /// Subtracts, and panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_sub(self, rhs: $t) -> $t {
                strictly(self.overflowing_sub(rhs), SUBTRACT)
            }

            /// Multiplies, and panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_mul(self, rhs: $t) -> $t {
                strictly(self.overflowing_mul(rhs), MULTIPLY)
            }

            /// Divides, and panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_div(self, rhs: $t) -> $t {
                strictly(self.overflowing_div(rhs), DIVIDE)
            }

            /// The remainder; panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_rem(self, rhs: $t) -> $t {
                strictly(self.overflowing_rem(rhs), REMAINDER)
            }

            /// `div_euclid`; panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_div_euclid(self, rhs: $t) -> $t {
                strictly(self.overflowing_div_euclid(rhs), DIVIDE)
            }

            /// `rem_euclid`; panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_rem_euclid(self, rhs: $t) -> $t {
                strictly(self.overflowing_rem_euclid(rhs), REMAINDER)
            }

            /// Negates, and panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_neg(self) -> $t {
                strictly(self.overflowing_neg(), NEGATE)
            }

            /// Shifts left, and panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_shl(self, bits: u32) -> $t {
                strictly(self.overflowing_shl(bits), SHIFT_LEFT)
            }

            /// Shifts right, and panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_shr(self, bits: u32) -> $t {
                strictly(self.overflowing_shr(bits), SHIFT_RIGHT)
            }

            /// The power; panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_pow(self, exponent: u32) -> $t {
                strictly(self.overflowing_pow(exponent), MULTIPLY)
            }
        }
    };
}

for_each_integer!(checked);
