//! Lines and words: the two ways of splitting that need no pattern.

use super::{SplitInclusive, from_utf8_unchecked};
use crate::iter::FusedIterator;
use crate::iter::wrapper::reverses_as_its_field;
use crate::marker::{Invariant, PhantomData};

/// Made by `str::lines`.
#[derive(Clone, Debug)]
pub struct Lines<'a>(SplitInclusive<'a, char>);

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.0.next().map(without_line_end)
    }

    fn last(mut self) -> Option<&'a str> {
        self.next_back()
    }
}

impl<'a> DoubleEndedIterator for Lines<'a> {
    fn next_back(&mut self) -> Option<&'a str> {
        self.0.next_back().map(without_line_end)
    }
}

impl FusedIterator for Lines<'_> {}

/// Made by `str::lines_any`.
#[derive(Clone, Debug)]
#[deprecated = "use `Lines`"]
pub struct LinesAny<'a>(Lines<'a>);

reverses_as_its_field!(['a] LinesAny<'a> => &'a str);

fn without_line_end(line: &str) -> &str {
    match line.as_bytes() {
        [rest @ .., b'\r', b'\n'] | [rest @ .., b'\n'] => unsafe { from_utf8_unchecked(rest) },
        _ => line,
    }
}

/// Made by `str::split_whitespace`. It keeps the text that is still to be read.
#[derive(Clone, Debug)]
pub struct SplitWhitespace<'a>(&'a str, Invariant<&'a str>);

impl<'a> Iterator for SplitWhitespace<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let mut chars = self.0.chars();
        let mut text = self.0;
        while chars.next()?.is_whitespace() {
            text = chars.as_str();
        }
        self.0 = chars.as_str();
        while chars.next().is_some_and(|c| !c.is_whitespace()) {
            self.0 = chars.as_str();
        }
        Some(unsafe { text.get_unchecked(..text.len() - self.0.len()) })
    }
}

impl<'a> DoubleEndedIterator for SplitWhitespace<'a> {
    fn next_back(&mut self) -> Option<&'a str> {
        let text = self.0.trim_end();
        self.0 = text.trim_end_matches(|c: char| !c.is_whitespace());
        unless_empty(&text[self.0.len()..])
    }
}

impl FusedIterator for SplitWhitespace<'_> {}

/// Made by `str::split_ascii_whitespace`. It need not decode, since no ASCII byte is ever part of
/// a longer character.
#[derive(Clone, Debug)]
pub struct SplitAsciiWhitespace<'a>(&'a [u8]);

impl<'a> Iterator for SplitAsciiWhitespace<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let bytes = self.0.trim_ascii_start();
        let end = bytes.iter().position(u8::is_ascii_whitespace).unwrap_or(bytes.len());
        self.0 = &bytes[end..];
        unless_empty(unsafe { from_utf8_unchecked(&bytes[..end]) })
    }
}

impl<'a> DoubleEndedIterator for SplitAsciiWhitespace<'a> {
    fn next_back(&mut self) -> Option<&'a str> {
        let bytes = self.0.trim_ascii_end();
        let start = bytes.iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1);
        self.0 = &bytes[..start];
        unless_empty(unsafe { from_utf8_unchecked(&bytes[start..]) })
    }
}

impl FusedIterator for SplitAsciiWhitespace<'_> {}

fn unless_empty(word: &str) -> Option<&str> {
    if word.is_empty() { None } else { Some(word) }
}

impl str {
    /// The lines, without their `\n` or `\r\n`.
    pub fn lines(&self) -> Lines<'_> {
        Lines(self.split_inclusive('\n'))
    }

    /// The older name of `lines`.
    #[deprecated = "use `lines`"]
    pub fn lines_any(&self) -> LinesAny<'_> {
        LinesAny(self.lines())
    }

    /// The words between runs of white space.
    pub fn split_whitespace(&self) -> SplitWhitespace<'_> {
        SplitWhitespace(self, PhantomData)
    }

    /// The words between runs of ASCII white space.
    pub fn split_ascii_whitespace(&self) -> SplitAsciiWhitespace<'_> {
        SplitAsciiWhitespace(self.as_bytes())
    }
}
