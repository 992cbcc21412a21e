//! The methods of integers and floats, conversions between them, and their wrappers.

/// Calls a macro with each signed type and the unsigned type of its size.
macro_rules! for_each_signed {
    ($apply:ident) => {
        $apply!(i8, u8);
        $apply!(i16, u16);
        $apply!(i32, u32);
        $apply!(i64, u64);
        $apply!(i128, u128);
        $apply!(isize, usize);
    };
}

/// Calls a macro with each integer type and the unsigned type of its size.
macro_rules! for_each_integer {
    ($apply:ident) => {
        for_each_signed!($apply);
        $apply!(u8, u8);
        $apply!(u16, u16);
        $apply!(u32, u32);
        $apply!(u64, u64);
        $apply!(u128, u128);
        $apply!(usize, usize);
    };
}

/// Calls a macro with each integer type, the types that hold all its values, and the rest.
macro_rules! for_each_conversion {
    ($apply:ident) => {
        $apply!(u8 => u16 u32 u64 u128 usize i16 i32 i64 i128 isize; i8);
        $apply!(u16 => u32 u64 u128 usize i32 i64 i128; u8 i8 i16 isize);
        $apply!(u32 => u64 u128 i64 i128; u8 u16 usize i8 i16 i32 isize);
        $apply!(u64 => u128 i128; u8 u16 u32 usize i8 i16 i32 i64 isize);
        $apply!(u128 => ; u8 u16 u32 u64 usize i8 i16 i32 i64 i128 isize);
        $apply!(usize => ; u8 u16 u32 u64 u128 i8 i16 i32 i64 i128 isize);
        $apply!(i8 => i16 i32 i64 i128 isize; u8 u16 u32 u64 u128 usize);
        $apply!(i16 => i32 i64 i128 isize; u8 u16 u32 u64 u128 usize i8);
        $apply!(i32 => i64 i128; u8 u16 u32 u64 u128 usize i8 i16 isize);
        $apply!(i64 => i128; u8 u16 u32 u64 u128 usize i8 i16 i32 isize);
        $apply!(i128 => ; u8 u16 u32 u64 u128 usize i8 i16 i32 i64 isize);
        $apply!(isize => ; u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128);
    };
}

mod convert;
mod float;
mod integer;
pub(crate) mod modules;
mod nonzero;
mod parse;
mod wrappers;

pub use self::convert::TryFromIntError;
pub use self::float::FpCategory;
pub use self::nonzero::*;
pub use self::parse::{IntErrorKind, ParseFloatError, ParseIntError};
pub use self::wrappers::{Saturating, Wrapping};
