//! Changing the middle of a string. Every position must be a boundary between characters.

use crate::fmt::{self, Debug, Formatter};
use crate::iter::FusedIterator;
use crate::ops::{Range, RangeBounds};
use crate::slice;
use crate::str::Chars;

impl String {
    #[track_caller]
    fn expect_range(&self, bounds: &impl RangeBounds<usize>) -> Range<usize> {
        let Range { start, end } = slice::expect_range(bounds, self.len());
        assert!(self.is_char_boundary(start));
        assert!(self.is_char_boundary(end));
        start..end
    }

    /// Keeps only the first `new_len` bytes.
    #[track_caller]
    #[inline]
    pub fn truncate(&mut self, new_len: usize) {
        if new_len <= self.len() {
            assert!(self.is_char_boundary(new_len));
            self.bytes.truncate(new_len);
        }
    }

    /// Puts `c` at byte `idx`, and moves the rest up.
    #[track_caller]
    #[inline]
    pub fn insert(&mut self, idx: usize, c: char) {
        self.insert_str(idx, c.encode_utf8(&mut [0u8; 4]));
    }

    /// Puts `text` at byte `idx`, and moves the rest up.
    #[track_caller]
    pub fn insert_str(&mut self, idx: usize, text: &str) {
        assert!(self.is_char_boundary(idx));
        let len = self.len();
        self.push_str(text);
        self.bytes.copy_within(idx..len, idx + text.len());
        self.bytes[idx..][..text.len()].copy_from_slice(text.as_bytes());
    }

    /// Takes out the character at byte `index`.
    #[track_caller]
    pub fn remove(&mut self, index: usize) -> char {
        let c =
            self[index..].chars().next().expect("cannot remove a char from the end of a string");
        self.bytes.drain(index..index + c.len_utf8());
        c
    }

    /// Takes away everything from byte `at` on.
    #[track_caller]
    #[inline]
    pub fn split_off(&mut self, at: usize) -> String {
        assert!(self.is_char_boundary(at));
        String { bytes: self.bytes.split_off(at) }
    }

    /// Keeps only the characters that `keep` accepts.
    pub fn retain<F: FnMut(char) -> bool>(&mut self, mut keep: F) {
        let old = crate::mem::replace(self, String::with_capacity(self.capacity()));
        self.extend(old.chars().filter(|&c| keep(c)));
    }

    /// Puts `text` in place of a range of bytes.
    #[track_caller]
    pub fn replace_range<R: RangeBounds<usize>>(&mut self, range: R, text: &str) {
        let range = slice::expect_range(&range, self.len());
        assert!(
            self.is_char_boundary(range.start),
            "start of range should be a character boundary"
        );
        assert!(self.is_char_boundary(range.end), "end of range should be a character boundary");
        self.bytes.splice(range, text.bytes());
    }

    /// Appends a copy of a range of its own bytes.
    #[track_caller]
    pub fn extend_from_within<R: RangeBounds<usize>>(&mut self, range: R) {
        let range = self.expect_range(&range);
        self.bytes.extend_from_within(range);
    }

    /// Takes out a range of bytes, and yields its characters.
    #[track_caller]
    pub fn drain<R: RangeBounds<usize>>(&mut self, range: R) -> Drain<'_> {
        let range = self.expect_range(&range);
        Drain { pending: range.clone(), range, text: self }
    }
}

/// Made by `String::drain`. The range is removed when this is dropped.
pub struct Drain<'a> {
    text: &'a mut String,
    range: Range<usize>,
    pending: Range<usize>,
}

impl Drain<'_> {
    /// What has not been yielded yet.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.text[self.pending.clone()]
    }

    #[inline]
    fn chars(&self) -> Chars<'_> {
        self.as_str().chars()
    }
}

impl Iterator for Drain<'_> {
    type Item = char;

    #[inline]
    fn next(&mut self) -> Option<char> {
        let c = self.chars().next()?;
        self.pending.start += c.len_utf8();
        Some(c)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.chars().size_hint()
    }
}

impl DoubleEndedIterator for Drain<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<char> {
        let c = self.chars().next_back()?;
        self.pending.end -= c.len_utf8();
        Some(c)
    }
}

impl FusedIterator for Drain<'_> {}
impl crate::panic::UnwindSafe for Drain<'_> {}

impl AsRef<str> for Drain<'_> {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<[u8]> for Drain<'_> {
    fn as_ref(&self) -> &[u8] {
        self.as_str().as_bytes()
    }
}

impl Drop for Drain<'_> {
    fn drop(&mut self) {
        self.text.bytes.drain(self.range.clone());
    }
}

impl Debug for Drain<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Drain").field(&self.as_str()).finish()
    }
}
