//! Turning a float into an integer of a type that the caller chooses.

/// A float that can be cut down to an `Int`.
pub trait FloatToInt<Int> {
    /// What `as` gives.
    fn truncate(self) -> Int;

    /// Whether an `Int` can hold its whole part.
    fn fits(self) -> bool;
}

macro_rules! to_integer {
    ($t:ty) => {
        impl $t {
            /// Drops the fraction. The caller promises that an `Int` can hold what is left.
            pub unsafe fn to_int_unchecked<Int>(self) -> Int
            where
                Self: FloatToInt<Int>,
            {
                unsafe { crate::intrinsics::assume(FloatToInt::<Int>::fits(self)) };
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

            #[inline]
            fn fits(self) -> bool {
                // `MAX` would be rounded. The number after it is a power of two, and is not.
                let past_max = (<$Int>::MAX / 2 + 1) as $t * 2.0;
                self.trunc() >= <$Int>::MIN as $t && self < past_max
            }
        }
    )*};
}

to_integer!(f32);
to_integer!(f64);
