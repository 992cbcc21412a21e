//! What a string can be searched for: a string, a character, or a class of characters.
//!
//! A pattern is always asked about the part of the text that is still unsearched, so it
//! needs no memory of its own.

use crate::ops::Range;
use crate::sys;

/// Something to look for in a string. Lengths and positions are in bytes.
pub trait Pattern: Sized {
    /// The length of a match at the very start of `text`.
    fn prefix_len(&mut self, text: &str) -> Option<usize>;

    /// The length of a match at the very end of `text`.
    fn suffix_len(&mut self, text: &str) -> Option<usize>;

    /// Where the first match is.
    fn first_in(&mut self, text: &str) -> Option<Range<usize>>;

    /// Where the last match is.
    fn last_in(&mut self, text: &str) -> Option<Range<usize>>;
}

/// A pattern that finds the same matches from either end. `"aa"` in `"aaa"` does not.
pub(crate) trait SymmetricPattern: Pattern {}

/// Up to this length, reading a text takes less time than calling libc to search it.
const SHORT: usize = 12;

macro_rules! one_character {
    ([$($generics:tt)*] $Class:ty, |$class:ident, $c:ident| $accepts:expr $(, $in_long_text:expr)?) => {
        impl<$($generics)*> Pattern for $Class {
            #[inline]
            fn prefix_len(&mut self, text: &str) -> Option<usize> {
                let ($class, $c) = (self, text.chars().next()?);
                if $accepts { Some($c.len_utf8()) } else { None }
            }

            #[inline]
            fn suffix_len(&mut self, text: &str) -> Option<usize> {
                let ($class, $c) = (self, text.chars().next_back()?);
                if $accepts { Some($c.len_utf8()) } else { None }
            }

            #[inline]
            fn first_in(&mut self, text: &str) -> Option<Range<usize>> {
                let ($class, mut rest) = (self, text.char_indices());
                $(if text.len() > SHORT {
                    return $in_long_text.first_in(text);
                })?
                loop {
                    let (start, $c) = rest.next()?;
                    if $accepts {
                        return Some(start..rest.offset);
                    }
                }
            }

            #[inline]
            fn last_in(&mut self, text: &str) -> Option<Range<usize>> {
                let ($class, mut before) = (self, text.chars());
                loop {
                    let (end, $c) = (before.rest.len(), before.next_back()?);
                    if $accepts {
                        return Some(before.rest.len()..end);
                    }
                }
            }
        }

        impl<$($generics)*> SymmetricPattern for $Class {}
    };
}

one_character!([] char, |wanted, c| *wanted == c, (&*wanted.encode_utf8(&mut [0; 4])));
one_character!([] & [char], |set, c| set.contains(&c));
one_character!([const N: usize] [char; N], |set, c| set.contains(&c));
one_character!([const N: usize] &[char; N], |set, c| set.contains(&c));
one_character!([F: FnMut(char) -> bool] F, |accepts, c| accepts(c));

/// No character's bytes appear inside another's, so comparing bytes is enough.
macro_rules! substring {
    ($Text:ty) => {
        impl Pattern for $Text {
            #[inline]
            fn prefix_len(&mut self, text: &str) -> Option<usize> {
                text.as_bytes().starts_with(self.as_bytes()).then_some(self.len())
            }

            #[inline]
            fn suffix_len(&mut self, text: &str) -> Option<usize> {
                text.as_bytes().ends_with(self.as_bytes()).then_some(self.len())
            }

            #[inline]
            fn first_in(&mut self, text: &str) -> Option<Range<usize>> {
                let start = sys::find_bytes(text.as_bytes(), self.as_bytes())?;
                Some(start..start + self.len())
            }

            #[inline]
            fn last_in(&mut self, text: &str) -> Option<Range<usize>> {
                let start = find_last(text.as_bytes(), self.as_bytes())?;
                Some(start..start + self.len())
            }
        }
    };
}

substring!(&str);
substring!(&&str);
substring!(&String);

/// Rabin and Karp's search: slide a window leftwards, and compare it only when its hash is right.
fn find_last(text: &[u8], wanted: &[u8]) -> Option<usize> {
    const BASE: u64 = 1_000_003;
    let prepend = |hash: u64, byte: &u8| hash.wrapping_mul(BASE).wrapping_add(*byte as u64);
    let mut start = text.len().checked_sub(wanted.len())?;
    let goal = wanted.iter().rfold(0, prepend);
    let mut hash = text[start..].iter().rfold(0, prepend);
    let leaving_weight = BASE.wrapping_pow(wanted.len() as u32);
    while hash != goal || !text[start..].starts_with(wanted) {
        start = start.checked_sub(1)?;
        let leaving = leaving_weight.wrapping_mul(text[start + wanted.len()] as u64);
        hash = prepend(hash, &text[start]).wrapping_sub(leaving);
    }
    Some(start)
}
