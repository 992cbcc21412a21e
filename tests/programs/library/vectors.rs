//@ only: x86_64
// It needs a processor with AVX2.

use std::arch::x86_64::*;
use std::mem::transmute;

#[target_feature(enable = "avx2")]
fn show(name: &str, narrow: __m128i, wide: __m256i) {
    let (narrow, wide): (u128, [u128; 2]) = unsafe { (transmute(narrow), transmute(wide)) };
    println!("{name} {narrow:032x} {:032x} {:032x}", wide[0], wide[1]);
}

#[target_feature(enable = "avx2")]
fn try_all(bytes: &[u8; 64]) {
    let load = |from: usize| unsafe { _mm256_loadu_si256(bytes[from..].as_ptr().cast()) };
    let (wide_a, wide_b) = (load(0), load(32));
    let (a, b) = (_mm256_castsi256_si128(wide_b), _mm256_extracti128_si256::<1>(wide_a));

    macro_rules! binary {
        ($($narrow:ident $wide:ident,)*) => {
            $(show(stringify!($narrow), $narrow(a, b), $wide(wide_a, wide_b));)*
        };
    }
    binary! {
        _mm_madd_epi16 _mm256_madd_epi16, _mm_maddubs_epi16 _mm256_maddubs_epi16,
        _mm_add_epi8 _mm256_add_epi8, _mm_sub_epi8 _mm256_sub_epi8,
        _mm_cmpeq_epi8 _mm256_cmpeq_epi8, _mm_cmpgt_epi8 _mm256_cmpgt_epi8,
        _mm_add_epi16 _mm256_add_epi16, _mm_sub_epi16 _mm256_sub_epi16,
        _mm_cmpeq_epi16 _mm256_cmpeq_epi16, _mm_cmpgt_epi16 _mm256_cmpgt_epi16,
        _mm_add_epi32 _mm256_add_epi32, _mm_sub_epi32 _mm256_sub_epi32,
        _mm_cmpeq_epi32 _mm256_cmpeq_epi32, _mm_cmpgt_epi32 _mm256_cmpgt_epi32,
        _mm_add_epi64 _mm256_add_epi64, _mm_sub_epi64 _mm256_sub_epi64,
        _mm_adds_epi8 _mm256_adds_epi8, _mm_subs_epi8 _mm256_subs_epi8,
        _mm_adds_epu8 _mm256_adds_epu8, _mm_subs_epu8 _mm256_subs_epu8,
        _mm_adds_epi16 _mm256_adds_epi16, _mm_subs_epi16 _mm256_subs_epi16,
        _mm_adds_epu16 _mm256_adds_epu16, _mm_subs_epu16 _mm256_subs_epu16,
        _mm_min_epu8 _mm256_min_epu8, _mm_max_epu8 _mm256_max_epu8,
        _mm_min_epi16 _mm256_min_epi16, _mm_max_epi16 _mm256_max_epi16,
        _mm_mullo_epi16 _mm256_mullo_epi16, _mm_mulhi_epi16 _mm256_mulhi_epi16,
        _mm_mulhi_epu16 _mm256_mulhi_epu16, _mm_mul_epu32 _mm256_mul_epu32,
        _mm_and_si128 _mm256_and_si256, _mm_or_si128 _mm256_or_si256,
        _mm_xor_si128 _mm256_xor_si256, _mm_andnot_si128 _mm256_andnot_si256,
        _mm_cmpeq_epi64 _mm256_cmpeq_epi64, _mm_min_epi8 _mm256_min_epi8,
        _mm_max_epi8 _mm256_max_epi8, _mm_min_epu16 _mm256_min_epu16,
        _mm_max_epu16 _mm256_max_epu16, _mm_min_epi32 _mm256_min_epi32,
        _mm_max_epi32 _mm256_max_epi32, _mm_min_epu32 _mm256_min_epu32,
        _mm_max_epu32 _mm256_max_epu32, _mm_mullo_epi32 _mm256_mullo_epi32,
        _mm_cmpgt_epi64 _mm256_cmpgt_epi64, _mm_unpacklo_epi8 _mm256_unpacklo_epi8,
        _mm_unpackhi_epi8 _mm256_unpackhi_epi8, _mm_unpacklo_epi16 _mm256_unpacklo_epi16,
        _mm_unpackhi_epi16 _mm256_unpackhi_epi16, _mm_unpacklo_epi32 _mm256_unpacklo_epi32,
        _mm_unpackhi_epi32 _mm256_unpackhi_epi32, _mm_unpacklo_epi64 _mm256_unpacklo_epi64,
        _mm_unpackhi_epi64 _mm256_unpackhi_epi64, _mm_packus_epi16 _mm256_packus_epi16,
        _mm_packs_epi16 _mm256_packs_epi16, _mm_shuffle_epi8 _mm256_shuffle_epi8,
    }

    macro_rules! with_constant {
        ($($narrow:ident $wide:ident,)*) => {
            $(show(stringify!($narrow), $narrow::<3>(a), $wide(wide_a, 20 + 7));)*
        };
    }
    with_constant! {
        _mm_slli_epi16 _mm256_slli_epi16, _mm_srli_epi16 _mm256_srli_epi16,
        _mm_srai_epi16 _mm256_srai_epi16, _mm_slli_epi32 _mm256_slli_epi32,
        _mm_srli_epi32 _mm256_srli_epi32, _mm_srai_epi32 _mm256_srai_epi32,
        _mm_slli_epi64 _mm256_slli_epi64, _mm_srli_epi64 _mm256_srli_epi64,
        _mm_slli_si128 _mm256_slli_si256, _mm_srli_si128 _mm256_srli_si256,
        _mm_shuffle_epi32 _mm256_shuffle_epi32, _mm_shufflelo_epi16 _mm256_shufflelo_epi16,
        _mm_shufflehi_epi16 _mm256_shufflehi_epi16,
    }

    show("alignr", _mm_alignr_epi8(a, b, 5), _mm256_alignr_epi8(wide_a, wide_b, 21));
    show("blend", _mm_blend_epi16(a, b, 0x5c), _mm256_permute2x128_si256(wide_a, wide_b, 0x83));
    show("insert", _mm_insert_epi32(a, -9, 2), _mm256_inserti128_si256(wide_a, a, 1));
    show("across", _mm_insert_epi64(a, 9, 1), _mm256_permute4x64_epi64(wide_a, 0x1b));
    show("mask", _mm_blendv_epi8(a, b, a), _mm256_blendv_epi8(wide_a, wide_b, wide_b));
    show("pick", _mm_move_epi64(a), _mm256_permutevar8x32_epi32(wide_a, wide_b));
    println!("{} {}", _mm256_extract_epi8(wide_b, 29), _mm256_extract_epi64(wide_b, 3));
    show("set", _mm_set_epi32(1, 2, 3, 4), _mm256_setr_epi64x(1, 2, 3, 4));
    show("same", _mm_set1_epi16(-2), _mm256_set_m128i(a, _mm_cmplt_epi8(a, b)));
    println!("{} {}", _mm_movemask_epi8(a), _mm256_movemask_epi8(wide_a));
    println!("{} {} {a:?}", _mm_extract_epi32(a, 3), _mm_cvtsi128_si64(b));
}

fn main() {
    // The halves agree here and there, so that some lanes are equal.
    let bytes = std::array::from_fn(|n| (if n % 16 < 8 { n % 16 * 37 } else { n * n * 11 }) as u8);
    unsafe { try_all(&bytes) };
}
