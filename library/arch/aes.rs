//! The steps of AES, as FIPS 197 defines them.
//!
//! Each byte is a polynomial over the bits. A `u128` holds sixteen, and all are worked on at once.
//! There is no table, since the time that a look-up takes can give a key away.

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
pub(super) fn substitute(state: u128) -> u128 {
    stir(reciprocal(state), &[0, 1, 2, 3, 4]) ^ 0x63 * EACH
}

#[inline]
fn undo_substitution(state: u128) -> u128 {
    reciprocal(stir(state, &[1, 3, 6]) ^ 0x05 * EACH)
}

/// The bytes are a square, column by column. A `step` of 5 shifts its rows, and 13 undoes that.
#[inline]
fn shift_rows(state: u128, step: usize) -> u128 {
    let bytes = state.to_le_bytes();
    u128::from_le_bytes(crate::array::from_fn(|index| bytes[index * step % 16]))
}

/// The first two steps of a round.
#[inline]
pub(super) fn scramble(state: u128) -> u128 {
    substitute(shift_rows(state, 5))
}

#[inline]
pub(super) fn undo_scrambling(state: u128) -> u128 {
    undo_substitution(shift_rows(state, 13))
}

/// Each byte becomes a weighted sum of the four in its column, counted from itself.
#[inline]
fn weigh_columns(state: u128, weights: [u128; 4]) -> u128 {
    const TOP_ROW: u128 = u128::MAX / 0xFFFF_FFFF * 0xFF;
    let mut rotated = state;
    let mut sum = 0;
    for weight in weights {
        sum ^= product(rotated, weight * EACH);
        rotated = (rotated & !TOP_ROW) >> 8 | (rotated & TOP_ROW) << 24;
    }
    sum
}

#[inline]
pub(super) fn mix_columns(state: u128) -> u128 {
    weigh_columns(state, [2, 3, 1, 1])
}

#[inline]
pub(super) fn undo_mixing(state: u128) -> u128 {
    weigh_columns(state, [14, 11, 13, 9])
}
