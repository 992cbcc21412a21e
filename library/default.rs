//! The value that a type starts from when nothing else is said.

/// A type with an obvious first value.
pub trait Default: Sized {
    /// That value.
    fn default() -> Self;
}

macro_rules! defaults {
    ($value:expr => $($t:ty)*) => {$(
        impl Default for $t {
            #[inline]
            fn default() -> $t { $value }
        }
    )*};
}

defaults!(0 => i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
defaults!(0.0 => f32 f64);
defaults!(false => bool);
defaults!('\0' => char);
