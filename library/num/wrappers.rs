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

macro_rules! operator {
    ($Wrapper:ident, $Op:ident, $op:ident, $OpAssign:ident, $op_assign:ident, $method:ident) => {
        impl<T: Integer> $Op for $Wrapper<T> {
            type Output = Self;

            fn $op(self, rhs: Self) -> Self {
                $Wrapper(T::$method(self.0, rhs.0))
            }
        }

        impl<T: Integer> $OpAssign for $Wrapper<T> {
            fn $op_assign(&mut self, rhs: Self) {
                self.0 = T::$method(self.0, rhs.0)
            }
        }

        impl<T: Integer> $OpAssign<T> for $Wrapper<T> {
            fn $op_assign(&mut self, rhs: T) {
                self.0 = T::$method(self.0, rhs)
            }
        }
    };
}

macro_rules! wrapper {
    ($Wrapper:ident, $add:ident, $sub:ident, $mul:ident, $div:ident) => {
        operator!($Wrapper, Add, add, AddAssign, add_assign, $add);
        operator!($Wrapper, Sub, sub, SubAssign, sub_assign, $sub);
        operator!($Wrapper, Mul, mul, MulAssign, mul_assign, $mul);
        operator!($Wrapper, Div, div, DivAssign, div_assign, $div);
        operator!($Wrapper, Rem, rem, RemAssign, rem_assign, wrapping_rem);
        operator!($Wrapper, BitAnd, bitand, BitAndAssign, bitand_assign, bitand);
        operator!($Wrapper, BitOr, bitor, BitOrAssign, bitor_assign, bitor);
        operator!($Wrapper, BitXor, bitxor, BitXorAssign, bitxor_assign, bitxor);

        impl<T: Integer> Not for $Wrapper<T> {
            type Output = Self;

            fn not(self) -> Self {
                $Wrapper(!self.0)
            }
        }

        impl<T: Integer> Neg for $Wrapper<T> {
            type Output = Self;

            fn neg(self) -> Self {
                $Wrapper(T::ZERO) - self
            }
        }

        impl<T: Integer> Sum for $Wrapper<T> {
            fn sum<I: Iterator<Item = Self>>(iter: I) -> Self {
                iter.fold($Wrapper(T::ZERO), Add::add)
            }
        }

        impl<T: Integer> Product for $Wrapper<T> {
            fn product<I: Iterator<Item = Self>>(iter: I) -> Self {
                iter.fold($Wrapper(T::ONE), Mul::mul)
            }
        }
    };
}

wrapper!(Wrapping, wrapping_add, wrapping_sub, wrapping_mul, wrapping_div);
wrapper!(Saturating, saturating_add, saturating_sub, saturating_mul, saturating_div);

macro_rules! shift {
    ($Op:ident, $op:ident, $OpAssign:ident, $op_assign:ident, $method:ident) => {
        impl<T: Integer> $Op<usize> for Wrapping<T> {
            type Output = Self;

            fn $op(self, bits: usize) -> Self {
                Wrapping(T::$method(self.0, bits as u32))
            }
        }

        impl<T: Integer> $OpAssign<usize> for Wrapping<T> {
            fn $op_assign(&mut self, bits: usize) {
                self.0 = T::$method(self.0, bits as u32)
            }
        }
    };
}

shift!(Shl, shl, ShlAssign, shl_assign, wrapping_shl);
shift!(Shr, shr, ShrAssign, shr_assign, wrapping_shr);
