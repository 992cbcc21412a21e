//! Turning a float into an integer of a type that the caller chooses.

/// A float that can be cut down to an `Int`.
pub trait FloatToInt<Int> {
    /// What `as` gives.
    fn truncate(self) -> Int;
}

macro_rules! to_integer {
    ($t:ty) => {
        impl $t {
            /// Drops the fraction. The caller promises that an `Int` can hold what is left.
            pub unsafe fn to_int_unchecked<Int>(self) -> Int
            where
                Self: FloatToInt<Int>,
            {
                FloatToInt::<Int>::truncate(self)
            }
        }

        to_integer!($t => i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    };
    ($t:ty => $($Int:ty)*) => {$(
        impl FloatToInt<$Int> for $t {
            #[inline]
            fn truncate(self) -> $Int {
                self as $Int
            }
        }
    )*};
}

to_integer!(f32);
to_integer!(f64);
