//! The shifts whose distance is in a vector. One that is too far moves every bit out.

use super::lanes::Vector;
use super::{__m128i, __m256i};

#[inline(always)]
pub(super) fn distance(count: u64) -> u32 {
    count.min(64) as u32
}

macro_rules! by_one_distance {
    ($(#[$doc:meta] $narrow:ident $wide:ident = $shift:path;)*) => {
        instructions! { "sse2" $(
            #[$doc] $narrow(a: __m128i, count: __m128i) -> __m128i =
                a.map(|lane| $shift(lane, distance(count.lane(0))));
        )* }
        instructions! { "avx2" $(
            #[$doc] $wide(a: __m256i, count: __m128i) -> __m256i =
                a.map(|half| $narrow(half, count));
        )* }
    };
}

by_one_distance! {
    /// Shifts 16-bit lanes left.
    _mm_sll_epi16 _mm256_sll_epi16 = u16::unbounded_shl;
    /// Shifts 16-bit lanes right, and brings in zeros.
    _mm_srl_epi16 _mm256_srl_epi16 = u16::unbounded_shr;
    /// Shifts 16-bit lanes right, and keeps their signs.
    _mm_sra_epi16 _mm256_sra_epi16 = i16::unbounded_shr;
    /// Shifts 32-bit lanes left.
    _mm_sll_epi32 _mm256_sll_epi32 = u32::unbounded_shl;
    /// Shifts 32-bit lanes right, and brings in zeros.
    _mm_srl_epi32 _mm256_srl_epi32 = u32::unbounded_shr;
    /// Shifts 32-bit lanes right, and keeps their signs.
    _mm_sra_epi32 _mm256_sra_epi32 = i32::unbounded_shr;
    /// Shifts 64-bit lanes left.
    _mm_sll_epi64 _mm256_sll_epi64 = u64::unbounded_shl;
    /// Shifts 64-bit lanes right, and brings in zeros.
    _mm_srl_epi64 _mm256_srl_epi64 = u64::unbounded_shr;
}

narrow_and_wide! {
    "avx2"
    /// Shifts each 32-bit lane by its own distance: left.
    _mm_sllv_epi32 _mm256_sllv_epi32(a, counts) =
        a.zip(counts, |lane: u32, count| lane.unbounded_shl(distance(count as u64)));
    /// Shifts each 32-bit lane by its own distance: right, bringing in zeros.
    _mm_srlv_epi32 _mm256_srlv_epi32(a, counts) =
        a.zip(counts, |lane: u32, count| lane.unbounded_shr(distance(count as u64)));
    /// Shifts each 32-bit lane by its own distance: right, keeping its sign.
    _mm_srav_epi32 _mm256_srav_epi32(a, counts) =
        a.zip(counts, |lane: i32, count| lane.unbounded_shr(distance(count as u64)));
    /// Shifts each 64-bit lane by its own distance: left.
    _mm_sllv_epi64 _mm256_sllv_epi64(a, counts) =
        a.zip(counts, |lane: u64, count| lane.unbounded_shl(distance(count as u64)));
    /// Shifts each 64-bit lane by its own distance: right, bringing in zeros.
    _mm_srlv_epi64 _mm256_srlv_epi64(a, counts) =
        a.zip(counts, |lane: u64, count| lane.unbounded_shr(distance(count as u64)));
}
