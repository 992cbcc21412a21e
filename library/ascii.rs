//! Writing any byte in printable ASCII, as a byte string literal would.

use crate::fmt::{self, Formatter, Write};
use crate::ops::Range;

/// Made by `escape_default`.
#[derive(Clone, Debug)]
pub struct EscapeDefault {
    bytes: [u8; 4],
    alive: Range<usize>,
}

/// The one to four bytes that spell `byte`.
pub fn escape_default(byte: u8) -> EscapeDefault {
    let hex = |digit: u8| b"0123456789abcdef"[digit as usize];
    let (bytes, len) = match byte {
        b'\t' => (*b"\\t  ", 2),
        b'\r' => (*b"\\r  ", 2),
        b'\n' => (*b"\\n  ", 2),
        b'\\' | b'\'' | b'"' => ([b'\\', byte, 0, 0], 2),
        b' '..=b'~' => ([byte, 0, 0, 0], 1),
        _ => ([b'\\', b'x', hex(byte >> 4), hex(byte & 0xF)], 4),
    };
    EscapeDefault { bytes, alive: 0..len }
}

impl u8 {
    /// See `ascii::escape_default`.
    #[inline]
    pub fn escape_ascii(self) -> EscapeDefault {
        escape_default(self)
    }
}

impl Iterator for EscapeDefault {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        Some(self.bytes[self.alive.next()?])
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.alive.size_hint()
    }
}

impl DoubleEndedIterator for EscapeDefault {
    #[inline]
    fn next_back(&mut self) -> Option<u8> {
        Some(self.bytes[self.alive.next_back()?])
    }
}

impl ExactSizeIterator for EscapeDefault {}
impl crate::iter::FusedIterator for EscapeDefault {}

impl fmt::Display for EscapeDefault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.clone().try_for_each(|byte| f.write_char(byte as char))
    }
}

/// Where the methods for ASCII were before the types had them. Old crates still import it.
pub trait AsciiExt {
    /// What a changed copy is.
    type Owned;

    fn is_ascii(&self) -> bool;
    fn eq_ignore_ascii_case(&self, other: &Self) -> bool;
    fn to_ascii_lowercase(&self) -> Self::Owned;
    fn to_ascii_uppercase(&self) -> Self::Owned;
    fn make_ascii_lowercase(&mut self);
    fn make_ascii_uppercase(&mut self);
}

/// A path finds the type's own method before a trait's.
macro_rules! by_own_methods {
    ($($t:ty => $Owned:ty),*) => {$(
        impl AsciiExt for $t {
            type Owned = $Owned;

            fn is_ascii(&self) -> bool { <$t>::is_ascii(self) }
            fn eq_ignore_ascii_case(&self, other: &$t) -> bool {
                <$t>::eq_ignore_ascii_case(self, other)
            }
            fn to_ascii_lowercase(&self) -> $Owned { <$t>::to_ascii_lowercase(self) }
            fn to_ascii_uppercase(&self) -> $Owned { <$t>::to_ascii_uppercase(self) }
            fn make_ascii_lowercase(&mut self) { <$t>::make_ascii_lowercase(self) }
            fn make_ascii_uppercase(&mut self) { <$t>::make_ascii_uppercase(self) }
        }
    )*};
}

by_own_methods!(u8 => u8, char => char, [u8] => Vec<u8>, str => String);
