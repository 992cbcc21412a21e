//! The rounds of AES.

use super::__m128i;
use super::lanes::{Vector, of_lanes};
use crate::arch::aes::{mix_columns, scramble, substitute, undo_mixing, undo_scrambling};

#[inline]
pub(super) fn words_for_next_key(key: __m128i, constant: u32) -> __m128i {
    let substituted = key.map(substitute);
    let [low, high] = [1, 3].map(|index| substituted.lane::<u32>(index));
    of_lanes([low, low.rotate_right(8) ^ constant, high, high.rotate_right(8) ^ constant])
}

instructions! {
    "aes"
    /// One round of encryption.
    _mm_aesenc_si128(state: __m128i, key: __m128i) -> __m128i =
        state.zip(key, |state, key| mix_columns(scramble(state)) ^ key);
    /// The last round, which does not mix the columns.
    _mm_aesenclast_si128(state: __m128i, key: __m128i) -> __m128i =
        state.zip(key, |state, key| scramble(state) ^ key);
    /// One round of decryption.
    _mm_aesdec_si128(state: __m128i, key: __m128i) -> __m128i =
        state.zip(key, |state, key| undo_mixing(undo_scrambling(state)) ^ key);
    /// The last round, which does not mix the columns.
    _mm_aesdeclast_si128(state: __m128i, key: __m128i) -> __m128i =
        state.zip(key, |state, key| undo_scrambling(state) ^ key);
    /// Undoes the mixing of the columns.
    _mm_aesimc_si128(state: __m128i) -> __m128i = state.map(undo_mixing);
}
