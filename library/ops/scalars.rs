//! The operator traits for numbers and `bool`, by value and by reference.

use super::arithmetic::*;

macro_rules! by_value {
    ($left:ty, $right:ty, $Op:ident, $op:ident, $OpAssign:ident, $op_assign:ident, $sign:tt) => {
        impl $Op<$right> for $left {
            type Output = $left;

            #[inline]
            fn $op(self, rhs: $right) -> $left { self $sign rhs }
        }

        impl $OpAssign<$right> for $left {
            #[inline]
            fn $op_assign(&mut self, rhs: $right) { *self = *self $sign rhs }
        }
    };
}

/// Given an operator on two values of a `Copy` type, allows a reference on either side.
macro_rules! by_reference {
    ($t:ty, $Op:ident, $op:ident, $OpAssign:ident, $op_assign:ident, $sign:tt) => {
        impl $Op<&$t> for $t {
            type Output = $t;

            #[inline]
            fn $op(self, rhs: &$t) -> $t { self $sign *rhs }
        }

        impl $Op<$t> for &$t {
            type Output = $t;

            #[inline]
            fn $op(self, rhs: $t) -> $t { *self $sign rhs }
        }

        impl $Op<&$t> for &$t {
            type Output = $t;

            #[inline]
            fn $op(self, rhs: &$t) -> $t { *self $sign *rhs }
        }

        impl $OpAssign<&$t> for $t {
            #[inline]
            fn $op_assign(&mut self, rhs: &$t) { *self = *self $sign *rhs }
        }
    };
}

macro_rules! binary {
    ($t:ty, $($names:tt)*) => {
        by_value!($t, $t, $($names)*);
        by_reference!($t, $($names)*);
    };
}

macro_rules! unary {
    ($Op:ident, $op:ident, $sign:tt for $($t:ty)*) => {$(
        impl $Op for $t {
            type Output = $t;

            #[inline]
            fn $op(self) -> $t { $sign self }
        }

        unary_by_reference!($t, $Op, $op, $sign);
    )*};
}

macro_rules! unary_by_reference {
    ($t:ty, $Op:ident, $op:ident, $sign:tt) => {
        impl $Op for &$t {
            type Output = $t;

            #[inline]
            fn $op(self) -> $t {
                $sign * self
            }
        }
    };
}

pub(crate) use {by_reference, unary_by_reference};

macro_rules! arithmetic {
    ($($t:ty)*) => {$(
        binary!($t, Add, add, AddAssign, add_assign, +);
        binary!($t, Sub, sub, SubAssign, sub_assign, -);
        binary!($t, Mul, mul, MulAssign, mul_assign, *);
        binary!($t, Div, div, DivAssign, div_assign, /);
        binary!($t, Rem, rem, RemAssign, rem_assign, %);
    )*};
}

macro_rules! bitwise {
    ($($t:ty)*) => {$(
        binary!($t, BitAnd, bitand, BitAndAssign, bitand_assign, &);
        binary!($t, BitOr, bitor, BitOrAssign, bitor_assign, |);
        binary!($t, BitXor, bitxor, BitXorAssign, bitxor_assign, ^);
    )*};
}

/// Any integer can be shifted by any other.
macro_rules! shifts {
    ($t:ty: $($amount:ty)*) => {$(
        by_value!($t, $amount, Shl, shl, ShlAssign, shl_assign, <<);
        by_value!($t, $amount, Shr, shr, ShrAssign, shr_assign, >>);
    )*};
}

/// An integer of any type. It spares the shifts of references an impl for each pair of types.
pub trait ShiftAmount: Copy {
    fn widened(self) -> u128;
}

macro_rules! shift_by_reference {
    ($t:ty, $Op:ident, $op:ident, $OpAssign:ident, $op_assign:ident, $sign:tt) => {
        impl<A: ShiftAmount> $Op<&A> for $t {
            type Output = $t;

            fn $op(self, rhs: &A) -> $t { self $sign A::widened(*rhs) }
        }

        impl<A: ShiftAmount> $Op<A> for &$t {
            type Output = $t;

            fn $op(self, rhs: A) -> $t { *self $sign A::widened(rhs) }
        }

        impl<A: ShiftAmount> $Op<&A> for &$t {
            type Output = $t;

            fn $op(self, rhs: &A) -> $t { *self $sign A::widened(*rhs) }
        }

        impl<A: ShiftAmount> $OpAssign<&A> for $t {
            fn $op_assign(&mut self, rhs: &A) { *self = *self $sign A::widened(*rhs) }
        }
    };
}

macro_rules! all_shifts {
    ($($t:ty)*) => {$(
        shifts!($t: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
        shift_by_reference!($t, Shl, shl, ShlAssign, shl_assign, <<);
        shift_by_reference!($t, Shr, shr, ShrAssign, shr_assign, >>);

        impl ShiftAmount for $t {
            #[inline]
            fn widened(self) -> u128 { self as u128 }
        }
    )*};
}

arithmetic!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);
bitwise!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize bool);
all_shifts!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
unary!(Neg, neg, - for i8 i16 i32 i64 i128 isize f32 f64);
unary!(Not, not, ! for i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize bool);

impl Not for ! {
    type Output = !;

    fn not(self) -> ! {
        self
    }
}
