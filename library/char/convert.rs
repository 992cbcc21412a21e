//! Conversions between characters, integers and text.

use crate::error::plain_error;
use crate::fmt::{self, Display, Formatter};
use crate::str::FromStr;

/// The number is a surrogate, or past `char::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharTryFromError(());

/// The character's number does not fit the integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromCharError(());

plain_error!(CharTryFromError, "converted integer out of range for `char`");
plain_error!(TryFromCharError, "unicode code point out of range");

impl From<u8> for char {
    #[inline]
    fn from(byte: u8) -> char {
        byte as char
    }
}

impl TryFrom<u32> for char {
    type Error = CharTryFromError;

    #[inline]
    fn try_from(code: u32) -> Result<char, CharTryFromError> {
        char::from_u32(code).ok_or(CharTryFromError(()))
    }
}

macro_rules! to_integers {
    ($($wide:ty)*; $($narrow:ty)*) => {
        $(impl From<char> for $wide {
            #[inline]
            fn from(c: char) -> $wide { c as $wide }
        })*

        $(impl TryFrom<char> for $narrow {
            type Error = TryFromCharError;

            #[inline]
            fn try_from(c: char) -> Result<$narrow, TryFromCharError> {
                <$narrow>::try_from(c as u32).or(Err(TryFromCharError(())))
            }
        })*
    };
}

to_integers!(u32 u64 u128; u8 u16 usize);

#[derive(Clone, Debug, PartialEq, Eq)]
enum CharErrorKind {
    EmptyString,
    TooManyChars,
}

/// The text is not exactly one character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseCharError {
    kind: CharErrorKind,
}

impl Display for ParseCharError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self.kind {
            CharErrorKind::EmptyString => "cannot parse char from empty string",
            CharErrorKind::TooManyChars => "too many characters in string",
        })
    }
}

impl crate::error::Error for ParseCharError {}

impl FromStr for char {
    type Err = ParseCharError;

    #[inline]
    fn from_str(text: &str) -> Result<char, ParseCharError> {
        let mut chars = text.chars();
        match (chars.next(), chars.next()) {
            (Some(c), None) => Ok(c),
            (None, _) => Err(ParseCharError { kind: CharErrorKind::EmptyString }),
            _ => Err(ParseCharError { kind: CharErrorKind::TooManyChars }),
        }
    }
}
