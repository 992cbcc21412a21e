//! The instructions on floats that have a constant in them. As with those on integers, the compiler
//! knows this module by its name, so no other function may be here.

use super::Floats;
use super::arithmetic::dot_product;
use super::comparing::compare;
use super::converting::{rounded, to_half};
use super::shuffles::{blend, permute, pick_of, shuffle};
use crate::arch::x86_64::lanes::{Vector, immediate, pick_halves};
use crate::arch::x86_64::{__m128, __m128d, __m128i, __m256, __m256d};

/// Declares what every vector has. Two numbers say how many bits a constant may have: that of
/// `blend`, and that of `permute`.
macro_rules! with_a_constant {
    ($($Vector:ident[$Lane:ty] $first:literal $later:literal:
        $shuffle:ident $blend:ident $blend_bits:literal $permute:ident $permute_bits:literal
        $round:ident $compare:ident;
    )*) => {$(
        instructions! {
            $first
            /// In each half, picks the low lanes from `a` and the high ones from `b`.
            $shuffle<IMM>(a: $Vector, b: $Vector) -> $Vector = shuffle(a, b, immediate::<IMM, 8>());
        }
        instructions! {
            $later
            /// Each lane from `b` if its bit of the constant is set, and from `a` if not.
            $blend<IMM>(a: $Vector, b: $Vector) -> $Vector =
                blend(a, b, |at| immediate::<IMM, $blend_bits>() >> at & 1 != 0);
            /// Rounds in the way that the constant names.
            $round<IMM>(a: $Vector) -> $Vector =
                a.remake(|at| rounded(a.at(at).into(), immediate::<IMM, 4>()) as $Lane);
        }
        instructions! {
            "avx"
            /// Rearranges the lanes of each half.
            $permute<IMM>(a: $Vector) -> $Vector =
                permute(a, |at| pick_of::<$Vector>(immediate::<IMM, $permute_bits>(), at));
            /// All ones in each lane where the comparison that the constant names holds.
            $compare<IMM>(a: $Vector, b: $Vector) -> $Vector =
                compare(a, b, immediate::<IMM, 5>() as i32);
        }
    )*};
}

with_a_constant! {
    __m128[f32] "sse" "sse4.1":
        _mm_shuffle_ps _mm_blend_ps 4 _mm_permute_ps 8 _mm_round_ps _mm_cmp_ps;
    __m128d[f64] "sse2" "sse4.1":
        _mm_shuffle_pd _mm_blend_pd 2 _mm_permute_pd 2 _mm_round_pd _mm_cmp_pd;
    __m256[f32] "avx" "avx":
        _mm256_shuffle_ps _mm256_blend_ps 8 _mm256_permute_ps 8 _mm256_round_ps _mm256_cmp_ps;
    __m256d[f64] "avx" "avx":
        _mm256_shuffle_pd _mm256_blend_pd 4 _mm256_permute_pd 4 _mm256_round_pd _mm256_cmp_pd;
}

instructions! {
    "sse4.1"
    /// The first lane of `b` rounded, and the others of `a`.
    _mm_round_ss<IMM>(a: __m128, b: __m128) -> __m128 = a.with_first_of(_mm_round_ps::<IMM>(b));
    /// The first lane of `b` rounded, and the other of `a`.
    _mm_round_sd<IMM>(a: __m128d, b: __m128d) -> __m128d = a.with_first_of(_mm_round_pd::<IMM>(b));
    /// The sum of the products that the high bits pick, in the lanes that the low bits pick.
    _mm_dp_ps<IMM>(a: __m128, b: __m128) -> __m128 = dot_product(a, b, immediate::<IMM, 8>());
    /// The sum of the products that the high bits pick, in the lanes that the low bits pick.
    _mm_dp_pd<IMM>(a: __m128d, b: __m128d) -> __m128d = dot_product(a, b, immediate::<IMM, 8>());
    /// The bits of one lane.
    _mm_extract_ps<IMM>(a: __m128) -> i32 = a.lane(immediate::<IMM, 2>());
    /// From the top, the constant picks a lane of `b`, its place in `a`, and the lanes to clear.
    _mm_insert_ps<IMM>(a: __m128, b: __m128) -> __m128 = {
        let picks = immediate::<IMM, 8>();
        blend(a.with(picks >> 4 & 3, b.at(picks >> 6)), __m128::ZERO, |at| picks >> at & 1 != 0)
    };
}

instructions! {
    "avx"
    /// A comparison, in the first lane only.
    _mm_cmp_ss<IMM>(a: __m128, b: __m128) -> __m128 = a.with_first_of(_mm_cmp_ps::<IMM>(a, b));
    /// A comparison, in the first lane only.
    _mm_cmp_sd<IMM>(a: __m128d, b: __m128d) -> __m128d = a.with_first_of(_mm_cmp_pd::<IMM>(a, b));
    /// `_mm_dp_ps` of each half.
    _mm256_dp_ps<IMM>(a: __m256, b: __m256) -> __m256 = a.zip(b, |a, b| _mm_dp_ps::<IMM>(a, b));
    /// One half.
    _mm256_extractf128_ps<IMM>(a: __m256) -> __m128 = a.lane(immediate::<IMM, 1>());
    /// Replaces one half.
    _mm256_insertf128_ps<IMM>(a: __m256, half: __m128) -> __m256 =
        a.with(immediate::<IMM, 1>(), half);
    /// Each half of the constant picks one of the four halves of `a` and `b`, or zero.
    _mm256_permute2f128_ps<IMM>(a: __m256, b: __m256) -> __m256 =
        pick_halves(a, b, immediate::<IMM, 8>());
    /// One half.
    _mm256_extractf128_pd<IMM>(a: __m256d) -> __m128d = a.lane(immediate::<IMM, 1>());
    /// Replaces one half.
    _mm256_insertf128_pd<IMM>(a: __m256d, half: __m128d) -> __m256d =
        a.with(immediate::<IMM, 1>(), half);
    /// Each half of the constant picks one of the four halves of `a` and `b`, or zero.
    _mm256_permute2f128_pd<IMM>(a: __m256d, b: __m256d) -> __m256d =
        pick_halves(a, b, immediate::<IMM, 8>());
}

instructions! {
    "avx2"
    /// Rearranges the lanes, across the halves.
    _mm256_permute4x64_pd<IMM>(a: __m256d) -> __m256d =
        a.remake(|at| a.at(immediate::<IMM, 8>() >> (2 * at) & 3));
}

instructions! {
    "f16c"
    /// Floats of sixteen bits, rounded in the way that the constant names.
    _mm_cvtps_ph<IMM>(a: __m128) -> __m128i =
        a.convert(|lane| to_half(lane, immediate::<IMM, 3>()));
    /// Floats of sixteen bits, rounded in the way that the constant names.
    _mm256_cvtps_ph<IMM>(a: __m256) -> __m128i =
        a.convert(|lane| to_half(lane, immediate::<IMM, 3>()));
}
