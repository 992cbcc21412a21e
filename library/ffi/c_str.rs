//! C's strings: bytes that end at the first zero.

use super::c_char;
use crate::borrow::Cow;
use crate::error::{Error, plain_error};
use crate::num::NonZero;
use crate::ops::{Index, RangeFrom, RangeFull};
use crate::rc::Rc;
use crate::str::{self, FromStr, Utf8Error};
use crate::sync::Arc;
use crate::{fmt, slice};

/// A borrowed C string, and the type of `c"text"`. The bytes include the zero.
#[lang = "c_str"]
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct CStr([u8]);

/// An owned C string.
#[derive(Clone)]
pub struct CString(Vec<u8>);

super::owned_and_borrowed!(CString, CStr);
super::equal_as!(CStr: CString, CStr; Cow<'_, CStr>, CStr; Cow<'_, CStr>, CString);
super::equal_as!(@ CStr, CStr, &CStr);
super::equal_as!(@ CStr, CString, &CStr);
super::equal_as!(@ CStr, Cow<'_, CStr>, &CStr);
super::lend_as!(CStr: CStr, CString => |text| &text.0);

const fn find_zero(bytes: &[u8]) -> Option<usize> {
    let mut index = 0;
    while index < bytes.len() {
        if bytes[index] == 0 {
            return Some(index);
        }
        index += 1;
    }
    None
}

impl CStr {
    /// The string that starts at `start`.
    pub const unsafe fn from_ptr<'a>(start: *const c_char) -> &'a CStr {
        let mut len = 0;
        while unsafe { *start.add(len) } != 0 {
            len += 1;
        }
        CStr::from_raw_bytes(unsafe { slice::from_raw_parts(start as *const u8, len + 1) })
    }

    /// The string that ends at the first zero in `bytes`.
    pub const fn from_bytes_until_nul(bytes: &[u8]) -> Result<&CStr, FromBytesUntilNulError> {
        match find_zero(bytes) {
            Some(_) => Ok(unsafe { CStr::from_ptr(bytes.as_ptr().cast()) }),
            None => Err(FromBytesUntilNulError(())),
        }
    }

    /// The string in `bytes`, whose only zero must be the last.
    pub const fn from_bytes_with_nul(bytes: &[u8]) -> Result<&CStr, FromBytesWithNulError> {
        match find_zero(bytes) {
            Some(position) if position + 1 == bytes.len() => Ok(CStr::from_raw_bytes(bytes)),
            Some(position) => Err(FromBytesWithNulError::InteriorNul { position }),
            None => Err(FromBytesWithNulError::NotNulTerminated),
        }
    }

    /// Like `from_bytes_with_nul`, with no check.
    pub const unsafe fn from_bytes_with_nul_unchecked(bytes: &[u8]) -> &CStr {
        CStr::from_raw_bytes(bytes)
    }

    /// The pointer to give to C.
    pub const fn as_ptr(&self) -> *const c_char {
        self.0.as_ptr().cast()
    }

    /// The length, without the zero.
    pub const fn count_bytes(&self) -> usize {
        self.0.len() - 1
    }

    /// Whether there is nothing before the zero.
    pub const fn is_empty(&self) -> bool {
        self.count_bytes() == 0
    }

    /// The bytes, without the zero.
    pub const fn to_bytes(&self) -> &[u8] {
        unsafe { slice::from_raw_parts(self.0.as_ptr(), self.count_bytes()) }
    }

    /// The bytes, with the zero.
    pub const fn to_bytes_with_nul(&self) -> &[u8] {
        &self.0
    }

    /// The text, if it is UTF-8.
    pub const fn to_str(&self) -> Result<&str, Utf8Error> {
        str::from_utf8(self.to_bytes())
    }

    /// The text, with a mark in place of whatever is not UTF-8.
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.to_bytes())
    }

    /// The same allocation, as the owned form.
    pub fn into_c_string(self: Box<CStr>) -> CString {
        CString::from(self)
    }
}

impl Default for &CStr {
    fn default() -> Self {
        CStr::from_raw_bytes(&[0])
    }
}

impl Default for Box<CStr> {
    fn default() -> Self {
        CString::default().into_boxed_c_str()
    }
}

impl Default for Rc<CStr> {
    #[inline]
    fn default() -> Self {
        Rc::from(c"")
    }
}

impl Default for Arc<CStr> {
    #[inline]
    fn default() -> Self {
        Arc::from(c"")
    }
}

impl Index<RangeFrom<usize>> for CStr {
    type Output = CStr;

    fn index(&self, range: RangeFrom<usize>) -> &CStr {
        let (len, start) = (self.0.len(), range.start);
        assert!(start < len, "index out of bounds: the len is {len} but the index is {start}");
        CStr::from_raw_bytes(&self.0[range])
    }
}

impl fmt::Debug for CStr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for chunk in self.to_bytes().utf8_chunks() {
            for c in chunk.valid().chars() {
                if c.is_ascii() {
                    write!(f, "{}", (c as u8).escape_ascii())?;
                } else {
                    write!(f, "{}", c.escape_debug())?;
                }
            }
            write!(f, "{}", chunk.invalid().escape_ascii())?;
        }
        f.write_str("\"")
    }
}

impl CString {
    /// Adds the zero to `bytes`, which must not hold one.
    pub fn new<T: Into<Vec<u8>>>(bytes: T) -> Result<CString, NulError> {
        let bytes: Vec<u8> = bytes.into();
        match find_zero(&bytes) {
            Some(position) => Err(NulError(position, bytes)),
            None => Ok(unsafe { CString::from_vec_unchecked(bytes) }),
        }
    }

    /// Like `new`, with no check.
    pub unsafe fn from_vec_unchecked(mut bytes: Vec<u8>) -> CString {
        bytes.push(0);
        CString(bytes)
    }

    /// The string in `bytes`, whose only zero must be the last.
    pub fn from_vec_with_nul(bytes: Vec<u8>) -> Result<CString, FromVecWithNulError> {
        match CStr::from_bytes_with_nul(&bytes) {
            Ok(_) => Ok(CString(bytes)),
            Err(error) => Err(FromVecWithNulError { error, bytes }),
        }
    }

    /// Like `from_vec_with_nul`, with no check.
    pub unsafe fn from_vec_with_nul_unchecked(bytes: Vec<u8>) -> CString {
        CString(bytes)
    }

    /// The same string, with no spare room.
    pub fn into_boxed_c_str(self) -> Box<CStr> {
        Box::from(self)
    }

    /// Gives up ownership, until `from_raw`.
    pub fn into_raw(self) -> *mut c_char {
        Box::into_raw(self.0.into_boxed_slice()) as *mut c_char
    }

    /// Takes back what `into_raw` gave.
    pub unsafe fn from_raw(start: *mut c_char) -> CString {
        unsafe {
            let len = CStr::from_ptr(start).0.len();
            CString(Vec::from_raw_parts(start as *mut u8, len, len))
        }
    }

    /// The borrowed form.
    pub fn as_c_str(&self) -> &CStr {
        self
    }

    /// The bytes, without the zero.
    pub fn as_bytes(&self) -> &[u8] {
        self.to_bytes()
    }

    /// The bytes, with the zero.
    pub fn as_bytes_with_nul(&self) -> &[u8] {
        &self.0
    }

    /// Unwraps the bytes, without the zero.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.0.pop();
        self.0
    }

    /// Unwraps the bytes, with the zero.
    pub fn into_bytes_with_nul(self) -> Vec<u8> {
        self.0
    }

    /// Unwraps the text, if it is UTF-8.
    pub fn into_string(self) -> Result<String, IntoStringError> {
        match self.to_str() {
            Ok(text) => Ok(String::from(text)),
            Err(error) => Err(IntoStringError { inner: self, error }),
        }
    }
}

impl Default for CString {
    fn default() -> CString {
        CString(vec![0])
    }
}

impl From<&CStr> for CString {
    fn from(text: &CStr) -> CString {
        text.to_owned()
    }
}

impl From<Vec<NonZero<u8>>> for CString {
    #[inline]
    fn from(bytes: Vec<NonZero<u8>>) -> CString {
        CString(bytes.into_iter().map(NonZero::get).chain([0]).collect())
    }
}

impl From<CString> for Vec<u8> {
    fn from(text: CString) -> Vec<u8> {
        text.into_bytes()
    }
}

impl FromStr for CString {
    type Err = NulError;

    fn from_str(text: &str) -> Result<CString, NulError> {
        CString::new(text)
    }
}

impl TryFrom<CString> for String {
    type Error = IntoStringError;

    fn try_from(text: CString) -> Result<String, IntoStringError> {
        text.into_string()
    }
}

impl Index<RangeFull> for CString {
    type Output = CStr;

    fn index(&self, _: RangeFull) -> &CStr {
        self
    }
}

/// There was a zero among the bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NulError(usize, Vec<u8>);

impl NulError {
    /// Where the zero was.
    pub fn nul_position(&self) -> usize {
        self.0
    }

    /// Gives the bytes back.
    pub fn into_vec(self) -> Vec<u8> {
        self.1
    }
}

impl fmt::Display for NulError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "nul byte found in provided data at position: {}", self.0)
    }
}

impl Error for NulError {}

/// The bytes did not end at their only zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FromBytesWithNulError {
    InteriorNul { position: usize },
    NotNulTerminated,
}

impl fmt::Display for FromBytesWithNulError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InteriorNul { position } => {
                write!(f, "data provided contains an interior nul byte at byte position {position}")
            }
            Self::NotNulTerminated => f.write_str("data provided is not nul terminated"),
        }
    }
}

impl Error for FromBytesWithNulError {}

/// As `FromBytesWithNulError`, and it holds the bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FromVecWithNulError {
    error: FromBytesWithNulError,
    bytes: Vec<u8>,
}

impl FromVecWithNulError {
    /// The bytes that were refused.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Gives the bytes back.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

impl fmt::Display for FromVecWithNulError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.error {
            FromBytesWithNulError::InteriorNul { position } => {
                write!(f, "data provided contains an interior nul byte at pos {position}")
            }
            error => fmt::Display::fmt(&error, f),
        }
    }
}

impl Error for FromVecWithNulError {}

/// There was no zero among the bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FromBytesUntilNulError(());
plain_error!(FromBytesUntilNulError, "data provided does not contain a nul");

/// A C string was not UTF-8.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IntoStringError {
    inner: CString,
    error: Utf8Error,
}
plain_error!(IntoStringError, "C string contained non-utf8 bytes");

impl IntoStringError {
    /// Gives the string back.
    pub fn into_cstring(self) -> CString {
        self.inner
    }

    /// What was wrong with it.
    pub fn utf8_error(&self) -> Utf8Error {
        self.error
    }
}
