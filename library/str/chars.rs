//! Decoding UTF-8. The leading ones of a character's first byte count its
//! bytes, and each later byte is `10` followed by six more bits.

/// Made by `str::bytes`.
#[derive(Clone, Debug)]
pub struct Bytes<'a>(pub(super) crate::iter::Copied<crate::slice::Iter<'a, u8>>);

crate::iter::wrapper::same_as_its_field!([] Bytes<'_> => u8);

#[inline]
pub(super) const fn is_continuation(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}

/// The character that `bytes` starts with, and its length. It must be there, and not be ASCII.
#[inline]
unsafe fn decode(bytes: *const u8) -> (char, usize) {
    let append = |code: u32, index: usize| code << 6 | (unsafe { *bytes.add(index) } & 0x3F) as u32;
    let (code, len) = match unsafe { *bytes } as u32 {
        first @ ..0xE0 => (append(first & 0x1F, 1), 2),
        first @ ..0xF0 => (append(append(first & 0x0F, 1), 2), 3),
        first => (append(append(append(first & 0x07, 1), 2), 3), 4),
    };
    (unsafe { char::from_u32_unchecked(code) }, len)
}

/// How many characters start in `bytes`, of which there are at most 255: LLVM adds many at once if
/// the count is a byte too.
#[inline]
fn count_starts(bytes: &[u8]) -> usize {
    bytes.iter().fold(0u8, |count, &byte| count.wrapping_add(!is_continuation(byte) as u8)) as usize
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
        let [first, rest @ ..] = self.rest else { return None };
        if *first < 0x80 {
            self.rest = rest;
            return Some(*first as char);
        }
        let (c, len) = unsafe { decode(self.rest.as_ptr()) };
        self.rest = unsafe { self.rest.get_unchecked(len..) };
        Some(c)
    }

    /// Passes over whole blocks by counting, without decoding them.
    fn nth(&mut self, mut n: usize) -> Option<char> {
        const BLOCK: usize = 32;
        while n >= BLOCK
            && let Some((block, rest)) = self.rest.split_first_chunk::<BLOCK>()
        {
            n -= count_starts(block);
            self.rest = rest;
        }
        while let [first, rest @ ..] = self.rest
            && (n > 0 || is_continuation(*first))
        {
            n -= !is_continuation(*first) as usize;
            self.rest = rest;
        }
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rest.len().div_ceil(4), Some(self.rest.len()))
    }

    fn count(self) -> usize {
        self.rest.chunks(224).map(count_starts).sum()
    }

    fn last(mut self) -> Option<char> {
        self.next_back()
    }
}

impl DoubleEndedIterator for Chars<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<char> {
        let [rest @ .., last] = self.rest else { return None };
        if *last < 0x80 {
            self.rest = rest;
            return Some(*last as char);
        }
        let mut start = rest.len();
        while is_continuation(self.rest[start]) {
            start -= 1;
        }
        let (rest, last) = self.rest.split_at(start);
        self.rest = rest;
        Some(unsafe { decode(last.as_ptr()).0 })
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
        let (start, len) = (self.offset, self.chars.rest.len());
        let c = self.chars.next()?;
        self.offset += len - self.chars.rest.len();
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
