//! `From` where every value fits, and `TryFrom` between all other integers.

/// The value does not fit the other type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromIntError(pub(super) ());

crate::error::plain_error!(TryFromIntError, "out of range integral type conversion attempted");

impl From<crate::convert::Infallible> for TryFromIntError {
    fn from(never: crate::convert::Infallible) -> Self {
        match never {}
    }
}

macro_rules! to_bool {
    ($($t:ty)*) => {$(
        impl TryFrom<$t> for bool {
            type Error = TryFromIntError;

            #[inline]
            fn try_from(value: $t) -> Result<bool, TryFromIntError> {
                if matches!(value, 0 | 1) { Ok(value == 1) } else { Err(TryFromIntError(())) }
            }
        }
    )*};
}

to_bool!(u8 u16 u32 u64 u128 i8 i16 i32 i64 i128);

macro_rules! convert {
    ($source:ty => $($wider:ty)*; $($other:ty)*) => {
        $(impl From<$source> for $wider {
            #[inline]
            fn from(value: $source) -> $wider { value as $wider }
        })*

        $(impl TryFrom<$source> for $other {
            type Error = TryFromIntError;

            #[inline]
            fn try_from(value: $source) -> Result<$other, TryFromIntError> {
                let converted = value as $other;
                let is_same = converted as $source == value && (converted < 0) == (value < 0);
                if is_same { Ok(converted) } else { Err(TryFromIntError(())) }
            }
        })*
    };
}

impl From<bool> for f32 {
    #[inline]
    fn from(value: bool) -> f32 {
        value as u8 as f32
    }
}

impl From<bool> for f64 {
    #[inline]
    fn from(value: bool) -> f64 {
        value as u8 as f64
    }
}

convert!(bool => u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize;);
for_each_conversion!(convert);
convert!(u8 => f32 f64;);
convert!(i8 => f32 f64;);
convert!(u16 => f32 f64;);
convert!(i16 => f32 f64;);
convert!(u32 => f64;);
convert!(i32 => f64;);
convert!(f32 => f64;);
