//! The types and strings of C and of the operating system.

pub mod c_str;
pub mod os_str;

pub use self::c_str::{
    CStr, CString, FromBytesUntilNulError, FromBytesWithNulError, FromVecWithNulError,
    IntoStringError, NulError,
};
pub use self::os_str::{OsStr, OsString};

macro_rules! c_types {
    ($($name:ident = $Type:ty),*) => {$(
        /// The C type of this name.
        pub type $name = $Type;
    )*};
}

#[cfg(target_arch = "x86_64")]
c_types!(c_char = i8);
#[cfg(not(target_arch = "x86_64"))]
c_types!(c_char = u8);
c_types! {
    c_schar = i8, c_short = i16, c_int = i32, c_long = i64, c_longlong = i64, c_float = f32,
    c_uchar = u8, c_ushort = u16, c_uint = u32, c_ulong = u64, c_ulonglong = u64, c_double = f64
}

/// What C's `void *` points to.
#[derive(Debug)]
#[repr(transparent)]
#[at_most(1)]
pub struct c_void(u8);

/// Relates a string of bytes to its owned form, as `str` is related to `String`. Each is a struct
/// around the bytes.
macro_rules! owned_and_borrowed {
    ($Owned:ident, $Borrowed:ident) => {
        impl $Borrowed {
            #[inline]
            pub(crate) const fn from_raw_bytes(bytes: &[u8]) -> &$Borrowed {
                unsafe { &*(bytes as *const [u8] as *const $Borrowed) }
            }
        }

        impl crate::ops::Deref for $Owned {
            type Target = $Borrowed;

            #[inline]
            fn deref(&self) -> &$Borrowed {
                $Borrowed::from_raw_bytes(&self.0)
            }
        }

        impl crate::borrow::Borrow<$Borrowed> for $Owned {
            #[inline]
            fn borrow(&self) -> &$Borrowed {
                self
            }
        }

        impl ToOwned for $Borrowed {
            type Owned = $Owned;

            #[inline]
            fn to_owned(&self) -> $Owned {
                $Owned(self.0.to_vec())
            }
        }

        impl From<$Owned> for Box<$Borrowed> {
            #[inline]
            fn from(owned: $Owned) -> Self {
                unsafe {
                    Box::from_raw(Box::into_raw(owned.0.into_boxed_slice()) as *mut $Borrowed)
                }
            }
        }

        impl From<&$Borrowed> for Box<$Borrowed> {
            #[inline]
            fn from(borrowed: &$Borrowed) -> Self {
                Self::from(borrowed.to_owned())
            }
        }

        impl From<&mut $Borrowed> for Box<$Borrowed> {
            #[inline]
            fn from(borrowed: &mut $Borrowed) -> Self {
                Self::from(&*borrowed)
            }
        }

        impl Clone for Box<$Borrowed> {
            #[inline]
            fn clone(&self) -> Self {
                Self::from(&**self)
            }
        }

        impl<'a> From<&'a $Borrowed> for Cow<'a, $Borrowed> {
            #[inline]
            fn from(borrowed: &'a $Borrowed) -> Self {
                Cow::Borrowed(borrowed)
            }
        }

        impl From<$Owned> for Cow<'_, $Borrowed> {
            #[inline]
            fn from(owned: $Owned) -> Self {
                Cow::Owned(owned)
            }
        }

        impl<'a> From<&'a $Owned> for Cow<'a, $Borrowed> {
            #[inline]
            fn from(owned: &'a $Owned) -> Self {
                Cow::Borrowed(owned)
            }
        }

        impl From<Cow<'_, $Borrowed>> for $Owned {
            #[inline]
            fn from(either: Cow<'_, $Borrowed>) -> Self {
                either.into_owned()
            }
        }

        impl From<Cow<'_, $Borrowed>> for Box<$Borrowed> {
            #[inline]
            fn from(either: Cow<'_, $Borrowed>) -> Self {
                Self::from(either.into_owned())
            }
        }

        impl From<Box<$Borrowed>> for $Owned {
            #[inline]
            fn from(boxed: Box<$Borrowed>) -> Self {
                $Owned(unsafe { Box::from_raw(Box::into_raw(boxed) as *mut [u8]) }.into_vec())
            }
        }

        crate::ffi::shared_from!($Borrowed: $Owned, &$Borrowed, &mut $Borrowed);

        impl PartialEq for $Owned {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                **self == **other
            }
        }

        crate::cmp::behave_like_target!([] $Owned => $Borrowed);
    };
}

/// Lets the owned form, the borrowed form and a `Cow` be compared with each other.
macro_rules! order_forms {
    ($Owned:ident, $Borrowed:ident) => {
        crate::ffi::ordered_as!($Borrowed: $Owned, $Borrowed; $Owned, &$Borrowed);
        crate::ffi::ordered_as!($Borrowed: Cow<'_, $Borrowed>, $Borrowed);
        crate::ffi::ordered_as!($Borrowed: Cow<'_, $Borrowed>, &$Borrowed);
        crate::ffi::ordered_as!($Borrowed: Cow<'_, $Borrowed>, $Owned);
    };
}

/// Makes a counted pointer from each source, by way of a `Box`.
macro_rules! shared_from {
    (@ $Shared:ty, $Borrowed:ty, $Source:ty) => {
        impl From<$Source> for $Shared {
            #[inline]
            fn from(source: $Source) -> Self {
                Self::from(Box::<$Borrowed>::from(source))
            }
        }
    };
    ($Borrowed:ty: $($Source:ty),*) => {$(
        crate::ffi::shared_from!(@ crate::rc::Rc<$Borrowed>, $Borrowed, $Source);
        crate::ffi::shared_from!(@ crate::sync::Arc<$Borrowed>, $Borrowed, $Source);
    )*};
}

/// Lets each pair of types be compared, either way round, as the type they both lend.
macro_rules! equal_as {
    (@ $Common:ty, $Left:ty, $Right:ty) => {
        impl PartialEq<$Right> for $Left {
            #[inline]
            fn eq(&self, other: &$Right) -> bool {
                *AsRef::<$Common>::as_ref(self) == *AsRef::<$Common>::as_ref(other)
            }
        }
    };
    ($Common:ty: $($Left:ty, $Right:ty);*) => {$(
        crate::ffi::equal_as!(@ $Common, $Left, $Right);
        crate::ffi::equal_as!(@ $Common, $Right, $Left);
    )*};
}

/// As `equal_as`, with an order as well.
macro_rules! ordered_as {
    (@ $Common:ty, $Left:ty, $Right:ty) => {
        impl PartialOrd<$Right> for $Left {
            #[inline]
            fn partial_cmp(&self, other: &$Right) -> Option<crate::cmp::Ordering> {
                AsRef::<$Common>::as_ref(self).partial_cmp(AsRef::<$Common>::as_ref(other))
            }
        }
    };
    ($Common:ty: $($Left:ty, $Right:ty);*) => {$(
        crate::ffi::equal_as!($Common: $Left, $Right);
        crate::ffi::ordered_as!(@ $Common, $Left, $Right);
        crate::ffi::ordered_as!(@ $Common, $Right, $Left);
    )*};
}

/// Lets each type lend its bytes as a `$Target`.
macro_rules! lend_as {
    ($Target:ident: $($Source:ty),* => |$this:ident| $bytes:expr) => {$(
        impl AsRef<$Target> for $Source {
            #[inline]
            fn as_ref(&self) -> &$Target {
                let $this = self;
                $Target::from_raw_bytes($bytes)
            }
        }
    )*};
}

pub(crate) use {
    c_types, equal_as, lend_as, order_forms, ordered_as, owned_and_borrowed, shared_from,
};
