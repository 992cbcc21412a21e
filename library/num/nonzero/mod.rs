//! An integer that is never zero, which leaves zero free to stand for `None`.

mod methods;

use super::{IntErrorKind, ParseIntError, TryFromIntError};
use crate::ops::{BitOr, BitOrAssign};
use crate::str::FromStr;
use crate::{fmt, intrinsics};

/// The integer types, and `char`.
#[unstable]
pub unsafe trait ZeroablePrimitive: Copy {}

/// An integer other than zero. `Option<NonZero<T>>` is no larger than `T`.
#[nonzero]
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NonZero<T: ZeroablePrimitive>(T);

impl<T: ZeroablePrimitive> NonZero<T> {
    /// `None` if `value` is zero.
    pub const fn new(value: T) -> Option<Self> {
        // Zero is how `None` is written.
        unsafe { intrinsics::transmute(value) }
    }

    /// Wraps what the caller knows is not zero.
    pub const unsafe fn new_unchecked(value: T) -> Self {
        NonZero(value)
    }

    /// The plain integer.
    pub const fn get(self) -> T {
        self.0
    }
}

impl<T: ZeroablePrimitive + BitOr<Output = T>> BitOr for NonZero<T> {
    type Output = Self;

    fn bitor(self, rhs: Self) -> Self {
        NonZero(self.0 | rhs.0)
    }
}

impl<T: ZeroablePrimitive + BitOr<Output = T>> BitOr<T> for NonZero<T> {
    type Output = Self;

    fn bitor(self, rhs: T) -> Self {
        NonZero(self.0 | rhs)
    }
}

impl<T: ZeroablePrimitive, Rhs> BitOrAssign<Rhs> for NonZero<T>
where
    Self: BitOr<Rhs, Output = Self>,
{
    fn bitor_assign(&mut self, rhs: Rhs) {
        *self = *self | rhs
    }
}

impl<T: ZeroablePrimitive + FromStr<Err = ParseIntError>> FromStr for NonZero<T> {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        NonZero::new(T::from_str(text)?).ok_or(ParseIntError { kind: IntErrorKind::Zero })
    }
}

fmt::like_field!([T: ZeroablePrimitive] NonZero: Debug Display Binary Octal LowerHex UpperHex);
fmt::like_field!([T: ZeroablePrimitive] NonZero: LowerExp UpperExp);

macro_rules! integer {
    ($t:ty, $unsigned:ty) => {
        unsafe impl ZeroablePrimitive for $t {}

        impl BitOr<NonZero<$t>> for $t {
            type Output = NonZero<$t>;

            #[inline]
            fn bitor(self, rhs: NonZero<$t>) -> NonZero<$t> {
                NonZero(self | rhs.0)
            }
        }

        impl From<NonZero<$t>> for $t {
            #[inline]
            fn from(value: NonZero<$t>) -> $t {
                value.0
            }
        }

        impl TryFrom<$t> for NonZero<$t> {
            type Error = TryFromIntError;

            #[inline]
            fn try_from(value: $t) -> Result<Self, TryFromIntError> {
                NonZero::new(value).ok_or(TryFromIntError(()))
            }
        }
    };
}

for_each_integer!(integer);

unsafe impl ZeroablePrimitive for char {}

impl From<NonZero<char>> for char {
    #[inline]
    fn from(value: NonZero<char>) -> char {
        value.0
    }
}

/// A conversion that keeps the value cannot make it zero.
macro_rules! convert {
    ($source:ty => $($wider:ty)*; $($other:ty)*) => {
        $(impl From<NonZero<$source>> for NonZero<$wider> {
            #[inline]
            fn from(value: NonZero<$source>) -> Self { NonZero(value.0 as $wider) }
        })*

        $(impl TryFrom<NonZero<$source>> for NonZero<$other> {
            type Error = TryFromIntError;

            #[inline]
            fn try_from(value: NonZero<$source>) -> Result<Self, TryFromIntError> {
                Ok(NonZero(<$other as TryFrom<$source>>::try_from(value.0)?))
            }
        })*
    };
}

for_each_conversion!(convert);

macro_rules! aliases {
    ($($Name:ident $t:ty),*) => {$(
        /// The older name of `NonZero` of this integer.
        pub type $Name = NonZero<$t>;
    )*};
}

aliases!(NonZeroU8 u8, NonZeroU16 u16, NonZeroU32 u32, NonZeroU64 u64, NonZeroU128 u128);
aliases!(NonZeroI8 i8, NonZeroI16 i16, NonZeroI32 i32, NonZeroI64 i64, NonZeroI128 i128);
aliases!(NonZeroUsize usize, NonZeroIsize isize);
