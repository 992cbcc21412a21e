//! Makes the first lanes of a vector wider, as many as there is room for.

use super::lanes::Vector;
use super::{__m128i, __m256i};

macro_rules! widenings {
    ($($narrow:ident $wide:ident: $From:ty => $To:ty,)*) => {
        instructions! { "sse4.1" $(
            /// The same numbers, in wider lanes.
            $narrow(a: __m128i) -> __m128i = a.convert::<$From, $To, _>(From::from);
        )* }
        instructions! { "avx2" $(
            /// The same numbers, in wider lanes.
            $wide(a: __m128i) -> __m256i = a.convert::<$From, $To, _>(From::from);
        )* }
    };
}

widenings! {
    _mm_cvtepi8_epi16 _mm256_cvtepi8_epi16: i8 => i16,
    _mm_cvtepi8_epi32 _mm256_cvtepi8_epi32: i8 => i32,
    _mm_cvtepi8_epi64 _mm256_cvtepi8_epi64: i8 => i64,
    _mm_cvtepi16_epi32 _mm256_cvtepi16_epi32: i16 => i32,
    _mm_cvtepi16_epi64 _mm256_cvtepi16_epi64: i16 => i64,
    _mm_cvtepi32_epi64 _mm256_cvtepi32_epi64: i32 => i64,
    _mm_cvtepu8_epi16 _mm256_cvtepu8_epi16: u8 => i16,
    _mm_cvtepu8_epi32 _mm256_cvtepu8_epi32: u8 => i32,
    _mm_cvtepu8_epi64 _mm256_cvtepu8_epi64: u8 => i64,
    _mm_cvtepu16_epi32 _mm256_cvtepu16_epi32: u16 => i32,
    _mm_cvtepu16_epi64 _mm256_cvtepu16_epi64: u16 => i64,
    _mm_cvtepu32_epi64 _mm256_cvtepu32_epi64: u32 => i64,
}
