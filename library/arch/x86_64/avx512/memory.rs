//! Reads and writes vectors, whole or under a mask.

use super::masks::has;
use super::{__m512, __m512d, __m512i};
use crate::arch::x86_64::lanes::Vector;
use crate::arch::x86_64::memory::accesses;

accesses! {
    "avx512f" __m512i, __m512i:
        _mm512_load_si512 _mm512_loadu_si512 _mm512_store_si512 _mm512_storeu_si512
        _mm512_stream_si512;
    "avx512f" __m512, f32:
        _mm512_load_ps _mm512_loadu_ps _mm512_store_ps _mm512_storeu_ps _mm512_stream_ps;
    "avx512f" __m512d, f64:
        _mm512_load_pd _mm512_loadu_pd _mm512_store_pd _mm512_storeu_pd _mm512_stream_pd;
}

/// A lane that is not picked is not touched, so it need not exist.
#[inline(always)]
unsafe fn read_picked<T: Default, V: Vector>(mask: u64, address: *const T) -> V {
    V::from_fn(|index| {
        let place = address.wrapping_add(index);
        if has(mask, index) { unsafe { place.read_unaligned() } } else { T::default() }
    })
}

#[inline(always)]
unsafe fn write_picked<T: Copy, V: Vector>(address: *mut T, mask: u64, value: V) {
    for index in (0..V::count::<T>()).filter(|&index| has(mask, index)) {
        unsafe { address.wrapping_add(index).write_unaligned(value.lane(index)) }
    }
}

macro_rules! accesses_by_lane {
    (
        $feature:literal $Lane:ident $Mask:ident: [$($load:ident)*] [$($store:ident)*]
        [$($load_picked:ident)*] [$($store_picked:ident)*]
    ) => {
        every_width! {
            unsafe $feature
            /// Reads a vector from any address.
            $($load)*(address: (*const $Lane)) -> Integers =
                unsafe { crate::ptr::read_unaligned(address.cast()) };
            /// Writes a vector to any address.
            $($store)*(address: (*mut $Lane), value: Integers) -> () =
                unsafe { crate::ptr::write_unaligned(address.cast(), value) };
            /// Reads the lanes that are picked. The others are zero.
            $($load_picked)*(mask: $Mask, address: (*const $Lane)) -> Integers =
                unsafe { read_picked(mask.into(), address) };
            /// Writes the lanes that are picked.
            $($store_picked)*(address: (*mut $Lane), mask: $Mask, value: Integers) -> () =
                unsafe { write_picked(address, mask.into(), value) };
        }
    };
}

accesses_by_lane! {
    "avx512bw" i8 BitPer8:
    [_mm_loadu_epi8 _mm256_loadu_epi8 _mm512_loadu_epi8]
    [_mm_storeu_epi8 _mm256_storeu_epi8 _mm512_storeu_epi8]
    [_mm_maskz_loadu_epi8 _mm256_maskz_loadu_epi8 _mm512_maskz_loadu_epi8]
    [_mm_mask_storeu_epi8 _mm256_mask_storeu_epi8 _mm512_mask_storeu_epi8]
}

accesses_by_lane! {
    "avx512bw" i16 BitPer16:
    [_mm_loadu_epi16 _mm256_loadu_epi16 _mm512_loadu_epi16]
    [_mm_storeu_epi16 _mm256_storeu_epi16 _mm512_storeu_epi16]
    [_mm_maskz_loadu_epi16 _mm256_maskz_loadu_epi16 _mm512_maskz_loadu_epi16]
    [_mm_mask_storeu_epi16 _mm256_mask_storeu_epi16 _mm512_mask_storeu_epi16]
}

accesses_by_lane! {
    "avx512f" i32 BitPer32:
    [_mm_loadu_epi32 _mm256_loadu_epi32 _mm512_loadu_epi32]
    [_mm_storeu_epi32 _mm256_storeu_epi32 _mm512_storeu_epi32]
    [_mm_maskz_loadu_epi32 _mm256_maskz_loadu_epi32 _mm512_maskz_loadu_epi32]
    [_mm_mask_storeu_epi32 _mm256_mask_storeu_epi32 _mm512_mask_storeu_epi32]
}

accesses_by_lane! {
    "avx512f" i64 BitPer64:
    [_mm_loadu_epi64 _mm256_loadu_epi64 _mm512_loadu_epi64]
    [_mm_storeu_epi64 _mm256_storeu_epi64 _mm512_storeu_epi64]
    [_mm_maskz_loadu_epi64 _mm256_maskz_loadu_epi64 _mm512_maskz_loadu_epi64]
    [_mm_mask_storeu_epi64 _mm256_mask_storeu_epi64 _mm512_mask_storeu_epi64]
}
