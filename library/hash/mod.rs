//! A value feeds its bytes to a `Hasher`, which boils them down to a number.

mod build;
mod sip;

pub use self::build::{BuildHasher, BuildHasherDefault, RandomState};
#[allow(deprecated)]
pub use self::sip::{DefaultHasher, SipHasher};

/// A value that can be hashed. Equal values must feed the same bytes.
pub trait Hash {
    /// Feeds this value to `state`.
    fn hash<H: Hasher>(&self, state: &mut H);

    /// Feeds each of `values` to `state`, but not their number.
    fn hash_slice<H: Hasher>(values: &[Self], state: &mut H)
    where
        Self: Sized,
    {
        for value in values {
            value.hash(state);
        }
    }
}

/// Every method is passed on, since a hasher may treat integers in its own way.
macro_rules! hash_through {
    ($Pointer:ty; $($t:ty, $write:ident;)*) => {
        impl<H: Hasher + ?Sized> Hasher for $Pointer {
            fn finish(&self) -> u64 { H::finish(self) }
            fn write(&mut self, bytes: &[u8]) { H::write(self, bytes) }
            $(fn $write(&mut self, value: $t) { H::$write(self, value) })*
        }
    };
}

/// A hasher that knows the unsigned numbers gets the signed ones that way too.
macro_rules! default_write {
    ($hasher:ident, $value:ident: $t:ty, $unsigned:ident) => {
        $hasher.$unsigned($value as _)
    };
    ($hasher:ident, $value:ident: $t:ty) => {{
        let data = &raw const $value as *const u8;
        $hasher.write(unsafe { crate::slice::from_raw_parts(data, size_of::<$t>()) })
    }};
}

macro_rules! hashed_integers {
    ($($t:ty, $write:ident $(=> $unsigned:ident)?;)*) => {
        /// Turns a stream of bytes into a number.
        pub trait Hasher {
            /// The hash of the bytes so far.
            fn finish(&self) -> u64;

            /// Takes more bytes.
            fn write(&mut self, bytes: &[u8]);

            $(fn $write(&mut self, value: $t) { default_write!(self, value: $t $(, $unsigned)?) })*
        }

        hash_through!(&mut H; $($t, $write;)*);
        hash_through!(Box<H>; $($t, $write;)*);

        $(impl Hash for $t {
            fn hash<H: Hasher>(&self, state: &mut H) { state.$write(*self) }

            /// One `write` of all the bytes.
            fn hash_slice<H: Hasher>(values: &[$t], state: &mut H) {
                let data = values.as_ptr() as *const u8;
                state.write(unsafe { crate::slice::from_raw_parts(data, size_of_val(values)) })
            }
        })*
    };
}

hashed_integers! {
    u8, write_u8; u16, write_u16; u32, write_u32; u64, write_u64; u128, write_u128;
    usize, write_usize;
    i8, write_i8 => write_u8; i16, write_i16 => write_u16; i32, write_i32 => write_u32;
    i64, write_i64 => write_u64; i128, write_i128 => write_u128; isize, write_isize => write_usize;
}

impl Hash for bool {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u8(*self as u8)
    }
}

impl Hash for char {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(*self as u32)
    }
}

/// Ends with a byte that UTF-8 never uses, so `("a", "b")` differs from `("ab", "")`.
impl Hash for str {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.as_bytes());
        state.write_u8(0xFF);
    }
}

impl<T: Hash> Hash for [T] {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        T::hash_slice(self, state);
    }
}

impl<T: Hash, const N: usize> Hash for [T; N] {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(self.as_slice(), state)
    }
}

impl<T: ?Sized + Hash> Hash for &T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        T::hash(&**self, state)
    }
}

impl<T: ?Sized + Hash> Hash for &mut T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        T::hash(&**self, state)
    }
}

impl<T: ?Sized> Hash for *const T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.addr())
    }
}

impl<T: ?Sized> Hash for *mut T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.addr())
    }
}

impl<F: crate::marker::FnPtr> Hash for F {
    fn hash<H: Hasher>(&self, state: &mut H) {
        crate::intrinsics::fn_ptr_address(*self).hash(state)
    }
}
