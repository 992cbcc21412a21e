//! Numbers, characters and strings, each kept as the text that it is written with.

use super::{LexError, Span, TokenTree, server};
use crate::ffi::CStr;
use crate::fmt;
use crate::rc::Rc;
use crate::str::FromStr;
use crate::string::String;

/// A number, a character or a string. `true` and `false` are words.
#[derive(Clone)]
pub struct Literal {
    pub(super) text: Rc<str>,
    pub(super) span: Span,
}

macro_rules! integers {
    ($($Int:ident $suffixed:ident $unsuffixed:ident,)*) => {$(
        /// The number, with its type after it.
        pub fn $suffixed(number: $Int) -> Literal {
            Literal::written(&format!("{number}{}", stringify!($Int)))
        }

        /// The number alone.
        pub fn $unsuffixed(number: $Int) -> Literal {
            Literal::written(&number.to_string())
        }
    )*};
}

macro_rules! floats {
    ($($Float:ident $suffixed:ident $unsuffixed:ident,)*) => {$(
        /// The number, with its type after it. Panics unless it is finite.
        pub fn $suffixed(number: $Float) -> Literal {
            assert!(number.is_finite(), "no literal stands for {number}");
            Literal::written(&format!("{number}{}", stringify!($Float)))
        }

        /// The number alone, always with a point. Panics unless it is finite.
        pub fn $unsuffixed(number: $Float) -> Literal {
            assert!(number.is_finite(), "no literal stands for {number}");
            let digits = number.to_string();
            let fraction = if digits.contains('.') { "" } else { ".0" };
            Literal::written(&format!("{digits}{fraction}"))
        }
    )*};
}

impl Literal {
    fn written(text: &str) -> Literal {
        Literal { text: Rc::from(text), span: Span::call_site() }
    }

    integers! {
        u8 u8_suffixed u8_unsuffixed,
        u16 u16_suffixed u16_unsuffixed,
        u32 u32_suffixed u32_unsuffixed,
        u64 u64_suffixed u64_unsuffixed,
        u128 u128_suffixed u128_unsuffixed,
        usize usize_suffixed usize_unsuffixed,
        i8 i8_suffixed i8_unsuffixed,
        i16 i16_suffixed i16_unsuffixed,
        i32 i32_suffixed i32_unsuffixed,
        i64 i64_suffixed i64_unsuffixed,
        i128 i128_suffixed i128_unsuffixed,
        isize isize_suffixed isize_unsuffixed,
    }

    floats! {
        f32 f32_suffixed f32_unsuffixed,
        f64 f64_suffixed f64_unsuffixed,
    }

    /// `"text"`
    pub fn string(text: &str) -> Literal {
        Literal::written(&format!("\"{}\"", escaped_text(text, '"')))
    }

    /// `'c'`
    pub fn character(character: char) -> Literal {
        Literal::written(&format!("'{}'", escaped_text(&character.to_string(), '\'')))
    }

    /// `b'c'`
    pub fn byte_character(byte: u8) -> Literal {
        Literal::written(&format!("b'{}'", escaped_bytes(&[byte], '\'')))
    }

    /// `b"text"`
    pub fn byte_string(bytes: &[u8]) -> Literal {
        Literal::written(&format!("b\"{}\"", escaped_bytes(bytes, '"')))
    }

    /// `c"text"`
    pub fn c_string(text: &CStr) -> Literal {
        let mut inside = String::new();
        for chunk in text.to_bytes().utf8_chunks() {
            inside += &escaped_text(chunk.valid(), '"');
            inside += &escaped_bytes(chunk.invalid(), '"');
        }
        Literal::written(&format!("c\"{inside}\""))
    }
}

/// Of the two quotation marks, only the one around the literal needs its backslash.
fn is_other_quote(character: char, quote: char) -> bool {
    matches!(character, '"' | '\'') && character != quote
}

fn escaped_text(text: &str, quote: char) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if is_other_quote(character, quote) {
            escaped.push(character);
        } else {
            escaped.extend(character.escape_debug());
        }
    }
    escaped
}

fn escaped_bytes(bytes: &[u8], quote: char) -> String {
    let mut escaped = String::new();
    for &byte in bytes {
        if byte == 0 {
            escaped.push_str("\\0");
        } else if is_other_quote(char::from(byte), quote) {
            escaped.push(char::from(byte));
        } else {
            escaped.extend(byte.escape_ascii().map(char::from));
        }
    }
    escaped
}

/// The text must be one literal and no more. A number may have a `-` before it.
impl FromStr for Literal {
    type Err = LexError;

    fn from_str(text: &str) -> Result<Literal, LexError> {
        let is_number = |rest: &&str| rest.starts_with(|first: char| first.is_ascii_digit());
        let unsigned = text.strip_prefix('-').filter(is_number).unwrap_or(text);
        match &server::lex(unsigned).ok_or(LexError)?.trees[..] {
            [TokenTree::Literal(only)] if *only.text == *unsigned => Ok(Literal::written(text)),
            _ => Err(LexError),
        }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Literal").field("text", &self.text).field("span", &self.span).finish()
    }
}
