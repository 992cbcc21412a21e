//! The system's strings, which on Linux are any bytes at all.

use crate::borrow::Cow;
use crate::ops::{Index, IndexMut, RangeFull};
use crate::{fmt, str};

/// A borrowed string of the system.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct OsStr(pub(crate) [u8]);

/// An owned string of the system.
#[derive(Clone, Default)]
#[repr(transparent)]
pub struct OsString(pub(crate) Vec<u8>);

super::owned_and_borrowed!(OsString, OsStr);
super::lend_as!(OsStr: OsStr, OsString => |text| &text.0);
super::lend_as!(OsStr: str, String => |text| text.as_bytes());
super::order_forms!(OsString, OsStr);
super::equal_as!(OsStr: OsStr, str; OsString, str; OsString, &str);
super::ordered_as!(@ OsStr, OsStr, str);
super::ordered_as!(@ OsStr, OsString, str);

impl OsStr {
    /// Views text as a string of the system.
    pub fn new<S: ?Sized + AsRef<OsStr>>(text: &S) -> &OsStr {
        text.as_ref()
    }

    /// The text, if it is UTF-8.
    pub fn to_str(&self) -> Option<&str> {
        str::from_utf8(&self.0).ok()
    }

    /// The text, with a mark in place of whatever is not UTF-8.
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }

    /// An owned copy.
    pub fn to_os_string(&self) -> OsString {
        self.to_owned()
    }

    /// The length in bytes.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no bytes.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The bytes.
    pub fn as_encoded_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Undoes `as_encoded_bytes`.
    pub unsafe fn from_encoded_bytes_unchecked(bytes: &[u8]) -> &OsStr {
        OsStr::from_raw_bytes(bytes)
    }

    /// Whether the two are equal but for the case of ASCII letters.
    pub fn eq_ignore_ascii_case<S: AsRef<OsStr>>(&self, other: S) -> bool {
        self.0.eq_ignore_ascii_case(&other.as_ref().0)
    }

    /// Whether every byte is below 128.
    pub fn is_ascii(&self) -> bool {
        self.0.is_ascii()
    }

    /// Turns ASCII capitals into small letters, in place.
    pub fn make_ascii_lowercase(&mut self) {
        self.0.make_ascii_lowercase()
    }

    /// Turns ASCII letters into capitals, in place.
    pub fn make_ascii_uppercase(&mut self) {
        self.0.make_ascii_uppercase()
    }

    /// A copy with its ASCII letters small.
    pub fn to_ascii_lowercase(&self) -> OsString {
        OsString(self.0.to_ascii_lowercase())
    }

    /// A copy with its ASCII letters in capitals.
    pub fn to_ascii_uppercase(&self) -> OsString {
        OsString(self.0.to_ascii_uppercase())
    }

    /// The same allocation, as the owned form.
    pub fn into_os_string(self: Box<OsStr>) -> OsString {
        OsString::from(self)
    }

    /// Something that prints like `to_string_lossy`.
    pub fn display(&self) -> Display<'_> {
        Display(self)
    }
}

impl OsString {
    /// An empty string.
    pub const fn new() -> OsString {
        OsString(Vec::new())
    }

    /// The borrowed form.
    pub fn as_os_str(&self) -> &OsStr {
        self
    }

    /// Adds `more` to the end.
    pub fn push<T: AsRef<OsStr>>(&mut self, more: T) {
        self.0.extend_from_slice(&more.as_ref().0)
    }

    /// Undoes `into_encoded_bytes`.
    pub unsafe fn from_encoded_bytes_unchecked(bytes: Vec<u8>) -> OsString {
        OsString(bytes)
    }

    /// Unwraps the bytes.
    pub fn into_encoded_bytes(self) -> Vec<u8> {
        self.0
    }

    /// The same string, with no spare room.
    pub fn into_boxed_os_str(self) -> Box<OsStr> {
        Box::from(self)
    }

    /// Unwraps the text, if it is UTF-8.
    pub fn into_string(self) -> Result<String, OsString> {
        String::from_utf8(self.0).map_err(|error| OsString(error.into_bytes()))
    }
}

/// What `OsString` and `PathBuf` do alike, as buffers of bytes that can grow.
macro_rules! growable {
    ($Owned:ident, $Borrowed:ident) => {
        impl $Owned {
            /// An empty one with room for `capacity` bytes.
            #[inline]
            pub fn with_capacity(capacity: usize) -> Self {
                $Owned(Vec::with_capacity(capacity))
            }

            crate::collections::shared::capacity_method!(0);
            crate::collections::shared::reserve_methods!(0);

            /// As `reserve`, with no more room than was asked for.
            #[inline]
            pub fn reserve_exact(&mut self, additional: usize) {
                self.0.reserve_exact(additional)
            }

            /// Like `reserve_exact`, but a failure is returned.
            #[inline]
            pub fn try_reserve_exact(
                &mut self,
                additional: usize,
            ) -> Result<(), crate::collections::TryReserveError> {
                self.0.try_reserve_exact(additional)
            }

            /// Removes every byte.
            #[inline]
            pub fn clear(&mut self) {
                self.0.clear()
            }

            /// Gives up the memory, which is never freed.
            pub fn leak<'a>(self) -> &'a mut $Borrowed {
                Box::leak(Box::<$Borrowed>::from(self))
            }
        }

        impl crate::ops::DerefMut for $Owned {
            #[inline]
            fn deref_mut(&mut self) -> &mut $Borrowed {
                unsafe { &mut *(self.0.as_mut_slice() as *mut [u8] as *mut $Borrowed) }
            }
        }

        impl crate::str::FromStr for $Owned {
            type Err = crate::convert::Infallible;

            #[inline]
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Ok($Owned(Vec::from(text)))
            }
        }
    };
}

pub(crate) use growable;

growable!(OsString, OsStr);

macro_rules! collect_from {
    ($($Piece:ty),*) => {$(
        impl<'a> Extend<$Piece> for OsString {
            fn extend<I: IntoIterator<Item = $Piece>>(&mut self, pieces: I) {
                pieces.into_iter().for_each(|piece| self.push(piece))
            }
        }

        crate::collections::shared::collect_by_extending!(['a] OsString, $Piece);
    )*};
}

collect_from!(OsString, &'a OsStr, Cow<'a, OsStr>);

impl fmt::Write for OsString {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}

impl Index<RangeFull> for OsString {
    type Output = OsStr;

    fn index(&self, _: RangeFull) -> &OsStr {
        self
    }
}

impl IndexMut<RangeFull> for OsString {
    fn index_mut(&mut self, _: RangeFull) -> &mut OsStr {
        self
    }
}

impl From<String> for OsString {
    fn from(text: String) -> OsString {
        OsString(text.into_bytes())
    }
}

impl<T: ?Sized + AsRef<OsStr>> From<&T> for OsString {
    fn from(text: &T) -> OsString {
        OsStr::new(text).to_owned()
    }
}

impl<'a> TryFrom<&'a OsStr> for &'a str {
    type Error = str::Utf8Error;

    fn try_from(text: &'a OsStr) -> Result<&'a str, str::Utf8Error> {
        str::from_utf8(&text.0)
    }
}

impl Default for &OsStr {
    fn default() -> Self {
        OsStr::new("")
    }
}

impl Default for Box<OsStr> {
    fn default() -> Self {
        OsString::new().into_boxed_os_str()
    }
}

impl fmt::Debug for OsStr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_bytes(&self.0, f)
    }
}

/// Quotes the bytes as text, with an escape for each that is not UTF-8.
fn debug_bytes(bytes: &[u8], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str("\"")?;
    for chunk in bytes.utf8_chunks() {
        let quoted = format!("{:?}", chunk.valid());
        f.write_str(&quoted[1..quoted.len() - 1])?;
        for byte in chunk.invalid() {
            write!(f, "\\x{byte:02X}")?;
        }
    }
    f.write_str("\"")
}

/// A string of the system, ready to print.
pub struct Display<'a>(&'a OsStr);

impl fmt::Display for Display<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string_lossy())
    }
}

impl fmt::Debug for Display<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_bytes(&self.0.0, f)
    }
}
