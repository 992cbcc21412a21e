//! `str`: bytes that are known to be UTF-8. Positions count bytes, not characters.

mod chars;
mod index;

pub use self::chars::{Bytes, CharIndices, Chars};
use crate::cmp::Ordering;
use crate::intrinsics;

#[inline]
pub const unsafe fn from_utf8_unchecked(bytes: &[u8]) -> &str {
    unsafe { &*(bytes as *const [u8] as *const str) }
}

#[inline]
pub const unsafe fn from_utf8_unchecked_mut(bytes: &mut [u8]) -> &mut str {
    unsafe { &mut *(bytes as *mut [u8] as *mut str) }
}

pub trait FromStr: Sized {
    type Err;
    fn from_str(text: &str) -> Result<Self, Self::Err>;
}

impl str {
    #[inline]
    pub const fn as_bytes(&self) -> &[u8] {
        unsafe { &*(self as *const str as *const [u8]) }
    }

    #[inline]
    pub const fn as_ptr(&self) -> *const u8 {
        self as *const str as *const u8
    }

    #[inline]
    pub const fn len(&self) -> usize {
        self.as_bytes().len()
    }

    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub const fn is_char_boundary(&self, index: usize) -> bool {
        if index < self.len() {
            !chars::is_continuation(self.as_bytes()[index])
        } else {
            index == self.len()
        }
    }

    #[inline]
    pub fn bytes(&self) -> Bytes<'_> {
        self.as_bytes().iter().copied()
    }

    #[inline]
    pub fn chars(&self) -> Chars<'_> {
        Chars { rest: self.as_bytes() }
    }

    #[inline]
    pub fn char_indices(&self) -> CharIndices<'_> {
        CharIndices { chars: self.chars(), offset: 0 }
    }

    #[track_caller]
    #[inline]
    pub fn split_at(&self, mid: usize) -> (&str, &str) {
        (&self[..mid], &self[mid..])
    }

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
