//! The primitive types by a path, for macros that must work even where `u8` has been redefined.

pub use {bool, char, f32, f64, str};
pub use {i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize};
