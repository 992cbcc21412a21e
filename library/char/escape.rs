//! Writing a character as it would appear in a Rust literal.

use super::{tables, unicode};
use crate::fmt::{self, Display, Formatter, Write};
use crate::{array, iter};

/// The longest is `\u{10ffff}`.
pub(crate) type Escaped = iter::Take<array::IntoIter<char, 10>>;

super::char_iterator! {
    /// Made by `char::escape_unicode`.
    EscapeUnicode(Escaped)
}
super::char_iterator! {
    /// Made by `char::escape_default`.
    EscapeDefault(Escaped)
}
super::char_iterator! {
    /// Made by `char::escape_debug`.
    EscapeDebug(Escaped)
}

pub(crate) fn by_number(c: char) -> Escaped {
    let mut text = ['}'; 10];
    text[..3].copy_from_slice(&['\\', 'u', '{']);
    let digits = (c as u32 | 1).ilog2() as usize / 4 + 1;
    for place in 0..digits {
        text[2 + digits - place] = b"0123456789abcdef"[c as usize >> (4 * place) & 0xF] as char;
    }
    text.into_iter().take(digits + 4)
}

fn after_backslash(c: char) -> Escaped {
    let mut text = [c; 10];
    text[0] = '\\';
    text.into_iter().take(2)
}

fn escape(c: char, is_visible: bool) -> Escaped {
    match c {
        '\t' => after_backslash('t'),
        '\r' => after_backslash('r'),
        '\n' => after_backslash('n'),
        '\\' | '\'' | '"' => after_backslash(c),
        _ if is_visible => [c; 10].into_iter().take(1),
        _ => by_number(c),
    }
}

/// An accent is only visible if it `follows` something to sit on.
pub(crate) fn unless_visible(c: char, follows: bool) -> Escaped {
    let visible = if follows { tables::VISIBLE_AFTER_LETTER } else { tables::VISIBLE_ALONE };
    if c == '\0' { after_backslash('0') } else { escape(c, unicode::is_in(visible, c)) }
}

pub(crate) fn unless_ascii(c: char) -> Escaped {
    escape(c, matches!(c, ' '..='~'))
}

impl char {
    /// Always `\u{...}`.
    pub fn escape_unicode(self) -> EscapeUnicode {
        EscapeUnicode(by_number(self))
    }

    /// Escapes quotes, backslashes and all but printable ASCII.
    pub fn escape_default(self) -> EscapeDefault {
        EscapeDefault(unless_ascii(self))
    }

    /// Escapes quotes, backslashes and what cannot be seen.
    pub fn escape_debug(self) -> EscapeDebug {
        EscapeDebug(unless_visible(self, false))
    }
}
