//! The methods of `f32` and `f64` that the processor does by itself.

use crate::intrinsics;

macro_rules! float {
    ($t:ty, $bits:ty) => {
        impl $t {
            pub const NAN: $t =
                Self::from_bits(Self::INFINITY.to_bits() | 1 << (Self::MANTISSA_DIGITS - 2));
            pub const INFINITY: $t = 1.0 / 0.0;
            pub const NEG_INFINITY: $t = -1.0 / 0.0;
            pub const MAX: $t = Self::from_bits(Self::INFINITY.to_bits() - 1);
            pub const MIN: $t = -Self::MAX;
            pub const MIN_POSITIVE: $t = Self::from_bits(1 << (Self::MANTISSA_DIGITS - 1));
            pub const EPSILON: $t = Self::from_bits(Self::to_bits(1.0) + 1) - 1.0;

            #[inline]
            pub const fn to_bits(self) -> $bits {
                unsafe { intrinsics::transmute::<$t, $bits>(self) }
            }

            #[inline]
            pub const fn from_bits(bits: $bits) -> $t {
                unsafe { intrinsics::transmute::<$bits, $t>(bits) }
            }

            #[inline]
            pub const fn is_nan(self) -> bool {
                self != self
            }

            #[inline]
            pub const fn is_infinite(self) -> bool {
                self.abs() == Self::INFINITY
            }

            #[inline]
            pub const fn is_finite(self) -> bool {
                self.abs() < Self::INFINITY
            }

            #[inline]
            pub const fn is_sign_negative(self) -> bool {
                self.to_bits().leading_zeros() == 0
            }

            #[inline]
            pub const fn is_sign_positive(self) -> bool {
                !self.is_sign_negative()
            }

            #[inline]
            pub const fn abs(self) -> $t {
                intrinsics::float_abs(self)
            }

            #[inline]
            pub const fn floor(self) -> $t {
                intrinsics::float_floor(self)
            }

            #[inline]
            pub const fn ceil(self) -> $t {
                intrinsics::float_ceil(self)
            }

            #[inline]
            pub const fn round(self) -> $t {
                intrinsics::float_round(self)
            }

            #[inline]
            pub const fn trunc(self) -> $t {
                intrinsics::float_trunc(self)
            }

            #[inline]
            pub const fn fract(self) -> $t {
                self - self.trunc()
            }

            #[inline]
            pub const fn copysign(self, sign: $t) -> $t {
                intrinsics::float_copysign(self, sign)
            }

            #[inline]
            pub fn sqrt(self) -> $t {
                intrinsics::float_sqrt(self)
            }

            #[inline]
            pub fn powi(self, exponent: i32) -> $t {
                intrinsics::float_powi(self, exponent)
            }

            #[inline]
            pub fn mul_add(self, factor: $t, addend: $t) -> $t {
                intrinsics::float_fma(self, factor, addend)
            }

            #[inline]
            pub const fn max(self, other: $t) -> $t {
                if self < other || self.is_nan() { other } else { self }
            }

            #[inline]
            pub const fn min(self, other: $t) -> $t {
                if other < self || self.is_nan() { other } else { self }
            }
        }
    };
}

float!(f32, u32);
float!(f64, u64);

impl f32 {
    pub const MANTISSA_DIGITS: u32 = 24;
}

impl f64 {
    pub const MANTISSA_DIGITS: u32 = 53;
}
