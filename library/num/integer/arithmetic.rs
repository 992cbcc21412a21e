//! Powers, roots, logarithms and Euclidean division.

macro_rules! arithmetic {
    ($t:ty, $unsigned:ty) => {
        impl $t {
            /// The old spelling of `MIN`.
            #[inline]
            #[promotable]
            pub const fn min_value() -> $t {
                Self::MIN
            }

            /// The old spelling of `MAX`.
            #[inline]
            #[promotable]
            pub const fn max_value() -> $t {
                Self::MAX
            }

            /// True only of `MIN / -1`.
            #[inline]
            pub(super) const fn quotient_overflows(self, rhs: $t) -> bool {
                self < 0 && self == Self::MIN && rhs == !0
            }

            /// The distance between the two.
            #[inline]
            pub const fn abs_diff(self, other: $t) -> $unsigned {
                (if self < other { other.wrapping_sub(self) } else { self.wrapping_sub(other) })
                    as $unsigned
            }

            /// The mean of the two, rounded towards zero, without overflow.
            #[inline]
            pub const fn midpoint(self, other: $t) -> $t {
                let floor = (self & other) + ((self ^ other) >> 1);
                if floor < 0 { floor + ((self ^ other) & 1) } else { floor }
            }

            /// The quotient that leaves a remainder that is not negative.
            #[track_caller]
            #[inline]
            pub const fn div_euclid(self, rhs: $t) -> $t {
                let quotient = self / rhs;
                if self % rhs >= 0 {
                    quotient
                } else if rhs > 0 {
                    quotient - 1
                } else {
                    quotient + 1
                }
            }

            /// The remainder that is not negative.
            #[track_caller]
            #[inline]
            pub const fn rem_euclid(self, rhs: $t) -> $t {
                let remainder = self % rhs;
                if remainder < 0 {
                    remainder.wrapping_add(rhs.abs_diff(0) as $t)
                } else {
                    remainder
                }
            }

            /// `self` to the power of `exponent`, by repeated squaring.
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

            /// The square root, rounded down.
            #[track_caller]
            #[inline]
            pub const fn isqrt(self) -> $t {
                assert!(self >= 0, "argument of integer square root cannot be negative");
                if self < 2 {
                    return self;
                }
                // Newton's method falls steadily from a guess that is too high.
                let mut root: $t = 2 << (self.ilog2() / 2);
                while self / root < root {
                    root = root.midpoint(self / root);
                }
                root
            }

            /// The logarithm rounded down, if there is one.
            #[inline]
            pub const fn checked_ilog(mut self, base: $t) -> Option<u32> {
                if self <= 0 || base < 2 {
                    return None;
                }
                let mut logarithm = 0;
                while self >= base {
                    self /= base;
                    logarithm += 1;
                }
                Some(logarithm)
            }

            /// The position of the highest set bit of a positive number.
            #[inline]
            pub const fn checked_ilog2(self) -> Option<u32> {
                if self > 0 { Some(Self::BITS - 1 - self.leading_zeros()) } else { None }
            }

            /// One less than the number of digits of a positive number.
            #[inline]
            pub const fn checked_ilog10(self) -> Option<u32> {
                self.checked_ilog(10)
            }

            /// The logarithm, rounded down.
            #[track_caller]
            #[inline]
            pub const fn ilog(self, base: $t) -> u32 {
                assert!(base >= 2, "base of integer logarithm must be at least 2");
                self.checked_ilog(base).expect(NO_LOGARITHM)
            }

            /// The logarithm to base 2, rounded down.
            #[track_caller]
            #[inline]
            pub const fn ilog2(self) -> u32 {
                self.checked_ilog2().expect(NO_LOGARITHM)
            }

            /// The logarithm to base 10, rounded down.
            #[track_caller]
            #[inline]
            pub const fn ilog10(self) -> u32 {
                self.checked_ilog10().expect(NO_LOGARITHM)
            }
        }
    };
}

const NO_LOGARITHM: &str = "argument of integer logarithm must be positive";

for_each_integer!(arithmetic);
