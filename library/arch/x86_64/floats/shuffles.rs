//! The instructions that move floats about. A wide one mostly works within each half.

use super::Floats;
use crate::arch::x86_64::lanes::{Vector, choose, interleave, of_lanes};
use crate::arch::x86_64::{__m128, __m128d, __m128i, __m256, __m256d, __m256i};

#[inline(always)]
fn unpack<V: Floats>(a: V, b: V, is_high: bool) -> V {
    let first = if is_high { V::IN_A_HALF / 2 } else { 0 };
    a.zip(b, |a, b| interleave::<V::Lane>(a, b, first))
}

#[inline(always)]
pub(super) fn blend<V: Floats>(a: V, b: V, is_picked: impl Fn(usize) -> bool) -> V {
    choose::<V::Lane, V>(a, b, is_picked)
}

/// Each lane becomes the one of its own half that `pick` names, in its lowest bits.
#[inline(always)]
pub(super) fn permute<V: Floats>(a: V, pick: impl Fn(usize) -> usize) -> V {
    a.remake(|at| a.at(at - at % V::IN_A_HALF + pick(at) % V::IN_A_HALF))
}

every_vector! {
    ["sse" "sse2" "avx"]
    /// The low lanes, one from each in turn.
    _mm_unpacklo_ps _mm_unpacklo_pd _mm256_unpacklo_ps _mm256_unpacklo_pd(a, b) =
        unpack(a, b, false);
    /// The high lanes, one from each in turn.
    _mm_unpackhi_ps _mm_unpackhi_pd _mm256_unpackhi_ps _mm256_unpackhi_pd(a, b) =
        unpack(a, b, true);
}

every_vector! {
    ["sse4.1" "sse4.1" "avx"]
    /// Each lane from `b` where that of `mask` is negative, and from `a` elsewhere.
    _mm_blendv_ps _mm_blendv_pd _mm256_blendv_ps _mm256_blendv_pd(a, b, mask) =
        blend(a, b, |at| mask.is_negative(at));
}

instructions! {
    "sse"
    /// The first lane of `b`, and the others of `a`.
    _mm_move_ss(a: __m128, b: __m128) -> __m128 = a.with_first_of(b);
    /// The first two lanes of `a`, and then those of `b`.
    _mm_movelh_ps(a: __m128, b: __m128) -> __m128 = of_lanes([a.lane::<u64>(0), b.lane(0)]);
    /// The last two lanes of `b`, and then those of `a`.
    _mm_movehl_ps(a: __m128, b: __m128) -> __m128 = of_lanes([b.lane::<u64>(1), a.lane(1)]);
    /// Turns the rows of a square into its columns.
    _MM_TRANSPOSE4_PS(a: &mut __m128, b: &mut __m128, c: &mut __m128, d: &mut __m128) -> () = {
        let rows = [*a, *b, *c, *d];
        [*a, *b, *c, *d] = [0, 1, 2, 3].map(|column| __m128::from_fn(|row| rows[row].at(column)));
    };
}

instructions! {
    "sse2"
    /// The first lane of `b`, and the other of `a`.
    _mm_move_sd(a: __m128d, b: __m128d) -> __m128d = a.with_first_of(b);
}

instructions! {
    "sse3"
    /// Each even lane twice.
    _mm_moveldup_ps(a: __m128) -> __m128 = permute(a, |at| at & !1);
    /// Each odd lane twice.
    _mm_movehdup_ps(a: __m128) -> __m128 = permute(a, |at| at | 1);
    /// Each even lane twice.
    _mm_movedup_pd(a: __m128d) -> __m128d = permute(a, |_| 0);
}

instructions! {
    "avx"
    /// Each even lane twice.
    _mm256_moveldup_ps(a: __m256) -> __m256 = permute(a, |at| at & !1);
    /// Each odd lane twice.
    _mm256_movehdup_ps(a: __m256) -> __m256 = permute(a, |at| at | 1);
    /// Each even lane twice.
    _mm256_movedup_pd(a: __m256d) -> __m256d = permute(a, |_| 0);
}

instructions! {
    "avx"
    /// Each lane of `picks` picks one of `a`.
    _mm_permutevar_ps(a: __m128, picks: __m128i) -> __m128 =
        permute(a, |at| picks.lane::<u32>(at) as usize);
    /// The second bit in each lane of `picks` picks one of `a`.
    _mm_permutevar_pd(a: __m128d, picks: __m128i) -> __m128d =
        permute(a, |at| picks.lane::<usize>(at) >> 1);
    /// Each lane of `picks` picks one of `a`.
    _mm256_permutevar_ps(a: __m256, picks: __m256i) -> __m256 =
        permute(a, |at| picks.lane::<u32>(at) as usize);
    /// The second bit in each lane of `picks` picks one of `a`.
    _mm256_permutevar_pd(a: __m256d, picks: __m256i) -> __m256d =
        permute(a, |at| picks.lane::<usize>(at) >> 1);
}

instructions! {
    "avx2"
    /// Each lane of `picks` picks one of `a`, from either half.
    _mm256_permutevar8x32_ps(a: __m256, picks: __m256i) -> __m256 =
        a.remake(|at| a.at(picks.lane::<u32>(at) as usize % 8));
}

/// The bits of `picks` that are for the lane `at`. Each half of `f32`s uses the same eight.
#[inline(always)]
pub(super) fn pick_of<V: Floats>(picks: usize, at: usize) -> usize {
    if V::IN_A_HALF == 4 { picks >> (2 * (at % 4)) } else { picks >> at }
}

/// In each half, the low lanes are picked from `a` and the high ones from `b`.
#[inline(always)]
pub(super) fn shuffle<V: Floats>(a: V, b: V, picks: usize) -> V {
    let [a, b] = [a, b].map(|source| permute(source, |at| pick_of::<V>(picks, at)));
    blend(a, b, |at| at % V::IN_A_HALF >= V::IN_A_HALF / 2)
}
