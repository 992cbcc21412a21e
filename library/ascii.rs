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

impl fmt::Display for EscapeDefault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.clone().try_for_each(|byte| f.write_char(byte as char))
    }
}
