//! The words for each thing that can be wrong with a literal.
//!
//! They are not diagnostics yet. The lexer reports one that is misspelt, and the parser refuses one
//! that is meaningless.

use crate::BadLiteral::{self, Meaningless, Misspelt};
use crate::token::Token;

/// Any other kind of token.
pub fn not_a_literal(token: Token) -> BadLiteral {
    Meaningless(format!("`{token}` is not a literal"))
}

/// `0b12`
pub fn digit_outside_base(digit: char, radix: u32) -> BadLiteral {
    Misspelt(format!("`{digit}` is not a digit in base {radix}"))
}

/// `0b1e3`
pub fn exponent_outside_decimal() -> BadLiteral {
    Misspelt("only a decimal number can have an exponent".to_owned())
}

/// `0x1_0000_0000_0000_0000_0000_0000_0000_0000`
pub fn integer_too_large() -> BadLiteral {
    Meaningless("this integer is too large for any type".to_owned())
}

/// `1e+`
pub fn malformed_float(text: &str) -> BadLiteral {
    Misspelt(format!("`{text}` is not a float: one looks like `2.5`, `1e9` or `0.5f32`"))
}

/// `1u7`
pub fn unknown_suffix(suffix: &str) -> BadLiteral {
    Meaningless(format!("`{suffix}` is not a suffix that this number can have"))
}

/// `"abc`
pub fn unterminated() -> BadLiteral {
    Misspelt("this literal never ends".to_owned())
}

/// `"abc"_`
pub fn underscore_suffix() -> BadLiteral {
    Misspelt("`_` cannot be a suffix".to_owned())
}

/// `"abc"u8`
pub fn suffix_on_text() -> BadLiteral {
    Meaningless("only a number can have a suffix".to_owned())
}

/// The byte 13 between quotes.
pub fn bare_carriage_return() -> BadLiteral {
    Misspelt("a carriage return in a literal must be written `\\r`".to_owned())
}

/// `'''`
pub fn unescaped_character() -> BadLiteral {
    Misspelt("this character must be written with a backslash".to_owned())
}

/// `'ab'`
pub fn not_one_character() -> BadLiteral {
    Misspelt("single quotes hold exactly one character".to_owned())
}

/// `c"a\0b"`
pub fn nul_in_c_string() -> BadLiteral {
    Misspelt("a C string cannot hold a NUL, which would end it".to_owned())
}

/// A backslash with nothing after it.
pub fn trailing_backslash() -> BadLiteral {
    Misspelt("a backslash ends this literal".to_owned())
}

/// `"\xz"`
pub fn malformed_byte_escape() -> BadLiteral {
    Misspelt("`\\x` takes two hexadecimal digits".to_owned())
}

/// `"\q"`
pub fn unknown_escape(letter: char) -> BadLiteral {
    Misspelt(format!("`\\{}` is not an escape", letter.escape_debug()))
}

/// `"\u41"`
pub fn malformed_unicode_escape() -> BadLiteral {
    Misspelt("`\\u` takes one to six hexadecimal digits in braces, as in `\\u{e9}`".to_owned())
}

/// `"\u{d800}"`
pub fn no_such_character(code: u32) -> BadLiteral {
    Misspelt(format!("there is no character U+{code:X}"))
}

/// `"\xff"`
pub fn byte_escape_in_text() -> BadLiteral {
    Misspelt("in text, `\\x` goes no higher than `\\x7f`".to_owned())
}

/// `b"é"`
pub fn not_a_byte() -> BadLiteral {
    Misspelt("a byte literal holds only ASCII and `\\x` escapes".to_owned())
}
