//! A whole text as it could be written in source code.

use crate::char::escape::{Escaped, by_number, unless_ascii, unless_visible};
use crate::fmt::{self, Display, Formatter, Write};
use crate::iter::wrapper::steps_as_its_field;

/// Each character of a text, escaped.
#[derive(Clone, Debug)]
struct EscapeText<'a> {
    rest: super::CharIndices<'a>,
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

macro_rules! escapes {
    ($($(#[$doc:meta])* $method:ident -> $Name:ident = $escape:expr;)*) => {$(
        /// Made by the method of `str` that has this name.
        #[derive(Clone, Debug)]
        pub struct $Name<'a>(EscapeText<'a>);

        steps_as_its_field!([] $Name<'_> => char);

        impl Display for $Name<'_> {
            #[inline]
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                self.0.clone().try_for_each(|c| f.write_char(c))
            }
        }

        impl str {
            $(#[$doc])*
            #[inline]
            pub fn $method(&self) -> $Name<'_> {
                $Name(EscapeText { rest: self.char_indices(), escape: $escape, current: None })
            }
        }
    )*};
}

escapes! {
    /// `char::escape_unicode` of each character.
    escape_unicode -> EscapeUnicode = |_, c| by_number(c);
    /// `char::escape_default` of each character.
    escape_default -> EscapeDefault = |_, c| unless_ascii(c);
    /// `char::escape_debug` of each character, but accents stay on their letters.
    escape_debug -> EscapeDebug = |index, c| unless_visible(c, index > 0);
}
