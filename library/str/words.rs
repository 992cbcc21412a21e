//! Lines and words: the two ways of splitting that need no pattern.

use super::{Split, SplitInclusive};
use crate::iter::FusedIterator;

/// An iterator over what `$tidy` makes of each piece, where it makes anything.
macro_rules! tidied {
    ($(#[$doc:meta])* $Name:ident($Pieces:ty), $tidy:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $Name<'a>($Pieces);

        impl<'a> Iterator for $Name<'a> {
            type Item = &'a str;

            fn next(&mut self) -> Option<&'a str> {
                self.0.find_map($tidy)
            }
        }

        impl<'a> DoubleEndedIterator for $Name<'a> {
            fn next_back(&mut self) -> Option<&'a str> {
                self.0.by_ref().rev().find_map($tidy)
            }
        }

        impl FusedIterator for $Name<'_> {}
    };
}

tidied! {
    /// Made by `str::lines`.
    Lines(SplitInclusive<'a, char>), without_line_end
}
tidied! {
    /// Made by `str::split_whitespace`.
    SplitWhitespace(Split<'a, fn(char) -> bool>), unless_empty
}
tidied! {
    /// Made by `str::split_ascii_whitespace`.
    SplitAsciiWhitespace(Split<'a, fn(char) -> bool>), unless_empty
}

fn without_line_end(line: &str) -> Option<&str> {
    line.strip_suffix("\r\n").or(line.strip_suffix('\n')).or(Some(line))
}

fn unless_empty(word: &str) -> Option<&str> {
    if word.is_empty() { None } else { Some(word) }
}

impl str {
    /// The lines, without their `\n` or `\r\n`.
    pub fn lines(&self) -> Lines<'_> {
        Lines(self.split_inclusive('\n'))
    }

    /// The words between runs of white space.
    pub fn split_whitespace(&self) -> SplitWhitespace<'_> {
        SplitWhitespace(self.split::<fn(char) -> bool>(char::is_whitespace))
    }

    /// The words between runs of ASCII white space.
    pub fn split_ascii_whitespace(&self) -> SplitAsciiWhitespace<'_> {
        SplitAsciiWhitespace(self.split::<fn(char) -> bool>(|c| c.is_ascii_whitespace()))
    }
}
