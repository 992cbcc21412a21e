//! What only the signed integers have.

use super::*;

macro_rules! signed {
    ($t:ty, $unsigned:ty) => {
        impl $t {
            /// The least value.
            pub const MIN: $t = !Self::MAX;

            /// The greatest value.
            pub const MAX: $t = (<$unsigned>::MAX >> 1) as $t;

            /// The same bits, unsigned.
            #[inline]
            pub const fn cast_unsigned(self) -> $unsigned {
                self as $unsigned
            }

            /// -1, 0 or 1, by the sign.
            #[inline]
            pub const fn signum(self) -> $t {
                (self > 0) as $t - (self < 0) as $t
            }

            /// Whether it is above zero.
            #[inline]
            pub const fn is_positive(self) -> bool {
                self > 0
            }

            /// Whether it is below zero.
            #[inline]
            pub const fn is_negative(self) -> bool {
                self < 0
            }

            /// The distance from zero, which overflows for `MIN`.
            #[inline]
            pub const fn abs(self) -> $t {
                if self < 0 { -self } else { self }
            }

            /// The distance from zero, in a type that always holds it.
            #[inline]
            pub const fn unsigned_abs(self) -> $unsigned {
                self.abs_diff(0)
            }

            /// `abs`, except that `MIN` stays as it is.
            #[inline]
            pub const fn wrapping_abs(self) -> $t {
                self.abs_diff(0) as $t
            }

            /// `wrapping_abs`, and whether it overflowed.
            #[inline]
            pub const fn overflowing_abs(self) -> ($t, bool) {
                (self.wrapping_abs(), self == Self::MIN)
            }

            /// `abs`, if it fits.
            #[inline]
            pub const fn checked_abs(self) -> Option<$t> {
                unless_overflowed(self.overflowing_abs())
            }

            /// `abs`; panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_abs(self) -> $t {
                strictly(self.overflowing_abs(), NEGATE)
            }

            /// `abs`, except that `MIN` becomes `MAX`.
            #[inline]
            pub const fn saturating_abs(self) -> $t {
                if self < 0 { self.saturating_neg() } else { self }
            }

            /// The negation, except that `MIN` becomes `MAX`.
            #[inline]
            pub const fn saturating_neg(self) -> $t {
                Self::saturating_sub(0, self)
            }

            /// Negates what the caller knows is not `MIN`.
            #[inline]
            pub const unsafe fn unchecked_neg(self) -> $t {
                unsafe { crate::intrinsics::assume(self != <$t>::MIN) };
                self.wrapping_neg()
            }

            /// The square root rounded down, unless the number is negative.
            #[inline]
            pub const fn checked_isqrt(self) -> Option<$t> {
                if self < 0 { None } else { Some(self.isqrt()) }
            }

            /// The wrapped sum, and whether it overflowed.
            #[inline]
            pub const fn overflowing_add_unsigned(self, rhs: $unsigned) -> ($t, bool) {
                let sum = self.wrapping_add(rhs as $t);
                (sum, sum < self)
            }

            /// The wrapped difference, and whether it overflowed.
            #[inline]
            pub const fn overflowing_sub_unsigned(self, rhs: $unsigned) -> ($t, bool) {
                let difference = self.wrapping_sub(rhs as $t);
                (difference, difference > self)
            }

            /// The low bits of the sum.
            #[inline]
            pub const fn wrapping_add_unsigned(self, rhs: $unsigned) -> $t {
                self.wrapping_add(rhs as $t)
            }

            /// The low bits of the difference.
            #[inline]
            pub const fn wrapping_sub_unsigned(self, rhs: $unsigned) -> $t {
                self.wrapping_sub(rhs as $t)
            }

            /// The sum, if it fits.
            #[inline]
            pub const fn checked_add_unsigned(self, rhs: $unsigned) -> Option<$t> {
                unless_overflowed(self.overflowing_add_unsigned(rhs))
            }

            /// The difference, if it fits.
            #[inline]
            pub const fn checked_sub_unsigned(self, rhs: $unsigned) -> Option<$t> {
                unless_overflowed(self.overflowing_sub_unsigned(rhs))
            }

            /// Adds, and panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_add_unsigned(self, rhs: $unsigned) -> $t {
                strictly(self.overflowing_add_unsigned(rhs), ADD)
            }

            /// Subtracts, and panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_sub_unsigned(self, rhs: $unsigned) -> $t {
                strictly(self.overflowing_sub_unsigned(rhs), SUBTRACT)
            }

            /// The sum, or `MAX`.
            #[inline]
            pub const fn saturating_add_unsigned(self, rhs: $unsigned) -> $t {
                Self::or_limit(self.overflowing_add_unsigned(rhs), true)
            }

            /// The difference, or `MIN`.
            #[inline]
            pub const fn saturating_sub_unsigned(self, rhs: $unsigned) -> $t {
                Self::or_limit(self.overflowing_sub_unsigned(rhs), false)
            }
        }
    };
}

for_each_signed!(signed);
