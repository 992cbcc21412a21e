//! The instructions that move lanes about. A wide one works within each half.

use super::lanes::{Vector, by_neighbours, choose, interleave, of_lanes};
use super::{__m128i, __m256i};

macro_rules! shuffles {
    ($feature:literal $(#[$doc:meta] $narrow:ident $wide:ident = $shuffle:expr;)*) => {
        narrow_and_wide! { $feature $(
            #[$doc] $narrow $wide(a, b) = a.zip::<__m128i>(b, $shuffle);
        )* }
    };
}

/// The lanes of `a` and then those of `b`, each made half as wide.
#[inline(always)]
fn pack<Wide: Copy, Narrow>(a: __m128i, b: __m128i, narrow: impl Fn(Wide) -> Narrow) -> __m128i {
    let count = __m128i::count::<Wide>();
    __m128i::from_fn(|index| narrow([a, b][index / count].lane(index % count)))
}

shuffles! {
    "sse2"
    /// The 8-bit lanes of the low halves, one from each in turn.
    _mm_unpacklo_epi8 _mm256_unpacklo_epi8 = |a, b| interleave::<u8>(a, b, 0);
    /// The 8-bit lanes of the high halves, one from each in turn.
    _mm_unpackhi_epi8 _mm256_unpackhi_epi8 = |a, b| interleave::<u8>(a, b, 8);
    /// The 16-bit lanes of the low halves, one from each in turn.
    _mm_unpacklo_epi16 _mm256_unpacklo_epi16 = |a, b| interleave::<u16>(a, b, 0);
    /// The 16-bit lanes of the high halves, one from each in turn.
    _mm_unpackhi_epi16 _mm256_unpackhi_epi16 = |a, b| interleave::<u16>(a, b, 4);
    /// The 32-bit lanes of the low halves, one from each in turn.
    _mm_unpacklo_epi32 _mm256_unpacklo_epi32 = |a, b| interleave::<u32>(a, b, 0);
    /// The 32-bit lanes of the high halves, one from each in turn.
    _mm_unpackhi_epi32 _mm256_unpackhi_epi32 = |a, b| interleave::<u32>(a, b, 2);
    /// The 64-bit lanes of the low halves, one from each in turn.
    _mm_unpacklo_epi64 _mm256_unpacklo_epi64 = |a, b| interleave::<u64>(a, b, 0);
    /// The 64-bit lanes of the high halves, one from each in turn.
    _mm_unpackhi_epi64 _mm256_unpackhi_epi64 = |a, b| interleave::<u64>(a, b, 1);
    /// The signed 16-bit lanes of both, each as the nearest `u8`.
    _mm_packus_epi16 _mm256_packus_epi16 = |a, b| pack(a, b, |lane: i16| lane.clamp(0, 255) as u8);
    /// The signed 16-bit lanes of both, each as the nearest `i8`.
    _mm_packs_epi16 _mm256_packs_epi16 = |a, b| pack(a, b, |lane: i16| lane.clamp(-128, 127) as i8);
    /// The signed 32-bit lanes of both, each as the nearest `i16`.
    _mm_packs_epi32 _mm256_packs_epi32 =
        |a, b| pack(a, b, |lane: i32| lane.clamp(-0x8000, 0x7FFF) as i16);
}

shuffles! {
    "sse4.1"
    /// The signed 32-bit lanes of both, each as the nearest `u16`.
    _mm_packus_epi32 _mm256_packus_epi32 =
        |a, b| pack(a, b, |lane: i32| lane.clamp(0, 0xFFFF) as u16);
}

narrow_and_wide! {
    "ssse3"
    /// Adds neighbouring 16-bit lanes, and wraps.
    _mm_hadd_epi16 _mm256_hadd_epi16(a, b) = by_neighbours(a, b, i16::wrapping_add);
    /// Adds neighbouring 16-bit lanes, and stops at their limits.
    _mm_hadds_epi16 _mm256_hadds_epi16(a, b) = by_neighbours(a, b, i16::saturating_add);
    /// Adds neighbouring 32-bit lanes, and wraps.
    _mm_hadd_epi32 _mm256_hadd_epi32(a, b) = by_neighbours(a, b, i32::wrapping_add);
    /// Subtracts neighbouring 16-bit lanes, and wraps.
    _mm_hsub_epi16 _mm256_hsub_epi16(a, b) = by_neighbours(a, b, i16::wrapping_sub);
    /// Subtracts neighbouring 16-bit lanes, and stops at their limits.
    _mm_hsubs_epi16 _mm256_hsubs_epi16(a, b) = by_neighbours(a, b, i16::saturating_sub);
    /// Subtracts neighbouring 32-bit lanes, and wraps.
    _mm_hsub_epi32 _mm256_hsub_epi32(a, b) = by_neighbours(a, b, i32::wrapping_sub);
}

shuffles! {
    "ssse3"
    /// Each byte of `b` picks a byte of `a`, or zero if it is negative.
    _mm_shuffle_epi8 _mm256_shuffle_epi8 = |a: __m128i, b: __m128i| {
        b.map(|pick: i8| if pick < 0 { 0 } else { a.lane(pick as usize % 16) })
    };
}

narrow_and_wide! {
    "sse4.1"
    /// Each byte from `b` where that of `mask` is negative, and from `a` elsewhere.
    _mm_blendv_epi8 _mm256_blendv_epi8(a, b, mask) =
        choose::<u8, _>(a, b, |index| mask.has_top_bit::<u8>(index));
}

instructions! {
    "sse4.1"
    /// The least unsigned 16-bit lane, and then its position.
    _mm_minpos_epu16(a: __m128i) -> __m128i = {
        let position = (0..8).min_by_key(|&index| a.lane::<u16>(index)).unwrap_or(0);
        of_lanes([a.lane(position), position as u16, 0, 0, 0, 0, 0, 0])
    };
}

instructions! {
    "avx2"
    /// Each 32-bit lane of `picks` picks one of `a`, from either half.
    _mm256_permutevar8x32_epi32(a: __m256i, picks: __m256i) -> __m256i =
        picks.map(|pick: u32| a.lane(pick as usize % 8));
}
