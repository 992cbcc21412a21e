//! Integers whose operators wrap or saturate. The operators are written once, over a trait.

use crate::fmt;
use crate::iter::{Product, Sum};
use crate::ops::*;

/// An integer whose arithmetic keeps the low bits on overflow.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Wrapping<T>(pub T);

/// An integer whose arithmetic stops at the limits of its type.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Saturating<T>(pub T);

fmt::like_field!([T] Wrapping: Debug Display Binary Octal LowerHex UpperHex);
fmt::like_field!([T] Saturating: Debug Display Binary Octal LowerHex UpperHex);

macro_rules! integer_trait {
    ($($method:ident($Rhs:ty))*) => {
        /// The methods that every integer type has, so that generic code can call them.
        pub trait Integer:
            Copy + Not<Output = Self>
            + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
        {
            const ZERO: Self;
            const ONE: Self;
            $(fn $method(self, rhs: $Rhs) -> Self;)*
        }

        macro_rules! integer {
            ($t:ty, $unsigned:ty) => {
                impl Integer for $t {
                    const ZERO: $t = 0;
                    const ONE: $t = 1;
                    $(#[inline]
                    fn $method(self, rhs: $Rhs) -> $t { <$t>::$method(self, rhs) })*
                }
            };
        }
    };
}

integer_trait! {
    wrapping_add(Self) wrapping_sub(Self) wrapping_mul(Self) wrapping_div(Self) wrapping_rem(Self)
    wrapping_shl(u32) wrapping_shr(u32)
    saturating_add(Self) saturating_sub(Self) saturating_mul(Self) saturating_div(Self)
}

for_each_integer!(integer);

/// An operator and its assignment, with each side by value or by reference.
macro_rules! binary {
    (
        $Wrapper:ident, $Rhs:ty, $Op:ident $op:ident $OpAssign:ident $op_assign:ident,
        |$left:ident, $right:ident| $result:expr
    ) => {
        impl<T: Integer> $Op<$Rhs> for $Wrapper<T> {
            type Output = Self;

            fn $op(self, $right: $Rhs) -> Self {
                let $left = self.0;
                $Wrapper($result)
            }
        }

        binary!(@ $Wrapper, $Rhs, $Op $op: $Wrapper<T>, &$Rhs);
        binary!(@ $Wrapper, $Rhs, $Op $op: &$Wrapper<T>, $Rhs);
        binary!(@ $Wrapper, $Rhs, $Op $op: &$Wrapper<T>, &$Rhs);
        assign!($Wrapper, $Rhs, $OpAssign $op_assign, |left, right| $Op::$op(left, right));
    };
    (@ $Wrapper:ident, $Rhs:ty, $Op:ident $op:ident: $Left:ty, $Right:ty) => {
        impl<T: Integer> $Op<$Right> for $Left {
            type Output = $Wrapper<T>;

            fn $op(self, right: $Right) -> $Wrapper<T> {
                <$Wrapper<T> as $Op<$Rhs>>::$op($Wrapper(self.0), right.clone())
            }
        }
    };
}

macro_rules! assign {
    (
        $Wrapper:ident, $Rhs:ty, $OpAssign:ident $op_assign:ident,
        |$left:ident, $right:ident| $result:expr
    ) => {
        impl<T: Integer> $OpAssign<$Rhs> for $Wrapper<T> {
            fn $op_assign(&mut self, $right: $Rhs) {
                let $left = *self;
                *self = $result
            }
        }

        impl<T: Integer> $OpAssign<&$Rhs> for $Wrapper<T> {
            fn $op_assign(&mut self, right: &$Rhs) {
                <Self as $OpAssign<$Rhs>>::$op_assign(self, *right)
            }
        }
    };
}

/// A plain integer may be on the right of an assignment, but not of the operator.
macro_rules! operator {
    ($Wrapper:ident, $Op:ident $op:ident $OpAssign:ident $op_assign:ident, $method:ident) => {
        binary!($Wrapper, $Wrapper<T>, $Op $op $OpAssign $op_assign, |a, b| T::$method(a, b.0));
        assign!($Wrapper, T, $OpAssign $op_assign, |a, b| $Op::$op(a, $Wrapper(b)));
    };
}

/// The operators with one operand, and the totals, for an operand that may be a reference.
macro_rules! single {
    ($Wrapper:ident, $Operand:ty) => {
        impl<'a, T: Integer> Not for $Operand {
            type Output = $Wrapper<T>;

            fn not(self) -> $Wrapper<T> {
                $Wrapper(!self.0)
            }
        }

        impl<'a, T: Integer> Neg for $Operand {
            type Output = $Wrapper<T>;

            fn neg(self) -> $Wrapper<T> {
                $Wrapper(T::ZERO) - self
            }
        }

        impl<'a, T: Integer> Sum<$Operand> for $Wrapper<T> {
            fn sum<I: Iterator<Item = $Operand>>(iter: I) -> Self {
                iter.fold($Wrapper(T::ZERO), |total, item| total + item)
            }
        }

        impl<'a, T: Integer> Product<$Operand> for $Wrapper<T> {
            fn product<I: Iterator<Item = $Operand>>(iter: I) -> Self {
                iter.fold($Wrapper(T::ONE), |total, item| total * item)
            }
        }
    };
}

macro_rules! wrapper {
    ($Wrapper:ident, $add:ident, $sub:ident, $mul:ident, $div:ident) => {
        operator!($Wrapper, Add add AddAssign add_assign, $add);
        operator!($Wrapper, Sub sub SubAssign sub_assign, $sub);
        operator!($Wrapper, Mul mul MulAssign mul_assign, $mul);
        operator!($Wrapper, Div div DivAssign div_assign, $div);
        operator!($Wrapper, Rem rem RemAssign rem_assign, wrapping_rem);
        operator!($Wrapper, BitAnd bitand BitAndAssign bitand_assign, bitand);
        operator!($Wrapper, BitOr bitor BitOrAssign bitor_assign, bitor);
        operator!($Wrapper, BitXor bitxor BitXorAssign bitxor_assign, bitxor);
        single!($Wrapper, $Wrapper<T>);
        single!($Wrapper, &'a $Wrapper<T>);
    };
}

wrapper!(Wrapping, wrapping_add, wrapping_sub, wrapping_mul, wrapping_div);
wrapper!(Saturating, saturating_add, saturating_sub, saturating_mul, saturating_div);
binary!(Wrapping, usize, Shl shl ShlAssign shl_assign, |a, bits| a.wrapping_shl(bits as u32));
binary!(Wrapping, usize, Shr shr ShrAssign shr_assign, |a, bits| a.wrapping_shr(bits as u32));

/// Methods that give what the integer's method gives, wrapped if `$wrap` is there.
macro_rules! like_integer {
    ($($method:ident($($argument:ident)?) -> $Output:ty $(= $wrap:ident)?;)*) => {$(
        /// The integer's method of this name.
        #[inline]
        pub const fn $method(self $(, $argument: u32)?) -> $Output {
            $($wrap)?(self.0.$method($($argument)?))
        }
    )*};
}

macro_rules! methods {
    ($t:ty, $unsigned:ty) => {
        impl Wrapping<$t> {
            like_integer!(reverse_bits() -> Self = Wrapping;);
        }

        impl Saturating<$t> {
            /// The least value.
            pub const MIN: Self = Saturating(<$t>::MIN);

            /// The greatest value.
            pub const MAX: Self = Saturating(<$t>::MAX);

            /// How many bits the type has.
            pub const BITS: u32 = <$t>::BITS;

            /// The power, or the limit that it passes.
            #[inline]
            pub const fn pow(self, exponent: u32) -> Self {
                Saturating(self.0.saturating_pow(exponent))
            }

            like_integer! {
                count_ones() -> u32;
                count_zeros() -> u32;
                leading_zeros() -> u32;
                trailing_zeros() -> u32;
                rotate_left(bits) -> Self = Saturating;
                rotate_right(bits) -> Self = Saturating;
                swap_bytes() -> Self = Saturating;
                reverse_bits() -> Self = Saturating;
                to_be() -> Self = Saturating;
                to_le() -> Self = Saturating;
            }

            /// Undoes `to_be`.
            #[inline]
            pub const fn from_be(number: Self) -> Self {
                number.to_be()
            }

            /// Undoes `to_le`.
            #[inline]
            pub const fn from_le(number: Self) -> Self {
                number.to_le()
            }
        }
    };
}

macro_rules! methods_by_sign {
    ($signed:ty, $unsigned:ty) => {
        impl Saturating<$signed> {
            /// The magnitude, or `MAX`.
            #[inline]
            pub const fn abs(self) -> Self {
                Saturating(self.0.saturating_abs())
            }

            like_integer! {
                signum() -> Self = Saturating;
                is_positive() -> bool;
                is_negative() -> bool;
            }
        }

        impl Saturating<$unsigned> {
            like_integer!(is_power_of_two() -> bool;);
        }
    };
}

for_each_integer!(methods);
for_each_signed!(methods_by_sign);
