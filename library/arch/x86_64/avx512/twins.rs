//! The instructions that do to each half of the widest vector what one of AVX2 does to a whole.

use crate::arch::x86_64::lanes::Vector;
use crate::arch::x86_64::*;

macro_rules! by_halves {
    ($feature:literal $Vector:ident $operands:tt $($name:ident = $twin:ident,)*) => {
        $(by_halves!($feature $name $twin $Vector $operands);)*
    };
    ($feature:literal $name:ident $twin:ident $Vector:ident($($operand:ident),*)) => {
        instructions! {
            $feature
            /// As its narrower namesake, on each half.
            $name($($operand: $Vector),*) -> $Vector =
                $Vector::from_fn(|half| $twin($($operand.lane(half)),*));
        }
    };
}

by_halves! {
    "avx512bw" __m512i(a)
    _mm512_abs_epi8 = _mm256_abs_epi8, _mm512_abs_epi16 = _mm256_abs_epi16,
}

by_halves! {
    "avx512f" __m512i(a)
    _mm512_abs_epi32 = _mm256_abs_epi32,
}

by_halves! {
    "avx512bw" __m512i(a, b)
    _mm512_add_epi8 = _mm256_add_epi8, _mm512_add_epi16 = _mm256_add_epi16,
    _mm512_sub_epi8 = _mm256_sub_epi8, _mm512_sub_epi16 = _mm256_sub_epi16,
    _mm512_adds_epi8 = _mm256_adds_epi8, _mm512_adds_epi16 = _mm256_adds_epi16,
    _mm512_subs_epi8 = _mm256_subs_epi8, _mm512_subs_epi16 = _mm256_subs_epi16,
    _mm512_min_epi8 = _mm256_min_epi8, _mm512_min_epi16 = _mm256_min_epi16,
    _mm512_max_epi8 = _mm256_max_epi8, _mm512_max_epi16 = _mm256_max_epi16,
    _mm512_unpacklo_epi8 = _mm256_unpacklo_epi8, _mm512_unpacklo_epi16 = _mm256_unpacklo_epi16,
    _mm512_unpackhi_epi8 = _mm256_unpackhi_epi8, _mm512_unpackhi_epi16 = _mm256_unpackhi_epi16,
    _mm512_adds_epu8 = _mm256_adds_epu8, _mm512_adds_epu16 = _mm256_adds_epu16,
    _mm512_subs_epu8 = _mm256_subs_epu8, _mm512_subs_epu16 = _mm256_subs_epu16,
    _mm512_min_epu8 = _mm256_min_epu8, _mm512_min_epu16 = _mm256_min_epu16,
    _mm512_max_epu8 = _mm256_max_epu8, _mm512_max_epu16 = _mm256_max_epu16,
    _mm512_avg_epu8 = _mm256_avg_epu8, _mm512_avg_epu16 = _mm256_avg_epu16,
    _mm512_madd_epi16 = _mm256_madd_epi16, _mm512_maddubs_epi16 = _mm256_maddubs_epi16,
    _mm512_mullo_epi16 = _mm256_mullo_epi16, _mm512_mulhi_epi16 = _mm256_mulhi_epi16,
    _mm512_mulhrs_epi16 = _mm256_mulhrs_epi16, _mm512_packs_epi16 = _mm256_packs_epi16,
    _mm512_packs_epi32 = _mm256_packs_epi32, _mm512_packus_epi16 = _mm256_packus_epi16,
    _mm512_packus_epi32 = _mm256_packus_epi32, _mm512_mulhi_epu16 = _mm256_mulhi_epu16,
    _mm512_sad_epu8 = _mm256_sad_epu8, _mm512_shuffle_epi8 = _mm256_shuffle_epi8,
}

by_halves! {
    "avx512f" __m512i(a, b)
    _mm512_add_epi32 = _mm256_add_epi32, _mm512_add_epi64 = _mm256_add_epi64,
    _mm512_sub_epi32 = _mm256_sub_epi32, _mm512_sub_epi64 = _mm256_sub_epi64,
    _mm512_sllv_epi32 = _mm256_sllv_epi32, _mm512_sllv_epi64 = _mm256_sllv_epi64,
    _mm512_srlv_epi32 = _mm256_srlv_epi32, _mm512_srlv_epi64 = _mm256_srlv_epi64,
    _mm512_unpacklo_epi32 = _mm256_unpacklo_epi32, _mm512_unpacklo_epi64 = _mm256_unpacklo_epi64,
    _mm512_unpackhi_epi32 = _mm256_unpackhi_epi32, _mm512_unpackhi_epi64 = _mm256_unpackhi_epi64,
    _mm512_min_epi32 = _mm256_min_epi32, _mm512_min_epu32 = _mm256_min_epu32,
    _mm512_max_epi32 = _mm256_max_epi32, _mm512_max_epu32 = _mm256_max_epu32,
    _mm512_mul_epi32 = _mm256_mul_epi32, _mm512_mul_epu32 = _mm256_mul_epu32,
    _mm512_mullo_epi32 = _mm256_mullo_epi32, _mm512_srav_epi32 = _mm256_srav_epi32,
    _mm512_and_si512 = _mm256_and_si256, _mm512_or_si512 = _mm256_or_si256,
    _mm512_xor_si512 = _mm256_xor_si256, _mm512_andnot_si512 = _mm256_andnot_si256,
}

by_halves! {
    "avx512f" __m512(a)
    _mm512_sqrt_ps = _mm256_sqrt_ps,
}

by_halves! {
    "avx512f" __m512(a, b)
    _mm512_add_ps = _mm256_add_ps, _mm512_sub_ps = _mm256_sub_ps, _mm512_mul_ps = _mm256_mul_ps,
    _mm512_div_ps = _mm256_div_ps, _mm512_min_ps = _mm256_min_ps, _mm512_max_ps = _mm256_max_ps,
    _mm512_unpacklo_ps = _mm256_unpacklo_ps, _mm512_unpackhi_ps = _mm256_unpackhi_ps,
}

by_halves! {
    "avx512dq" __m512(a, b)
    _mm512_and_ps = _mm256_and_ps, _mm512_or_ps = _mm256_or_ps, _mm512_xor_ps = _mm256_xor_ps,
    _mm512_andnot_ps = _mm256_andnot_ps,
}

by_halves! {
    "avx512f" __m512(a, b, c)
    _mm512_fmadd_ps = _mm256_fmadd_ps, _mm512_fmsub_ps = _mm256_fmsub_ps,
    _mm512_fnmadd_ps = _mm256_fnmadd_ps, _mm512_fnmsub_ps = _mm256_fnmsub_ps,
    _mm512_fmaddsub_ps = _mm256_fmaddsub_ps, _mm512_fmsubadd_ps = _mm256_fmsubadd_ps,
}

by_halves! {
    "avx512f" __m512d(a)
    _mm512_sqrt_pd = _mm256_sqrt_pd,
}

by_halves! {
    "avx512f" __m512d(a, b)
    _mm512_add_pd = _mm256_add_pd, _mm512_sub_pd = _mm256_sub_pd, _mm512_mul_pd = _mm256_mul_pd,
    _mm512_div_pd = _mm256_div_pd, _mm512_min_pd = _mm256_min_pd, _mm512_max_pd = _mm256_max_pd,
    _mm512_unpacklo_pd = _mm256_unpacklo_pd, _mm512_unpackhi_pd = _mm256_unpackhi_pd,
}

by_halves! {
    "avx512dq" __m512d(a, b)
    _mm512_and_pd = _mm256_and_pd, _mm512_or_pd = _mm256_or_pd, _mm512_xor_pd = _mm256_xor_pd,
    _mm512_andnot_pd = _mm256_andnot_pd,
}

by_halves! {
    "avx512f" __m512d(a, b, c)
    _mm512_fmadd_pd = _mm256_fmadd_pd, _mm512_fmsub_pd = _mm256_fmsub_pd,
    _mm512_fnmadd_pd = _mm256_fnmadd_pd, _mm512_fnmsub_pd = _mm256_fnmsub_pd,
    _mm512_fmaddsub_pd = _mm256_fmaddsub_pd, _mm512_fmsubadd_pd = _mm256_fmsubadd_pd,
}

macro_rules! shifts {
    ($feature:literal $($name:ident = $twin:ident,)*) => {
        instructions! { $feature $(
            /// As its narrower namesake, on each half.
            $name(a: __m512i, count: __m128i) -> __m512i = a.map(|half| $twin(half, count));
        )* }
    };
}

shifts! {
    "avx512bw"
    _mm512_sll_epi16 = _mm256_sll_epi16, _mm512_srl_epi16 = _mm256_srl_epi16,
    _mm512_sra_epi16 = _mm256_sra_epi16,
}

shifts! {
    "avx512f"
    _mm512_sll_epi32 = _mm256_sll_epi32, _mm512_sll_epi64 = _mm256_sll_epi64,
    _mm512_srl_epi32 = _mm256_srl_epi32, _mm512_srl_epi64 = _mm256_srl_epi64,
    _mm512_sra_epi32 = _mm256_sra_epi32,
}

every_width! {
    [] ["vaes"] ["vaes" "avx512f"]
    /// One round of encryption, on each sixteen bytes.
    _ _mm256_aesenc_epi128 _mm512_aesenc_epi128(state: Integers, key: Integers) -> Integers =
        state.zip(key, |state, key| _mm_aesenc_si128(state, key));
    /// The last round of encryption, on each sixteen bytes.
    _ _mm256_aesenclast_epi128 _mm512_aesenclast_epi128
        (state: Integers, key: Integers) -> Integers =
            state.zip(key, |state, key| _mm_aesenclast_si128(state, key));
    /// One round of decryption, on each sixteen bytes.
    _ _mm256_aesdec_epi128 _mm512_aesdec_epi128(state: Integers, key: Integers) -> Integers =
        state.zip(key, |state, key| _mm_aesdec_si128(state, key));
    /// The last round of decryption, on each sixteen bytes.
    _ _mm256_aesdeclast_epi128 _mm512_aesdeclast_epi128
        (state: Integers, key: Integers) -> Integers =
            state.zip(key, |state, key| _mm_aesdeclast_si128(state, key));
}
