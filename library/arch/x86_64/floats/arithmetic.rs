//! Sums, products, roots and rounding.

use super::Floats;
use super::shuffles::blend;
use crate::arch::x86_64::lanes::{Vector, by_neighbours};
use crate::arch::x86_64::{__m128, __m128d, __m256, __m256d};
use crate::ops::{Add, Mul, Sub};

every_vector! {
    ["sse" "sse2" "avx"]
    /// The sums.
    _mm_add_ps _mm_add_pd _mm256_add_ps _mm256_add_pd(a, b) = a.remake(|at| a.at(at) + b.at(at));
    /// The differences.
    _mm_sub_ps _mm_sub_pd _mm256_sub_ps _mm256_sub_pd(a, b) = a.remake(|at| a.at(at) - b.at(at));
    /// The products.
    _mm_mul_ps _mm_mul_pd _mm256_mul_ps _mm256_mul_pd(a, b) = a.remake(|at| a.at(at) * b.at(at));
    /// The quotients.
    _mm_div_ps _mm_div_pd _mm256_div_ps _mm256_div_pd(a, b) = a.remake(|at| a.at(at) / b.at(at));
    /// The square roots.
    _mm_sqrt_ps _mm_sqrt_pd _mm256_sqrt_ps _mm256_sqrt_pd(a) = a.remake(|at| a.at(at).sqrt());
    /// The lesser in each lane. If neither is, as with a NaN, it is that of `b`.
    _mm_min_ps _mm_min_pd _mm256_min_ps _mm256_min_pd(a, b) =
        a.remake(|at| if a.at(at) < b.at(at) { a.at(at) } else { b.at(at) });
    /// The greater in each lane. If neither is, it is that of `b`.
    _mm_max_ps _mm_max_pd _mm256_max_ps _mm256_max_pd(a, b) =
        a.remake(|at| if a.at(at) > b.at(at) { a.at(at) } else { b.at(at) });
    /// The bits that are in both.
    _mm_and_ps _mm_and_pd _mm256_and_ps _mm256_and_pd(a, b) = a.zip(b, |a: u64, b| a & b);
    /// The bits that are in either.
    _mm_or_ps _mm_or_pd _mm256_or_ps _mm256_or_pd(a, b) = a.zip(b, |a: u64, b| a | b);
    /// The bits that are in just one.
    _mm_xor_ps _mm_xor_pd _mm256_xor_ps _mm256_xor_pd(a, b) = a.zip(b, |a: u64, b| a ^ b);
    /// The bits that are in the second, and not in the first.
    _mm_andnot_ps _mm_andnot_pd _mm256_andnot_ps _mm256_andnot_pd(a, b) =
        a.zip(b, |a: u64, b| !a & b);
}

first_lane_only! {
    ["sse" "sse2"]
    _mm_add_ss _mm_add_sd(a, b) = _mm_add_ps _mm_add_pd(a, b);
    _mm_sub_ss _mm_sub_sd(a, b) = _mm_sub_ps _mm_sub_pd(a, b);
    _mm_mul_ss _mm_mul_sd(a, b) = _mm_mul_ps _mm_mul_pd(a, b);
    _mm_div_ss _mm_div_sd(a, b) = _mm_div_ps _mm_div_pd(a, b);
    _mm_min_ss _mm_min_sd(a, b) = _mm_min_ps _mm_min_pd(a, b);
    _mm_max_ss _mm_max_sd(a, b) = _mm_max_ps _mm_max_pd(a, b);
}

// A processor only estimates these, and each make in its own way. Here they are exact.
instructions! {
    "sse"
    /// The reciprocals.
    _mm_rcp_ps(a: __m128) -> __m128 = a.map(f32::recip);
    /// The reciprocals of the square roots.
    _mm_rsqrt_ps(a: __m128) -> __m128 = _mm_rcp_ps(_mm_sqrt_ps(a));
    /// The reciprocal, in the first lane only.
    _mm_rcp_ss(a: __m128) -> __m128 = a.with_first_of(_mm_rcp_ps(a));
    /// The reciprocal of the square root, in the first lane only.
    _mm_rsqrt_ss(a: __m128) -> __m128 = a.with_first_of(_mm_rsqrt_ps(a));
}

instructions! {
    "avx"
    /// The reciprocals.
    _mm256_rcp_ps(a: __m256) -> __m256 = a.map(f32::recip);
    /// The reciprocals of the square roots.
    _mm256_rsqrt_ps(a: __m256) -> __m256 = _mm256_rcp_ps(_mm256_sqrt_ps(a));
}

instructions! {
    "sse"
    /// The square root, in the first lane only.
    _mm_sqrt_ss(a: __m128) -> __m128 = a.with(0, a.at(0).sqrt());
}

instructions! {
    "sse2"
    /// The square root of the first lane of `b`, and the other lane of `a`.
    _mm_sqrt_sd(a: __m128d, b: __m128d) -> __m128d = a.with(0, b.at(0).sqrt());
}

#[inline(always)]
fn by_pairs<V: Floats>(a: V, b: V, combine: impl Fn(V::Lane, V::Lane) -> V::Lane) -> V {
    by_neighbours(a, b, combine)
}

every_vector! {
    ["sse3" "sse3" "avx"]
    /// Subtracts in the even lanes, and adds in the odd.
    _mm_addsub_ps _mm_addsub_pd _mm256_addsub_ps _mm256_addsub_pd(a, b) =
        a.remake(|at| if at % 2 == 0 { a.at(at) - b.at(at) } else { a.at(at) + b.at(at) });
    /// Adds neighbouring lanes.
    _mm_hadd_ps _mm_hadd_pd _mm256_hadd_ps _mm256_hadd_pd(a, b) = by_pairs(a, b, Add::add);
    /// Subtracts neighbouring lanes.
    _mm_hsub_ps _mm_hsub_pd _mm256_hsub_ps _mm256_hsub_pd(a, b) = by_pairs(a, b, Sub::sub);
}

every_vector! {
    ["sse4.1" "sse4.1" "avx"]
    /// Rounds down.
    _mm_floor_ps _mm_floor_pd _mm256_floor_ps _mm256_floor_pd(a) = a.remake(|at| a.at(at).floor());
    /// Rounds up.
    _mm_ceil_ps _mm_ceil_pd _mm256_ceil_ps _mm256_ceil_pd(a) = a.remake(|at| a.at(at).ceil());
}

first_lane_only! {
    ["sse4.1" "sse4.1"]
    _mm_floor_ss _mm_floor_sd(a, b) = _mm_floor_ps _mm_floor_pd(b);
    _mm_ceil_ss _mm_ceil_sd(a, b) = _mm_ceil_ps _mm_ceil_pd(b);
}

every_vector! {
    ["fma" "fma" "fma"]
    /// `a * b + c`, which like the rest of these is rounded only once.
    _mm_fmadd_ps _mm_fmadd_pd _mm256_fmadd_ps _mm256_fmadd_pd(a, b, c) =
        a.remake(|at| a.at(at).mul_add(b.at(at), c.at(at)));
    /// `a * b - c`
    _mm_fmsub_ps _mm_fmsub_pd _mm256_fmsub_ps _mm256_fmsub_pd(a, b, c) =
        a.remake(|at| a.at(at).mul_add(b.at(at), -c.at(at)));
    /// `-a * b + c`
    _mm_fnmadd_ps _mm_fnmadd_pd _mm256_fnmadd_ps _mm256_fnmadd_pd(a, b, c) =
        a.remake(|at| a.at(at).mul_add(-b.at(at), c.at(at)));
    /// `-a * b - c`
    _mm_fnmsub_ps _mm_fnmsub_pd _mm256_fnmsub_ps _mm256_fnmsub_pd(a, b, c) =
        a.remake(|at| a.at(at).mul_add(-b.at(at), -c.at(at)));
    /// `a * b - c` in the even lanes, and `a * b + c` in the odd.
    _mm_fmaddsub_ps _mm_fmaddsub_pd _mm256_fmaddsub_ps _mm256_fmaddsub_pd(a, b, c) =
        a.remake(|at| a.at(at).mul_add(b.at(at), [-c.at(at), c.at(at)][at % 2]));
    /// `a * b + c` in the even lanes, and `a * b - c` in the odd.
    _mm_fmsubadd_ps _mm_fmsubadd_pd _mm256_fmsubadd_ps _mm256_fmsubadd_pd(a, b, c) =
        a.remake(|at| a.at(at).mul_add(b.at(at), [c.at(at), -c.at(at)][at % 2]));
}

first_lane_only! {
    ["fma" "fma"]
    _mm_fmadd_ss _mm_fmadd_sd(a, b, c) = _mm_fmadd_ps _mm_fmadd_pd(a, b, c);
    _mm_fmsub_ss _mm_fmsub_sd(a, b, c) = _mm_fmsub_ps _mm_fmsub_pd(a, b, c);
    _mm_fnmadd_ss _mm_fnmadd_sd(a, b, c) = _mm_fnmadd_ps _mm_fnmadd_pd(a, b, c);
    _mm_fnmsub_ss _mm_fnmsub_sd(a, b, c) = _mm_fnmsub_ps _mm_fnmsub_pd(a, b, c);
}

/// Of a narrow vector. The products are added in pairs, and the order bears on the rounding.
#[inline(always)]
pub(super) fn dot_product<V: Floats>(a: V, b: V, picks: usize) -> V
where
    V::Lane: Add<Output = V::Lane> + Mul<Output = V::Lane>,
{
    let products = a.remake(|at| a.at(at) * b.at(at));
    let mut sums = blend(V::ZERO, products, |at| picks >> (4 + at) & 1 != 0);
    for _ in 0..V::LANES.ilog2() {
        sums = by_pairs(sums, sums, Add::add);
    }
    blend(V::ZERO, sums, |at| picks >> at & 1 != 0)
}
