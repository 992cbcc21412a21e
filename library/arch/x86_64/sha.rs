//! The steps of SHA-256 and SHA-1 that a processor can do.

use super::__m128i;
use super::lanes::Vector;
use crate::arch::sha::{Mixing, round, round_of_sha1, small_sigma};

fn words(vector: __m128i) -> [u32; 4] {
    [0, 1, 2, 3].map(|index| vector.lane(index))
}

fn vector(words: [u32; 4]) -> __m128i {
    __m128i::from_fn(|index| words[index])
}

instructions! {
    "sha"
    /// The first half of the work for the next four words of the message.
    _mm_sha256msg1_epu32(earlier: __m128i, later: __m128i) -> __m128i = {
        let [w0, w1, w2, w3] = words(earlier);
        let next = [w1, w2, w3, later.lane(0)].map(|word| small_sigma(word, [7, 18, 3]));
        vector([w0, w1, w2, w3]).zip(vector(next), u32::wrapping_add)
    };
    /// The second half, given the four words just before.
    _mm_sha256msg2_epu32(partial: __m128i, before: __m128i) -> __m128i = {
        let finish = |index, word| partial.lane::<u32>(index).wrapping_add(small_sigma(word, [17, 19, 10]));
        let (first, second) = (finish(0, before.lane(2)), finish(1, before.lane(3)));
        vector([first, second, finish(2, first), finish(3, second)])
    };
    /// Two rounds, on a state that is split between two vectors.
    _mm_sha256rnds2_epu32(cdgh: __m128i, abef: __m128i, inputs: __m128i) -> __m128i = {
        let ([h, g, d, c], [f, e, b, a]) = (words(cdgh), words(abef));
        let once = round([a, b, c, d, e, f, g, h], inputs.lane(0));
        let [a, b, _, _, e, f, _, _] = round(once, inputs.lane(1));
        vector([f, e, b, a])
    };
}

/// Here the first word is in the last lane. The first input has had `e` added to it.
#[inline]
pub(super) fn four_rounds_of_sha1(abcd: __m128i, inputs: __m128i, quarter: usize) -> __m128i {
    let [mut d, mut c, mut b, mut a] = words(abcd);
    let mut e = 0;
    let (mixing, constant) = match quarter {
        0 => (Mixing::Choice, 0x5A82_7999),
        1 => (Mixing::Parity, 0x6ED9_EBA1),
        2 => (Mixing::Majority, 0x8F1B_BCDC),
        _ => (Mixing::Parity, 0xCA62_C1D6),
    };
    for input in words(inputs).into_iter().rev() {
        [a, b, c, d, e] = round_of_sha1([a, b, c, d, e], mixing, input.wrapping_add(constant));
    }
    vector([d, c, b, a])
}

instructions! {
    "sha"
    /// The first part of the work for the next four words of the message.
    _mm_sha1msg1_epu32(earlier: __m128i, later: __m128i) -> __m128i = {
        let ([w3, w2, w1, w0], [_, _, w5, w4]) = (words(earlier), words(later));
        vector([w5 ^ w3, w4 ^ w2, w3 ^ w1, w2 ^ w0])
    };
    /// The last part, given the four words just before.
    _mm_sha1msg2_epu32(partial: __m128i, before: __m128i) -> __m128i = {
        let finish = |index, word: u32| (partial.lane::<u32>(index) ^ word).rotate_left(1);
        let first = finish(3, before.lane(2));
        vector([finish(0, first), finish(1, before.lane(0)), finish(2, before.lane(1)), first])
    };
    /// Adds to the first input the `e` that `abcd` leads to, four rounds later.
    _mm_sha1nexte_epu32(abcd: __m128i, inputs: __m128i) -> __m128i =
        inputs.with(3, inputs.lane::<u32>(3).wrapping_add(abcd.lane::<u32>(3).rotate_left(30)));
}
