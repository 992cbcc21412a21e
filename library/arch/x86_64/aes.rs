//! The rounds of AES, as FIPS 197 defines them.
//!
//! Each byte is a polynomial over the bits. A `u128` holds sixteen, and all are worked on at once.
//! There is no table, since the time that a look-up takes can give a key away.

use super::__m128i;
use super::lanes::{Vector, of_lanes};

/// A 1 in each byte, so that multiplying a byte by this repeats it.
const EACH: u128 = u128::MAX / 0xFF;

/// Multiplies each byte of `a` by the same byte of `b`.
#[inline]
pub(super) fn product(mut a: u128, b: u128) -> u128 {
    const OVERFLOW: u128 = 0x1B;
    let mut product = 0;
    for bit in 0..8 {
        product ^= a & (b >> bit & EACH) * 0xFF;
        a = (a & 0x7F * EACH) << 1 ^ (a >> 7 & EACH) * OVERFLOW;
    }
    product
}

/// A byte's 255th power is 1, so its 254th is its reciprocal. 254 is 2 + 4 + .. + 128.
#[inline]
pub(super) fn reciprocal(mut power: u128) -> u128 {
    let mut reciprocal = EACH;
    for _ in 0..7 {
        power = product(power, power);
        reciprocal = product(reciprocal, power);
    }
    reciprocal
}

/// Adds up each byte's rotations by these distances.
#[inline]
fn stir(bytes: u128, distances: &[u32]) -> u128 {
    let mut sum = 0;
    for &distance in distances {
        let wrapped = ((1 << distance) - 1) * EACH;
        sum ^= bytes << distance & !wrapped | bytes >> (8 - distance) & wrapped;
    }
    sum
}

#[inline]
fn substitute(state: __m128i) -> __m128i {
    state.map(|bytes| stir(reciprocal(bytes), &[0, 1, 2, 3, 4]) ^ 0x63 * EACH)
}

#[inline]
fn undo_substitution(state: __m128i) -> __m128i {
    state.map(|bytes| reciprocal(stir(bytes, &[1, 3, 6]) ^ 0x05 * EACH))
}

/// The bytes are a square, column by column. A `step` of 5 shifts its rows, and 13 undoes that.
#[inline]
fn shift_rows(state: __m128i, step: usize) -> __m128i {
    __m128i::from_fn(|index| state.lane::<u8>(index * step % 16))
}

/// Each byte becomes a weighted sum of the four in its column, counted from itself.
#[inline]
fn mix_columns(state: __m128i, weights: [u128; 4]) -> __m128i {
    let mut sum = 0;
    for (row, weight) in (0..).zip(weights) {
        let rotated = state.map(|column: u32| column.rotate_right(8 * row));
        sum ^= product(rotated.lane(0), weight * EACH);
    }
    of_lanes([sum])
}

#[inline]
fn add_key(state: __m128i, key: __m128i) -> __m128i {
    state.zip(key, |state: u128, key| state ^ key)
}

#[inline]
pub(super) fn words_for_next_key(key: __m128i, constant: u32) -> __m128i {
    let substituted = substitute(key);
    let [low, high] = [1, 3].map(|index| substituted.lane::<u32>(index));
    of_lanes([low, low.rotate_right(8) ^ constant, high, high.rotate_right(8) ^ constant])
}

instructions! {
    "aes"
    /// One round of encryption.
    _mm_aesenc_si128(state: __m128i, key: __m128i) -> __m128i =
        add_key(mix_columns(substitute(shift_rows(state, 5)), [2, 3, 1, 1]), key);
    /// The last round, which does not mix the columns.
    _mm_aesenclast_si128(state: __m128i, key: __m128i) -> __m128i =
        add_key(substitute(shift_rows(state, 5)), key);
    /// One round of decryption.
    _mm_aesdec_si128(state: __m128i, key: __m128i) -> __m128i =
        add_key(_mm_aesimc_si128(undo_substitution(shift_rows(state, 13))), key);
    /// The last round, which does not mix the columns.
    _mm_aesdeclast_si128(state: __m128i, key: __m128i) -> __m128i =
        add_key(undo_substitution(shift_rows(state, 13)), key);
    /// Undoes the mixing of the columns.
    _mm_aesimc_si128(state: __m128i) -> __m128i = mix_columns(state, [14, 11, 13, 9]);
}
