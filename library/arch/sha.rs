//! The rounds of SHA-256 and SHA-1. The formulas are those of FIPS 180-4.

/// Two rotations and a shift, which stir a word of the message.
pub(super) fn small_sigma(word: u32, [first, second, shift]: [u32; 3]) -> u32 {
    word.rotate_right(first) ^ word.rotate_right(second) ^ word >> shift
}

/// Three rotations, which stir a word of the state.
fn big_sigma(word: u32, [first, second, third]: [u32; 3]) -> u32 {
    word.rotate_right(first) ^ word.rotate_right(second) ^ word.rotate_right(third)
}

/// One round of SHA-256.
pub(super) fn round([a, b, c, d, e, f, g, h]: [u32; 8], input: u32) -> [u32; 8] {
    let choice = e & f ^ !e & g;
    let majority = a & b ^ a & c ^ b & c;
    let common = h.wrapping_add(big_sigma(e, [6, 11, 25])).wrapping_add(choice).wrapping_add(input);
    let first = common.wrapping_add(big_sigma(a, [2, 13, 22])).wrapping_add(majority);
    [first, a, b, c, d.wrapping_add(common), e, f, g]
}

/// How a round of SHA-1 mixes three words of its state. That changes after each twenty.
#[derive(Clone, Copy)]
pub(super) enum Mixing {
    Choice,
    Parity,
    Majority,
}

/// The `input` has had the round's constant added to it.
#[inline]
pub(super) fn round_of_sha1([a, b, c, d, e]: [u32; 5], mixing: Mixing, input: u32) -> [u32; 5] {
    let mixed = match mixing {
        Mixing::Choice => b & c ^ !b & d,
        Mixing::Parity => b ^ c ^ d,
        Mixing::Majority => b & c ^ b & d ^ c & d,
    };
    let first = a.rotate_left(5).wrapping_add(mixed).wrapping_add(input).wrapping_add(e);
    [first, a, b.rotate_left(30), c, d]
}
