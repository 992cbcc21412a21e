//! Makes vectors from integers and from other vectors, and takes integers out of them.

use super::lanes::{Vector, halves, joined, of_lanes};
use super::{__m128i, __m256i};

instructions! {
    "sse2"
    /// No bit is set.
    _mm_setzero_si128() -> __m128i = __m128i::ZERO;
    /// `a` in the first 32-bit lane, and zeros in the rest.
    _mm_cvtsi32_si128(a: i32) -> __m128i = of_lanes([a, 0, 0, 0]);
    /// `a` in the first 64-bit lane, and zero in the other.
    _mm_cvtsi64_si128(a: i64) -> __m128i = of_lanes([a, 0]);
    /// The first 32-bit lane.
    _mm_cvtsi128_si32(a: __m128i) -> i32 = a.lane(0);
    /// The first 64-bit lane.
    _mm_cvtsi128_si64(a: __m128i) -> i64 = a.lane(0);
    /// The first 64-bit lane, and zero in the other.
    _mm_move_epi64(a: __m128i) -> __m128i = of_lanes([a.lane::<i64>(0), 0]);
    /// One value in every 8-bit lane.
    _mm_set1_epi8(a: i8) -> __m128i = __m128i::from_fn(|_| a).kept_whole();
    /// The 8-bit lanes, the last first.
    _mm_set_epi8(
        e15: i8, e14: i8, e13: i8, e12: i8, e11: i8, e10: i8, e9: i8, e8: i8, e7: i8, e6: i8,
        e5: i8, e4: i8, e3: i8, e2: i8, e1: i8, e0: i8
    ) -> __m128i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15
    ]);
    /// The 8-bit lanes, the first first.
    _mm_setr_epi8(
        e0: i8, e1: i8, e2: i8, e3: i8, e4: i8, e5: i8, e6: i8, e7: i8, e8: i8, e9: i8, e10: i8,
        e11: i8, e12: i8, e13: i8, e14: i8, e15: i8
    ) -> __m128i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15
    ]);
    /// One value in every 16-bit lane.
    _mm_set1_epi16(a: i16) -> __m128i = __m128i::from_fn(|_| a);
    /// The 16-bit lanes, the last first.
    _mm_set_epi16(
        e7: i16, e6: i16, e5: i16, e4: i16, e3: i16, e2: i16, e1: i16, e0: i16
    ) -> __m128i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7
    ]);
    /// The 16-bit lanes, the first first.
    _mm_setr_epi16(
        e0: i16, e1: i16, e2: i16, e3: i16, e4: i16, e5: i16, e6: i16, e7: i16
    ) -> __m128i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7
    ]);
    /// One value in every 32-bit lane.
    _mm_set1_epi32(a: i32) -> __m128i = __m128i::from_fn(|_| a);
    /// The 32-bit lanes, the last first.
    _mm_set_epi32(e3: i32, e2: i32, e1: i32, e0: i32) -> __m128i = of_lanes([e0, e1, e2, e3]);
    /// The 32-bit lanes, the first first.
    _mm_setr_epi32(e0: i32, e1: i32, e2: i32, e3: i32) -> __m128i = of_lanes([e0, e1, e2, e3]);
    /// One value in every 64-bit lane.
    _mm_set1_epi64x(a: i64) -> __m128i = __m128i::from_fn(|_| a);
    /// The 64-bit lanes, the last first.
    _mm_set_epi64x(e1: i64, e0: i64) -> __m128i = of_lanes([e0, e1]);
}

instructions! {
    "avx"
    /// No bit is set.
    _mm256_setzero_si256() -> __m256i = __m256i::ZERO;
    /// The two halves, the last first.
    _mm256_set_m128i(high: __m128i, low: __m128i) -> __m256i = joined([low, high]);
    /// The two halves, the first first.
    _mm256_setr_m128i(low: __m128i, high: __m128i) -> __m256i = joined([low, high]);
    /// A hint for the processor, which changes no value.
    _mm256_zeroupper() -> () = ();
    /// The first half.
    _mm256_castsi256_si128(a: __m256i) -> __m128i = halves(a)[0];
    /// `a` in the first half. The other is zero.
    _mm256_castsi128_si256(a: __m128i) -> __m256i = joined([a, __m128i::ZERO]);
    /// One value in every 8-bit lane.
    _mm256_set1_epi8(a: i8) -> __m256i = __m256i::from_fn(|_| a).kept_whole();
    /// The 8-bit lanes, the last first.
    _mm256_set_epi8(
        e31: i8, e30: i8, e29: i8, e28: i8, e27: i8, e26: i8, e25: i8, e24: i8, e23: i8, e22: i8,
        e21: i8, e20: i8, e19: i8, e18: i8, e17: i8, e16: i8, e15: i8, e14: i8, e13: i8, e12: i8,
        e11: i8, e10: i8, e9: i8, e8: i8, e7: i8, e6: i8, e5: i8, e4: i8, e3: i8, e2: i8, e1: i8,
        e0: i8
    ) -> __m256i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15, e16, e17, e18, e19,
        e20, e21, e22, e23, e24, e25, e26, e27, e28, e29, e30, e31
    ]);
    /// The 8-bit lanes, the first first.
    _mm256_setr_epi8(
        e0: i8, e1: i8, e2: i8, e3: i8, e4: i8, e5: i8, e6: i8, e7: i8, e8: i8, e9: i8, e10: i8,
        e11: i8, e12: i8, e13: i8, e14: i8, e15: i8, e16: i8, e17: i8, e18: i8, e19: i8, e20: i8,
        e21: i8, e22: i8, e23: i8, e24: i8, e25: i8, e26: i8, e27: i8, e28: i8, e29: i8, e30: i8,
        e31: i8
    ) -> __m256i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15, e16, e17, e18, e19,
        e20, e21, e22, e23, e24, e25, e26, e27, e28, e29, e30, e31
    ]);
    /// One value in every 16-bit lane.
    _mm256_set1_epi16(a: i16) -> __m256i = __m256i::from_fn(|_| a);
    /// The 16-bit lanes, the last first.
    _mm256_set_epi16(
        e15: i16, e14: i16, e13: i16, e12: i16, e11: i16, e10: i16, e9: i16, e8: i16, e7: i16,
        e6: i16, e5: i16, e4: i16, e3: i16, e2: i16, e1: i16, e0: i16
    ) -> __m256i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15
    ]);
    /// The 16-bit lanes, the first first.
    _mm256_setr_epi16(
        e0: i16, e1: i16, e2: i16, e3: i16, e4: i16, e5: i16, e6: i16, e7: i16, e8: i16, e9: i16,
        e10: i16, e11: i16, e12: i16, e13: i16, e14: i16, e15: i16
    ) -> __m256i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15
    ]);
    /// One value in every 32-bit lane.
    _mm256_set1_epi32(a: i32) -> __m256i = __m256i::from_fn(|_| a);
    /// The 32-bit lanes, the last first.
    _mm256_set_epi32(
        e7: i32, e6: i32, e5: i32, e4: i32, e3: i32, e2: i32, e1: i32, e0: i32
    ) -> __m256i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7
    ]);
    /// The 32-bit lanes, the first first.
    _mm256_setr_epi32(
        e0: i32, e1: i32, e2: i32, e3: i32, e4: i32, e5: i32, e6: i32, e7: i32
    ) -> __m256i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7
    ]);
    /// One value in every 64-bit lane.
    _mm256_set1_epi64x(a: i64) -> __m256i = __m256i::from_fn(|_| a);
    /// The 64-bit lanes, the last first.
    _mm256_set_epi64x(e3: i64, e2: i64, e1: i64, e0: i64) -> __m256i = of_lanes([e0, e1, e2, e3]);
    /// The 64-bit lanes, the first first.
    _mm256_setr_epi64x(e0: i64, e1: i64, e2: i64, e3: i64) -> __m256i = of_lanes([e0, e1, e2, e3]);
}

instructions! {
    "avx"
    /// The first 32-bit lane.
    _mm256_cvtsi256_si32(a: __m256i) -> i32 = a.lane(0);
}

instructions! {
    "avx2"
    /// `a` in both halves.
    _mm256_broadcastsi128_si256(a: __m128i) -> __m256i = joined([a, a]);
}

macro_rules! broadcasts {
    ($($narrow:ident $wide:ident: $Lane:ty,)*) => {
        instructions! { "avx2" $(
            /// The first lane of `a`, in every lane.
            $narrow(a: __m128i) -> __m128i = __m128i::from_fn(|_| a.lane::<$Lane>(0));
            /// The first lane of `a`, in every lane.
            $wide(a: __m128i) -> __m256i = __m256i::from_fn(|_| a.lane::<$Lane>(0));
        )* }
    };
}

broadcasts! {
    _mm_broadcastb_epi8 _mm256_broadcastb_epi8: u8,
    _mm_broadcastw_epi16 _mm256_broadcastw_epi16: u16,
    _mm_broadcastd_epi32 _mm256_broadcastd_epi32: u32,
    _mm_broadcastq_epi64 _mm256_broadcastq_epi64: u64,
}

// Second names, and those that promise less than what they are given here.
pub use {
    _mm_cvtsi64_si128 as _mm_cvtsi64x_si128, _mm_cvtsi128_si64 as _mm_cvtsi128_si64x,
    _mm_setzero_si128 as _mm_undefined_si128,
    _mm256_broadcastsi128_si256 as _mm_broadcastsi128_si256,
    _mm256_castsi128_si256 as _mm256_zextsi128_si256,
    _mm256_setzero_si256 as _mm256_undefined_si256, _mm256_zeroupper as _mm256_zeroall,
};
