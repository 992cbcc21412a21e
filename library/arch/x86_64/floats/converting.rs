//! From one type of lane to another, by value or bit for bit.

use super::Floats;
use crate::arch::x86_64::lanes::Vector;
use crate::arch::x86_64::{__m128, __m128d, __m128i, __m256, __m256d, __m256i};

macro_rules! casts {
    ($feature:literal $($name:ident: $From:ty => $To:ty,)*) => {
        instructions! { $feature $(
            /// The same bits, cut short or followed by zeros.
            $name(a: $From) -> $To = a.cast();
        )* }
    };
}

pub(in crate::arch::x86_64) use casts;

casts! {
    "sse2"
    _mm_castpd_ps: __m128d => __m128,
    _mm_castpd_si128: __m128d => __m128i,
    _mm_castps_pd: __m128 => __m128d,
    _mm_castps_si128: __m128 => __m128i,
    _mm_castsi128_pd: __m128i => __m128d,
    _mm_castsi128_ps: __m128i => __m128,
}

casts! {
    "avx"
    _mm256_castpd128_pd256: __m128d => __m256d,
    _mm256_castpd256_pd128: __m256d => __m128d,
    _mm256_castpd_ps: __m256d => __m256,
    _mm256_castpd_si256: __m256d => __m256i,
    _mm256_castps128_ps256: __m128 => __m256,
    _mm256_castps256_ps128: __m256 => __m128,
    _mm256_castps_pd: __m256 => __m256d,
    _mm256_castps_si256: __m256 => __m256i,
    _mm256_castsi256_pd: __m256i => __m256d,
    _mm256_castsi256_ps: __m256i => __m256,
    _mm256_zextpd128_pd256: __m128d => __m256d,
    _mm256_zextps128_ps256: __m128 => __m256,
}

choices! {
    /// A way to round.
    _MM_FROUND_NINT = 0, _MM_FROUND_RAISE_EXC = 0, _MM_FROUND_TO_NEAREST_INT = 0,
    _MM_FROUND_FLOOR = 1, _MM_FROUND_TO_NEG_INF = 1, _MM_FROUND_CEIL = 2,
    _MM_FROUND_TO_POS_INF = 2, _MM_FROUND_TO_ZERO = 3, _MM_FROUND_TRUNC = 3,
    _MM_FROUND_CUR_DIRECTION = 4, _MM_FROUND_RINT = 4, _MM_FROUND_NO_EXC = 8,
    _MM_FROUND_NEARBYINT = 12,
}

/// Rust leaves the processor's own way to round as it starts, which is to the nearest.
#[inline(always)]
pub(in crate::arch::x86_64) fn rounded(value: f64, way: usize) -> f64 {
    match way as i32 & !_MM_FROUND_NO_EXC {
        _MM_FROUND_TO_NEG_INF => value.floor(),
        _MM_FROUND_TO_POS_INF => value.ceil(),
        _MM_FROUND_TO_ZERO => value.trunc(),
        _ => value.round_ties_even(),
    }
}

/// Unlike `as`, the processor gives one integer for all that does not fit: the least if it is
/// signed, and the greatest if not.
pub(in crate::arch::x86_64) trait Whole {
    fn truncated(value: f64) -> Self;
}

macro_rules! whole {
    ($($Integer:ty: |$value:ident| $fits:expr, else $otherwise:ident;)*) => {$(
        impl Whole for $Integer {
            #[inline(always)]
            fn truncated($value: f64) -> Self {
                if $fits { $value as Self } else { Self::$otherwise }
            }
        }
    )*};
}

// At the other end of each range, `as` stops at that same integer.
whole! {
    i32: |value| value < (1_u64 << 31) as f64, else MIN;
    i64: |value| value < (1_u64 << 63) as f64, else MIN;
    u32: |value| value > -1.0, else MAX;
    u64: |value| value > -1.0, else MAX;
}

#[inline(always)]
fn nearest<T: Whole>(value: f64) -> T {
    T::truncated(value.round_ties_even())
}

macro_rules! conversions {
    ($feature:literal $($name:ident: $From:ty => $To:ty = $change:expr;)*) => {
        instructions! { $feature $(
            /// Converts as many lanes as both vectors have. Any others are zero.
            $name(a: $From) -> $To = a.convert($change);
        )* }
    };
}

conversions! {
    "sse2"
    _mm_cvtepi32_ps: __m128i => __m128 = |lane: i32| lane as f32;
    _mm_cvtepi32_pd: __m128i => __m128d = |lane: i32| f64::from(lane);
    _mm_cvtps_pd: __m128 => __m128d = |lane: f32| f64::from(lane);
    _mm_cvtpd_ps: __m128d => __m128 = |lane: f64| lane as f32;
    _mm_cvtps_epi32: __m128 => __m128i = |lane: f32| nearest::<i32>(lane.into());
    _mm_cvtpd_epi32: __m128d => __m128i = nearest::<i32>;
    _mm_cvttps_epi32: __m128 => __m128i = |lane: f32| i32::truncated(lane.into());
    _mm_cvttpd_epi32: __m128d => __m128i = i32::truncated;
}

conversions! {
    "avx"
    _mm256_cvtepi32_ps: __m256i => __m256 = |lane: i32| lane as f32;
    _mm256_cvtepi32_pd: __m128i => __m256d = |lane: i32| f64::from(lane);
    _mm256_cvtps_pd: __m128 => __m256d = |lane: f32| f64::from(lane);
    _mm256_cvtpd_ps: __m256d => __m128 = |lane: f64| lane as f32;
    _mm256_cvtps_epi32: __m256 => __m256i = |lane: f32| nearest::<i32>(lane.into());
    _mm256_cvtpd_epi32: __m256d => __m128i = nearest::<i32>;
    _mm256_cvttps_epi32: __m256 => __m256i = |lane: f32| i32::truncated(lane.into());
    _mm256_cvttpd_epi32: __m256d => __m128i = i32::truncated;
}

conversions! {
    "f16c"
    _mm_cvtph_ps: __m128i => __m128 = from_half;
    _mm256_cvtph_ps: __m128i => __m256 = from_half;
}

macro_rules! first_lane_conversions {
    ($($feature:literal $Vector:ident[$Lane:ty], $Integer:ty:
        $from:ident $near:ident $cut:ident;
    )*) => {$(
        instructions! {
            $feature
            /// Puts an integer in the first lane.
            $from(a: $Vector, value: $Integer) -> $Vector = a.with(0, value as $Lane);
            /// The integer that is nearest to the first lane.
            $near(a: $Vector) -> $Integer = nearest(a.at(0).into());
            /// The first lane, without its fraction.
            $cut(a: $Vector) -> $Integer = Whole::truncated(a.at(0).into());
        }
    )*};
}

first_lane_conversions! {
    "sse" __m128[f32], i32: _mm_cvtsi32_ss _mm_cvtss_si32 _mm_cvttss_si32;
    "sse" __m128[f32], i64: _mm_cvtsi64_ss _mm_cvtss_si64 _mm_cvttss_si64;
    "sse2" __m128d[f64], i32: _mm_cvtsi32_sd _mm_cvtsd_si32 _mm_cvttsd_si32;
    "sse2" __m128d[f64], i64: _mm_cvtsi64_sd _mm_cvtsd_si64 _mm_cvttsd_si64;
}

instructions! {
    "sse2"
    /// Puts the first lane of `b` in that of `a`.
    _mm_cvtsd_ss(a: __m128, b: __m128d) -> __m128 = a.with(0, b.at(0) as f32);
    /// Puts the first lane of `b` in that of `a`.
    _mm_cvtss_sd(a: __m128d, b: __m128) -> __m128d = a.with(0, f64::from(b.at(0)));
}

pub use {
    _mm_cvtsd_si64 as _mm_cvtsd_si64x, _mm_cvtsi32_ss as _mm_cvt_si2ss,
    _mm_cvtsi64_sd as _mm_cvtsi64x_sd, _mm_cvtss_si32 as _mm_cvt_ss2si,
    _mm_cvttsd_si64 as _mm_cvttsd_si64x, _mm_cvttss_si32 as _mm_cvtt_ss2si,
};

// A float of sixteen bits has a sign, five bits of exponent, and ten of fraction.
const HALF_SIGN: u16 = 0x8000;
const HALF_INFINITY: u16 = 0x7C00;
const HALF_NAN: u16 = 0x7E00;
const HALF_FRACTION: u16 = 0x03FF;

#[inline]
fn from_half(half: u16) -> f32 {
    let fraction = half & HALF_FRACTION;
    let magnitude = match (half & HALF_INFINITY) >> 10 {
        0 => f32::from(fraction) * 2_f32.powi(-24),
        31 if fraction == 0 => f32::INFINITY,
        31 => f32::from_bits(0x7FC0_0000 | u32::from(fraction) << 13),
        exponent => f32::from(fraction + 1024) * 2_f32.powi(i32::from(exponent) - 25),
    };
    if half & HALF_SIGN == 0 { magnitude } else { -magnitude }
}

#[inline]
pub(super) fn to_half(value: f32, way: usize) -> u16 {
    let sign = if value.is_sign_negative() { HALF_SIGN } else { 0 };
    if value.is_nan() {
        return sign | HALF_NAN | (value.to_bits() >> 13) as u16 & HALF_FRACTION;
    }
    if value.is_infinite() {
        return sign | HALF_INFINITY;
    }

    // Scaled so, the last bit that is kept is worth 1. If rounding carries, the exponent grows.
    let exponent = ((value.to_bits() >> 23 & 0xFF) as i32 - 127).max(-14);
    let scaled = rounded(f64::from(value) * 2_f64.powi(10 - exponent), way);
    let magnitude = ((exponent + 14) << 10) + scaled.abs() as i32;

    // What is too large becomes infinite, unless it is rounded towards zero.
    let may_grow = rounded(0.75_f64.copysign(value.into()), way) != 0.0;
    let limit = if may_grow { HALF_INFINITY } else { HALF_INFINITY - 1 };
    sign | magnitude.min(limit.into()) as u16
}
