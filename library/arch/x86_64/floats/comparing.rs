//! Comparisons, and the tests of their results.

use super::Floats;
use crate::arch::x86_64::lanes::Vector;
use crate::arch::x86_64::{__m128, __m128d, __m128i, __m256, __m256d, __m256i};
use crate::cmp::Ordering;

choices! {
    /// A comparison. With an `O` it fails at a NaN, and with a `U` it holds.
    _CMP_EQ_OQ = 0, _CMP_LT_OS = 1, _CMP_LE_OS = 2, _CMP_UNORD_Q = 3,
    _CMP_NEQ_UQ = 4, _CMP_NLT_US = 5, _CMP_NLE_US = 6, _CMP_ORD_Q = 7,
    _CMP_EQ_UQ = 8, _CMP_NGE_US = 9, _CMP_NGT_US = 10, _CMP_FALSE_OQ = 11,
    _CMP_NEQ_OQ = 12, _CMP_GE_OS = 13, _CMP_GT_OS = 14, _CMP_TRUE_UQ = 15,
    _CMP_EQ_OS = 16, _CMP_LT_OQ = 17, _CMP_LE_OQ = 18, _CMP_UNORD_S = 19,
    _CMP_NEQ_US = 20, _CMP_NLT_UQ = 21, _CMP_NLE_UQ = 22, _CMP_ORD_S = 23,
    _CMP_EQ_US = 24, _CMP_NGE_UQ = 25, _CMP_NGT_UQ = 26, _CMP_FALSE_OS = 27,
    _CMP_NEQ_OS = 28, _CMP_GE_OQ = 29, _CMP_GT_OQ = 30, _CMP_TRUE_US = 31,
}

/// The lowest two bits choose a test, and the next negates it. The fourth changes what a NaN gives.
#[inline(always)]
pub(in crate::arch::x86_64) fn holds(comparison: i32, ordering: Option<Ordering>) -> bool {
    let passes = match (ordering, comparison & 3) {
        (Some(ordering), 0) => ordering.is_eq(),
        (Some(ordering), 1) => ordering.is_lt(),
        (Some(ordering), 2) => ordering.is_le(),
        (Some(_), _) => false,
        (None, test) => (test == 3) != (comparison & 8 != 0),
    };
    passes != (comparison & 4 != 0)
}

/// All ones in each lane where the comparison holds.
#[inline(always)]
pub(super) fn compare<V: Floats>(a: V, b: V, comparison: i32) -> V {
    V::from_fn(|word| {
        let at = word * size_of::<i32>() / size_of::<V::Lane>();
        -i32::from(holds(comparison, a.at(at).partial_cmp(&b.at(at))))
    })
}

macro_rules! comparisons {
    ($($ps:ident $pd:ident $ss:ident $sd:ident = $comparison:ident;)*) => {
        instructions! { "sse" $(
            /// All ones in each lane where the comparison holds.
            $ps(a: __m128, b: __m128) -> __m128 = compare(a, b, $comparison);
        )* }
        instructions! { "sse2" $(
            /// All ones in each lane where the comparison holds.
            $pd(a: __m128d, b: __m128d) -> __m128d = compare(a, b, $comparison);
        )* }
        first_lane_only!(["sse" "sse2"] $($ss $sd(a, b) = $ps $pd(a, b);)*);
    };
}

comparisons! {
    _mm_cmpeq_ps _mm_cmpeq_pd _mm_cmpeq_ss _mm_cmpeq_sd = _CMP_EQ_OQ;
    _mm_cmplt_ps _mm_cmplt_pd _mm_cmplt_ss _mm_cmplt_sd = _CMP_LT_OS;
    _mm_cmple_ps _mm_cmple_pd _mm_cmple_ss _mm_cmple_sd = _CMP_LE_OS;
    _mm_cmpgt_ps _mm_cmpgt_pd _mm_cmpgt_ss _mm_cmpgt_sd = _CMP_GT_OS;
    _mm_cmpge_ps _mm_cmpge_pd _mm_cmpge_ss _mm_cmpge_sd = _CMP_GE_OS;
    _mm_cmpneq_ps _mm_cmpneq_pd _mm_cmpneq_ss _mm_cmpneq_sd = _CMP_NEQ_UQ;
    _mm_cmpnlt_ps _mm_cmpnlt_pd _mm_cmpnlt_ss _mm_cmpnlt_sd = _CMP_NLT_US;
    _mm_cmpnle_ps _mm_cmpnle_pd _mm_cmpnle_ss _mm_cmpnle_sd = _CMP_NLE_US;
    _mm_cmpngt_ps _mm_cmpngt_pd _mm_cmpngt_ss _mm_cmpngt_sd = _CMP_NGT_US;
    _mm_cmpnge_ps _mm_cmpnge_pd _mm_cmpnge_ss _mm_cmpnge_sd = _CMP_NGE_US;
    _mm_cmpord_ps _mm_cmpord_pd _mm_cmpord_ss _mm_cmpord_sd = _CMP_ORD_Q;
    _mm_cmpunord_ps _mm_cmpunord_pd _mm_cmpunord_ss _mm_cmpunord_sd = _CMP_UNORD_Q;
}

/// Those with a `u` differ only in a flag that no Rust program may read.
macro_rules! first_lane_tests {
    ($($ss:ident $sd:ident $quiet_ss:ident $quiet_sd:ident = $sign:tt;)*) => {
        instructions! { "sse" $(
            /// 1 if the comparison holds of the first lanes, or else 0.
            $ss(a: __m128, b: __m128) -> i32 = (a.at(0) $sign b.at(0)).into();
        )* }
        instructions! { "sse2" $(
            /// 1 if the comparison holds of the first lanes, or else 0.
            $sd(a: __m128d, b: __m128d) -> i32 = (a.at(0) $sign b.at(0)).into();
        )* }
        $(pub use {$ss as $quiet_ss, $sd as $quiet_sd};)*
    };
}

first_lane_tests! {
    _mm_comieq_ss _mm_comieq_sd _mm_ucomieq_ss _mm_ucomieq_sd = ==;
    _mm_comineq_ss _mm_comineq_sd _mm_ucomineq_ss _mm_ucomineq_sd = !=;
    _mm_comilt_ss _mm_comilt_sd _mm_ucomilt_ss _mm_ucomilt_sd = <;
    _mm_comile_ss _mm_comile_sd _mm_ucomile_ss _mm_ucomile_sd = <=;
    _mm_comigt_ss _mm_comigt_sd _mm_ucomigt_ss _mm_ucomigt_sd = >;
    _mm_comige_ss _mm_comige_sd _mm_ucomige_ss _mm_ucomige_sd = >=;
}

#[inline(always)]
fn signs<V: Floats>(a: V) -> i32 {
    (0..V::LANES).map(|at| i32::from(a.is_negative(at)) << at).sum()
}

instructions! {
    "sse"
    /// The sign of each lane, the first lowest.
    _mm_movemask_ps(a: __m128) -> i32 = signs(a);
}

instructions! {
    "sse2"
    /// The sign of each lane, the first lowest.
    _mm_movemask_pd(a: __m128d) -> i32 = signs(a);
}

instructions! {
    "avx"
    /// The sign of each lane, the first lowest.
    _mm256_movemask_ps(a: __m256) -> i32 = signs(a);
    /// The sign of each lane, the first lowest.
    _mm256_movemask_pd(a: __m256d) -> i32 = signs(a);
}

/// Whether any bit that `counts` is set in `mask`, and is in `a` as `flip` says.
#[inline(always)]
fn overlaps<V: Vector>(a: V, flip: u64, mask: V, counts: u64) -> bool {
    (0..V::count::<u64>()).any(|at| (a.lane::<u64>(at) ^ flip) & mask.lane::<u64>(at) & counts != 0)
}

/// Of floats only the signs count, and of integers every bit.
macro_rules! bit_tests {
    ($($feature:literal $none:ident $all:ident $some:ident: $Vector:ty, $counts:expr;)*) => {$(
        instructions! {
            $feature
            /// 1 if `a` has none of the bits of `mask`.
            $none(a: $Vector, mask: $Vector) -> i32 = (!overlaps(a, 0, mask, $counts)).into();
            /// 1 if `a` has all the bits of `mask`.
            $all(a: $Vector, mask: $Vector) -> i32 = (!overlaps(a, !0, mask, $counts)).into();
            /// 1 if `a` has some of the bits of `mask`, and not all.
            $some(a: $Vector, mask: $Vector) -> i32 = 1 - ($none(a, mask) | $all(a, mask));
        }
    )*};
}

bit_tests! {
    "avx" _mm_testz_ps _mm_testc_ps _mm_testnzc_ps: __m128, 1 << 63 | 1 << 31;
    "avx" _mm256_testz_ps _mm256_testc_ps _mm256_testnzc_ps: __m256, 1 << 63 | 1 << 31;
    "avx" _mm_testz_pd _mm_testc_pd _mm_testnzc_pd: __m128d, 1 << 63;
    "avx" _mm256_testz_pd _mm256_testc_pd _mm256_testnzc_pd: __m256d, 1 << 63;
    "sse4.1" _mm_testz_si128 _mm_testc_si128 _mm_testnzc_si128: __m128i, !0;
    "avx" _mm256_testz_si256 _mm256_testc_si256 _mm256_testnzc_si256: __m256i, !0;
}

instructions! {
    "sse4.1"
    /// 1 if every bit is set.
    _mm_test_all_ones(a: __m128i) -> i32 = (a.lane::<i128>(0) == -1).into();
}

pub use {_mm_testnzc_si128 as _mm_test_mix_ones_zeros, _mm_testz_si128 as _mm_test_all_zeros};
