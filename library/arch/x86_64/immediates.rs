//! The instructions that have a constant in them. The compiler knows this module by its name, and
//! lets a caller write the constant as the last argument. So no other function may be here.

use super::lanes::{Vector, by_halves, halves, immediate, joined, pick_four, with_lane};
use super::{__m128i, __m256i};

/// Declares an instruction on one narrow vector, and its twin in AVX2, which works on each half.
macro_rules! with_a_byte {
    ($(#[$doc:meta] $narrow:ident $wide:ident = |$a:ident, $byte:ident| $value:expr;)*) => {
        instructions! { "sse2" $(
            #[$doc] $narrow<IMM>($a: __m128i) -> __m128i = {
                let $byte = immediate::<IMM, 8>() as u32;
                $value
            };
        )* }
        instructions! { "avx2" $(
            #[$doc] $wide<IMM>(a: __m256i) -> __m256i = by_halves(a, a, |it, _| $narrow::<IMM>(it));
        )* }
    };
}

with_a_byte! {
    /// Shifts 16-bit lanes left.
    _mm_slli_epi16 _mm256_slli_epi16 = |a, n| a.map(|lane: u16| lane.unbounded_shl(n));
    /// Shifts 16-bit lanes right, and brings in zeros.
    _mm_srli_epi16 _mm256_srli_epi16 = |a, n| a.map(|lane: u16| lane.unbounded_shr(n));
    /// Shifts 16-bit lanes right, and keeps their signs.
    _mm_srai_epi16 _mm256_srai_epi16 = |a, n| a.map(|lane: i16| lane.unbounded_shr(n));
    /// Shifts 32-bit lanes left.
    _mm_slli_epi32 _mm256_slli_epi32 = |a, n| a.map(|lane: u32| lane.unbounded_shl(n));
    /// Shifts 32-bit lanes right, and brings in zeros.
    _mm_srli_epi32 _mm256_srli_epi32 = |a, n| a.map(|lane: u32| lane.unbounded_shr(n));
    /// Shifts 32-bit lanes right, and keeps their signs.
    _mm_srai_epi32 _mm256_srai_epi32 = |a, n| a.map(|lane: i32| lane.unbounded_shr(n));
    /// Shifts 64-bit lanes left.
    _mm_slli_epi64 _mm256_slli_epi64 = |a, n| a.map(|lane: u64| lane.unbounded_shl(n));
    /// Shifts 64-bit lanes right, and brings in zeros.
    _mm_srli_epi64 _mm256_srli_epi64 = |a, n| a.map(|lane: u64| lane.unbounded_shr(n));
    /// Shifts all sixteen bytes left, by whole bytes.
    _mm_slli_si128 _mm256_slli_si256 = |a, n| a.map(|all: u128| all.unbounded_shl(8 * n));
    /// Shifts all sixteen bytes right, by whole bytes.
    _mm_srli_si128 _mm256_srli_si256 = |a, n| a.map(|all: u128| all.unbounded_shr(8 * n));
    /// Rearranges the 32-bit lanes.
    _mm_shuffle_epi32 _mm256_shuffle_epi32 = |a, picks| pick_four::<u32>(a, 0, picks);
    /// Rearranges the first four 16-bit lanes.
    _mm_shufflelo_epi16 _mm256_shufflelo_epi16 = |a, picks| pick_four::<u16>(a, 0, picks);
    /// Rearranges the last four 16-bit lanes.
    _mm_shufflehi_epi16 _mm256_shufflehi_epi16 = |a, picks| pick_four::<u16>(a, 4, picks);
}

instructions! {
    "ssse3"
    /// Sixteen bytes out of the thirty-two of `b` and then `a`.
    _mm_alignr_epi8<IMM>(a: __m128i, b: __m128i) -> __m128i = __m128i::from_fn(|index| {
        let from = index + immediate::<IMM, 8>();
        [b, a].get(from / 16).map_or(0_u8, |vector| vector.lane(from % 16))
    });
}

instructions! {
    "sse4.1"
    /// One byte.
    _mm_extract_epi8<IMM>(a: __m128i) -> i32 = a.lane::<u8>(immediate::<IMM, 4>()).into();
    /// One 32-bit lane.
    _mm_extract_epi32<IMM>(a: __m128i) -> i32 = a.lane(immediate::<IMM, 2>());
    /// One 64-bit lane.
    _mm_extract_epi64<IMM>(a: __m128i) -> i64 = a.lane(immediate::<IMM, 1>());
    /// Replaces one 32-bit lane.
    _mm_insert_epi32<IMM>(a: __m128i, value: i32) -> __m128i = with_lane(a, immediate::<IMM, 2>(), value);
    /// Replaces one 64-bit lane.
    _mm_insert_epi64<IMM>(a: __m128i, value: i64) -> __m128i = with_lane(a, immediate::<IMM, 1>(), value);
    /// Each 16-bit lane from `b` if its bit of the constant is set, and from `a` if not.
    _mm_blend_epi16<IMM>(a: __m128i, b: __m128i) -> __m128i =
        __m128i::from_fn(|index| [a, b][immediate::<IMM, 8>() >> index & 1].lane::<u16>(index));
}

instructions! {
    "avx2"
    /// In each half, sixteen bytes out of the thirty-two of `b` and then `a`.
    _mm256_alignr_epi8<IMM>(a: __m256i, b: __m256i) -> __m256i =
        by_halves(a, b, |a, b| _mm_alignr_epi8::<IMM>(a, b));
    /// One byte.
    _mm256_extract_epi8<IMM>(a: __m256i) -> i32 = a.lane::<u8>(immediate::<IMM, 5>()).into();
    /// One 32-bit lane.
    _mm256_extract_epi32<IMM>(a: __m256i) -> i32 = a.lane(immediate::<IMM, 3>());
    /// One 64-bit lane.
    _mm256_extract_epi64<IMM>(a: __m256i) -> i64 = a.lane(immediate::<IMM, 2>());
    /// One half.
    _mm256_extracti128_si256<IMM>(a: __m256i) -> __m128i = halves(a)[immediate::<IMM, 1>()];
    /// Replaces one half.
    _mm256_inserti128_si256<IMM>(a: __m256i, half: __m128i) -> __m256i =
        _mm256_insertf128_si256::<IMM>(a, half);
    /// Each half of the constant picks one of the four halves of `a` and `b`, or zero.
    _mm256_permute2x128_si256<IMM>(a: __m256i, b: __m256i) -> __m256i = joined([0, 4].map(|shift| {
        let pick = immediate::<IMM, 8>() >> shift;
        if pick & 8 == 0 { halves([a, b][pick >> 1 & 1])[pick & 1] } else { __m128i::ZERO }
    }));
    /// Rearranges the 64-bit lanes, across the halves.
    _mm256_permute4x64_epi64<IMM>(a: __m256i) -> __m256i =
        __m256i::from_fn(|index| a.lane::<u64>(immediate::<IMM, 8>() >> (2 * index) & 3));
}

instructions! {
    "avx"
    /// Replaces one half.
    _mm256_insertf128_si256<IMM>(a: __m256i, half: __m128i) -> __m256i = {
        let mut both = halves(a);
        both[immediate::<IMM, 1>()] = half;
        joined(both)
    };
}
