//! Writing a character as it would appear in a Rust literal.

use super::{tables, unicode};
use crate::fmt::{self, Display, Formatter, Write};
use crate::{array, iter};

/// The longest is `\u{10ffff}`.
type Escaped = iter::Take<array::IntoIter<char, 10>>;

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

fn by_number(c: char) -> Escaped {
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
fn escape_debug(c: char, follows: bool) -> EscapeDebug {
    let visible = if follows { tables::VISIBLE_AFTER_LETTER } else { tables::VISIBLE_ALONE };
    EscapeDebug(if c == '\0' {
        after_backslash('0')
    } else {
        escape(c, unicode::is_in(visible, c))
    })
}

impl char {
    /// Always `\u{...}`.
    pub fn escape_unicode(self) -> EscapeUnicode {
        EscapeUnicode(by_number(self))
    }

    /// Escapes quotes, backslashes and all but printable ASCII.
    pub fn escape_default(self) -> EscapeDefault {
        EscapeDefault(escape(self, matches!(self, ' '..='~')))
    }

    /// Escapes quotes, backslashes and what cannot be seen.
    pub fn escape_debug(self) -> EscapeDebug {
        escape_debug(self, false)
    }
}

/// Made by the `escape_` methods of `str`.
#[derive(Clone, Debug)]
pub struct EscapeText<'a> {
    rest: crate::str::CharIndices<'a>,
    escape: fn(usize, char) -> Escaped,
    current: Option<Escaped>,
}

impl Iterator for EscapeText<'_> {
    type Item = char;

    #[inline]
    fn next(&mut self) -> Option<char> {
        if let Some(c) = self.current.as_mut().and_then(Iterator::next) {
            return Some(c);
        }
        let (index, c) = self.rest.next()?;
        self.current.insert((self.escape)(index, c)).next()
    }
}

impl iter::FusedIterator for EscapeText<'_> {}

impl Display for EscapeText<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.clone().try_for_each(|c| f.write_char(c))
    }
}

impl str {
    #[inline]
    fn escape_with(&self, escape: fn(usize, char) -> Escaped) -> EscapeText<'_> {
        EscapeText { rest: self.char_indices(), escape, current: None }
    }

    /// `char::escape_unicode` of each character.
    #[inline]
    pub fn escape_unicode(&self) -> EscapeText<'_> {
        self.escape_with(|_, c| by_number(c))
    }

    /// `char::escape_default` of each character.
    #[inline]
    pub fn escape_default(&self) -> EscapeText<'_> {
        self.escape_with(|_, c| c.escape_default().0)
    }

    /// `char::escape_debug` of each character, but accents stay on their letters.
    #[inline]
    pub fn escape_debug(&self) -> EscapeText<'_> {
        self.escape_with(|index, c| escape_debug(c, index > 0).0)
    }
}
