//! Comparisons of integers, which give masks.

use super::masks::mask_where;
use crate::arch::x86_64::lanes::Vector;

macro_rules! comparisons {
    ($feature:literal $Lane:ty => $Mask:ident $(
        $narrow:ident $wide:ident $widest:ident = $test:ident;
    )*) => {
        every_width! { $feature $(
            /// A bit for each lane where the comparison holds.
            $narrow $wide $widest(a: Integers, b: Integers) -> $Mask =
                mask_of_pairs(a, b, <$Lane>::$test) as _;
        )* }
    };
}

#[inline(always)]
fn mask_of_pairs<T: Copy, V: Vector>(a: V, b: V, holds: impl Fn(&T, &T) -> bool) -> u64 {
    mask_where::<T>(a, |index| holds(&a.lane(index), &b.lane(index)))
}

comparisons! {
    "avx512bw" i8 => BitPer8
    _mm_cmpeq_epi8_mask _mm256_cmpeq_epi8_mask _mm512_cmpeq_epi8_mask = eq;
    _mm_cmpneq_epi8_mask _mm256_cmpneq_epi8_mask _mm512_cmpneq_epi8_mask = ne;
    _mm_cmplt_epi8_mask _mm256_cmplt_epi8_mask _mm512_cmplt_epi8_mask = lt;
    _mm_cmple_epi8_mask _mm256_cmple_epi8_mask _mm512_cmple_epi8_mask = le;
    _mm_cmpgt_epi8_mask _mm256_cmpgt_epi8_mask _mm512_cmpgt_epi8_mask = gt;
    _mm_cmpge_epi8_mask _mm256_cmpge_epi8_mask _mm512_cmpge_epi8_mask = ge;
}

comparisons! {
    "avx512bw" u8 => BitPer8
    _mm_cmpeq_epu8_mask _mm256_cmpeq_epu8_mask _mm512_cmpeq_epu8_mask = eq;
    _mm_cmpneq_epu8_mask _mm256_cmpneq_epu8_mask _mm512_cmpneq_epu8_mask = ne;
    _mm_cmplt_epu8_mask _mm256_cmplt_epu8_mask _mm512_cmplt_epu8_mask = lt;
    _mm_cmple_epu8_mask _mm256_cmple_epu8_mask _mm512_cmple_epu8_mask = le;
    _mm_cmpgt_epu8_mask _mm256_cmpgt_epu8_mask _mm512_cmpgt_epu8_mask = gt;
    _mm_cmpge_epu8_mask _mm256_cmpge_epu8_mask _mm512_cmpge_epu8_mask = ge;
}

comparisons! {
    "avx512bw" i16 => BitPer16
    _mm_cmpeq_epi16_mask _mm256_cmpeq_epi16_mask _mm512_cmpeq_epi16_mask = eq;
    _mm_cmpneq_epi16_mask _mm256_cmpneq_epi16_mask _mm512_cmpneq_epi16_mask = ne;
    _mm_cmplt_epi16_mask _mm256_cmplt_epi16_mask _mm512_cmplt_epi16_mask = lt;
    _mm_cmple_epi16_mask _mm256_cmple_epi16_mask _mm512_cmple_epi16_mask = le;
    _mm_cmpgt_epi16_mask _mm256_cmpgt_epi16_mask _mm512_cmpgt_epi16_mask = gt;
    _mm_cmpge_epi16_mask _mm256_cmpge_epi16_mask _mm512_cmpge_epi16_mask = ge;
}

comparisons! {
    "avx512bw" u16 => BitPer16
    _mm_cmpeq_epu16_mask _mm256_cmpeq_epu16_mask _mm512_cmpeq_epu16_mask = eq;
    _mm_cmpneq_epu16_mask _mm256_cmpneq_epu16_mask _mm512_cmpneq_epu16_mask = ne;
    _mm_cmplt_epu16_mask _mm256_cmplt_epu16_mask _mm512_cmplt_epu16_mask = lt;
    _mm_cmple_epu16_mask _mm256_cmple_epu16_mask _mm512_cmple_epu16_mask = le;
    _mm_cmpgt_epu16_mask _mm256_cmpgt_epu16_mask _mm512_cmpgt_epu16_mask = gt;
    _mm_cmpge_epu16_mask _mm256_cmpge_epu16_mask _mm512_cmpge_epu16_mask = ge;
}

comparisons! {
    "avx512f" i32 => BitPer32
    _mm_cmpeq_epi32_mask _mm256_cmpeq_epi32_mask _mm512_cmpeq_epi32_mask = eq;
    _mm_cmpneq_epi32_mask _mm256_cmpneq_epi32_mask _mm512_cmpneq_epi32_mask = ne;
    _mm_cmplt_epi32_mask _mm256_cmplt_epi32_mask _mm512_cmplt_epi32_mask = lt;
    _mm_cmple_epi32_mask _mm256_cmple_epi32_mask _mm512_cmple_epi32_mask = le;
    _mm_cmpgt_epi32_mask _mm256_cmpgt_epi32_mask _mm512_cmpgt_epi32_mask = gt;
    _mm_cmpge_epi32_mask _mm256_cmpge_epi32_mask _mm512_cmpge_epi32_mask = ge;
}

comparisons! {
    "avx512f" u32 => BitPer32
    _mm_cmpeq_epu32_mask _mm256_cmpeq_epu32_mask _mm512_cmpeq_epu32_mask = eq;
    _mm_cmpneq_epu32_mask _mm256_cmpneq_epu32_mask _mm512_cmpneq_epu32_mask = ne;
    _mm_cmplt_epu32_mask _mm256_cmplt_epu32_mask _mm512_cmplt_epu32_mask = lt;
    _mm_cmple_epu32_mask _mm256_cmple_epu32_mask _mm512_cmple_epu32_mask = le;
    _mm_cmpgt_epu32_mask _mm256_cmpgt_epu32_mask _mm512_cmpgt_epu32_mask = gt;
    _mm_cmpge_epu32_mask _mm256_cmpge_epu32_mask _mm512_cmpge_epu32_mask = ge;
}

comparisons! {
    "avx512f" i64 => BitPer64
    _mm_cmpeq_epi64_mask _mm256_cmpeq_epi64_mask _mm512_cmpeq_epi64_mask = eq;
    _mm_cmpneq_epi64_mask _mm256_cmpneq_epi64_mask _mm512_cmpneq_epi64_mask = ne;
    _mm_cmplt_epi64_mask _mm256_cmplt_epi64_mask _mm512_cmplt_epi64_mask = lt;
    _mm_cmple_epi64_mask _mm256_cmple_epi64_mask _mm512_cmple_epi64_mask = le;
    _mm_cmpgt_epi64_mask _mm256_cmpgt_epi64_mask _mm512_cmpgt_epi64_mask = gt;
    _mm_cmpge_epi64_mask _mm256_cmpge_epi64_mask _mm512_cmpge_epi64_mask = ge;
}

comparisons! {
    "avx512f" u64 => BitPer64
    _mm_cmpeq_epu64_mask _mm256_cmpeq_epu64_mask _mm512_cmpeq_epu64_mask = eq;
    _mm_cmpneq_epu64_mask _mm256_cmpneq_epu64_mask _mm512_cmpneq_epu64_mask = ne;
    _mm_cmplt_epu64_mask _mm256_cmplt_epu64_mask _mm512_cmplt_epu64_mask = lt;
    _mm_cmple_epu64_mask _mm256_cmple_epu64_mask _mm512_cmple_epu64_mask = le;
    _mm_cmpgt_epu64_mask _mm256_cmpgt_epu64_mask _mm512_cmpgt_epu64_mask = gt;
    _mm_cmpge_epu64_mask _mm256_cmpge_epu64_mask _mm512_cmpge_epu64_mask = ge;
}

/// The type of the constant that names a comparison of integers.
pub type _MM_CMPINT_ENUM = i32;

choices! {
    /// A comparison of integers.
    _MM_CMPINT_EQ = 0, _MM_CMPINT_LT = 1, _MM_CMPINT_LE = 2, _MM_CMPINT_FALSE = 3,
    _MM_CMPINT_NE = 4, _MM_CMPINT_NLT = 5, _MM_CMPINT_NLE = 6, _MM_CMPINT_TRUE = 7,
}
