//! Sums and products.

use super::collect::UntilError;

/// A type that items can be added up into.
pub trait Sum<A = Self>: Sized {
    /// The total, from zero.
    fn sum<I: Iterator<Item = A>>(iter: I) -> Self;
}

/// A type that items can be multiplied into.
pub trait Product<A = Self>: Sized {
    /// The product, from one.
    fn product<I: Iterator<Item = A>>(iter: I) -> Self;
}

macro_rules! accumulate {
    ($Trait:ident, $method:ident, $sign:tt, $start:expr => $($t:ty)*) => {$(
        impl $Trait for $t {
            fn $method<I: Iterator<Item = $t>>(iter: I) -> $t {
                iter.fold($start, |total: $t, item: $t| total $sign item)
            }
        }

        impl<'a> $Trait<&'a $t> for $t {
            fn $method<I: Iterator<Item = &'a $t>>(iter: I) -> $t {
                iter.fold($start, |total: $t, item: &'a $t| total $sign *item)
            }
        }
    )*};
}

accumulate!(Sum, sum, +, 0 => i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
accumulate!(Product, product, *, 1 => i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
// Negative zero is the one float that changes nothing it is added to.
accumulate!(Sum, sum, +, -0.0 => f32 f64);
accumulate!(Product, product, *, 1.0 => f32 f64);

macro_rules! stop_at_failure {
    ($Trait:ident, $method:ident) => {
        impl<T: $Trait<A>, A, E> $Trait<Result<A, E>> for Result<T, E> {
            fn $method<I: Iterator<Item = Result<A, E>>>(iter: I) -> Self {
                let mut error = None;
                let total = <T as $Trait<A>>::$method(UntilError { iter, error: &mut error });
                error.map_or(Ok(total), Err)
            }
        }

        impl<T: $Trait<A>, A> $Trait<Option<A>> for Option<T> {
            fn $method<I: Iterator<Item = Option<A>>>(iter: I) -> Self {
                iter.map(|item| item.ok_or(())).$method::<Result<T, ()>>().ok()
            }
        }
    };
}

stop_at_failure!(Sum, sum);
stop_at_failure!(Product, product);
