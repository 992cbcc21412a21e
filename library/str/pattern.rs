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

    /// The one byte that it matches, if it is as simple as that.
    #[internal]
    fn only_byte(&self) -> Option<u8> {
        None
    }
}

/// A pattern that finds the same matches from either end. `"aa"` in `"aaa"` does not.
pub(crate) trait SymmetricPattern: Pattern {}

/// Up to this length, reading a text takes less time than calling libc to search it.
const SHORT: usize = 12;

macro_rules! one_character {
    ([$($generics:tt)*] $Class:ty, |$class:ident, $c:ident| $accepts:expr $(, $in_long_text:expr)?) => {
        impl<$($generics)*> Pattern for $Class {
            $(#[inline]
            fn only_byte(&self) -> Option<u8> {
                let $class = self;
                $in_long_text.only_byte()
            })?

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
            fn only_byte(&self) -> Option<u8> {
                if let [byte] = *self.as_bytes() { Some(byte) } else { None }
            }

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
                let start = find_first(text.as_bytes(), self.as_bytes())?;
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

/// libc is quick over a long distance, but slow to start. So the first few places are tried here,
/// eight at a time, by the first and last bytes that a match would have.
fn find_first(text: &[u8], wanted: &[u8]) -> Option<usize> {
    const NEAR: usize = 64;
    const ONES: u64 = 0x0101_0101_0101_0101;
    let (Some(&first), Some(&last)) = (wanted.first(), wanted.last()) else { return Some(0) };
    let eight_from = |at: usize| unsafe { text.as_ptr().add(at).cast::<u64>().read_unaligned() };

    let mut start = 0;
    while start < NEAR && start + wanted.len() + 7 <= text.len() {
        let differences = eight_from(start) ^ ONES * first as u64
            | eight_from(start + wanted.len() - 1) ^ ONES * last as u64;
        // The top bit of each byte that is zero. Only the lowest of those that are set is certain.
        let mut likely = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        while likely != 0 {
            let at = start + likely.trailing_zeros() as usize / 8;
            if wanted.len() <= 2 || text[at..].starts_with(wanted) {
                return Some(at);
            }
            likely &= likely - 1;
        }
        start += 8;
    }
    Some(start + sys::find_bytes(&text[start..], wanted)?)
}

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
