//! Checking that bytes are UTF-8.

use crate::fmt::{self, Display, Formatter};

/// Some bytes are not UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Utf8Error {
    valid_up_to: usize,
    error_len: Option<u8>,
}

impl Utf8Error {
    /// How many bytes at the start are valid.
    #[inline]
    pub const fn valid_up_to(&self) -> usize {
        self.valid_up_to
    }

    /// How many bytes after those are wrong; `None` if the input just ends too soon.
    #[inline]
    pub const fn error_len(&self) -> Option<usize> {
        match self.error_len {
            Some(len) => Some(len as usize),
            None => None,
        }
    }
}

impl Display for Utf8Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let index = self.valid_up_to;
        match self.error_len {
            Some(len) => write!(f, "invalid utf-8 sequence of {len} bytes from index {index}"),
            None => write!(f, "incomplete utf-8 byte sequence from index {index}"),
        }
    }
}

impl crate::error::Error for Utf8Error {}

/// The bytes as a string, if they are UTF-8.
pub const fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> {
    let mut valid_up_to = bytes.len() - bytes.after_ascii().len();
    while valid_up_to < bytes.len() {
        match character_len(bytes, valid_up_to) {
            Ok(len) => valid_up_to += len,
            Err(error_len) => return Err(Utf8Error { valid_up_to, error_len }),
        }
    }
    Ok(unsafe { super::from_utf8_unchecked(bytes) })
}

/// The bytes as a mutable string, if they are UTF-8.
#[inline]
pub const fn from_utf8_mut(bytes: &mut [u8]) -> Result<&mut str, Utf8Error> {
    match from_utf8(bytes) {
        Ok(_) => Ok(unsafe { super::from_utf8_unchecked_mut(bytes) }),
        Err(error) => Err(error),
    }
}

#[inline]
const fn character_len(bytes: &[u8], start: usize) -> Result<usize, Option<u8>> {
    // Narrowing the second byte rules out overlong forms, surrogates and codes past `char::MAX`.
    let (len, mut least, mut greatest) = match bytes[start] {
        0..=0x7F => return Ok(1),
        0xC2..=0xDF => (2, 0x80, 0xBF),
        0xE0 => (3, 0xA0, 0xBF),
        0xED => (3, 0x80, 0x9F),
        0xE1..=0xEF => (3, 0x80, 0xBF),
        0xF0 => (4, 0x90, 0xBF),
        0xF1..=0xF3 => (4, 0x80, 0xBF),
        0xF4 => (4, 0x80, 0x8F),
        _ => return Err(Some(1)),
    };
    let mut seen = 1;
    while seen < len {
        if start + seen == bytes.len() {
            return Err(None);
        }
        if bytes[start + seen] < least || bytes[start + seen] > greatest {
            return Err(Some(seen as u8));
        }
        (least, greatest) = (0x80, 0xBF);
        seen += 1;
    }
    Ok(len)
}

/// A run of valid text, and the one broken character that follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Utf8Chunk<'a> {
    valid: &'a str,
    invalid: &'a [u8],
}

impl<'a> Utf8Chunk<'a> {
    /// The text.
    #[inline]
    pub fn valid(&self) -> &'a str {
        self.valid
    }

    /// The broken character; empty only at the end of the input.
    #[inline]
    pub fn invalid(&self) -> &'a [u8] {
        self.invalid
    }
}

/// Made by `<[u8]>::utf8_chunks`.
#[derive(Clone, Debug)]
pub struct Utf8Chunks<'a> {
    rest: &'a [u8],
}

impl [u8] {
    /// Alternating valid and broken parts.
    #[inline]
    pub fn utf8_chunks(&self) -> Utf8Chunks<'_> {
        Utf8Chunks { rest: self }
    }
}

impl<'a> Iterator for Utf8Chunks<'a> {
    type Item = Utf8Chunk<'a>;

    fn next(&mut self) -> Option<Utf8Chunk<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let error = from_utf8(self.rest).err();
        let (valid, rest) =
            self.rest.split_at(error.map_or(self.rest.len(), |error| error.valid_up_to));
        let (invalid, rest) =
            rest.split_at(error.and_then(|error| error.error_len()).unwrap_or(rest.len()));
        self.rest = rest;
        Some(Utf8Chunk { valid: unsafe { super::from_utf8_unchecked(valid) }, invalid })
    }
}

impl crate::iter::FusedIterator for Utf8Chunks<'_> {}
