//! `char`: a Unicode code point that is not a surrogate.

mod ascii;
mod convert;
pub(crate) mod escape;
#[rustfmt::skip] // Generated, so not on disk: see `unicode`.
#[rustfmt::skip]
mod tables;
mod unicode;
pub(crate) mod utf16;

pub use self::convert::{CharTryFromError, ParseCharError, TryFromCharError};
pub use self::escape::{EscapeDebug, EscapeDefault, EscapeUnicode};
pub use self::unicode::{ToLowercase, ToUppercase};
pub use self::utf16::{DecodeUtf16, DecodeUtf16Error, decode_utf16};

/// A few characters, which can be iterated over or printed.
macro_rules! char_iterator {
    ($(#[$doc:meta])* $Name:ident($Inner:ty) $(: $Reversible:ident)?) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $Name($Inner);

        impl Iterator for $Name {
            type Item = char;

            #[inline]
            fn next(&mut self) -> Option<char> { self.0.next() }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) { self.0.size_hint() }
        }

        $(impl $Reversible for $Name {
            #[inline]
            fn next_back(&mut self) -> Option<char> { self.0.next_back() }
        })?

        impl ExactSizeIterator for $Name {}
        impl $crate::iter::FusedIterator for $Name {}

        impl $crate::fmt::Display for $Name {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                self.clone().try_for_each(|c| $crate::fmt::Write::write_char(f, c))
            }
        }
    };
}

use char_iterator;

/// The edition of Unicode that the tables follow.
pub const UNICODE_VERSION: (u8, u8, u8) = char::UNICODE_VERSION;

/// The last character.
pub const MAX: char = '\u{10FFFF}';

/// Stands in for text that could not be decoded.
pub const REPLACEMENT_CHARACTER: char = '\u{FFFD}';

/// The character with this number, if there is one.
#[inline]
pub const fn from_u32(code: u32) -> Option<char> {
    char::from_u32(code)
}

/// The character for a digit in base `radix`.
#[inline]
#[inline]
pub const fn from_digit(digit: u32, radix: u32) -> Option<char> {
    char::from_digit(digit, radix)
}

/// See `char::from_u32_unchecked`.
#[inline]
pub const unsafe fn from_u32_unchecked(code: u32) -> char {
    unsafe { char::from_u32_unchecked(code) }
}

impl char {
    /// The most bytes that a character takes in UTF-8.
    pub const MAX_LEN_UTF8: usize = 4;

    /// The most units that a character takes in UTF-16.
    pub const MAX_LEN_UTF16: usize = 2;

    /// The first character.
    pub const MIN: char = '\0';

    /// The last character.
    pub const MAX: char = MAX;

    /// Stands in for text that could not be decoded.
    pub const REPLACEMENT_CHARACTER: char = REPLACEMENT_CHARACTER;

    /// The character with this number, if there is one.
    #[inline]
    pub const fn from_u32(code: u32) -> Option<char> {
        match code {
            0..=0xD7FF | 0xE000..=0x10FFFF => Some(unsafe { char::from_u32_unchecked(code) }),
            _ => None,
        }
    }

    /// The character that the caller knows has this number.
    #[inline]
    pub const unsafe fn from_u32_unchecked(code: u32) -> char {
        unsafe { crate::mem::transmute::<u32, char>(code) }
    }

    /// The character for a digit in base `radix`.
    pub const fn from_digit(digit: u32, radix: u32) -> Option<char> {
        assert!(radix <= 36, "from_digit: radix is too high (maximum 36)");
        if digit >= radix {
            None
        } else if digit < 10 {
            Some((b'0' + digit as u8) as char)
        } else {
            Some((b'a' + digit as u8 - 10) as char)
        }
    }

    /// Its value as a digit in base `radix`.
    #[inline]
    pub const fn to_digit(self, radix: u32) -> Option<u32> {
        assert!(
            radix >= 2 && radix <= 36,
            "to_digit: invalid radix -- radix must be in the range 2 to 36 inclusive"
        );
        let digit = match self {
            '0'..='9' => self as u32 - '0' as u32,
            'a'..='z' => self as u32 - 'a' as u32 + 10,
            'A'..='Z' => self as u32 - 'A' as u32 + 10,
            _ => return None,
        };
        if digit < radix { Some(digit) } else { None }
    }

    /// Whether it is a digit in base `radix`.
    #[inline]
    pub const fn is_digit(self, radix: u32) -> bool {
        self.to_digit(radix).is_some()
    }

    /// Whether it is a control code.
    #[inline]
    pub fn is_control(self) -> bool {
        matches!(self as u32, 0..=0x1F | 0x7F..=0x9F)
    }

    /// Whether it is a space or a line end of any kind.
    #[inline]
    pub const fn is_whitespace(self) -> bool {
        match self as u32 {
            0x21..0x85 => false,
            0x9..=0xD | 0x20 | 0x85 | 0xA0 | 0x1680 | 0x2000..=0x200A => true,
            code => matches!(code, 0x2028 | 0x2029 | 0x202F | 0x205F | 0x3000),
        }
    }

    /// How many bytes it takes in UTF-8.
    #[inline]
    pub const fn len_utf8(self) -> usize {
        match self as u32 {
            0..=0x7F => 1,
            0x80..=0x7FF => 2,
            0x800..=0xFFFF => 3,
            _ => 4,
        }
    }

    /// Writes it into `buffer`, and returns the part that was used.
    #[inline]
    pub const fn encode_utf8(self, buffer: &mut [u8]) -> &mut str {
        let (len, mut code) = (self.len_utf8(), self as u32);
        assert!(
            len <= buffer.len(),
            "encode_utf8: need {} bytes to encode U+{:04X} but buffer has just {}",
            len,
            code,
            buffer.len()
        );
        for index in (1..len).rev() {
            buffer[index] = 0x80 | (code & 0x3F) as u8;
            code >>= 6;
        }
        let length_mark: u8 = if len == 1 { 0 } else { !(0xFF >> len) };
        buffer[0] = length_mark | code as u8;
        unsafe { crate::str::from_utf8_unchecked_mut(&mut buffer[..len]) }
    }
}
