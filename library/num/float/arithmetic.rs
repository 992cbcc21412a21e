//! The float operations that the processor does by itself.

use crate::intrinsics;

macro_rules! arithmetic {
    ($t:ident) => {
        impl $t {
            /// The distance from zero.
            #[inline]
            pub const fn abs(self) -> $t {
                intrinsics::float_abs(self)
            }

            /// Rounds down.
            #[inline]
            pub const fn floor(self) -> $t {
                intrinsics::float_floor(self)
            }

            /// Rounds up.
            #[inline]
            pub const fn ceil(self) -> $t {
                intrinsics::float_ceil(self)
            }

            /// Rounds to the nearest whole number, and a half away from zero.
            #[inline]
            pub const fn round(self) -> $t {
                intrinsics::float_round(self)
            }

            /// Rounds to the nearest whole number, and a half to the even one.
            #[inline]
            pub const fn round_ties_even(self) -> $t {
                intrinsics::float_round_even(self)
            }

            /// Rounds towards zero.
            #[inline]
            pub const fn trunc(self) -> $t {
                intrinsics::float_trunc(self)
            }

            /// What `trunc` takes away.
            #[inline]
            pub const fn fract(self) -> $t {
                self - self.trunc()
            }

            /// This size with the sign of `sign`.
            #[inline]
            pub const fn copysign(self, sign: $t) -> $t {
                intrinsics::float_copysign(self, sign)
            }

            /// 1 or -1 by the sign bit; NaN stays NaN.
            #[inline]
            pub const fn signum(self) -> $t {
                if self.is_nan() { self } else { Self::copysign(1.0, self) }
            }

            /// One divided by it.
            #[inline]
            pub const fn recip(self) -> $t {
                1.0 / self
            }

            /// The square root.
            #[inline]
            pub fn sqrt(self) -> $t {
                intrinsics::float_sqrt(self)
            }

            /// Raises it to a whole power.
            #[inline]
            pub fn powi(self, exponent: i32) -> $t {
                intrinsics::float_powi(self, exponent)
            }

            /// `self * factor + addend`, rounded only once.
            #[inline]
            pub const fn mul_add(self, factor: $t, addend: $t) -> $t {
                intrinsics::float_fma(self, factor, addend)
            }

            /// The whole quotient that goes with `rem_euclid`.
            #[inline]
            pub fn div_euclid(self, rhs: $t) -> $t {
                let quotient = (self / rhs).trunc();
                if self % rhs < 0.0 { quotient - rhs.signum() } else { quotient }
            }

            /// The remainder that is not negative.
            #[inline]
            pub fn rem_euclid(self, rhs: $t) -> $t {
                let remainder = self % rhs;
                if remainder < 0.0 { remainder + rhs.abs() } else { remainder }
            }

            /// The greater of the two, ignoring a NaN.
            #[inline]
            pub const fn max(self, other: $t) -> $t {
                if self < other || self.is_nan() { other } else { self }
            }

            /// The lesser of the two, ignoring a NaN.
            #[inline]
            pub const fn min(self, other: $t) -> $t {
                if other < self || self.is_nan() { other } else { self }
            }

            /// The nearest value in `min..=max`.
            #[inline]
            pub const fn clamp(self, min: $t, max: $t) -> $t {
                assert!(
                    min <= max,
                    "min > max, or either was NaN. min = {:?}, max = {:?}",
                    min,
                    max
                );
                if self < min {
                    min
                } else if self > max {
                    max
                } else {
                    self
                }
            }

            /// The mean of the two, without overflow.
            #[inline]
            pub const fn midpoint(self, other: $t) -> $t {
                let sum = self + other;
                if sum.is_finite() { sum / 2.0 } else { self / 2.0 + other / 2.0 }
            }

            /// From radians to degrees.
            #[inline]
            pub const fn to_degrees(self) -> $t {
                self * (180.0 / crate::f64::consts::PI) as $t
            }

            /// From degrees to radians.
            #[inline]
            pub const fn to_radians(self) -> $t {
                self * (crate::$t::consts::PI / 180.0)
            }
        }
    };
}

arithmetic!(f32);
arithmetic!(f64);
