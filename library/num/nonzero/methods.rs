//! The integer methods that cannot turn a number other than zero into zero.
//!
//! Each is the plain method with the result wrapped again, so one macro writes them all.

use super::NonZero;
use crate::ops::{Div, DivAssign, Neg, Rem, RemAssign};

/// Each line ends with what wraps the plain result. An argument after `;` is a `NonZero` too.
macro_rules! like_integer {
    ($(
        $method:ident($($argument:ident: $Type:ty)? $(; $other:ident)?) -> $Output:ty
        $(= $wrap:ident)?;
    )*) => {$(
        /// The integer's method of this name.
        #[inline]
        pub const fn $method(self $(, $argument: $Type)? $(, $other: Self)?) -> $Output {
            $($wrap)?(self.0.$method($($argument)? $($other.0)?))
        }
    )*};
}

const fn checked<T: super::ZeroablePrimitive>(result: Option<T>) -> Option<NonZero<T>> {
    if let Some(value) = result { Some(NonZero(value)) } else { None }
}

const fn flagged<T: super::ZeroablePrimitive>(result: (T, bool)) -> (NonZero<T>, bool) {
    (NonZero(result.0), result.1)
}

macro_rules! any_sign {
    ($t:ty, $unsigned:ty) => {
        impl NonZero<$t> {
            /// How many bits the type has.
            pub const BITS: u32 = <$t>::BITS;

            /// The least value.
            pub const MIN: Self = NonZero(if <$t>::MIN == 0 { 1 } else { <$t>::MIN });

            /// The greatest value.
            pub const MAX: Self = NonZero(<$t>::MAX);

            like_integer! {
                leading_zeros() -> u32;
                trailing_zeros() -> u32;
                count_ones() -> NonZero<u32> = NonZero;
                checked_mul(; rhs) -> Option<Self> = checked;
                saturating_mul(; rhs) -> Self = NonZero;
                checked_pow(exponent: u32) -> Option<Self> = checked;
                saturating_pow(exponent: u32) -> Self = NonZero;
            }
        }
    };
}

macro_rules! by_sign {
    ($signed:ty, $unsigned:ty) => {
        impl NonZero<$unsigned> {
            like_integer! {
                checked_add(rhs: $unsigned) -> Option<Self> = checked;
                saturating_add(rhs: $unsigned) -> Self = NonZero;
                checked_next_power_of_two() -> Option<Self> = checked;
                div_ceil(; rhs) -> Self = NonZero;
                midpoint(; rhs) -> Self = NonZero;
                isqrt() -> Self = NonZero;
                cast_signed() -> NonZero<$signed> = NonZero;
                ilog2() -> u32;
                ilog10() -> u32;
                is_power_of_two() -> bool;
            }
        }

        impl NonZero<$signed> {
            like_integer! {
                abs() -> Self = NonZero;
                checked_abs() -> Option<Self> = checked;
                overflowing_abs() -> (Self, bool) = flagged;
                saturating_abs() -> Self = NonZero;
                wrapping_abs() -> Self = NonZero;
                unsigned_abs() -> NonZero<$unsigned> = NonZero;
                checked_neg() -> Option<Self> = checked;
                overflowing_neg() -> (Self, bool) = flagged;
                saturating_neg() -> Self = NonZero;
                wrapping_neg() -> Self = NonZero;
                cast_unsigned() -> NonZero<$unsigned> = NonZero;
                is_positive() -> bool;
                is_negative() -> bool;
            }
        }

        impl Neg for NonZero<$signed> {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                NonZero(-self.0)
            }
        }

        crate::ops::scalars::unary_by_reference!(NonZero<$signed>, Neg, neg, -);
        division!($unsigned, Div, div, DivAssign, div_assign, /);
        division!($unsigned, Rem, rem, RemAssign, rem_assign, %);
    };
}

macro_rules! division {
    ($t:ty, $Op:ident, $op:ident, $OpAssign:ident, $op_assign:ident, $sign:tt) => {
        impl $Op<NonZero<$t>> for $t {
            type Output = $t;

            #[inline]
            fn $op(self, rhs: NonZero<$t>) -> $t { self $sign rhs.0 }
        }

        impl $OpAssign<NonZero<$t>> for $t {
            #[inline]
            fn $op_assign(&mut self, rhs: NonZero<$t>) { *self = *self $sign rhs.0 }
        }
    };
}

for_each_integer!(any_sign);
for_each_signed!(by_sign);
