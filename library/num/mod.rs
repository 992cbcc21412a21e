//! The methods of integers and floats, and conversions between them.

mod convert;
mod float;
mod integer;

pub use self::convert::TryFromIntError;
