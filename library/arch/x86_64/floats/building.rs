//! Makes vectors from floats, and takes floats out of them.

use super::Floats;
use crate::arch::x86_64::lanes::{Vector, of_lanes};
use crate::arch::x86_64::{__m128, __m128d, __m256, __m256d};

instructions! {
    "sse"
    /// Zero in every lane.
    _mm_setzero_ps() -> __m128 = __m128::ZERO;
    /// One value in every lane.
    _mm_set1_ps(a: f32) -> __m128 = __m128::from_fn(|_| a);
    /// The lanes, the last first.
    _mm_set_ps(e3: f32, e2: f32, e1: f32, e0: f32) -> __m128 = of_lanes([e0, e1, e2, e3]);
    /// The lanes, the first first.
    _mm_setr_ps(e0: f32, e1: f32, e2: f32, e3: f32) -> __m128 = of_lanes([e0, e1, e2, e3]);
    /// The first lane.
    _mm_cvtss_f32(a: __m128) -> f32 = a.at(0);
    /// `a` in the first lane, and zeros in the rest.
    _mm_set_ss(a: f32) -> __m128 = __m128::ZERO.with(0, a);
}

instructions! {
    "sse2"
    /// Zero in every lane.
    _mm_setzero_pd() -> __m128d = __m128d::ZERO;
    /// One value in every lane.
    _mm_set1_pd(a: f64) -> __m128d = __m128d::from_fn(|_| a);
    /// The lanes, the last first.
    _mm_set_pd(e1: f64, e0: f64) -> __m128d = of_lanes([e0, e1]);
    /// The lanes, the first first.
    _mm_setr_pd(e0: f64, e1: f64) -> __m128d = of_lanes([e0, e1]);
    /// The first lane.
    _mm_cvtsd_f64(a: __m128d) -> f64 = a.at(0);
    /// `a` in the first lane, and zeros in the rest.
    _mm_set_sd(a: f64) -> __m128d = __m128d::ZERO.with(0, a);
}

instructions! {
    "avx"
    /// Zero in every lane.
    _mm256_setzero_ps() -> __m256 = __m256::ZERO;
    /// One value in every lane.
    _mm256_set1_ps(a: f32) -> __m256 = __m256::from_fn(|_| a);
    /// The lanes, the last first.
    _mm256_set_ps(
        e7: f32, e6: f32, e5: f32, e4: f32, e3: f32, e2: f32, e1: f32, e0: f32
    ) -> __m256 = of_lanes([e0, e1, e2, e3, e4, e5, e6, e7]);
    /// The lanes, the first first.
    _mm256_setr_ps(
        e0: f32, e1: f32, e2: f32, e3: f32, e4: f32, e5: f32, e6: f32, e7: f32
    ) -> __m256 = of_lanes([e0, e1, e2, e3, e4, e5, e6, e7]);
    /// The first lane.
    _mm256_cvtss_f32(a: __m256) -> f32 = a.at(0);
    /// The two halves, the last first.
    _mm256_set_m128(high: __m128, low: __m128) -> __m256 = of_lanes([low, high]);
    /// The two halves, the first first.
    _mm256_setr_m128(low: __m128, high: __m128) -> __m256 = of_lanes([low, high]);
    /// Zero in every lane.
    _mm256_setzero_pd() -> __m256d = __m256d::ZERO;
    /// One value in every lane.
    _mm256_set1_pd(a: f64) -> __m256d = __m256d::from_fn(|_| a);
    /// The lanes, the last first.
    _mm256_set_pd(e3: f64, e2: f64, e1: f64, e0: f64) -> __m256d = of_lanes([e0, e1, e2, e3]);
    /// The lanes, the first first.
    _mm256_setr_pd(e0: f64, e1: f64, e2: f64, e3: f64) -> __m256d = of_lanes([e0, e1, e2, e3]);
    /// The first lane.
    _mm256_cvtsd_f64(a: __m256d) -> f64 = a.at(0);
    /// The two halves, the last first.
    _mm256_set_m128d(high: __m128d, low: __m128d) -> __m256d = of_lanes([low, high]);
    /// The two halves, the first first.
    _mm256_setr_m128d(low: __m128d, high: __m128d) -> __m256d = of_lanes([low, high]);
    /// One value in every lane.
    _mm_broadcast_ss(a: &f32) -> __m128 = __m128::from_fn(|_| *a);
    /// One value in every lane.
    _mm256_broadcast_ss(a: &f32) -> __m256 = __m256::from_fn(|_| *a);
    /// One value in every lane.
    _mm256_broadcast_sd(a: &f64) -> __m256d = __m256d::from_fn(|_| *a);
    /// One value in every half.
    _mm256_broadcast_ps(a: &__m128) -> __m256 = __m256::from_fn(|_| *a);
    /// One value in every half.
    _mm256_broadcast_pd(a: &__m128d) -> __m256d = __m256d::from_fn(|_| *a);
}

instructions! {
    "avx2"
    /// The first lane of `a`, in every lane.
    _mm_broadcastss_ps(a: __m128) -> __m128 = __m128::from_fn(|_| a.at(0));
    /// The first lane of `a`, in every lane.
    _mm_broadcastsd_pd(a: __m128d) -> __m128d = __m128d::from_fn(|_| a.at(0));
    /// The first lane of `a`, in every lane.
    _mm256_broadcastss_ps(a: __m128) -> __m256 = __m256::from_fn(|_| a.at(0));
    /// The first lane of `a`, in every lane.
    _mm256_broadcastsd_pd(a: __m128d) -> __m256d = __m256d::from_fn(|_| a.at(0));
}

// Second names, and those that promise less than what they are given here.
pub use {
    _mm_set1_pd as _mm_set_pd1, _mm_set1_ps as _mm_set_ps1, _mm_setzero_pd as _mm_undefined_pd,
    _mm_setzero_ps as _mm_undefined_ps, _mm256_setzero_pd as _mm256_undefined_pd,
    _mm256_setzero_ps as _mm256_undefined_ps,
};
