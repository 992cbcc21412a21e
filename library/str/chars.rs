//! Decoding UTF-8. The leading ones of a character's first byte count its
//! bytes, and each later byte is `10` followed by six more bits.

/// Made by `str::bytes`.
pub type Bytes<'a> = crate::iter::Copied<crate::slice::Iter<'a, u8>>;

#[inline]
pub(super) const fn is_continuation(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}

/// The character that `bytes` starts with, and its length.
#[inline]
fn decode(bytes: &[u8]) -> (char, usize) {
    let first = bytes[0];
    if first < 0x80 {
        return (first as char, 1);
    }
    let len = (!first).leading_zeros() as usize;
    let mut code = (first & (0x7F >> len)) as u32;
    for index in 1..len {
        code = code << 6 | (bytes[index] & 0x3F) as u32;
    }
    (unsafe { char::from_u32_unchecked(code) }, len)
}

/// Made by `str::chars`.
#[derive(Clone)]
pub struct Chars<'a> {
    pub(super) rest: &'a [u8],
}

impl<'a> Chars<'a> {
    /// What has not been yielded yet.
    #[inline]
    pub fn as_str(&self) -> &'a str {
        unsafe { super::from_utf8_unchecked(self.rest) }
    }
}

impl Iterator for Chars<'_> {
    type Item = char;

    #[inline]
    fn next(&mut self) -> Option<char> {
        if self.rest.is_empty() {
            return None;
        }
        let (c, len) = decode(self.rest);
        self.rest = &self.rest[len..];
        Some(c)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rest.len().div_ceil(4), Some(self.rest.len()))
    }

    fn count(self) -> usize {
        // Each piece is short enough to be counted in a byte, and LLVM adds many bytes at once.
        let add_start = |count: u8, &byte: &u8| count.wrapping_add(!is_continuation(byte) as u8);
        self.rest.chunks(224).map(|piece| piece.iter().fold(0u8, add_start) as usize).sum()
    }

    fn last(mut self) -> Option<char> {
        self.next_back()
    }
}

impl DoubleEndedIterator for Chars<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<char> {
        let mut start = self.rest.len().checked_sub(1)?;
        while is_continuation(self.rest[start]) {
            start -= 1;
        }
        let (rest, last) = self.rest.split_at(start);
        self.rest = rest;
        Some(decode(last).0)
    }
}

/// Made by `str::char_indices`.
#[derive(Clone, Debug)]
pub struct CharIndices<'a> {
    pub(super) chars: Chars<'a>,
    pub(super) offset: usize,
}

impl<'a> CharIndices<'a> {
    /// What has not been yielded yet.
    pub fn as_str(&self) -> &'a str {
        self.chars.as_str()
    }

    /// The byte at which the next character starts.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl Iterator for CharIndices<'_> {
    type Item = (usize, char);

    #[inline]
    fn next(&mut self) -> Option<(usize, char)> {
        let (start, c) = (self.offset, self.chars.next()?);
        self.offset += c.len_utf8();
        Some((start, c))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.chars.size_hint()
    }

    fn last(mut self) -> Option<(usize, char)> {
        self.next_back()
    }
}

impl DoubleEndedIterator for CharIndices<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<(usize, char)> {
        let c = self.chars.next_back()?;
        Some((self.offset + self.chars.rest.len(), c))
    }
}

impl crate::iter::FusedIterator for Chars<'_> {}

impl crate::iter::FusedIterator for CharIndices<'_> {}

impl crate::fmt::Debug for Chars<'_> {
    fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
        f.write_str("Chars(")?;
        f.debug_list().entries(self.clone()).finish()?;
        f.write_str(")")
    }
}
