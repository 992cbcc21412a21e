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
