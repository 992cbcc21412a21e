//@ only: x86_64
//@ not-interpreted: it would take too long
//! Tries the string comparisons of SSE4.2 with each choice of their constant, and prints hashes. The
//! strings have few different characters, so that they often match.

use std::arch::x86_64::*;
use std::mem::transmute;

const ROUNDS: usize = 400;

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 8) as usize % limit
    }

    fn string(&mut self) -> __m128i {
        let letters = 1 + self.below(5);
        let mut bytes = [(); 16].map(|()| [b'a', 0x80, b'b', 0xFF, 0x7F][self.below(letters)]);
        let end = self.below(22);
        for byte in bytes.iter_mut().skip(end).take(1 + self.below(3)) {
            *byte = 0;
        }
        unsafe { transmute(bytes) }
    }

    fn length(&mut self) -> i32 {
        match self.below(12) {
            0 => [i32::MIN, i32::MAX, 256][self.below(3)],
            1 => -(self.below(18) as i32),
            2..6 => self.below(4) as i32,
            _ => self.below(18) as i32,
        }
    }
}

type Compare = unsafe fn(__m128i, i32, __m128i, i32) -> [u128; 2];

#[target_feature(enable = "sse4.2")]
fn masks<const MODE: i32>(a: __m128i, a_len: i32, b: __m128i, b_len: i32) -> [u128; 2] {
    unsafe { transmute([_mm_cmpistrm::<MODE>(a, b), _mm_cmpestrm::<MODE>(a, a_len, b, b_len)]) }
}

#[target_feature(enable = "sse4.2")]
fn indices<const MODE: i32>(a: __m128i, a_len: i32, b: __m128i, b_len: i32) -> [u128; 2] {
    [_mm_cmpistri::<MODE>(a, b) as u128, _mm_cmpestri::<MODE>(a, a_len, b, b_len) as u128]
}

#[target_feature(enable = "sse4.2")]
fn flags<const MODE: i32>(a: __m128i, a_len: i32, b: __m128i, b_len: i32) -> [u128; 2] {
    let implicit = [
        _mm_cmpistra::<MODE>(a, b),
        _mm_cmpistrc::<MODE>(a, b),
        _mm_cmpistro::<MODE>(a, b),
        _mm_cmpistrs::<MODE>(a, b),
        _mm_cmpistrz::<MODE>(a, b),
    ];
    let explicit = [
        _mm_cmpestra::<MODE>(a, a_len, b, b_len),
        _mm_cmpestrc::<MODE>(a, a_len, b, b_len),
        _mm_cmpestro::<MODE>(a, a_len, b, b_len),
        _mm_cmpestrs::<MODE>(a, a_len, b, b_len),
        _mm_cmpestrz::<MODE>(a, a_len, b, b_len),
    ];
    [implicit, explicit].map(|flags| flags.iter().fold(0, |all, &flag| all << 8 | flag as u128))
}

fn hash_of(comparisons: &[Compare]) -> u32 {
    let mut random = Random(1);
    let mut hash = 0_u128;
    for _ in 0..ROUNDS {
        for compare in comparisons {
            let (a, b) = (random.string(), random.string());
            for result in unsafe { compare(a, random.length(), b, random.length()) } {
                hash = (hash.rotate_left(61) ^ result).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            }
        }
    }
    (hash >> 96) as u32
}

fn try_mode<const MODE: i32>() -> u32 {
    hash_of(&[masks::<MODE>, indices::<MODE>, flags::<MODE>])
}

/// Prints a line for each mode, with a hash for each kind of character.
macro_rules! try_modes {
    ($($mode:expr),* $(,)?) => {$(
        let hashes = [
            try_mode::<{ $mode | _SIDD_UBYTE_OPS }>(),
            try_mode::<{ $mode | _SIDD_UWORD_OPS }>(),
            try_mode::<{ $mode | _SIDD_SBYTE_OPS }>(),
            try_mode::<{ $mode | _SIDD_SWORD_OPS }>(),
        ];
        println!("{:02x} {hashes:08x?}", $mode);
    )*};
}

fn main() {
    try_modes!(
        _SIDD_CMP_EQUAL_ANY | _SIDD_POSITIVE_POLARITY | _SIDD_BIT_MASK,
        _SIDD_CMP_RANGES | _SIDD_MASKED_POSITIVE_POLARITY | _SIDD_UNIT_MASK,
        _SIDD_CMP_EQUAL_EACH | _SIDD_MASKED_NEGATIVE_POLARITY | _SIDD_LEAST_SIGNIFICANT,
        _SIDD_CMP_EQUAL_ORDERED | _SIDD_NEGATIVE_POLARITY | _SIDD_MOST_SIGNIFICANT,
    );
}
