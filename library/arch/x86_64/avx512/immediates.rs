//! The instructions of AVX-512 that have a constant in them. The compiler knows this module by its
//! name, so no other function may be here.

use super::floats::{Float, rounded_to_bits};
use super::galois::affine;
use super::masks::mask_where;
use crate::arch::aes::reciprocal;
use crate::arch::x86_64::floats::comparing::holds;
use crate::arch::x86_64::lanes::{Vector, by_truth_table, immediate, unsigned_byte};
use crate::arch::x86_64::*;

/// Declares the instructions that move the bits of each lane as far as the constant says.
macro_rules! shifts {
    ($feature:literal $Constant:ty, $distance:expr; $(
        #[$doc:meta] $narrow:tt $wide:tt $widest:tt = $shift:path;
    )*) => {
        every_width! { $feature $(
            #[$doc] $narrow $wide $widest<IMM: $Constant>(a: Integers) -> Integers =
                a.map(|lane| $shift(lane, $distance));
        )* }
    };
}

shifts! {
    "avx512bw" u32, unsigned_byte::<IMM>();
    /// Shifts 16-bit lanes left.
    _ _ _mm512_slli_epi16 = u16::unbounded_shl;
    /// Shifts 16-bit lanes right, and brings in zeros.
    _ _ _mm512_srli_epi16 = u16::unbounded_shr;
    /// Shifts 16-bit lanes right, and keeps their signs.
    _ _ _mm512_srai_epi16 = i16::unbounded_shr;
}

shifts! {
    "avx512f" u32, unsigned_byte::<IMM>();
    /// Shifts 32-bit lanes left.
    _ _ _mm512_slli_epi32 = u32::unbounded_shl;
    /// Shifts 32-bit lanes right, and brings in zeros.
    _ _ _mm512_srli_epi32 = u32::unbounded_shr;
    /// Shifts 32-bit lanes right, and keeps their signs.
    _ _ _mm512_srai_epi32 = i32::unbounded_shr;
    /// Shifts 64-bit lanes left.
    _ _ _mm512_slli_epi64 = u64::unbounded_shl;
    /// Shifts 64-bit lanes right, and brings in zeros.
    _ _ _mm512_srli_epi64 = u64::unbounded_shr;
    /// Shifts 64-bit lanes right, and keeps their signs.
    _mm_srai_epi64 _mm256_srai_epi64 _mm512_srai_epi64 = i64::unbounded_shr;
}

shifts! {
    "avx512f" i32, immediate::<IMM, 8>() as u32;
    /// Rotates 32-bit lanes left.
    _mm_rol_epi32 _mm256_rol_epi32 _mm512_rol_epi32 = u32::rotate_left;
    /// Rotates 32-bit lanes right.
    _mm_ror_epi32 _mm256_ror_epi32 _mm512_ror_epi32 = u32::rotate_right;
    /// Rotates 64-bit lanes left.
    _mm_rol_epi64 _mm256_rol_epi64 _mm512_rol_epi64 = u64::rotate_left;
    /// Rotates 64-bit lanes right.
    _mm_ror_epi64 _mm256_ror_epi64 _mm512_ror_epi64 = u64::rotate_right;
}

every_width! {
    "avx512f"
    /// Any function of three bits. The constant is its truth table.
    _mm_ternarylogic_epi32 _mm256_ternarylogic_epi32 _mm512_ternarylogic_epi32
        <IMM: i32>(a: Integers, b: Integers, c: Integers) -> Integers =
            by_truth_table(a, b, c, immediate::<IMM, 8>());
}

// Without a mask, the size of the lanes makes no difference.
pub use {
    _mm_ternarylogic_epi32 as _mm_ternarylogic_epi64,
    _mm256_ternarylogic_epi32 as _mm256_ternarylogic_epi64,
    _mm512_ternarylogic_epi32 as _mm512_ternarylogic_epi64,
};

instructions! {
    "avx512f"
    /// Rearranges the 32-bit lanes of each quarter.
    _mm512_shuffle_epi32<IMM>(a: __m512i) -> __m512i =
        a.map(|quarter| _mm_shuffle_epi32::<IMM>(quarter));
    /// Two quarters of `a` and then two of `b`, each picked by two bits of the constant.
    _mm512_shuffle_i32x4<IMM>(a: __m512i, b: __m512i) -> __m512i = __m512i::from_fn(|quarter| {
        [a, b][quarter / 2].lane::<__m128i>(immediate::<IMM, 8>() >> (2 * quarter) & 3)
    });
}

pub use _mm512_shuffle_i32x4 as _mm512_shuffle_i64x2;

instructions! {
    "avx512bw"
    /// In each quarter, sixteen bytes out of the thirty-two of `b` and then `a`.
    _mm512_alignr_epi8<IMM>(a: __m512i, b: __m512i) -> __m512i =
        a.zip(b, |a, b| _mm_alignr_epi8::<IMM>(a, b));
}

/// The number says how many bits the constant may have.
macro_rules! parts {
    ($feature:literal $(
        $extract:ident $insert:ident: $Part:ident of $Whole:ty, $bits:literal;
    )*) => {
        instructions! { $feature $(
            /// One half, or one quarter.
            $extract<IMM>(a: $Whole) -> $Part = a.lane(immediate::<IMM, $bits>());
            /// Replaces one half, or one quarter.
            $insert<IMM>(a: $Whole, part: $Part) -> $Whole =
                a.with(immediate::<IMM, $bits>(), part);
        )* }
    };
}

parts! {
    "avx512f"
    _mm512_extracti32x4_epi32 _mm512_inserti32x4: __m128i of __m512i, 2;
    _mm512_extracti64x4_epi64 _mm512_inserti64x4: __m256i of __m512i, 1;
    _mm512_extractf32x4_ps _mm512_insertf32x4: __m128 of __m512, 2;
    _mm512_extractf64x4_pd _mm512_insertf64x4: __m256d of __m512d, 1;
}

parts! {
    "avx512dq"
    _mm512_extracti32x8_epi32 _mm512_inserti32x8: __m256i of __m512i, 1;
    _mm512_extractf32x8_ps _mm512_insertf32x8: __m256 of __m512, 1;
}

macro_rules! on_floats {
    (
        $Vector:ident[$Lane:ty] $Mask:ident:
        [$($compare:ident)*] [$($round:ident)*] [$($classify:ident)*] [$($range:ident)*]
    ) => {
        every_width! {
            "avx512f"
            /// A bit for each lane where the comparison that the constant names holds.
            $($compare)*<IMM: i32>(a: $Vector, b: $Vector) -> $Mask = {
                let ordering = |index| a.lane::<$Lane>(index).partial_cmp(&b.lane(index));
                let comparison = immediate::<IMM, 5>() as i32;
                mask_where::<$Lane>(a, |index| holds(comparison, ordering(index))) as _
            };
            /// Rounds to as many bits of fraction, and in such a way, as the constant says.
            $($round)*<IMM: i32>(a: $Vector) -> $Vector =
                a.map(|lane: $Lane| rounded_to_bits(lane.into(), immediate::<IMM, 8>()) as $Lane);
        }
        every_width! {
            "avx512dq"
            /// A bit for each lane that is in one of the classes which the constant names.
            $($classify)*<IMM: i32>(a: $Vector) -> $Mask = {
                let classes = |index| a.lane::<$Lane>(index).classes();
                mask_where::<$Lane>(a, |index| classes(index) & immediate::<IMM, 8>() != 0) as _
            };
            /// The lesser or the greater in each lane, by value or by magnitude.
            $($range)*<IMM: i32>(a: $Vector, b: $Vector) -> $Vector =
                a.zip(b, |a: $Lane, b| a.range(b, immediate::<IMM, 4>()));
        }
    };
}

on_floats! {
    Singles[f32] BitPer32:
    [_mm_cmp_ps_mask _mm256_cmp_ps_mask _mm512_cmp_ps_mask]
    [_mm_roundscale_ps _mm256_roundscale_ps _mm512_roundscale_ps]
    [_mm_fpclass_ps_mask _mm256_fpclass_ps_mask _mm512_fpclass_ps_mask]
    [_mm_range_ps _mm256_range_ps _mm512_range_ps]
}

on_floats! {
    Doubles[f64] BitPer64:
    [_mm_cmp_pd_mask _mm256_cmp_pd_mask _mm512_cmp_pd_mask]
    [_mm_roundscale_pd _mm256_roundscale_pd _mm512_roundscale_pd]
    [_mm_fpclass_pd_mask _mm256_fpclass_pd_mask _mm512_fpclass_pd_mask]
    [_mm_range_pd _mm256_range_pd _mm512_range_pd]
}

every_width! {
    [] ["vpclmulqdq"] ["vpclmulqdq" "avx512f"]
    /// `_mm_clmulepi64_si128` of each sixteen bytes.
    _ _mm256_clmulepi64_epi128 _mm512_clmulepi64_epi128
        <IMM: i32>(a: Integers, b: Integers) -> Integers =
            a.zip(b, |a, b| _mm_clmulepi64_si128::<IMM>(a, b));
}

every_width! {
    ["gfni"] ["gfni" "avx"] ["gfni" "avx512f"]
    /// Multiplies each byte by a matrix of bits, and adds the constant.
    _mm_gf2p8affine_epi64_epi8 _mm256_gf2p8affine_epi64_epi8 _mm512_gf2p8affine_epi64_epi8
        <IMM: i32>(bytes: Integers, matrices: Integers) -> Integers =
            affine(bytes, matrices, immediate::<IMM, 8>() as u8);
    /// The same, with the reciprocal of each byte.
    _mm_gf2p8affineinv_epi64_epi8 _mm256_gf2p8affineinv_epi64_epi8 _mm512_gf2p8affineinv_epi64_epi8
        <IMM: i32>(bytes: Integers, matrices: Integers) -> Integers =
            affine(bytes.map(reciprocal), matrices, immediate::<IMM, 8>() as u8);
}
