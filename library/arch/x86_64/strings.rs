//! The comparisons of short strings that came with SSE4.2.
//!
//! All of them do one thing: they mark some characters of `text`, by what `pattern` holds. A constant
//! says what a character is and which to mark. They differ in where a string ends, and in what they
//! tell of the marks.

use super::__m128i;
use super::lanes::{Vector, immediate};

choices! {
    /// What a character is: a byte or a word, unsigned or signed.
    _SIDD_UBYTE_OPS = 0x00, _SIDD_UWORD_OPS = 0x01, _SIDD_SBYTE_OPS = 0x02, _SIDD_SWORD_OPS = 0x03,
}

choices! {
    /// What the pattern is: a set, pairs of limits, a string to compare with, or one to search for.
    _SIDD_CMP_EQUAL_ANY = 0x00, _SIDD_CMP_RANGES = 0x04,
    _SIDD_CMP_EQUAL_EACH = 0x08, _SIDD_CMP_EQUAL_ORDERED = 0x0C,
}

choices! {
    /// Whether the marks are turned round. `MASKED` leaves those beyond the end of the text alone.
    _SIDD_POSITIVE_POLARITY = 0x00, _SIDD_NEGATIVE_POLARITY = 0x10,
    _SIDD_MASKED_POSITIVE_POLARITY = 0x20, _SIDD_MASKED_NEGATIVE_POLARITY = 0x30,
}

choices! {
    /// Whether an index is that of the first mark, or of the last.
    _SIDD_LEAST_SIGNIFICANT = 0x00, _SIDD_MOST_SIGNIFICANT = 0x40,
}

choices! {
    /// Whether a mask has a bit for each mark, or a whole lane.
    _SIDD_BIT_MASK = 0x00, _SIDD_UNIT_MASK = 0x40,
}

/// The bits of the constant that each choice takes up.
const CHARACTER: i32 = 0x03;
const PATTERN: i32 = 0x0C;
const POLARITY: i32 = 0x30;

/// The characters of a vector, of which the first `len` count.
struct Short {
    vector: __m128i,
    len: usize,
}

pub(super) struct Comparison<const IMM: i32> {
    pattern: Short,
    text: Short,
}

impl<const IMM: i32> Comparison<IMM> {
    const LANES: usize = if immediate::<IMM, 8>() as i32 & _SIDD_UWORD_OPS == 0 { 16 } else { 8 };

    /// Of strings that end before their first zero.
    #[inline]
    pub(super) fn up_to_zeros(pattern: __m128i, text: __m128i) -> Self {
        let short = |vector| {
            let zero = (0..Self::LANES).find(|&at| Self::character(vector, at) == 0);
            Short { vector, len: zero.unwrap_or(Self::LANES) }
        };
        Comparison { pattern: short(pattern), text: short(text) }
    }

    /// Of strings with these lengths, whose signs are ignored.
    #[inline]
    pub(super) fn with_lengths(pattern: (__m128i, i32), text: (__m128i, i32)) -> Self {
        let short = |(vector, len): (__m128i, i32)| Short {
            vector,
            len: Self::LANES.min(len.unsigned_abs() as usize),
        };
        Comparison { pattern: short(pattern), text: short(text) }
    }

    #[inline]
    fn character(vector: __m128i, at: usize) -> i32 {
        match IMM & CHARACTER {
            _SIDD_UBYTE_OPS => vector.lane::<u8>(at).into(),
            _SIDD_UWORD_OPS => vector.lane::<u16>(at).into(),
            _SIDD_SBYTE_OPS => vector.lane::<i8>(at).into(),
            _ => vector.lane::<i16>(at).into(),
        }
    }

    /// `None` beyond the end of the string.
    #[inline]
    fn get(string: &Short, at: usize) -> Option<i32> {
        (at < string.len).then(|| Self::character(string.vector, at))
    }

    /// Whether the pattern matches at this position of the text.
    #[inline]
    fn matches_at(&self, at: usize) -> bool {
        let pattern = |at| Self::get(&self.pattern, at);
        let text = |at| Self::get(&self.text, at);
        let len = self.pattern.len;
        match IMM & PATTERN {
            _SIDD_CMP_EQUAL_ANY => (0..len).any(|member| pattern(member) == text(at)),
            _SIDD_CMP_RANGES => (0..len / 2)
                .any(|pair| (pattern(2 * pair)..=pattern(2 * pair + 1)).contains(&text(at))),
            _SIDD_CMP_EQUAL_EACH => pattern(at) == text(at),
            // What would lie beyond the vector may yet match in the next one.
            _ => (0..len.min(Self::LANES - at)).all(|step| pattern(step) == text(at + step)),
        }
    }

    /// One bit for each lane.
    #[inline]
    pub(super) fn marks(&self) -> u32 {
        let matches = (0..Self::LANES).map(|at| u32::from(self.matches_at(at)) << at).sum::<u32>();
        let turned = match IMM & POLARITY {
            _SIDD_NEGATIVE_POLARITY => Self::LANES,
            _SIDD_MASKED_NEGATIVE_POLARITY => self.text.len,
            _ => 0,
        };
        matches ^ ((1 << turned) - 1)
    }

    #[inline]
    pub(super) fn mask(&self) -> __m128i {
        let marks = self.marks();
        if IMM & _SIDD_UNIT_MASK == 0 {
            return __m128i::ZERO.with(0, marks);
        }
        __m128i::from_fn(|byte| -((marks >> (byte * Self::LANES / 16) & 1) as i8))
    }

    /// With no mark, it is the number of lanes.
    #[inline]
    pub(super) fn index(&self) -> i32 {
        match self.marks() {
            0 => Self::LANES as i32,
            marks if IMM & _SIDD_MOST_SIGNIFICANT == 0 => marks.trailing_zeros() as i32,
            marks => marks.ilog2() as i32,
        }
    }

    #[inline]
    pub(super) fn pattern_ends(&self) -> bool {
        self.pattern.len < Self::LANES
    }

    #[inline]
    pub(super) fn text_ends(&self) -> bool {
        self.text.len < Self::LANES
    }
}
