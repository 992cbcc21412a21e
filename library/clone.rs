//! Explicit duplication. The compiler adds the impls for tuples, closures and functions.

/// A type whose values can be duplicated on request.
#[lang = "clone"]
pub trait Clone: Sized {
    /// Whether `clone` only copies the bytes. Then many values, or a large one, can be copied at
    /// once, and need not pass through the stack.
    #[internal]
    const IS_BITWISE: bool = false;

    /// A duplicate.
    fn clone(&self) -> Self;

    /// Makes this a duplicate of another.
    fn clone_from(&mut self, source: &Self) {
        *self = source.clone();
    }
}

macro_rules! copied_bit_for_bit {
    ($($t:ty)*) => {$(
        impl Copy for $t {}

        impl Clone for $t {
            const IS_BITWISE: bool = true;

            #[inline]
            fn clone(&self) -> $t { *self }
        }
    )*};
}

copied_bit_for_bit!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool char);
copied_bit_for_bit!(!);
impl<T: ?Sized> Copy for &T {}

impl<T: ?Sized> Clone for &T {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for *const T {}

impl<T: ?Sized> Clone for *const T {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for *mut T {}

impl<T: ?Sized> Clone for *mut T {
    fn clone(&self) -> Self {
        *self
    }
}

// Otherwise a program could write this impl, and have two unique references to one value.
impl<T: ?Sized> !Clone for &mut T {}
