//! Makes the widest vectors from numbers and from narrower vectors.

use super::{__m128, __m128i, __m256i, __m512, __m512d, __m512i};
use crate::arch::x86_64::lanes::{Vector, of_lanes};

macro_rules! repeats {
    ($feature:literal $($name:ident: $Lane:ty => $Vector:ident,)*) => {
        instructions! { $feature $(
            /// One value in every lane.
            $name(a: $Lane) -> $Vector = $Vector::from_fn(|_| a);
        )* }
    };
}

repeats! {
    "avx512f"
    _mm512_set1_epi8: i8 => __m512i,
    _mm512_set1_epi16: i16 => __m512i,
    _mm512_set1_epi32: i32 => __m512i,
    _mm512_set1_epi64: i64 => __m512i,
    _mm512_set1_ps: f32 => __m512,
    _mm512_set1_pd: f64 => __m512d,
    _mm512_broadcast_f32x4: __m128 => __m512,
    _mm512_broadcast_i64x4: __m256i => __m512i,
}

every_width! {
    "avx512f"
    /// `a` in each sixteen bytes.
    _ _mm256_broadcast_i32x4 _mm512_broadcast_i32x4(a: __m128i) -> Integers =
        Vector::from_fn(|_| a);
}

instructions! {
    "avx512f"
    /// No bit is set.
    _mm512_setzero_si512() -> __m512i = __m512i::ZERO;
    /// Zero in every lane.
    _mm512_setzero_ps() -> __m512 = __m512::ZERO;
    /// Zero in every lane.
    _mm512_setzero_pd() -> __m512d = __m512d::ZERO;
    /// Four 32-bit lanes, the last first, four times over.
    _mm512_set4_epi32(e3: i32, e2: i32, e1: i32, e0: i32) -> __m512i =
        __m512i::from_fn(|_| [e0, e1, e2, e3]);
    /// The lanes, the last first.
    _mm512_set_epi8(
        e63: i8, e62: i8, e61: i8, e60: i8, e59: i8, e58: i8, e57: i8, e56: i8, e55: i8, e54: i8,
        e53: i8, e52: i8, e51: i8, e50: i8, e49: i8, e48: i8, e47: i8, e46: i8, e45: i8, e44: i8,
        e43: i8, e42: i8, e41: i8, e40: i8, e39: i8, e38: i8, e37: i8, e36: i8, e35: i8, e34: i8,
        e33: i8, e32: i8, e31: i8, e30: i8, e29: i8, e28: i8, e27: i8, e26: i8, e25: i8, e24: i8,
        e23: i8, e22: i8, e21: i8, e20: i8, e19: i8, e18: i8, e17: i8, e16: i8, e15: i8, e14: i8,
        e13: i8, e12: i8, e11: i8, e10: i8, e9: i8, e8: i8, e7: i8, e6: i8, e5: i8, e4: i8, e3: i8,
        e2: i8, e1: i8, e0: i8
    ) -> __m512i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15, e16, e17, e18, e19,
        e20, e21, e22, e23, e24, e25, e26, e27, e28, e29, e30, e31, e32, e33, e34, e35, e36, e37,
        e38, e39, e40, e41, e42, e43, e44, e45, e46, e47, e48, e49, e50, e51, e52, e53, e54, e55,
        e56, e57, e58, e59, e60, e61, e62, e63
    ]);
    /// The lanes, the last first.
    _mm512_set_epi16(
        e31: i16, e30: i16, e29: i16, e28: i16, e27: i16, e26: i16, e25: i16, e24: i16, e23: i16,
        e22: i16, e21: i16, e20: i16, e19: i16, e18: i16, e17: i16, e16: i16, e15: i16, e14: i16,
        e13: i16, e12: i16, e11: i16, e10: i16, e9: i16, e8: i16, e7: i16, e6: i16, e5: i16,
        e4: i16, e3: i16, e2: i16, e1: i16, e0: i16
    ) -> __m512i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15, e16, e17, e18, e19,
        e20, e21, e22, e23, e24, e25, e26, e27, e28, e29, e30, e31
    ]);
    /// The lanes, the last first.
    _mm512_set_epi32(
        e15: i32, e14: i32, e13: i32, e12: i32, e11: i32, e10: i32, e9: i32, e8: i32, e7: i32,
        e6: i32, e5: i32, e4: i32, e3: i32, e2: i32, e1: i32, e0: i32
    ) -> __m512i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15
    ]);
    /// The lanes, the last first.
    _mm512_set_epi64(
        e7: i64, e6: i64, e5: i64, e4: i64, e3: i64, e2: i64, e1: i64, e0: i64
    ) -> __m512i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7
    ]);
    /// The lanes, the first first.
    _mm512_setr_epi32(
        e0: i32, e1: i32, e2: i32, e3: i32, e4: i32, e5: i32, e6: i32, e7: i32, e8: i32, e9: i32,
        e10: i32, e11: i32, e12: i32, e13: i32, e14: i32, e15: i32
    ) -> __m512i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15
    ]);
    /// The lanes, the first first.
    _mm512_setr_epi64(
        e0: i64, e1: i64, e2: i64, e3: i64, e4: i64, e5: i64, e6: i64, e7: i64
    ) -> __m512i = of_lanes([
        e0, e1, e2, e3, e4, e5, e6, e7
    ]);
}

pub use _mm512_setzero_si512 as _mm512_setzero_epi32;
