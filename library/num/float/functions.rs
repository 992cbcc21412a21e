//! Exponentials, logarithms and trigonometry, from the C maths library. Angles are in radians.

/// Each row is a method, then the C functions for `f64` and for `f32`.
macro_rules! from_libm {
    ($($(#[$doc:meta])* $method:ident($($other:ident)?) = $double:ident, $single:ident;)*) => {
        unsafe extern "C" {$(
            fn $double(value: f64 $(, $other: f64)?) -> f64;
            fn $single(value: f32 $(, $other: f32)?) -> f32;
        )*}

        impl f64 {$(
            $(#[$doc])*
            #[inline]
            pub fn $method(self $(, $other: f64)?) -> f64 { unsafe { $double(self $(, $other)?) } }
        )*}

        impl f32 {$(
            $(#[$doc])*
            #[inline]
            pub fn $method(self $(, $other: f32)?) -> f32 { unsafe { $single(self $(, $other)?) } }
        )*}
    };
}

from_libm! {
    /// Raises it to any power.
    powf(exponent) = pow, powf;
    /// e to this power.
    exp() = exp, expf;
    /// 2 to this power.
    exp2() = exp2, exp2f;
    /// `exp() - 1`, accurate near zero.
    exp_m1() = expm1, expm1f;
    /// The logarithm to base e.
    ln() = log, logf;
    /// `(1 + self).ln()`, accurate near zero.
    ln_1p() = log1p, log1pf;
    /// The logarithm to base 2.
    log2() = log2, log2f;
    /// The logarithm to base 10.
    log10() = log10, log10f;
    /// The cube root.
    cbrt() = cbrt, cbrtf;
    /// The distance of the point `(self, other)` from the origin.
    hypot(other) = hypot, hypotf;
    /// The difference, or zero if that is negative.
    abs_sub(other) = fdim, fdimf;
    /// The sine.
    sin() = sin, sinf;
    /// The cosine.
    cos() = cos, cosf;
    /// The tangent.
    tan() = tan, tanf;
    /// The angle with this sine.
    asin() = asin, asinf;
    /// The angle with this cosine.
    acos() = acos, acosf;
    /// The angle with this tangent.
    atan() = atan, atanf;
    /// The direction of the point `(x, self)` from the origin.
    atan2(x) = atan2, atan2f;
    /// The hyperbolic sine.
    sinh() = sinh, sinhf;
    /// The hyperbolic cosine.
    cosh() = cosh, coshf;
    /// The hyperbolic tangent.
    tanh() = tanh, tanhf;
    /// The inverse of `sinh`.
    asinh() = asinh, asinhf;
    /// The inverse of `cosh`.
    acosh() = acosh, acoshf;
    /// The inverse of `tanh`.
    atanh() = atanh, atanhf;
}

macro_rules! combined {
    ($t:ty) => {
        impl $t {
            /// The logarithm to any base.
            #[inline]
            pub fn log(self, base: $t) -> $t {
                self.ln() / base.ln()
            }

            /// The sine and the cosine.
            #[inline]
            pub fn sin_cos(self) -> ($t, $t) {
                (self.sin(), self.cos())
            }
        }
    };
}

combined!(f32);
combined!(f64);
