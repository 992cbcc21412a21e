//! The instructions that move lanes about. A wide one works within each half.

use super::lanes::{Vector, by_halves};
use super::{__m128i, __m256i};

macro_rules! shuffles {
    ($feature:literal $(#[$doc:meta] $narrow:ident $wide:ident = $shuffle:expr;)*) => {
        instructions! { $feature $(
            #[$doc] $narrow(a: __m128i, b: __m128i) -> __m128i = ($shuffle)(a, b);
        )* }
        instructions! { "avx2" $(
            #[$doc] $wide(a: __m256i, b: __m256i) -> __m256i = by_halves(a, b, $shuffle);
        )* }
    };
}

#[inline(always)]
fn interleave<T: Copy>(a: __m128i, b: __m128i, first: usize) -> __m128i {
    __m128i::from_fn(|index| [a, b][index % 2].lane::<T>(first + index / 2))
}

/// The lanes of `a` and then those of `b`, each made half as wide.
#[inline(always)]
fn pack<Wide: Copy, Narrow>(a: __m128i, b: __m128i, narrow: impl Fn(Wide) -> Narrow) -> __m128i {
    let count = size_of::<__m128i>() / size_of::<Wide>();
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
}

shuffles! {
    "ssse3"
    /// Each byte of `b` picks a byte of `a`, or zero if it is negative.
    _mm_shuffle_epi8 _mm256_shuffle_epi8 = |a: __m128i, b: __m128i| {
        b.map(|pick: i8| if pick < 0 { 0 } else { a.lane(pick as usize % 16) })
    };
}

#[inline(always)]
fn blend<V: Vector>(a: V, b: V, mask: V) -> V {
    V::from_fn(|index| if mask.lane::<i8>(index) < 0 { b.lane::<u8>(index) } else { a.lane(index) })
}

instructions! {
    "sse4.1"
    /// Each byte from `b` where that of `mask` is negative, and from `a` elsewhere.
    _mm_blendv_epi8(a: __m128i, b: __m128i, mask: __m128i) -> __m128i = blend(a, b, mask);
}

instructions! {
    "avx2"
    /// Each byte from `b` where that of `mask` is negative, and from `a` elsewhere.
    _mm256_blendv_epi8(a: __m256i, b: __m256i, mask: __m256i) -> __m256i = blend(a, b, mask);
    /// Each 32-bit lane of `picks` picks one of `a`, from either half.
    _mm256_permutevar8x32_epi32(a: __m256i, picks: __m256i) -> __m256i =
        picks.map(|pick: u32| a.lane(pick as usize % 8));
}
