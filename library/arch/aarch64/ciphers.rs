//! The steps of AES, SHA-1, SHA-256 and SHA-512 that an Arm can do.

use super::lanes::Lanes;
use super::types::{uint8x16_t, uint32x4_t, uint64x2_t};
use crate::arch::aes;
use crate::arch::sha::{Mixing, round, round_of_sha1, small_sigma};
use crate::array;
use crate::mem::transmute;

/// Declares functions that need a feature of the processor, each as `name(parameters) = value;`.
macro_rules! instructions {
    ($feature:literal $(
        #[$doc:meta] $name:ident($($parameter:ident: $Type:ty),*) -> $Output:ty = $value:expr;
    )*) => {$(
        #[$doc]
        #[inline]
        #[target_feature(enable = $feature)]
        pub fn $name($($parameter: $Type),*) -> $Output {
            $value
        }
    )*};
}

#[inline]
fn lanes<V: Lanes, const COUNT: usize>(vector: V) -> [V::Lane; COUNT] {
    array::from_fn(|index| vector.lane(index))
}

#[inline]
fn vector<V: Lanes, const COUNT: usize>(lanes: [V::Lane; COUNT]) -> V {
    V::from_fn(|index| lanes[index])
}

#[inline]
fn as_one_number(state: uint8x16_t, step: fn(u128) -> u128) -> uint8x16_t {
    // SAFETY: any bits make either.
    unsafe { transmute(step(transmute(state))) }
}

instructions! {
    "aes"
    /// Adds the key, and does a round of encryption up to the mixing of the columns.
    vaeseq_u8(state: uint8x16_t, key: uint8x16_t) -> uint8x16_t =
        as_one_number(state.zip(key, |state, key| state ^ key), aes::scramble);
    /// The same, for decryption.
    vaesdq_u8(state: uint8x16_t, key: uint8x16_t) -> uint8x16_t =
        as_one_number(state.zip(key, |state, key| state ^ key), aes::undo_scrambling);
    /// Mixes the columns.
    vaesmcq_u8(state: uint8x16_t) -> uint8x16_t = as_one_number(state, aes::mix_columns);
    /// Undoes the mixing of the columns.
    vaesimcq_u8(state: uint8x16_t) -> uint8x16_t = as_one_number(state, aes::undo_mixing);
}

#[inline]
fn four_rounds_of_sha1(abcd: uint32x4_t, e: u32, inputs: uint32x4_t, mixing: Mixing) -> uint32x4_t {
    let [a, b, c, d] = lanes(abcd);
    let one_round = |state, index| round_of_sha1(state, mixing, inputs.lane(index));
    vector((0..4).fold([a, b, c, d, e], one_round))
}

/// Gives the two halves of the state.
#[inline]
fn four_rounds(abcd: uint32x4_t, efgh: uint32x4_t, inputs: uint32x4_t) -> [uint32x4_t; 2] {
    let state = array::from_fn(|index| abcd.lane_of_both(efgh, index));
    let [a, b, c, d, e, f, g, h] = lanes::<_, 4>(inputs).into_iter().fold(state, round);
    [vector([a, b, c, d]), vector([e, f, g, h])]
}

instructions! {
    "sha2"
    /// Four of the first twenty rounds of SHA-1.
    vsha1cq_u32(abcd: uint32x4_t, e: u32, inputs: uint32x4_t) -> uint32x4_t =
        four_rounds_of_sha1(abcd, e, inputs, Mixing::Choice);
    /// Four of the second twenty, or of the last.
    vsha1pq_u32(abcd: uint32x4_t, e: u32, inputs: uint32x4_t) -> uint32x4_t =
        four_rounds_of_sha1(abcd, e, inputs, Mixing::Parity);
    /// Four of the third twenty.
    vsha1mq_u32(abcd: uint32x4_t, e: u32, inputs: uint32x4_t) -> uint32x4_t =
        four_rounds_of_sha1(abcd, e, inputs, Mixing::Majority);
    /// The `e` that `a` leads to, four rounds later.
    vsha1h_u32(a: u32) -> u32 = a.rotate_left(30);
    /// The first part of the work for the next four words of the message.
    vsha1su0q_u32(first: uint32x4_t, second: uint32x4_t, third: uint32x4_t) -> uint32x4_t = {
        let word = |index| first.lane_of_both(second, index);
        Lanes::from_fn(|index| word(index) ^ word(index + 2) ^ third.lane(index))
    };
    /// The last part, given the four words just before.
    vsha1su1q_u32(partial: uint32x4_t, before: uint32x4_t) -> uint32x4_t = {
        let finish = |index, word: u32| (partial.lane(index) ^ word).rotate_left(1);
        let first = finish(0, before.lane(1));
        vector([first, finish(1, before.lane(2)), finish(2, before.lane(3)), finish(3, first)])
    };

    /// The first half of the state, after four rounds of SHA-256.
    vsha256hq_u32(abcd: uint32x4_t, efgh: uint32x4_t, inputs: uint32x4_t) -> uint32x4_t =
        four_rounds(abcd, efgh, inputs)[0];
    /// The second half.
    vsha256h2q_u32(efgh: uint32x4_t, abcd: uint32x4_t, inputs: uint32x4_t) -> uint32x4_t =
        four_rounds(abcd, efgh, inputs)[1];
    /// The first part of the work for the next four words of the message.
    vsha256su0q_u32(first: uint32x4_t, second: uint32x4_t) -> uint32x4_t = {
        let stirred = |index| small_sigma(first.lane_of_both(second, index), [7, 18, 3]);
        Lanes::from_fn(|index| first.lane(index).wrapping_add(stirred(index + 1)))
    };
    /// The last part, given the eight words just before.
    vsha256su1q_u32(partial: uint32x4_t, third: uint32x4_t, fourth: uint32x4_t) -> uint32x4_t = {
        let finish = |index: usize, word| {
            let sum = partial.lane(index).wrapping_add(third.lane_of_both(fourth, index + 1));
            sum.wrapping_add(small_sigma(word, [17, 19, 10]))
        };
        let (first, second) = (finish(0, fourth.lane(2)), finish(1, fourth.lane(3)));
        vector([first, second, finish(2, first), finish(3, second)])
    };
}

/// The part of a round of SHA-512 that comes from `e`, `f` and `g`.
#[inline]
fn with_choice(sum: u64, [e, f, g]: [u64; 3]) -> u64 {
    let stirred = e.rotate_right(14) ^ e.rotate_right(18) ^ e.rotate_right(41);
    sum.wrapping_add(stirred).wrapping_add(e & f ^ !e & g)
}

/// The part that comes from `a`, `b` and `c`.
#[inline]
fn with_majority(sum: u64, [a, b, c]: [u64; 3]) -> u64 {
    let stirred = a.rotate_right(28) ^ a.rotate_right(34) ^ a.rotate_right(39);
    sum.wrapping_add(stirred).wrapping_add(a & b ^ a & c ^ b & c)
}

#[inline]
fn stirred_long_word(word: u64, [first, second, shift]: [u32; 3]) -> u64 {
    word.rotate_right(first) ^ word.rotate_right(second) ^ word >> shift
}

instructions! {
    "sha3"
    /// The first part of two rounds of SHA-512. The earlier round is in the second lane.
    vsha512hq_u64(sums: uint64x2_t, fg: uint64x2_t, de: uint64x2_t) -> uint64x2_t = {
        let ([f, g], [d, e]) = (lanes(fg), lanes(de));
        let earlier = with_choice(sums.lane(1), [e, f, g]);
        vector([with_choice(sums.lane(0), [earlier.wrapping_add(d), e, f]), earlier])
    };
    /// The second part.
    vsha512h2q_u64(sums: uint64x2_t, cd: uint64x2_t, ab: uint64x2_t) -> uint64x2_t = {
        let [a, b] = lanes(ab);
        let earlier = with_majority(sums.lane(1), [a, b, cd.lane(0)]);
        vector([with_majority(sums.lane(0), [earlier, a, b]), earlier])
    };
    /// The first part of the work for the next two words of the message.
    vsha512su0q_u64(first: uint64x2_t, second: uint64x2_t) -> uint64x2_t = {
        let stirred = |index| stirred_long_word(first.lane_of_both(second, index), [1, 8, 7]);
        Lanes::from_fn(|index| first.lane(index).wrapping_add(stirred(index + 1)))
    };
    /// The last part, given the two words just before, and the two from seven places back.
    vsha512su1q_u64(partial: uint64x2_t, before: uint64x2_t, further: uint64x2_t) -> uint64x2_t = {
        let stirred = before.map(|word| stirred_long_word(word, [19, 61, 6]));
        partial.zip(stirred, u64::wrapping_add).zip(further, u64::wrapping_add)
    };
}
