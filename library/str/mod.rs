//! `str`: bytes that are known to be UTF-8. Positions count bytes, not characters.

mod ascii;
mod chars;
mod escape;
mod index;
#[unstable]
pub mod pattern;
mod search;
mod split;
mod validate;
mod words;

pub use self::chars::{Bytes, CharIndices, Chars};
pub use self::escape::{EscapeDebug, EscapeDefault, EscapeUnicode};
pub use self::split::*;
pub use self::validate::{Utf8Chunk, Utf8Chunks, Utf8Error, from_utf8, from_utf8_mut};
#[allow(deprecated)]
pub use self::words::{Lines, LinesAny, SplitAsciiWhitespace, SplitWhitespace};
pub use crate::bool::ParseBoolError;
pub use crate::char::utf16::EncodeUtf16;
use crate::cmp::Ordering;
use crate::intrinsics;

/// Bytes that the caller knows are UTF-8, as a string.
#[inline]
pub const unsafe fn from_utf8_unchecked(bytes: &[u8]) -> &str {
    unsafe { &*(bytes as *const [u8] as *const str) }
}

/// As `from_utf8_unchecked`, but mutable.
#[inline]
pub const unsafe fn from_utf8_unchecked_mut(bytes: &mut [u8]) -> &mut str {
    unsafe { &mut *(bytes as *mut [u8] as *mut str) }
}

/// Boxed bytes that the caller knows are UTF-8, as a boxed string.
#[inline]
pub unsafe fn from_boxed_utf8_unchecked(bytes: Box<[u8]>) -> Box<str> {
    unsafe { Box::from_raw(Box::into_raw(bytes) as *mut str) }
}

/// What `str::parse` can make.
pub trait FromStr: Sized {
    /// Why the text was refused.
    type Err;

    /// Reads a value from the whole of `text`.
    fn from_str(text: &str) -> Result<Self, Self::Err>;
}

impl str {
    /// The text itself.
    #[unstable]
    pub const fn as_str(&self) -> &str {
        self
    }

    /// The text as UTF-8.
    #[inline]
    pub const fn as_bytes(&self) -> &[u8] {
        unsafe { &*(self as *const str as *const [u8]) }
    }

    /// Points at the first byte.
    #[inline]
    pub const fn as_ptr(&self) -> *const u8 {
        self as *const str as *const u8
    }

    /// The length in bytes.
    #[inline]
    pub const fn len(&self) -> usize {
        self.as_bytes().len()
    }

    /// Whether there is no text.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether a character starts, or the text ends, at this byte.
    #[inline]
    pub const fn is_char_boundary(&self, index: usize) -> bool {
        if index < self.len() {
            !chars::is_continuation(self.as_bytes()[index])
        } else {
            index == self.len()
        }
    }

    /// Each byte.
    #[inline]
    pub fn bytes(&self) -> Bytes<'_> {
        Bytes(self.as_bytes().iter().copied())
    }

    /// Each character.
    #[inline]
    pub fn chars(&self) -> Chars<'_> {
        Chars { rest: self.as_bytes() }
    }

    /// Each character, with the byte at which it starts.
    #[inline]
    pub fn char_indices(&self) -> CharIndices<'_> {
        CharIndices { chars: self.chars(), offset: 0 }
    }

    /// The bytes as a string, if they are UTF-8.
    #[inline]
    pub const fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> {
        from_utf8(bytes)
    }

    /// The bytes as a mutable string, if they are UTF-8.
    #[inline]
    pub const fn from_utf8_mut(bytes: &mut [u8]) -> Result<&mut str, Utf8Error> {
        from_utf8_mut(bytes)
    }

    /// Bytes that the caller knows are UTF-8, as a string.
    #[inline]
    pub const unsafe fn from_utf8_unchecked(bytes: &[u8]) -> &str {
        unsafe { from_utf8_unchecked(bytes) }
    }

    /// Bytes that the caller knows are UTF-8, as a mutable string.
    #[inline]
    pub const unsafe fn from_utf8_unchecked_mut(bytes: &mut [u8]) -> &mut str {
        unsafe { from_utf8_unchecked_mut(bytes) }
    }

    /// The bytes, which the caller must leave as UTF-8.
    #[inline]
    pub const unsafe fn as_bytes_mut(&mut self) -> &mut [u8] {
        unsafe { &mut *(self as *mut str as *mut [u8]) }
    }

    /// Points at the first byte, for writing.
    #[inline]
    pub const fn as_mut_ptr(&mut self) -> *mut u8 {
        self as *mut str as *mut u8
    }

    /// The nearest boundary between characters at or before `index`.
    #[inline]
    pub const fn floor_char_boundary(&self, index: usize) -> usize {
        if index >= self.len() {
            self.len()
        } else if self.is_char_boundary(index) {
            index
        } else {
            self.floor_char_boundary(index - 1)
        }
    }

    /// The nearest boundary between characters at or after `index`.
    #[inline]
    pub const fn ceil_char_boundary(&self, index: usize) -> usize {
        if index >= self.len() {
            self.len()
        } else if self.is_char_boundary(index) {
            index
        } else {
            self.ceil_char_boundary(index + 1)
        }
    }

    /// What is before byte `mid`, and the rest.
    #[track_caller]
    #[inline]
    pub const fn split_at(&self, mid: usize) -> (&str, &str) {
        (&self[..mid], &self[mid..])
    }

    /// As `split_at`, or `None` if `mid` is not a boundary.
    #[inline]
    pub const fn split_at_checked(&self, mid: usize) -> Option<(&str, &str)> {
        if !self.is_char_boundary(mid) {
            return None;
        }
        let (before, after) = self.as_bytes().split_at(mid);
        Some(unsafe { (from_utf8_unchecked(before), from_utf8_unchecked(after)) })
    }

    /// As `split_at`, with both parts mutable.
    #[track_caller]
    #[inline]
    pub const fn split_at_mut(&mut self, mid: usize) -> (&mut str, &mut str) {
        let mid = self[..mid].len();
        unsafe {
            let (before, after) = self.as_bytes_mut().split_at_mut(mid);
            (from_utf8_unchecked_mut(before), from_utf8_unchecked_mut(after))
        }
    }

    /// As `split_at_mut`, or `None` if `mid` is not a boundary.
    #[inline]
    pub const fn split_at_mut_checked(&mut self, mid: usize) -> Option<(&mut str, &mut str)> {
        if self.is_char_boundary(mid) { Some(self.split_at_mut(mid)) } else { None }
    }

    /// `count` copies, end to end.
    #[inline]
    pub fn repeat(&self, count: usize) -> String {
        unsafe { String::from_utf8_unchecked(self.as_bytes().repeat(count)) }
    }

    /// The same allocation, as bytes.
    #[inline]
    pub fn into_boxed_bytes(self: Box<str>) -> Box<[u8]> {
        unsafe { Box::from_raw(Box::into_raw(self) as *mut [u8]) }
    }

    /// The same allocation, free to grow.
    #[inline]
    pub fn into_string(self: Box<str>) -> String {
        unsafe { String::from_utf8_unchecked(self.into_boxed_bytes().into_vec()) }
    }

    /// Reads a value from the whole text.
    pub fn parse<F: FromStr>(&self) -> Result<F, F::Err> {
        F::from_str(self)
    }
}

impl PartialEq for str {
    #[inline]
    fn eq(&self, other: &str) -> bool {
        self.len() == other.len()
            && unsafe { intrinsics::compare_bytes(self.as_ptr(), other.as_ptr(), self.len()) == 0 }
    }
}

impl Eq for str {}

impl PartialOrd for str {
    #[inline]
    fn partial_cmp(&self, other: &str) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

/// UTF-8 is designed so that the order of the bytes is the order of the characters.
impl Ord for str {
    #[inline]
    fn cmp(&self, other: &str) -> Ordering {
        let shared = self.len().min(other.len());
        let difference =
            unsafe { intrinsics::compare_bytes(self.as_ptr(), other.as_ptr(), shared) };
        difference.cmp(&0).then(self.len().cmp(&other.len()))
    }
}

impl Default for &mut str {
    #[inline]
    fn default() -> Self {
        unsafe { from_utf8_unchecked_mut(&mut []) }
    }
}

impl Default for &str {
    #[inline]
    fn default() -> Self {
        ""
    }
}

impl AsRef<str> for str {
    #[inline]
    fn as_ref(&self) -> &str {
        self
    }
}

impl AsRef<[u8]> for str {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl AsMut<str> for str {
    #[inline]
    fn as_mut(&mut self) -> &mut str {
        self
    }
}
