//! From one type of lane to another, by value or bit for bit.

use super::masks::masked;
use super::{__m128, __m128d, __m128i, __m256, __m256d, __m256i, __m512, __m512d, __m512i};
use crate::arch::x86_64::floats::converting::{Whole, casts};
use crate::arch::x86_64::lanes::Vector;

casts! {
    "avx512f"
    _mm512_castps128_ps512: __m128 => __m512,
    _mm512_zextps128_ps512: __m128 => __m512,
    _mm512_castps512_ps128: __m512 => __m128,
    _mm512_castps256_ps512: __m256 => __m512,
    _mm512_zextps256_ps512: __m256 => __m512,
    _mm512_castps512_ps256: __m512 => __m256,
    _mm512_castpd128_pd512: __m128d => __m512d,
    _mm512_zextpd128_pd512: __m128d => __m512d,
    _mm512_castpd512_pd128: __m512d => __m128d,
    _mm512_castpd256_pd512: __m256d => __m512d,
    _mm512_zextpd256_pd512: __m256d => __m512d,
    _mm512_castpd512_pd256: __m512d => __m256d,
    _mm512_castsi128_si512: __m128i => __m512i,
    _mm512_zextsi128_si512: __m128i => __m512i,
    _mm512_castsi512_si128: __m512i => __m128i,
    _mm512_castsi256_si512: __m256i => __m512i,
    _mm512_zextsi256_si512: __m256i => __m512i,
    _mm512_castsi512_si256: __m512i => __m256i,
    _mm512_castps_pd: __m512 => __m512d,
    _mm512_castps_si512: __m512 => __m512i,
    _mm512_castpd_ps: __m512d => __m512,
    _mm512_castpd_si512: __m512d => __m512i,
    _mm512_castsi512_ps: __m512i => __m512,
    _mm512_castsi512_pd: __m512i => __m512d,
}

macro_rules! conversions {
    ($feature:literal $($narrow:tt $wide:tt $widest:tt: $From:tt => $To:tt = $change:expr;)*) => {
        every_width! { $feature $(
            /// Converts as many lanes as both vectors have. Any others are zero.
            $narrow $wide $widest(a: $From) -> $To = a.convert($change);
        )* }
    };
}

conversions! {
    "avx512bw"
    _mm_cvtepi16_epi8 _mm256_cvtepi16_epi8 _mm512_cvtepi16_epi8: Integers => HalfIntegers =
        |lane: i16| lane as i8;
    _mm_cvtsepi16_epi8 _mm256_cvtsepi16_epi8 _mm512_cvtsepi16_epi8: Integers => HalfIntegers =
        |lane: i16| lane.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
    _mm_cvtusepi16_epi8 _mm256_cvtusepi16_epi8 _mm512_cvtusepi16_epi8: Integers => HalfIntegers =
        |lane: u16| lane.min(u8::MAX.into()) as u8;
    _ _ _mm512_cvtepi8_epi16: __m256i => Integers = <i16 as From<i8>>::from;
    _ _ _mm512_cvtepu8_epi16: __m256i => Integers = <u16 as From<u8>>::from;
}

conversions! {
    "avx512f"
    _mm_cvtepi32_epi16 _mm256_cvtepi32_epi16 _mm512_cvtepi32_epi16: Integers => HalfIntegers =
        |lane: i32| lane as i16;
    _mm_cvtsepi32_epi16 _mm256_cvtsepi32_epi16 _mm512_cvtsepi32_epi16: Integers => HalfIntegers =
        |lane: i32| lane.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    _mm_cvtusepi32_epi16 _mm256_cvtusepi32_epi16 _mm512_cvtusepi32_epi16: Integers => HalfIntegers =
        |lane: u32| lane.min(u16::MAX.into()) as u16;
    _ _ _mm512_cvtepi8_epi32: __m128i => Integers = <i32 as From<i8>>::from;
    _ _ _mm512_cvtepu8_epi32: __m128i => Integers = <u32 as From<u8>>::from;
    _ _ _mm512_cvtepi16_epi32: __m256i => Integers = <i32 as From<i16>>::from;
    _ _ _mm512_cvtepu16_epi32: __m256i => Integers = <u32 as From<u16>>::from;
}

conversions! {
    "avx512f"
    _mm_cvtepi64_epi32 _mm256_cvtepi64_epi32 _mm512_cvtepi64_epi32: Integers => HalfIntegers =
        |lane: i64| lane as i32;
    _mm_cvtsepi64_epi32 _mm256_cvtsepi64_epi32 _mm512_cvtsepi64_epi32: Integers => HalfIntegers =
        |lane: i64| lane.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    _mm_cvtusepi64_epi32 _mm256_cvtusepi64_epi32 _mm512_cvtusepi64_epi32: Integers => HalfIntegers =
        |lane: u64| lane.min(u32::MAX.into()) as u32;
    _ _ _mm512_cvtepi8_epi64: __m128i => Integers = <i64 as From<i8>>::from;
    _ _ _mm512_cvtepu8_epi64: __m128i => Integers = <u64 as From<u8>>::from;
    _ _ _mm512_cvtepi16_epi64: __m128i => Integers = <i64 as From<i16>>::from;
    _ _ _mm512_cvtepu16_epi64: __m128i => Integers = <u64 as From<u16>>::from;
    _ _ _mm512_cvtepi32_epi64: __m256i => Integers = <i64 as From<i32>>::from;
    _ _ _mm512_cvtepu32_epi64: __m256i => Integers = <u64 as From<u32>>::from;
}

#[inline(always)]
fn single_truncated<T: Whole>(lane: f32) -> T {
    T::truncated(lane.into())
}

conversions! {
    "avx512f"
    _ _ _mm512_cvtps_pd: __m256 => Doubles = |lane: f32| f64::from(lane);
    _ _ _mm512_cvtpd_ps: Doubles => __m256 = |lane: f64| lane as f32;
    _ _ _mm512_cvtepi32_ps: Integers => Singles = |lane: i32| lane as f32;
    _ _ _mm512_cvtepu32_ps: Integers => Singles = |lane: u32| lane as f32;
    _ _ _mm512_cvttps_epi32: Singles => Integers = single_truncated::<i32>;
    _mm_cvttps_epu32 _mm256_cvttps_epu32 _mm512_cvttps_epu32: Singles => Integers =
        single_truncated::<u32>;
}

conversions! {
    "avx512dq"
    _mm_cvtepi64_pd _mm256_cvtepi64_pd _mm512_cvtepi64_pd: Integers => Doubles =
        |lane: i64| lane as f64;
    _mm_cvtepu64_pd _mm256_cvtepu64_pd _mm512_cvtepu64_pd: Integers => Doubles =
        |lane: u64| lane as f64;
    _mm_cvttpd_epi64 _mm256_cvttpd_epi64 _mm512_cvttpd_epi64: Doubles => Integers = i64::truncated;
    _mm_cvttpd_epu64 _mm256_cvttpd_epu64 _mm512_cvttpd_epu64: Doubles => Integers = u64::truncated;
}

masked! {
    "avx512f" i32 BitPer32:
    _mm_mask_cvttps_epi32 _mm256_mask_cvttps_epi32 _mm512_mask_cvttps_epi32,
    _mm_maskz_cvttps_epi32 _mm256_maskz_cvttps_epi32 _mm512_maskz_cvttps_epi32
    (a: Singles) = a.convert(single_truncated::<i32>)
}

masked! {
    "avx512f" u32 BitPer32:
    _mm_mask_cvttps_epu32 _mm256_mask_cvttps_epu32 _mm512_mask_cvttps_epu32,
    _mm_maskz_cvttps_epu32 _mm256_maskz_cvttps_epu32 _mm512_maskz_cvttps_epu32
    (a: Singles) = a.convert(single_truncated::<u32>)
}

masked! {
    "avx512dq" i64 BitPer64:
    _mm_mask_cvttpd_epi64 _mm256_mask_cvttpd_epi64 _mm512_mask_cvttpd_epi64,
    _mm_maskz_cvttpd_epi64 _mm256_maskz_cvttpd_epi64 _mm512_maskz_cvttpd_epi64
    (a: Doubles) = a.convert(i64::truncated)
}

masked! {
    "avx512dq" u64 BitPer64:
    _mm_mask_cvttpd_epu64 _mm256_mask_cvttpd_epu64 _mm512_mask_cvttpd_epu64,
    _mm_maskz_cvttpd_epu64 _mm256_maskz_cvttpd_epu64 _mm512_maskz_cvttpd_epu64
    (a: Doubles) = a.convert(u64::truncated)
}
