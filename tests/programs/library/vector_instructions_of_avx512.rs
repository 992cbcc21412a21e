//@ only: x86_64
//@ not-interpreted: it would take too long
//! Tries AVX-512 and the extensions that came with it on many operands. Not every processor has
//! them, so the program itself compares each extension's hash with what rustc's build gave on one
//! that does. It leaves out those that this processor lacks, and prints the same either way.
//!
//! With an argument it prints every hash, which finds the instruction that differs.

include!("vector_trials.in");

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const ROUNDS: usize = 200;
const WORDS: usize = 8;

/// Of all the instructions of one extension.
static HASH: AtomicU32 = AtomicU32::new(0);

fn run(name: &str, call: fn(&mut Trial)) {
    let hash = hash_of(call);
    if std::env::args().len() > 1 {
        println!("{name} {hash:08x}");
    }
    HASH.store(HASH.load(Relaxed).rotate_left(5).wrapping_add(hash), Relaxed);
}

fn avx512bitalg() {
    each! {
        (x)
        _mm256_popcnt_epi16 _mm256_popcnt_epi8 _mm512_popcnt_epi16 _mm512_popcnt_epi8
        _mm_popcnt_epi16 _mm_popcnt_epi8
    }
}

fn avx512bw() {
    each! {
        (x)
        _mm256_cvtepi16_epi8 _mm256_cvtsepi16_epi8 _mm256_cvtusepi16_epi8 _mm256_loadu_epi16
        _mm256_loadu_epi8 _mm256_movepi16_mask _mm256_movepi8_mask _mm256_movm_epi16
        _mm256_movm_epi8 _mm512_abs_epi16 _mm512_abs_epi8 _mm512_cvtepi16_epi8 _mm512_cvtepi8_epi16
        _mm512_cvtepu8_epi16 _mm512_cvtsepi16_epi8 _mm512_cvtusepi16_epi8 _mm512_loadu_epi16
        _mm512_loadu_epi8 _mm512_movepi16_mask _mm512_movepi8_mask _mm512_movm_epi16
        _mm512_movm_epi8 _mm_cvtepi16_epi8 _mm_cvtsepi16_epi8 _mm_cvtusepi16_epi8 _mm_loadu_epi16
        _mm_loadu_epi8 _mm_movepi16_mask _mm_movepi8_mask _mm_movm_epi16 _mm_movm_epi8
    }
    each! {
        (x x)
        _mm256_cmpeq_epi16_mask _mm256_cmpeq_epi8_mask _mm256_cmpeq_epu16_mask
        _mm256_cmpeq_epu8_mask _mm256_cmpge_epi16_mask _mm256_cmpge_epi8_mask
        _mm256_cmpge_epu16_mask _mm256_cmpge_epu8_mask _mm256_cmpgt_epi16_mask
        _mm256_cmpgt_epi8_mask _mm256_cmpgt_epu16_mask _mm256_cmpgt_epu8_mask
        _mm256_cmple_epi16_mask _mm256_cmple_epi8_mask _mm256_cmple_epu16_mask
        _mm256_cmple_epu8_mask _mm256_cmplt_epi16_mask _mm256_cmplt_epi8_mask
        _mm256_cmplt_epu16_mask _mm256_cmplt_epu8_mask _mm256_cmpneq_epi16_mask
        _mm256_cmpneq_epi8_mask _mm256_cmpneq_epu16_mask _mm256_cmpneq_epu8_mask
        _mm256_maskz_loadu_epi16 _mm256_maskz_loadu_epi8 _mm256_permutexvar_epi16 _mm256_sllv_epi16
        _mm256_srav_epi16 _mm256_srlv_epi16 _mm256_storeu_epi16 _mm256_storeu_epi8 _mm512_add_epi16
        _mm512_add_epi8 _mm512_adds_epi16 _mm512_adds_epi8 _mm512_adds_epu16 _mm512_adds_epu8
        _mm512_avg_epu16 _mm512_avg_epu8 _mm512_cmpeq_epi16_mask _mm512_cmpeq_epi8_mask
        _mm512_cmpeq_epu16_mask _mm512_cmpeq_epu8_mask _mm512_cmpge_epi16_mask
        _mm512_cmpge_epi8_mask _mm512_cmpge_epu16_mask _mm512_cmpge_epu8_mask
        _mm512_cmpgt_epi16_mask _mm512_cmpgt_epi8_mask _mm512_cmpgt_epu16_mask
        _mm512_cmpgt_epu8_mask _mm512_cmple_epi16_mask _mm512_cmple_epi8_mask
        _mm512_cmple_epu16_mask _mm512_cmple_epu8_mask _mm512_cmplt_epi16_mask
        _mm512_cmplt_epi8_mask _mm512_cmplt_epu16_mask _mm512_cmplt_epu8_mask
        _mm512_cmpneq_epi16_mask _mm512_cmpneq_epi8_mask _mm512_cmpneq_epu16_mask
        _mm512_cmpneq_epu8_mask _mm512_madd_epi16 _mm512_maddubs_epi16 _mm512_maskz_loadu_epi16
        _mm512_maskz_loadu_epi8 _mm512_max_epi16 _mm512_max_epi8 _mm512_max_epu16 _mm512_max_epu8
        _mm512_min_epi16 _mm512_min_epi8 _mm512_min_epu16 _mm512_min_epu8 _mm512_mulhi_epi16
        _mm512_mulhi_epu16 _mm512_mulhrs_epi16 _mm512_mullo_epi16 _mm512_packs_epi16
        _mm512_packs_epi32 _mm512_packus_epi16 _mm512_packus_epi32 _mm512_permutexvar_epi16
        _mm512_sad_epu8 _mm512_shuffle_epi8 _mm512_sll_epi16 _mm512_sllv_epi16 _mm512_sra_epi16
        _mm512_srav_epi16 _mm512_srl_epi16 _mm512_srlv_epi16 _mm512_storeu_epi16 _mm512_storeu_epi8
        _mm512_sub_epi16 _mm512_sub_epi8 _mm512_subs_epi16 _mm512_subs_epi8 _mm512_subs_epu16
        _mm512_subs_epu8 _mm512_unpackhi_epi16 _mm512_unpackhi_epi8 _mm512_unpacklo_epi16
        _mm512_unpacklo_epi8 _mm_cmpeq_epi16_mask _mm_cmpeq_epi8_mask _mm_cmpeq_epu16_mask
        _mm_cmpeq_epu8_mask _mm_cmpge_epi16_mask _mm_cmpge_epi8_mask _mm_cmpge_epu16_mask
        _mm_cmpge_epu8_mask _mm_cmpgt_epi16_mask _mm_cmpgt_epi8_mask _mm_cmpgt_epu16_mask
        _mm_cmpgt_epu8_mask _mm_cmple_epi16_mask _mm_cmple_epi8_mask _mm_cmple_epu16_mask
        _mm_cmple_epu8_mask _mm_cmplt_epi16_mask _mm_cmplt_epi8_mask _mm_cmplt_epu16_mask
        _mm_cmplt_epu8_mask _mm_cmpneq_epi16_mask _mm_cmpneq_epi8_mask _mm_cmpneq_epu16_mask
        _mm_cmpneq_epu8_mask _mm_maskz_loadu_epi16 _mm_maskz_loadu_epi8 _mm_permutexvar_epi16
        _mm_sllv_epi16 _mm_srav_epi16 _mm_srlv_epi16 _mm_storeu_epi16 _mm_storeu_epi8
    }
    each! {
        (x x x)
        _mm256_mask_blend_epi16 _mm256_mask_blend_epi8 _mm256_mask_storeu_epi16
        _mm256_mask_storeu_epi8 _mm256_maskz_shuffle_epi8 _mm256_permutex2var_epi16
        _mm512_mask_blend_epi16 _mm512_mask_blend_epi8 _mm512_mask_storeu_epi16
        _mm512_mask_storeu_epi8 _mm512_maskz_shuffle_epi8 _mm512_permutex2var_epi16
        _mm_mask_blend_epi16 _mm_mask_blend_epi8 _mm_mask_storeu_epi16 _mm_mask_storeu_epi8
        _mm_maskz_shuffle_epi8 _mm_permutex2var_epi16
    }
    each! {
        (x x x x)
        _mm256_mask_shuffle_epi8 _mm512_mask_shuffle_epi8 _mm_mask_shuffle_epi8
    }
    with_bits! {
        8 (x)
        _mm512_slli_epi16 _mm512_srai_epi16 _mm512_srli_epi16
    }
    with_bits! {
        8 (x x)
        _mm512_alignr_epi8
    }
}

fn avx512dq() {
    each! {
        (x)
        _mm256_cvtepi64_pd _mm256_cvtepu64_pd _mm256_cvttpd_epi64 _mm256_cvttpd_epu64
        _mm256_movepi32_mask _mm256_movepi64_mask _mm256_movm_epi32 _mm256_movm_epi64
        _mm512_cvtepi64_pd _mm512_cvtepu64_pd _mm512_cvttpd_epi64 _mm512_cvttpd_epu64
        _mm512_movepi32_mask _mm512_movepi64_mask _mm512_movm_epi32 _mm512_movm_epi64
        _mm_cvtepi64_pd _mm_cvtepu64_pd _mm_cvttpd_epi64 _mm_cvttpd_epu64 _mm_movepi32_mask
        _mm_movepi64_mask _mm_movm_epi32 _mm_movm_epi64
    }
    each! {
        (x x)
        _mm256_maskz_cvttpd_epi64 _mm256_maskz_cvttpd_epu64 _mm256_mullo_epi64 _mm512_and_pd
        _mm512_and_ps _mm512_andnot_pd _mm512_andnot_ps _mm512_maskz_cvttpd_epi64
        _mm512_maskz_cvttpd_epu64 _mm512_mullo_epi64 _mm512_or_pd _mm512_or_ps _mm512_xor_pd
        _mm512_xor_ps _mm_maskz_cvttpd_epi64 _mm_maskz_cvttpd_epu64 _mm_mullo_epi64
    }
    each! {
        (x x x)
        _mm256_mask_cvttpd_epi64 _mm256_mask_cvttpd_epu64 _mm512_mask_cvttpd_epi64
        _mm512_mask_cvttpd_epu64 _mm_mask_cvttpd_epi64 _mm_mask_cvttpd_epu64
    }
    with_bits! {
        1 (x)
        _mm512_extractf32x8_ps _mm512_extracti32x8_epi32
    }
    with_bits! {
        1 (x x)
        _mm512_insertf32x8 _mm512_inserti32x8
    }
    with_bits! {
        4 (x x)
        _mm256_range_pd _mm256_range_ps _mm512_range_pd _mm512_range_ps _mm_range_pd _mm_range_ps
    }
    with_bits! {
        8 (x)
        _mm256_fpclass_pd_mask _mm256_fpclass_ps_mask _mm512_fpclass_pd_mask _mm512_fpclass_ps_mask
        _mm_fpclass_pd_mask _mm_fpclass_ps_mask
    }
    with_each_constant!(_mm512_range_ps (x x) 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    with_each_constant!(_mm512_fpclass_ps_mask (x) 1 2 4 8 16 32 64 128);
    run("any bits", |trial| unsafe {
        let [a, b] = [(); 2].map(|()| _mm512_castsi512_ps(Operand::make(trial)));
        _mm512_castps_si512(_mm512_range_ps::<6>(a, b)).note(trial);
        _mm512_fpclass_ps_mask::<0x80>(a).note(trial);
    });
}

fn avx512f() {
    each! {
        ()
        _mm512_setzero_epi32 _mm512_setzero_pd _mm512_setzero_ps _mm512_setzero_si512
    }
    each! {
        (x)
        _mm256_abs_epi64 _mm256_broadcast_i32x4 _mm256_cvtepi32_epi16 _mm256_cvtepi64_epi32
        _mm256_cvtsepi32_epi16 _mm256_cvtsepi64_epi32 _mm256_cvttps_epu32 _mm256_cvtusepi32_epi16
        _mm256_cvtusepi64_epi32 _mm256_loadu_epi32 _mm256_loadu_epi64 _mm512_abs_epi32
        _mm512_abs_epi64 _mm512_broadcast_f32x4 _mm512_broadcast_i32x4 _mm512_broadcast_i64x4
        _mm512_castpd512_pd128 _mm512_castpd512_pd256 _mm512_castpd_ps _mm512_castpd_si512
        _mm512_castps512_ps128 _mm512_castps512_ps256 _mm512_castps_pd _mm512_castps_si512
        _mm512_castsi512_pd _mm512_castsi512_ps _mm512_castsi512_si128 _mm512_castsi512_si256
        _mm512_cvtepi16_epi32 _mm512_cvtepi16_epi64 _mm512_cvtepi32_epi16 _mm512_cvtepi32_epi64
        _mm512_cvtepi32_ps _mm512_cvtepi64_epi32 _mm512_cvtepi8_epi32 _mm512_cvtepi8_epi64
        _mm512_cvtepu16_epi32 _mm512_cvtepu16_epi64 _mm512_cvtepu32_epi64 _mm512_cvtepu32_ps
        _mm512_cvtepu8_epi32 _mm512_cvtepu8_epi64 _mm512_cvtpd_ps _mm512_cvtps_pd
        _mm512_cvtsepi32_epi16 _mm512_cvtsepi64_epi32 _mm512_cvttps_epi32 _mm512_cvttps_epu32
        _mm512_cvtusepi32_epi16 _mm512_cvtusepi64_epi32 _mm512_load_pd _mm512_load_ps
        _mm512_load_si512 _mm512_loadu_epi32 _mm512_loadu_epi64 _mm512_loadu_pd _mm512_loadu_ps
        _mm512_loadu_si512 _mm512_reduce_add_epi32 _mm512_reduce_add_epi64 _mm512_set1_epi16
        _mm512_set1_epi32 _mm512_set1_epi64 _mm512_set1_epi8 _mm512_set1_pd _mm512_set1_ps
        _mm512_sqrt_pd _mm512_sqrt_ps _mm512_zextpd128_pd512 _mm512_zextpd256_pd512
        _mm512_zextps128_ps512 _mm512_zextps256_ps512 _mm512_zextsi128_si512 _mm512_zextsi256_si512
        _mm_abs_epi64 _mm_cvtepi32_epi16 _mm_cvtepi64_epi32 _mm_cvtsepi32_epi16 _mm_cvtsepi64_epi32
        _mm_cvttps_epu32 _mm_cvtusepi32_epi16 _mm_cvtusepi64_epi32 _mm_loadu_epi32 _mm_loadu_epi64
    }
    each! {
        (x x)
        _mm256_cmpeq_epi32_mask _mm256_cmpeq_epi64_mask _mm256_cmpeq_epu32_mask
        _mm256_cmpeq_epu64_mask _mm256_cmpge_epi32_mask _mm256_cmpge_epi64_mask
        _mm256_cmpge_epu32_mask _mm256_cmpge_epu64_mask _mm256_cmpgt_epi32_mask
        _mm256_cmpgt_epi64_mask _mm256_cmpgt_epu32_mask _mm256_cmpgt_epu64_mask
        _mm256_cmple_epi32_mask _mm256_cmple_epi64_mask _mm256_cmple_epu32_mask
        _mm256_cmple_epu64_mask _mm256_cmplt_epi32_mask _mm256_cmplt_epi64_mask
        _mm256_cmplt_epu32_mask _mm256_cmplt_epu64_mask _mm256_cmpneq_epi32_mask
        _mm256_cmpneq_epi64_mask _mm256_cmpneq_epu32_mask _mm256_cmpneq_epu64_mask
        _mm256_maskz_compress_epi32 _mm256_maskz_compress_epi64 _mm256_maskz_cvttps_epi32
        _mm256_maskz_cvttps_epu32 _mm256_maskz_expand_epi32 _mm256_maskz_expand_epi64
        _mm256_maskz_loadu_epi32 _mm256_maskz_loadu_epi64 _mm256_max_epi64 _mm256_max_epu64
        _mm256_min_epi64 _mm256_min_epu64 _mm256_permutexvar_epi32 _mm256_permutexvar_epi64
        _mm256_permutexvar_pd _mm256_permutexvar_ps _mm256_rolv_epi32 _mm256_rolv_epi64
        _mm256_rorv_epi32 _mm256_rorv_epi64 _mm256_sra_epi64 _mm256_srav_epi64 _mm256_storeu_epi32
        _mm256_storeu_epi64 _mm512_add_epi32 _mm512_add_epi64 _mm512_add_pd _mm512_add_ps
        _mm512_and_si512 _mm512_andnot_si512 _mm512_cmpeq_epi32_mask _mm512_cmpeq_epi64_mask
        _mm512_cmpeq_epu32_mask _mm512_cmpeq_epu64_mask _mm512_cmpge_epi32_mask
        _mm512_cmpge_epi64_mask _mm512_cmpge_epu32_mask _mm512_cmpge_epu64_mask
        _mm512_cmpgt_epi32_mask _mm512_cmpgt_epi64_mask _mm512_cmpgt_epu32_mask
        _mm512_cmpgt_epu64_mask _mm512_cmple_epi32_mask _mm512_cmple_epi64_mask
        _mm512_cmple_epu32_mask _mm512_cmple_epu64_mask _mm512_cmplt_epi32_mask
        _mm512_cmplt_epi64_mask _mm512_cmplt_epu32_mask _mm512_cmplt_epu64_mask
        _mm512_cmpneq_epi32_mask _mm512_cmpneq_epi64_mask _mm512_cmpneq_epu32_mask
        _mm512_cmpneq_epu64_mask _mm512_div_pd _mm512_div_ps _mm512_maskz_compress_epi32
        _mm512_maskz_compress_epi64 _mm512_maskz_cvttps_epi32 _mm512_maskz_cvttps_epu32
        _mm512_maskz_expand_epi32 _mm512_maskz_expand_epi64 _mm512_maskz_loadu_epi32
        _mm512_maskz_loadu_epi64 _mm512_max_epi32 _mm512_max_epi64 _mm512_max_epu32 _mm512_max_epu64
        _mm512_max_pd _mm512_max_ps _mm512_min_epi32 _mm512_min_epi64 _mm512_min_epu32
        _mm512_min_epu64 _mm512_min_pd _mm512_min_ps _mm512_mul_epi32 _mm512_mul_epu32 _mm512_mul_pd
        _mm512_mul_ps _mm512_mullo_epi32 _mm512_or_si512 _mm512_permutexvar_epi32
        _mm512_permutexvar_epi64 _mm512_permutexvar_pd _mm512_permutexvar_ps _mm512_rolv_epi32
        _mm512_rolv_epi64 _mm512_rorv_epi32 _mm512_rorv_epi64 _mm512_sll_epi32 _mm512_sll_epi64
        _mm512_sllv_epi32 _mm512_sllv_epi64 _mm512_sra_epi32 _mm512_sra_epi64 _mm512_srav_epi32
        _mm512_srav_epi64 _mm512_srl_epi32 _mm512_srl_epi64 _mm512_srlv_epi32 _mm512_srlv_epi64
        _mm512_store_pd _mm512_store_ps _mm512_store_si512 _mm512_storeu_epi32 _mm512_storeu_epi64
        _mm512_storeu_pd _mm512_storeu_ps _mm512_storeu_si512 _mm512_stream_pd _mm512_stream_ps
        _mm512_stream_si512 _mm512_sub_epi32 _mm512_sub_epi64 _mm512_sub_pd _mm512_sub_ps
        _mm512_unpackhi_epi32 _mm512_unpackhi_epi64 _mm512_unpackhi_pd _mm512_unpackhi_ps
        _mm512_unpacklo_epi32 _mm512_unpacklo_epi64 _mm512_unpacklo_pd _mm512_unpacklo_ps
        _mm512_xor_si512 _mm_cmpeq_epi32_mask _mm_cmpeq_epi64_mask _mm_cmpeq_epu32_mask
        _mm_cmpeq_epu64_mask _mm_cmpge_epi32_mask _mm_cmpge_epi64_mask _mm_cmpge_epu32_mask
        _mm_cmpge_epu64_mask _mm_cmpgt_epi32_mask _mm_cmpgt_epi64_mask _mm_cmpgt_epu32_mask
        _mm_cmpgt_epu64_mask _mm_cmple_epi32_mask _mm_cmple_epi64_mask _mm_cmple_epu32_mask
        _mm_cmple_epu64_mask _mm_cmplt_epi32_mask _mm_cmplt_epi64_mask _mm_cmplt_epu32_mask
        _mm_cmplt_epu64_mask _mm_cmpneq_epi32_mask _mm_cmpneq_epi64_mask _mm_cmpneq_epu32_mask
        _mm_cmpneq_epu64_mask _mm_maskz_compress_epi32 _mm_maskz_compress_epi64
        _mm_maskz_cvttps_epi32 _mm_maskz_cvttps_epu32 _mm_maskz_expand_epi32 _mm_maskz_expand_epi64
        _mm_maskz_loadu_epi32 _mm_maskz_loadu_epi64 _mm_max_epi64 _mm_max_epu64 _mm_min_epi64
        _mm_min_epu64 _mm_rolv_epi32 _mm_rolv_epi64 _mm_rorv_epi32 _mm_rorv_epi64 _mm_sra_epi64
        _mm_srav_epi64 _mm_storeu_epi32 _mm_storeu_epi64
    }
    each! {
        (x x x)
        _mm256_mask_blend_epi32 _mm256_mask_blend_epi64 _mm256_mask_blend_pd _mm256_mask_blend_ps
        _mm256_mask_compress_epi32 _mm256_mask_compress_epi64 _mm256_mask_cvttps_epi32
        _mm256_mask_cvttps_epu32 _mm256_mask_expand_epi32 _mm256_mask_expand_epi64
        _mm256_mask_storeu_epi32 _mm256_mask_storeu_epi64 _mm256_permutex2var_epi32
        _mm256_permutex2var_epi64 _mm256_permutex2var_pd _mm256_permutex2var_ps _mm512_fmadd_pd
        _mm512_fmadd_ps _mm512_fmaddsub_pd _mm512_fmaddsub_ps _mm512_fmsub_pd _mm512_fmsub_ps
        _mm512_fmsubadd_pd _mm512_fmsubadd_ps _mm512_fnmadd_pd _mm512_fnmadd_ps _mm512_fnmsub_pd
        _mm512_fnmsub_ps _mm512_mask_blend_epi32 _mm512_mask_blend_epi64 _mm512_mask_blend_pd
        _mm512_mask_blend_ps _mm512_mask_compress_epi32 _mm512_mask_compress_epi64
        _mm512_mask_cvttps_epi32 _mm512_mask_cvttps_epu32 _mm512_mask_expand_epi32
        _mm512_mask_expand_epi64 _mm512_mask_storeu_epi32 _mm512_mask_storeu_epi64
        _mm512_permutex2var_epi32 _mm512_permutex2var_epi64 _mm512_permutex2var_pd
        _mm512_permutex2var_ps _mm_mask_blend_epi32 _mm_mask_blend_epi64 _mm_mask_blend_pd
        _mm_mask_blend_ps _mm_mask_compress_epi32 _mm_mask_compress_epi64 _mm_mask_cvttps_epi32
        _mm_mask_cvttps_epu32 _mm_mask_expand_epi32 _mm_mask_expand_epi64 _mm_mask_storeu_epi32
        _mm_mask_storeu_epi64 _mm_permutex2var_epi32 _mm_permutex2var_epi64 _mm_permutex2var_pd
        _mm_permutex2var_ps
    }
    each! {
        (x x x x)
        _mm512_set4_epi32
    }
    each! {
        (x x x x x x x x)
        _mm512_set_epi64 _mm512_setr_epi64
    }
    each! {
        (x x x x x x x x x x x x x x x x)
        _mm512_set_epi32 _mm512_setr_epi32
    }
    each! {
        (x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x)
        _mm512_set_epi16
    }
    each! {
        (x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x
        x x x x x x x x x x x x x x x x x x)
        _mm512_set_epi8
    }
    with_bits! {
        1 (x)
        _mm512_extractf64x4_pd _mm512_extracti64x4_epi64
    }
    with_bits! {
        1 (x x)
        _mm512_insertf64x4 _mm512_inserti64x4
    }
    with_bits! {
        2 (x)
        _mm512_extractf32x4_ps _mm512_extracti32x4_epi32
    }
    with_bits! {
        2 (x x)
        _mm512_insertf32x4 _mm512_inserti32x4
    }
    with_bits! {
        5 (x x)
        _mm256_cmp_pd_mask _mm256_cmp_ps_mask _mm512_cmp_pd_mask _mm512_cmp_ps_mask _mm_cmp_pd_mask
        _mm_cmp_ps_mask
    }
    with_bits! {
        8 (x)
        _mm256_rol_epi32 _mm256_rol_epi64 _mm256_ror_epi32 _mm256_ror_epi64 _mm256_roundscale_pd
        _mm256_roundscale_ps _mm256_srai_epi64 _mm512_rol_epi32 _mm512_rol_epi64 _mm512_ror_epi32
        _mm512_ror_epi64 _mm512_roundscale_pd _mm512_roundscale_ps _mm512_shuffle_epi32
        _mm512_slli_epi32 _mm512_slli_epi64 _mm512_srai_epi32 _mm512_srai_epi64 _mm512_srli_epi32
        _mm512_srli_epi64 _mm_rol_epi32 _mm_rol_epi64 _mm_ror_epi32 _mm_ror_epi64 _mm_roundscale_pd
        _mm_roundscale_ps _mm_srai_epi64
    }
    with_bits! {
        8 (x x)
        _mm512_shuffle_i32x4 _mm512_shuffle_i64x2
    }
    with_bits! {
        8 (x x x)
        _mm256_ternarylogic_epi32 _mm256_ternarylogic_epi64 _mm512_ternarylogic_epi32
        _mm512_ternarylogic_epi64 _mm_ternarylogic_epi32 _mm_ternarylogic_epi64
    }
    with_each_constant!(_mm512_cmp_pd_mask (x x) 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    with_each_constant!(_mm512_roundscale_pd (x) 0 1 2 3 4 0x12 0xF0 0xFB);
    run("a constant as the last argument", |trial| unsafe {
        _mm512_slli_epi32(_mm512_shuffle_epi32(Operand::make(trial), _MM_PERM_BADC), 3).note(trial)
    });
    uncertain();
}

fn avx512ifma() {
    each! {
        (x x x)
        _mm256_madd52hi_epu64 _mm256_madd52lo_epu64 _mm512_madd52hi_epu64 _mm512_madd52lo_epu64
        _mm_madd52hi_epu64 _mm_madd52lo_epu64
    }
}

fn avx512vbmi() {
    each! {
        (x x)
        _mm256_permutexvar_epi8 _mm512_permutexvar_epi8 _mm_permutexvar_epi8
    }
    each! {
        (x x x)
        _mm256_permutex2var_epi8 _mm512_permutex2var_epi8 _mm_permutex2var_epi8
    }
    each! {
        (x x x x)
        _mm256_maskz_permutex2var_epi8 _mm512_maskz_permutex2var_epi8 _mm_maskz_permutex2var_epi8
    }
}

fn avx512vbmi2() {
    each! {
        (x x)
        _mm256_maskz_compress_epi16 _mm256_maskz_compress_epi8 _mm256_maskz_expand_epi16
        _mm256_maskz_expand_epi8 _mm512_maskz_compress_epi16 _mm512_maskz_compress_epi8
        _mm512_maskz_expand_epi16 _mm512_maskz_expand_epi8 _mm_maskz_compress_epi16
        _mm_maskz_compress_epi8 _mm_maskz_expand_epi16 _mm_maskz_expand_epi8
    }
    each! {
        (x x x)
        _mm256_mask_compress_epi16 _mm256_mask_compress_epi8 _mm256_mask_expand_epi16
        _mm256_mask_expand_epi8 _mm512_mask_compress_epi16 _mm512_mask_compress_epi8
        _mm512_mask_expand_epi16 _mm512_mask_expand_epi8 _mm_mask_compress_epi16
        _mm_mask_compress_epi8 _mm_mask_expand_epi16 _mm_mask_expand_epi8
    }
}

fn avx512vnni() {
    each! {
        (x x x)
        _mm256_dpbusd_epi32 _mm512_dpbusd_epi32 _mm_dpbusd_epi32
    }
}

fn avx512vpopcntdq() {
    each! {
        (x)
        _mm256_popcnt_epi32 _mm256_popcnt_epi64 _mm512_popcnt_epi32 _mm512_popcnt_epi64
        _mm_popcnt_epi32 _mm_popcnt_epi64
    }
}

fn avxvnni() {
    each! {
        (x x x)
        _mm256_dpbusd_avx_epi32 _mm_dpbusd_avx_epi32
    }
}

fn gfni() {
    each! {
        (x x)
        _mm256_gf2p8mul_epi8 _mm512_gf2p8mul_epi8 _mm_gf2p8mul_epi8
    }
    with_bits! {
        8 (x x)
        _mm256_gf2p8affine_epi64_epi8 _mm256_gf2p8affineinv_epi64_epi8 _mm512_gf2p8affine_epi64_epi8
        _mm512_gf2p8affineinv_epi64_epi8 _mm_gf2p8affine_epi64_epi8 _mm_gf2p8affineinv_epi64_epi8
    }
}

fn vaes() {
    each! {
        (x x)
        _mm256_aesdec_epi128 _mm256_aesdeclast_epi128 _mm256_aesenc_epi128 _mm256_aesenclast_epi128
        _mm512_aesdec_epi128 _mm512_aesdeclast_epi128 _mm512_aesenc_epi128 _mm512_aesenclast_epi128
    }
}

fn vpclmulqdq() {
    with_bits! {
        8 (x x)
        _mm256_clmulepi64_epi128 _mm512_clmulepi64_epi128
    }
}

/// Of these only a part of the result is certain.
fn uncertain() {
    macro_rules! estimates {
        ($($name:ident: [$Lane:ty; $count:literal],)*) => {$(
            let lanes: [$Lane; $count] = std::array::from_fn(|index| index as $Lane - 2.5);
            let estimates: [$Lane; $count] =
                unsafe { transmute_copy(&$name(transmute_copy(&lanes))) };
            for (lane, estimate) in lanes.iter().zip(estimates) {
                assert!((lane * estimate - 1.0).abs() < 1e-4, stringify!($name));
            }
        )*};
    }
    estimates! {
        _mm_rcp14_ps: [f32; 4], _mm256_rcp14_ps: [f32; 8], _mm512_rcp14_ps: [f32; 16],
        _mm_rcp14_pd: [f64; 2], _mm256_rcp14_pd: [f64; 4], _mm512_rcp14_pd: [f64; 8],
    }

    macro_rules! there_and_back {
        ($($there:ident $back:ident,)*) => {
            $(run(stringify!($there), |trial| call!(trial (|a| $back($there(a))), (x)));)*
        };
    }
    there_and_back! {
        _mm512_castps128_ps512 _mm512_castps512_ps128,
        _mm512_castps256_ps512 _mm512_castps512_ps256,
        _mm512_castpd128_pd512 _mm512_castpd512_pd128,
        _mm512_castpd256_pd512 _mm512_castpd512_pd256,
        _mm512_castsi128_si512 _mm512_castsi512_si128,
        _mm512_castsi256_si512 _mm512_castsi512_si256,
    }
}

macro_rules! extensions {
    ($($feature:tt $trials:ident $expected:literal,)*) => {$(
        if is_x86_feature_detected!($feature) {
            $trials();
            let hash = HASH.swap(0, Relaxed);
            if hash != $expected {
                println!("{} {hash:#010x}", $feature);
            }
        }
    )*};
}

fn main() {
    let has_the_core = is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq");
    if has_the_core {
        extensions! {
            "avx512bitalg" avx512bitalg 0xe460735b,
            "avx512bw" avx512bw 0x97c93f46,
            "avx512dq" avx512dq 0x9c0f032e,
            "avx512f" avx512f 0x9e8b8c03,
            "avx512ifma" avx512ifma 0x84842ae1,
            "avx512vbmi" avx512vbmi 0x11496b63,
            "avx512vbmi2" avx512vbmi2 0xf080ed15,
            "avx512vnni" avx512vnni 0xf9a3c403,
            "avx512vpopcntdq" avx512vpopcntdq 0xa6feb9cf,
            "avxvnni" avxvnni 0x3a9f37af,
            "gfni" gfni 0x7fafb5a3,
            "vaes" vaes 0x9bb4d76e,
            "vpclmulqdq" vpclmulqdq 0x9dc42879,
        }
    }
    println!("any extension that differs is above");
}
