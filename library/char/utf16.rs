//! UTF-16. A character past `U+FFFF` takes two units, a high surrogate and then a low one,
//! which carry ten bits each.

use crate::fmt::{self, Display, Formatter};
use crate::iter::{FusedIterator, Peekable};
use crate::str::Chars;

const HIGH: u16 = 0xD800;
const LOW: u16 = 0xDC00;

impl char {
    /// How many units it takes in UTF-16.
    #[inline]
    pub const fn len_utf16(self) -> usize {
        if self <= '\u{FFFF}' { 1 } else { 2 }
    }

    /// Writes it into `buffer`, and returns the part that was used.
    #[inline]
    pub const fn encode_utf16(self, buffer: &mut [u16]) -> &mut [u16] {
        let (len, code) = (self.len_utf16(), self as u32);
        assert!(
            len <= buffer.len(),
            "encode_utf16: need {} bytes to encode U+{:04X} but buffer has just {}",
            len,
            code,
            buffer.len()
        );
        match code.checked_sub(0x10000) {
            None => buffer[0] = code as u16,
            Some(bits) => {
                buffer[0] = HIGH | (bits >> 10) as u16;
                buffer[1] = LOW | bits as u16 & 0x3FF;
            }
        }
        &mut buffer[..len]
    }

    /// The characters that `units` spell, with an error for each lone surrogate.
    pub fn decode_utf16<I: IntoIterator<Item = u16>>(units: I) -> DecodeUtf16<I::IntoIter> {
        decode_utf16(units)
    }
}

/// See `char::decode_utf16`.
pub fn decode_utf16<I: IntoIterator<Item = u16>>(units: I) -> DecodeUtf16<I::IntoIter> {
    DecodeUtf16(units.into_iter().peekable())
}

/// Made by `char::decode_utf16`.
#[derive(Clone, Debug)]
pub struct DecodeUtf16<I: Iterator<Item = u16>>(Peekable<I>);

impl<I: Iterator<Item = u16>> Iterator for DecodeUtf16<I> {
    type Item = Result<char, DecodeUtf16Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = self.0.next()?;
        let mut code = first as u32;
        if first & !0x3FF == HIGH
            && let Some(second) = self.0.next_if(|unit| unit & !0x3FF == LOW)
        {
            code = 0x10000 + ((code & 0x3FF) << 10 | (second & 0x3FF) as u32);
        }
        Some(char::from_u32(code).ok_or(DecodeUtf16Error { code: first }))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (least, most) = self.0.size_hint();
        (least.div_ceil(2), most)
    }
}

impl<I: FusedIterator<Item = u16>> FusedIterator for DecodeUtf16<I> {}

/// A surrogate lacks its partner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeUtf16Error {
    code: u16,
}

impl DecodeUtf16Error {
    /// That surrogate.
    #[inline]
    pub fn unpaired_surrogate(&self) -> u16 {
        self.code
    }
}

impl Display for DecodeUtf16Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "unpaired surrogate found: {:x}", self.code)
    }
}

impl crate::error::Error for DecodeUtf16Error {}

/// Made by `str::encode_utf16`.
#[derive(Clone, Debug)]
pub struct EncodeUtf16<'a> {
    rest: Chars<'a>,
    low: Option<u16>,
}

impl Iterator for EncodeUtf16<'_> {
    type Item = u16;

    #[inline]
    fn next(&mut self) -> Option<u16> {
        if let Some(low) = self.low.take() {
            return Some(low);
        }
        let mut units = [0; 2];
        self.low = self.rest.next()?.encode_utf16(&mut units).get(1).copied();
        Some(units[0])
    }

    /// A unit takes from one to three bytes.
    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let (len, held) = (self.rest.as_str().len(), self.low.is_some() as usize);
        (len.div_ceil(3) + held, Some(len + held))
    }
}

impl FusedIterator for EncodeUtf16<'_> {}

impl str {
    /// The text as UTF-16.
    #[inline]
    pub fn encode_utf16(&self) -> EncodeUtf16<'_> {
        EncodeUtf16 { rest: self.chars(), low: None }
    }
}
