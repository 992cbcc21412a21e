//! Arithmetic that keeps the low bits of a result that does not fit.

use crate::intrinsics;

macro_rules! overflowing {
    ($t:ty, $unsigned:ty) => {
        impl $t {
            /// The wrapped sum, and whether it overflowed.
            #[inline]
            pub const fn overflowing_add(self, rhs: $t) -> ($t, bool) {
                intrinsics::add_with_overflow(self, rhs)
            }

            /// The wrapped difference, and whether it overflowed.
            #[inline]
            pub const fn overflowing_sub(self, rhs: $t) -> ($t, bool) {
                intrinsics::sub_with_overflow(self, rhs)
            }

            /// The wrapped product, and whether it overflowed.
            #[inline]
            pub const fn overflowing_mul(self, rhs: $t) -> ($t, bool) {
                intrinsics::mul_with_overflow(self, rhs)
            }

            /// The wrapped negation, and whether it overflowed.
            #[inline]
            pub const fn overflowing_neg(self) -> ($t, bool) {
                intrinsics::sub_with_overflow(0, self)
            }

            /// The wrapped quotient, and whether it overflowed.
            #[track_caller]
            #[inline]
            pub const fn overflowing_div(self, rhs: $t) -> ($t, bool) {
                if self.quotient_overflows(rhs) { (self, true) } else { (self / rhs, false) }
            }

            /// The remainder, and whether the quotient overflowed.
            #[track_caller]
            #[inline]
            pub const fn overflowing_rem(self, rhs: $t) -> ($t, bool) {
                if self.quotient_overflows(rhs) { (0, true) } else { (self % rhs, false) }
            }

            /// `div_euclid` wrapped, and whether it overflowed.
            #[track_caller]
            #[inline]
            pub const fn overflowing_div_euclid(self, rhs: $t) -> ($t, bool) {
                if self.quotient_overflows(rhs) {
                    (self, true)
                } else {
                    (self.div_euclid(rhs), false)
                }
            }

            /// `rem_euclid`, and whether the quotient overflowed.
            #[track_caller]
            #[inline]
            pub const fn overflowing_rem_euclid(self, rhs: $t) -> ($t, bool) {
                if self.quotient_overflows(rhs) { (0, true) } else { (self.rem_euclid(rhs), false) }
            }

            /// `wrapping_shl`, and whether `bits` was too many.
            #[inline]
            pub const fn overflowing_shl(self, bits: u32) -> ($t, bool) {
                (self.wrapping_shl(bits), bits >= Self::BITS)
            }

            /// `wrapping_shr`, and whether `bits` was too many.
            #[inline]
            pub const fn overflowing_shr(self, bits: u32) -> ($t, bool) {
                (self.wrapping_shr(bits), bits >= Self::BITS)
            }

            /// The wrapped power, and whether it overflowed.
            #[inline]
            pub const fn overflowing_pow(self, exponent: u32) -> ($t, bool) {
                if exponent == 0 {
                    return (1, false);
                }
                let (root, in_root) = self.overflowing_pow(exponent / 2);
                let (square, in_square) = root.overflowing_mul(root);
                let (power, in_power) =
                    square.overflowing_mul(if exponent % 2 == 1 { self } else { 1 });
                (power, in_root || in_square || in_power)
            }

            /// The low bits of the sum.
            #[inline]
            pub const fn wrapping_add(self, rhs: $t) -> $t {
                intrinsics::wrapping_add(self, rhs)
            }

            /// The low bits of the difference.
            #[inline]
            pub const fn wrapping_sub(self, rhs: $t) -> $t {
                intrinsics::wrapping_sub(self, rhs)
            }

            /// The low bits of the product.
            #[inline]
            pub const fn wrapping_mul(self, rhs: $t) -> $t {
                intrinsics::wrapping_mul(self, rhs)
            }

            /// The low bits of the negation.
            #[inline]
            pub const fn wrapping_neg(self) -> $t {
                intrinsics::wrapping_sub(0, self)
            }

            /// The low bits of the quotient.
            #[track_caller]
            #[inline]
            pub const fn wrapping_div(self, rhs: $t) -> $t {
                self.overflowing_div(rhs).0
            }

            /// The remainder, even of `MIN / -1`.
            #[track_caller]
            #[inline]
            pub const fn wrapping_rem(self, rhs: $t) -> $t {
                self.overflowing_rem(rhs).0
            }

            /// The low bits of `div_euclid`.
            #[track_caller]
            #[inline]
            pub const fn wrapping_div_euclid(self, rhs: $t) -> $t {
                self.overflowing_div_euclid(rhs).0
            }

            /// `rem_euclid`, even of `MIN / -1`.
            #[track_caller]
            #[inline]
            pub const fn wrapping_rem_euclid(self, rhs: $t) -> $t {
                self.overflowing_rem_euclid(rhs).0
            }

            /// Shifts left by `bits % BITS`.
            #[inline]
            pub const fn wrapping_shl(self, bits: u32) -> $t {
                intrinsics::wrapping_shl(self, bits)
            }

            /// Shifts right by `bits % BITS`.
            #[inline]
            pub const fn wrapping_shr(self, bits: u32) -> $t {
                intrinsics::wrapping_shr(self, bits)
            }

            /// The low bits of the power.
            #[inline]
            pub const fn wrapping_pow(self, exponent: u32) -> $t {
                self.overflowing_pow(exponent).0
            }

            /// A sum that the caller knows will fit.
            #[inline]
            pub const unsafe fn unchecked_add(self, rhs: $t) -> $t {
                let (result, overflows) = self.overflowing_add(rhs);
                unsafe { intrinsics::assume(!overflows) };
                result
            }

            /// A difference that the caller knows will fit.
            #[inline]
            pub const unsafe fn unchecked_sub(self, rhs: $t) -> $t {
                let (result, overflows) = self.overflowing_sub(rhs);
                unsafe { intrinsics::assume(!overflows) };
                result
            }

            /// A product that the caller knows will fit.
            #[inline]
            pub const unsafe fn unchecked_mul(self, rhs: $t) -> $t {
                let (result, overflows) = self.overflowing_mul(rhs);
                unsafe { intrinsics::assume(!overflows) };
                result
            }

            /// Shifts left by what the caller knows is less than `BITS`.
            #[inline]
            pub const unsafe fn unchecked_shl(self, bits: u32) -> $t {
                unsafe { intrinsics::assume(bits < <$t>::BITS) };
                self.wrapping_shl(bits)
            }

            /// Shifts right by what the caller knows is less than `BITS`.
            #[inline]
            pub const unsafe fn unchecked_shr(self, bits: u32) -> $t {
                unsafe { intrinsics::assume(bits < <$t>::BITS) };
                self.wrapping_shr(bits)
            }
        }
    };
}

for_each_integer!(overflowing);
