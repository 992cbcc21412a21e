//! Bytes as ASCII text. Bytes above 127 are left alone, so `str` can use all of this too.

use crate::ascii;
use crate::fmt::{self, Formatter, Write};
use crate::iter::{Copied, FlatMap, FusedIterator};

impl [u8] {
    /// Whether every byte is below 128.
    pub const fn is_ascii(&self) -> bool {
        self.after_ascii().is_empty()
    }

    /// Everything from the first byte above 127 on. One test of the top bits covers many bytes.
    #[inline]
    pub(crate) const fn after_ascii(&self) -> &[u8] {
        const TOP_BITS: u128 = u128::from_ne_bytes([0x80; 16]);
        let mut rest = self;
        while let Some((many, after)) = rest.split_first_chunk()
            && u128::from_ne_bytes(*many) & TOP_BITS == 0
        {
            rest = after;
        }
        while let [0..=0x7F, after @ ..] = rest {
            rest = after;
        }
        rest
    }

    /// Whether they differ at most in the case of letters.
    pub const fn eq_ignore_ascii_case(&self, other: &[u8]) -> bool {
        if self.len() != other.len() {
            return false;
        }
        let mut index = 0;
        while index < self.len() && self[index].eq_ignore_ascii_case(&other[index]) {
            index += 1;
        }
        index == self.len()
    }

    /// Turns letters into capitals, in place.
    pub const fn make_ascii_uppercase(&mut self) {
        let mut rest = self;
        while let [byte, after @ ..] = rest {
            byte.make_ascii_uppercase();
            rest = after;
        }
    }

    /// Turns capitals into small letters, in place.
    pub const fn make_ascii_lowercase(&mut self) {
        let mut rest = self;
        while let [byte, after @ ..] = rest {
            byte.make_ascii_lowercase();
            rest = after;
        }
    }

    /// A copy in capitals.
    pub fn to_ascii_uppercase(&self) -> Vec<u8> {
        self.iter().map(u8::to_ascii_uppercase).collect()
    }

    /// A copy in small letters.
    pub fn to_ascii_lowercase(&self) -> Vec<u8> {
        self.iter().map(u8::to_ascii_lowercase).collect()
    }

    /// Without white space at the start.
    pub const fn trim_ascii_start(&self) -> &[u8] {
        let mut rest = self;
        while let [first, after @ ..] = rest
            && first.is_ascii_whitespace()
        {
            rest = after;
        }
        rest
    }

    /// Without white space at the end.
    pub const fn trim_ascii_end(&self) -> &[u8] {
        let mut rest = self;
        while let [before @ .., last] = rest
            && last.is_ascii_whitespace()
        {
            rest = before;
        }
        rest
    }

    /// Without white space at either end.
    #[inline]
    pub const fn trim_ascii(&self) -> &[u8] {
        self.trim_ascii_start().trim_ascii_end()
    }

    /// The bytes as a byte string literal would spell them.
    #[inline]
    pub fn escape_ascii(&self) -> EscapeAscii<'_> {
        EscapeAscii(self.iter().copied().flat_map(ascii::escape_default as Escape))
    }
}
type Escape = fn(u8) -> ascii::EscapeDefault;

/// Made by `escape_ascii`.
#[derive(Clone, Debug)]
pub struct EscapeAscii<'a>(FlatMap<Copied<super::Iter<'a, u8>>, ascii::EscapeDefault, Escape>);

impl Iterator for EscapeAscii<'_> {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        self.0.next()
    }
}

impl DoubleEndedIterator for EscapeAscii<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<u8> {
        self.0.next_back()
    }
}

impl FusedIterator for EscapeAscii<'_> {}

impl fmt::Display for EscapeAscii<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.clone().try_for_each(|byte| f.write_char(byte as char))
    }
}
