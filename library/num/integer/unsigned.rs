//! What only the unsigned integers have.

use super::*;

macro_rules! unsigned {
    ($signed:ty, $t:ty) => {
        impl $t {
            /// The least value.
            pub const MIN: $t = 0;

            /// The greatest value.
            pub const MAX: $t = !0;

            /// The same bits, signed.
            #[inline]
            pub const fn cast_signed(self) -> $signed {
                self as $signed
            }

            /// The quotient, rounded up.
            #[track_caller]
            #[inline]
            pub const fn div_ceil(self, rhs: $t) -> $t {
                self / rhs + (self % rhs != 0) as $t
            }

            /// Whether some whole number times `rhs` gives it.
            #[inline]
            pub const fn is_multiple_of(self, rhs: $t) -> bool {
                if rhs == 0 { self == 0 } else { self % rhs == 0 }
            }

            /// Rounds up to a multiple of `rhs`.
            #[inline]
            pub const fn next_multiple_of(self, rhs: $t) -> $t {
                self + (rhs - self % rhs) % rhs
            }

            /// `next_multiple_of`, if it exists and fits.
            #[inline]
            pub const fn checked_next_multiple_of(self, rhs: $t) -> Option<$t> {
                if rhs == 0 { None } else { self.checked_add((rhs - self % rhs) % rhs) }
            }

            /// Whether exactly one bit is set.
            #[inline]
            pub const fn is_power_of_two(self) -> bool {
                self.count_ones() == 1
            }

            /// Rounds up to a power of two.
            #[inline]
            pub const fn next_power_of_two(self) -> $t {
                if self <= 1 { 1 } else { (Self::MAX >> (self - 1).leading_zeros()) + 1 }
            }

            /// `next_power_of_two`, if it fits.
            #[inline]
            pub const fn checked_next_power_of_two(self) -> Option<$t> {
                if self > Self::MAX / 2 + 1 { None } else { Some(self.next_power_of_two()) }
            }

            /// The wrapped sum, and whether it overflowed.
            #[inline]
            pub const fn overflowing_add_signed(self, rhs: $signed) -> ($t, bool) {
                let (sum, carried) = self.overflowing_add(rhs as $t);
                (sum, carried != (rhs < 0))
            }

            /// The wrapped difference, and whether it overflowed.
            #[inline]
            pub const fn overflowing_sub_signed(self, rhs: $signed) -> ($t, bool) {
                let (difference, borrowed) = self.overflowing_sub(rhs as $t);
                (difference, borrowed != (rhs < 0))
            }

            /// The low bits of the sum.
            #[inline]
            pub const fn wrapping_add_signed(self, rhs: $signed) -> $t {
                self.wrapping_add(rhs as $t)
            }

            /// The low bits of the difference.
            #[inline]
            pub const fn wrapping_sub_signed(self, rhs: $signed) -> $t {
                self.wrapping_sub(rhs as $t)
            }

            /// The sum, if it fits.
            #[inline]
            pub const fn checked_add_signed(self, rhs: $signed) -> Option<$t> {
                unless_overflowed(self.overflowing_add_signed(rhs))
            }

            /// The difference, if it fits.
            #[inline]
            pub const fn checked_sub_signed(self, rhs: $signed) -> Option<$t> {
                unless_overflowed(self.overflowing_sub_signed(rhs))
            }

            /// Adds, and panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_add_signed(self, rhs: $signed) -> $t {
                strictly(self.overflowing_add_signed(rhs), ADD)
            }

            /// Subtracts, and panics on overflow in any build.
            #[track_caller]
            #[inline]
            pub const fn strict_sub_signed(self, rhs: $signed) -> $t {
                strictly(self.overflowing_sub_signed(rhs), SUBTRACT)
            }

            /// The sum, or the limit that it passes.
            #[inline]
            pub const fn saturating_add_signed(self, rhs: $signed) -> $t {
                Self::or_limit(self.overflowing_add_signed(rhs), rhs > 0)
            }

            /// The difference, or the limit that it passes.
            #[inline]
            pub const fn saturating_sub_signed(self, rhs: $signed) -> $t {
                Self::or_limit(self.overflowing_sub_signed(rhs), rhs < 0)
            }

            /// The difference as a signed number, if it fits.
            #[inline]
            pub const fn checked_signed_diff(self, rhs: $t) -> Option<$signed> {
                let difference = self.wrapping_sub(rhs) as $signed;
                unless_overflowed((difference, (difference < 0) != (self < rhs)))
            }

            /// One column of a long addition: the digit and the next carry.
            #[inline]
            pub fn carrying_add(self, rhs: $t, carry: bool) -> ($t, bool) {
                let (sum, first) = self.overflowing_add(rhs);
                let (sum, second) = sum.overflowing_add(carry as $t);
                (sum, first || second)
            }

            /// One column of a long subtraction: the digit and the next borrow.
            #[inline]
            pub fn borrowing_sub(self, rhs: $t, borrow: bool) -> ($t, bool) {
                let (difference, first) = self.overflowing_sub(rhs);
                let (difference, second) = difference.overflowing_sub(borrow as $t);
                (difference, first || second)
            }

            /// The low and high halves of `self * rhs + carry`.
            #[inline]
            pub fn carrying_mul(self, rhs: $t, carry: $t) -> ($t, $t) {
                self.carrying_mul_add(rhs, carry, 0)
            }

            /// The low and high halves of `self * rhs + carry + addend`.
            #[inline]
            pub fn carrying_mul_add(self, rhs: $t, carry: $t, addend: $t) -> ($t, $t) {
                // Long multiplication of two-digit numbers, where a digit is half of the bits.
                let (half, mask) = (Self::BITS / 2, Self::MAX >> (Self::BITS / 2));
                let lowest = (self & mask) * (rhs & mask);
                let middle = (self >> half) * (rhs & mask) + (lowest >> half);
                let crossed = (self & mask) * (rhs >> half) + (middle & mask);
                let high = (self >> half) * (rhs >> half) + (middle >> half) + (crossed >> half);
                let (low, first) = self.wrapping_mul(rhs).overflowing_add(carry);
                let (low, second) = low.overflowing_add(addend);
                (low, high + first as $t + second as $t)
            }
        }
    };
}

for_each_signed!(unsigned);
