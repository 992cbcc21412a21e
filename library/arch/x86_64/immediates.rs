//! The instructions that have a constant in them. The compiler knows this module by its name, and
//! lets a caller write the constant as the last argument. So no other function may be here.

use super::arithmetic::distance_of_window;
use super::lanes::{Vector, choose, halves, immediate, pick_four, pick_halves};
use super::memory::gather;
use super::strings::Comparison;
use super::{__m128, __m128d, __m128i, __m256, __m256d, __m256i, aes, bits, sha};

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
            #[$doc] $wide<IMM>(a: __m256i) -> __m256i = a.map(|half| $narrow::<IMM>(half));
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

pub use {
    _mm_slli_si128 as _mm_bslli_si128, _mm_srli_si128 as _mm_bsrli_si128,
    _mm256_slli_si256 as _mm256_bslli_epi128, _mm256_srli_si256 as _mm256_bsrli_epi128,
};

instructions! {
    "sse2"
    /// One 16-bit lane.
    _mm_extract_epi16<IMM>(a: __m128i) -> i32 = a.lane::<u16>(immediate::<IMM, 3>()).into();
    /// Replaces one 16-bit lane.
    _mm_insert_epi16<IMM>(a: __m128i, value: i32) -> __m128i =
        a.with(immediate::<IMM, 3>(), value as u16);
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
    _mm_insert_epi32<IMM>(a: __m128i, value: i32) -> __m128i = a.with(immediate::<IMM, 2>(), value);
    /// Replaces one 64-bit lane.
    _mm_insert_epi64<IMM>(a: __m128i, value: i64) -> __m128i = a.with(immediate::<IMM, 1>(), value);
    /// Each 16-bit lane from `b` if its bit of the constant is set, and from `a` if not.
    _mm_blend_epi16<IMM>(a: __m128i, b: __m128i) -> __m128i =
        choose::<u16, _>(a, b, |index| immediate::<IMM, 8>() >> index & 1 != 0);
    /// Replaces one byte.
    _mm_insert_epi8<IMM>(a: __m128i, value: i32) -> __m128i =
        a.with(immediate::<IMM, 4>(), value as u8);
    /// How far four bytes of `b` are from each of eight windows of `a`.
    _mm_mpsadbw_epu8<IMM>(a: __m128i, b: __m128i) -> __m128i =
        __m128i::from_fn(|index| distance_of_window(a, b, immediate::<IMM, 3>(), index));
}

instructions! {
    "avx2"
    /// In each half, sixteen bytes out of the thirty-two of `b` and then `a`.
    _mm256_alignr_epi8<IMM>(a: __m256i, b: __m256i) -> __m256i =
        a.zip(b, |a, b| _mm_alignr_epi8::<IMM>(a, b));
    /// One byte.
    _mm256_extract_epi8<IMM>(a: __m256i) -> i32 = a.lane::<u8>(immediate::<IMM, 5>()).into();
    /// One half.
    _mm256_extracti128_si256<IMM>(a: __m256i) -> __m128i = halves(a)[immediate::<IMM, 1>()];
    /// Replaces one half.
    _mm256_inserti128_si256<IMM>(a: __m256i, half: __m128i) -> __m256i =
        _mm256_insertf128_si256::<IMM>(a, half);
    /// Each half of the constant picks one of the four halves of `a` and `b`, or zero.
    _mm256_permute2x128_si256<IMM>(a: __m256i, b: __m256i) -> __m256i =
        pick_halves(a, b, immediate::<IMM, 8>());
    /// One 16-bit lane.
    _mm256_extract_epi16<IMM>(a: __m256i) -> i32 = a.lane::<u16>(immediate::<IMM, 4>()).into();
    /// `_mm_blend_epi16` of each half.
    _mm256_blend_epi16<IMM>(a: __m256i, b: __m256i) -> __m256i =
        a.zip(b, |a, b| _mm_blend_epi16::<IMM>(a, b));
    /// Each 32-bit lane from `b` if its bit of the constant is set, and from `a` if not.
    _mm_blend_epi32<IMM>(a: __m128i, b: __m128i) -> __m128i =
        choose::<u32, _>(a, b, |index| immediate::<IMM, 4>() >> index & 1 != 0);
    /// Each 32-bit lane from `b` if its bit of the constant is set, and from `a` if not.
    _mm256_blend_epi32<IMM>(a: __m256i, b: __m256i) -> __m256i =
        choose::<u32, _>(a, b, |index| immediate::<IMM, 8>() >> index & 1 != 0);
    /// `_mm_mpsadbw_epu8` of each half, with three bits of the constant for each.
    _mm256_mpsadbw_epu8<IMM>(a: __m256i, b: __m256i) -> __m256i = __m256i::from_fn(|index| {
        let half = index / 8;
        let picks = immediate::<IMM, 8>() >> (3 * half);
        distance_of_window(a.lane(half), b.lane(half), picks, index % 8)
    });
    /// Rearranges the 64-bit lanes, across the halves.
    _mm256_permute4x64_epi64<IMM>(a: __m256i) -> __m256i =
        __m256i::from_fn(|index| a.lane::<u64>(immediate::<IMM, 8>() >> (2 * index) & 3));
}

instructions! {
    "avx"
    /// One 32-bit lane.
    _mm256_extract_epi32<IMM>(a: __m256i) -> i32 = a.lane(immediate::<IMM, 3>());
    /// One 64-bit lane.
    _mm256_extract_epi64<IMM>(a: __m256i) -> i64 = a.lane(immediate::<IMM, 2>());
    /// Replaces one half.
    _mm256_insertf128_si256<IMM>(a: __m256i, half: __m128i) -> __m256i =
        a.with(immediate::<IMM, 1>(), half);
    /// One half.
    _mm256_extractf128_si256<IMM>(a: __m256i) -> __m128i = a.lane(immediate::<IMM, 1>());
    /// Each half of the constant picks one of the four halves of `a` and `b`, or zero.
    _mm256_permute2f128_si256<IMM>(a: __m256i, b: __m256i) -> __m256i =
        pick_halves(a, b, immediate::<IMM, 8>());
    /// Replaces one 8-bit lane.
    _mm256_insert_epi8<IMM>(a: __m256i, value: i8) -> __m256i =
        a.with(immediate::<IMM, 5>(), value);
    /// Replaces one 16-bit lane.
    _mm256_insert_epi16<IMM>(a: __m256i, value: i16) -> __m256i =
        a.with(immediate::<IMM, 4>(), value);
    /// Replaces one 32-bit lane.
    _mm256_insert_epi32<IMM>(a: __m256i, value: i32) -> __m256i =
        a.with(immediate::<IMM, 3>(), value);
    /// Replaces one 64-bit lane.
    _mm256_insert_epi64<IMM>(a: __m256i, value: i64) -> __m256i =
        a.with(immediate::<IMM, 2>(), value);
}

instructions! {
    "pclmulqdq"
    /// Multiplies a 64-bit lane of each without carries. Bits 0 and 4 of the constant pick them.
    _mm_clmulepi64_si128<IMM>(a: __m128i, b: __m128i) -> __m128i = {
        let picks = immediate::<IMM, 8>();
        __m128i::from_fn(|_| bits::carryless_product(a.lane(picks & 1), b.lane(picks >> 4 & 1)))
    };
}

instructions! {
    "aes"
    /// The words from which the next round's key is made. The constant is that round's own.
    _mm_aeskeygenassist_si128<IMM>(key: __m128i) -> __m128i =
        aes::words_for_next_key(key, immediate::<IMM, 8>() as u32);
}

instructions! {
    "sha"
    /// Four rounds of SHA-1. The constant says in which quarter of the eighty they are.
    _mm_sha1rnds4_epu32<IMM>(abcd: __m128i, inputs: __m128i) -> __m128i =
        sha::four_rounds_of_sha1(abcd, inputs, immediate::<IMM, 2>());
}

instructions! {
    "sse"
    /// Hints that an address will soon be read. Nothing is done about it.
    _mm_prefetch<IMM>(_address: *const i8) -> () = _ = immediate::<IMM, 3>();
}

/// Declares the instructions that read each lane from an offset of its own.
macro_rules! gathers {
    ($($plain:ident $masked:ident: $Offsets:ident[$Offset:ty] => $Vector:ident[$Lane:ty],)*) => {
        unsafe_instructions! { "avx2" $(
            /// Reads each lane from its offset, which is multiplied by the constant.
            $plain<IMM>(base: *const $Lane, offsets: $Offsets) -> $Vector =
                gather::<IMM, _, $Offset, _>(Vector::ZERO, base, offsets, |_| true);
            /// Reads only the lanes where `mask` is negative. The others are those of `old`.
            $masked<IMM>(
                old: $Vector, base: *const $Lane, offsets: $Offsets, mask: $Vector
            ) -> $Vector = {
                let is_picked = |index| mask.has_top_bit::<$Lane>(index);
                gather::<IMM, _, $Offset, _>(old, base, offsets, is_picked)
            };
        )* }
    };
}

gathers! {
    _mm_i32gather_epi32 _mm_mask_i32gather_epi32: __m128i[i32] => __m128i[i32],
    _mm256_i32gather_epi32 _mm256_mask_i32gather_epi32: __m256i[i32] => __m256i[i32],
    _mm_i64gather_epi32 _mm_mask_i64gather_epi32: __m128i[i64] => __m128i[i32],
    _mm256_i64gather_epi32 _mm256_mask_i64gather_epi32: __m256i[i64] => __m128i[i32],
    _mm_i32gather_epi64 _mm_mask_i32gather_epi64: __m128i[i32] => __m128i[i64],
    _mm256_i32gather_epi64 _mm256_mask_i32gather_epi64: __m128i[i32] => __m256i[i64],
    _mm_i64gather_epi64 _mm_mask_i64gather_epi64: __m128i[i64] => __m128i[i64],
    _mm256_i64gather_epi64 _mm256_mask_i64gather_epi64: __m256i[i64] => __m256i[i64],
    _mm_i32gather_ps _mm_mask_i32gather_ps: __m128i[i32] => __m128[f32],
    _mm256_i32gather_ps _mm256_mask_i32gather_ps: __m256i[i32] => __m256[f32],
    _mm_i64gather_ps _mm_mask_i64gather_ps: __m128i[i64] => __m128[f32],
    _mm256_i64gather_ps _mm256_mask_i64gather_ps: __m256i[i64] => __m128[f32],
    _mm_i32gather_pd _mm_mask_i32gather_pd: __m128i[i32] => __m128d[f64],
    _mm256_i32gather_pd _mm256_mask_i32gather_pd: __m128i[i32] => __m256d[f64],
    _mm_i64gather_pd _mm_mask_i64gather_pd: __m128i[i64] => __m128d[f64],
    _mm256_i64gather_pd _mm256_mask_i64gather_pd: __m256i[i64] => __m256d[f64],
}

/// Declares a comparison of strings that end at a zero, and its twin that is given their lengths.
macro_rules! string_comparisons {
    ($(#[$doc:meta] $implicit:ident $explicit:ident -> $Output:ty = |$it:ident| $value:expr;)*) => {
        instructions! { "sse4.2" $(
            #[$doc] $implicit<IMM>(pattern: __m128i, text: __m128i) -> $Output = {
                let $it = Comparison::<IMM>::up_to_zeros(pattern, text);
                $value
            };
            #[$doc] $explicit<IMM>(pattern: __m128i, pattern_len: i32, text: __m128i, text_len: i32)
                -> $Output = {
                let $it = Comparison::<IMM>::with_lengths((pattern, pattern_len), (text, text_len));
                $value
            };
        )* }
    };
}

string_comparisons! {
    /// Compares two strings, and gives the marks.
    _mm_cmpistrm _mm_cmpestrm -> __m128i = |it| it.mask();
    /// Compares two strings, and gives the position of a mark.
    _mm_cmpistri _mm_cmpestri -> i32 = |it| it.index();
    /// 1 if any character is marked.
    _mm_cmpistrc _mm_cmpestrc -> i32 = |it| (it.marks() != 0).into();
    /// 1 if the first character is marked.
    _mm_cmpistro _mm_cmpestro -> i32 = |it| (it.marks() & 1 != 0).into();
    /// 1 if the pattern is shorter than its vector.
    _mm_cmpistrs _mm_cmpestrs -> i32 = |it| it.pattern_ends().into();
    /// 1 if the text is shorter than its vector.
    _mm_cmpistrz _mm_cmpestrz -> i32 = |it| it.text_ends().into();
    /// 1 if nothing is marked and the text fills its vector, so that a search must go on.
    _mm_cmpistra _mm_cmpestra -> i32 = |it| (it.marks() == 0 && !it.text_ends()).into();
}
