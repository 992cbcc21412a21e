//! Making a `String` from other things, and other things from a `String`.

use crate::borrow::Cow;
use crate::convert::Infallible;
use crate::fmt::{self, Display, Formatter};
use crate::str::{self, FromStr, Utf8Error};

/// The bytes are not UTF-8. The error hands them back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FromUtf8Error {
    bytes: Vec<u8>,
    error: Utf8Error,
}

impl FromUtf8Error {
    /// The bytes that were refused.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Gives the bytes back.
    #[inline]
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Where they went wrong.
    #[inline]
    pub fn utf8_error(&self) -> Utf8Error {
        self.error
    }
}

impl Display for FromUtf8Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.error, f)
    }
}

impl crate::error::Error for FromUtf8Error {}

/// The units are not UTF-16.
#[derive(Debug)]
pub struct FromUtf16Error(());

crate::error::plain_error!(FromUtf16Error, "invalid utf-16: lone surrogate found");

impl String {
    /// The bytes as text, with `U+FFFD` for each broken character. Copies only if there is one.
    #[inline]
    pub fn from_utf8_lossy(bytes: &[u8]) -> Cow<'_, str> {
        if let Ok(text) = str::from_utf8(bytes) {
            return Cow::Borrowed(text);
        }
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            if !chunk.invalid().is_empty() {
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
        Cow::Owned(text)
    }

    /// Decodes UTF-16.
    #[inline]
    pub fn from_utf16(units: &[u16]) -> Result<String, FromUtf16Error> {
        char::decode_utf16(units.iter().copied()).map(|c| c.or(Err(FromUtf16Error(())))).collect()
    }

    /// Decodes UTF-16, with `U+FFFD` for each lone surrogate.
    #[inline]
    pub fn from_utf16_lossy(units: &[u16]) -> String {
        char::decode_utf16(units.iter().copied())
            .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    }
    /// Takes over the bytes, if they are UTF-8.
    #[inline]
    pub fn from_utf8(bytes: Vec<u8>) -> Result<String, FromUtf8Error> {
        match str::from_utf8(&bytes) {
            Ok(_) => Ok(String { bytes }),
            Err(error) => Err(FromUtf8Error { bytes, error }),
        }
    }

    /// Takes over an allocation that holds UTF-8.
    #[inline]
    pub unsafe fn from_raw_parts(start: *mut u8, len: usize, capacity: usize) -> String {
        String { bytes: unsafe { Vec::from_raw_parts(start, len, capacity) } }
    }

    /// Gives up the allocation: its start, length and capacity.
    #[inline]
    pub fn into_raw_parts(self) -> (*mut u8, usize, usize) {
        self.bytes.into_raw_parts()
    }

    /// The same text, without spare capacity.
    #[inline]
    pub fn into_boxed_str(self) -> Box<str> {
        unsafe { str::from_boxed_utf8_unchecked(self.bytes.into_boxed_slice()) }
    }

    /// The text, which is then never freed.
    #[inline]
    pub fn leak<'a>(self) -> &'a mut str {
        unsafe { str::from_utf8_unchecked_mut(self.bytes.leak()) }
    }
}

impl FromStr for String {
    type Err = Infallible;

    #[inline]
    fn from_str(text: &str) -> Result<String, Infallible> {
        Ok(text.to_owned())
    }
}

impl TryFrom<Vec<u8>> for String {
    type Error = FromUtf8Error;

    #[inline]
    fn try_from(bytes: Vec<u8>) -> Result<String, FromUtf8Error> {
        String::from_utf8(bytes)
    }
}

macro_rules! conversions {
    ($($Source:ty => $Target:ty, |$value:ident| $converted:expr;)*) => {$(
        impl From<$Source> for $Target {
            #[inline]
            fn from($value: $Source) -> $Target { $converted }
        }
    )*};
}

conversions! {
    &str => String, |text| text.to_owned();
    &mut str => String, |text| String::from(&*text);
    &String => String, |text| text.clone();
    char => String, |c| String::from(c.encode_utf8(&mut [0u8; 4]));
    String => Vec<u8>, |text| text.bytes;
    &str => Vec<u8>, |text| text.as_bytes().to_vec();
}

macro_rules! collect_from {
    ($($Part:ty, |$text:ident, $part:ident| $append:expr;)*) => {$(
        impl<'a> Extend<$Part> for String {
            fn extend<I: IntoIterator<Item = $Part>>(&mut self, parts: I) {
                let $text = self;
                for $part in parts {
                    $append;
                }
            }
        }

        impl<'a> FromIterator<$Part> for String {
            fn from_iter<I: IntoIterator<Item = $Part>>(parts: I) -> String {
                let mut text = String::new();
                text.extend(parts);
                text
            }
        }
    )*};
}

collect_from! {
    char, |text, c| text.push(c);
    &'a char, |text, c| text.push(*c);
    &'a str, |text, part| text.push_str(part);
    String, |text, part| text.push_str(&part);
    Box<str>, |text, part| text.push_str(&part);
    Cow<'a, str>, |text, part| text.push_str(&part);
}
