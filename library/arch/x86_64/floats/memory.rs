//! Reads and writes vectors of floats, and parts of them.

use super::Floats;
use crate::arch::x86_64::lanes::{Vector, of_lanes};
use crate::arch::x86_64::memory::{accesses, masked_accesses, split_accesses};
use crate::arch::x86_64::{__m128, __m128d, __m128i, __m256, __m256d, __m256i};

accesses! {
    "sse" __m128, f32:
        _mm_load_ps _mm_loadu_ps _mm_store_ps _mm_storeu_ps _mm_stream_ps;
    "sse2" __m128d, f64:
        _mm_load_pd _mm_loadu_pd _mm_store_pd _mm_storeu_pd _mm_stream_pd;
    "avx" __m256, f32:
        _mm256_load_ps _mm256_loadu_ps _mm256_store_ps _mm256_storeu_ps _mm256_stream_ps;
    "avx" __m256d, f64:
        _mm256_load_pd _mm256_loadu_pd _mm256_store_pd _mm256_storeu_pd _mm256_stream_pd;
}

masked_accesses! {
    "avx"
    _mm_maskload_ps _mm_maskstore_ps: __m128[f32] by __m128i,
    _mm_maskload_pd _mm_maskstore_pd: __m128d[f64] by __m128i,
    _mm256_maskload_ps _mm256_maskstore_ps: __m256[f32] by __m256i,
    _mm256_maskload_pd _mm256_maskstore_pd: __m256d[f64] by __m256i,
}

split_accesses! {
    _mm256_loadu2_m128 _mm256_storeu2_m128: __m256, f32;
    _mm256_loadu2_m128d _mm256_storeu2_m128d: __m256d, f64;
}

#[inline(always)]
fn reversed<V: Floats>(a: V) -> V {
    a.remake(|at| a.at(V::LANES - 1 - at))
}

macro_rules! rearranging_accesses {
    ($($feature:literal $Vector:ident[$Lane:ty]:
        $load_first:ident $load_each:ident $load_reversed:ident
        $store_first:ident $store_each:ident $store_reversed:ident;
    )*) => {$(
        unsafe_instructions! {
            $feature
            /// Reads the first lane, and puts zeros after it.
            $load_first(address: *const $Lane) -> $Vector = $Vector::ZERO.with(0, *address);
            /// Reads one value into every lane.
            $load_each(address: *const $Lane) -> $Vector = $Vector::from_fn(|_| *address);
            /// Reads an aligned vector, the last lane first.
            $load_reversed(address: *const $Lane) -> $Vector = reversed(*address.cast());
            /// Writes the first lane.
            $store_first(address: *mut $Lane, a: $Vector) -> () = *address = a.at(0);
            /// Fills an aligned vector with the first lane.
            $store_each(address: *mut $Lane, a: $Vector) -> () =
                *address.cast() = a.remake(|_| a.at(0));
            /// Writes an aligned vector, the last lane first.
            $store_reversed(address: *mut $Lane, a: $Vector) -> () = *address.cast() = reversed(a);
        }
    )*};
}

rearranging_accesses! {
    "sse" __m128[f32]:
        _mm_load_ss _mm_load1_ps _mm_loadr_ps _mm_store_ss _mm_store1_ps _mm_storer_ps;
    "sse2" __m128d[f64]:
        _mm_load_sd _mm_load1_pd _mm_loadr_pd _mm_store_sd _mm_store1_pd _mm_storer_pd;
}

unsafe_instructions! {
    "sse2"
    /// Replaces the first lane with what is read.
    _mm_loadl_pd(a: __m128d, address: *const f64) -> __m128d = a.with(0, *address);
    /// Replaces the second lane with what is read.
    _mm_loadh_pd(a: __m128d, address: *const f64) -> __m128d = a.with(1, *address);
    /// Writes the second lane.
    _mm_storeh_pd(address: *mut f64, a: __m128d) -> () = *address = a.at(1);
}

pub use {
    _mm_load1_pd as _mm_load_pd1, _mm_load1_pd as _mm_loaddup_pd, _mm_load1_ps as _mm_load_ps1,
    _mm_store_sd as _mm_storel_pd, _mm_store1_pd as _mm_store_pd1, _mm_store1_ps as _mm_store_ps1,
};
