//! GFNI, in which a byte is a polynomial over the bits, as it is in AES.

use crate::arch::aes::product;
use crate::arch::x86_64::lanes::Vector;

every_width! {
    ["gfni"] ["gfni" "avx"] ["gfni" "avx512f"]
    /// The product of each two bytes.
    _mm_gf2p8mul_epi8 _mm256_gf2p8mul_epi8 _mm512_gf2p8mul_epi8
        (a: Integers, b: Integers) -> Integers = a.zip(b, product);
}

/// Multiplies each byte by the square of bits in the same 64-bit lane of `matrices`, whose last
/// byte is its first row. Then adds `constant`.
#[inline(always)]
pub(super) fn affine<V: Vector>(bytes: V, matrices: V, constant: u8) -> V {
    V::from_fn(|index| {
        let mut product = 0;
        for row in matrices.lane::<[u8; 8]>(index / 8) {
            let parity = (row & bytes.lane::<u8>(index)).count_ones() as u8 & 1;
            product = product << 1 | parity;
        }
        product ^ constant
    })
}
