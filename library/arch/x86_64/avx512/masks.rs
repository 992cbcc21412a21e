//! Masks, in which bit `n` stands for lane `n`: how they are made, and how they choose lanes.

use crate::arch::x86_64::lanes::{Vector, choose};

/// A bit for each of at most 8 lanes.
pub type __mmask8 = u8;
/// A bit for each of 16 lanes.
pub type __mmask16 = u16;
/// A bit for each of 32 lanes.
pub type __mmask32 = u32;
/// A bit for each of 64 lanes.
pub type __mmask64 = u64;

#[inline(always)]
pub(super) fn has(mask: impl Into<u64>, index: usize) -> bool {
    mask.into() >> index & 1 != 0
}

/// A bit for each of the lanes of `vector` whose position is picked.
#[inline(always)]
pub(super) fn mask_where<T>(vector: impl Vector, is_picked: impl Fn(usize) -> bool) -> u64 {
    let mut mask = 0;
    for index in 0..size_of_val(&vector) / size_of::<T>() {
        mask |= u64::from(is_picked(index)) << index;
    }
    mask
}

/// Each lane from `b` if its bit is set, and from `a` if not.
#[inline(always)]
pub(super) fn blend<T: Copy, V: Vector>(mask: u64, a: V, b: V) -> V {
    choose::<T, V>(a, b, |index| has(mask, index))
}

/// Declares the two forms of an instruction that give only the lanes which a mask picks.
macro_rules! masked {
    (
        $feature:literal $Lane:ident $Mask:ident:
        $narrow:tt $wide:tt $widest:tt, $zeroing_narrow:tt $zeroing_wide:tt $zeroing_widest:tt
        ($($parameters:tt)*) = $value:expr
    ) => {
        every_width! {
            $feature
            /// As its namesake, in the lanes that are picked. The others are those of `old`.
            $narrow $wide $widest(old: Integers, mask: $Mask, $($parameters)*) -> Integers =
                super::masks::blend::<$Lane, _>(mask.into(), old, $value);
            /// As its namesake, in the lanes that are picked. The others are zero.
            $zeroing_narrow $zeroing_wide $zeroing_widest
                (mask: $Mask, $($parameters)*) -> Integers =
                super::masks::blend::<$Lane, _>(mask.into(), Vector::ZERO, $value);
        }
    };
}

pub(super) use masked;

macro_rules! blends {
    ($($feature:literal $Vector:ident[$Lane:ty] $Mask:ident:
        $narrow:ident $wide:ident $widest:ident;
    )*) => {$(
        every_width! {
            $feature
            /// Each lane from `b` if its bit is set, and from `a` if not.
            $narrow $wide $widest(mask: $Mask, a: $Vector, b: $Vector) -> $Vector =
                blend::<$Lane, _>(mask.into(), a, b);
        }
    )*};
}

blends! {
    "avx512bw" Integers[u8] BitPer8:
        _mm_mask_blend_epi8 _mm256_mask_blend_epi8 _mm512_mask_blend_epi8;
    "avx512bw" Integers[u16] BitPer16:
        _mm_mask_blend_epi16 _mm256_mask_blend_epi16 _mm512_mask_blend_epi16;
    "avx512f" Integers[u32] BitPer32:
        _mm_mask_blend_epi32 _mm256_mask_blend_epi32 _mm512_mask_blend_epi32;
    "avx512f" Integers[u64] BitPer64:
        _mm_mask_blend_epi64 _mm256_mask_blend_epi64 _mm512_mask_blend_epi64;
    "avx512f" Singles[f32] BitPer32: _mm_mask_blend_ps _mm256_mask_blend_ps _mm512_mask_blend_ps;
    "avx512f" Doubles[f64] BitPer64: _mm_mask_blend_pd _mm256_mask_blend_pd _mm512_mask_blend_pd;
}

macro_rules! to_and_from_vectors {
    ($($feature:literal $Lane:ident $Mask:ident:
        [$($to_mask:ident)*] [$($to_vector:ident)*];
    )*) => {$(
        every_width! {
            $feature
            /// The top bit of each lane.
            $($to_mask)*(a: Integers) -> $Mask =
                mask_where::<$Lane>(a, |index| a.lane::<$Lane>(index) < 0) as _;
            /// All ones in each lane whose bit is set.
            $($to_vector)*(mask: $Mask) -> Integers =
                Vector::from_fn(|index| -$Lane::from(has(mask, index)));
        }
    )*};
}

to_and_from_vectors! {
    "avx512bw" i8 BitPer8:
        [_mm_movepi8_mask _mm256_movepi8_mask _mm512_movepi8_mask]
        [_mm_movm_epi8 _mm256_movm_epi8 _mm512_movm_epi8];
    "avx512bw" i16 BitPer16:
        [_mm_movepi16_mask _mm256_movepi16_mask _mm512_movepi16_mask]
        [_mm_movm_epi16 _mm256_movm_epi16 _mm512_movm_epi16];
    "avx512dq" i32 BitPer32:
        [_mm_movepi32_mask _mm256_movepi32_mask _mm512_movepi32_mask]
        [_mm_movm_epi32 _mm256_movm_epi32 _mm512_movm_epi32];
    "avx512dq" i64 BitPer64:
        [_mm_movepi64_mask _mm256_movepi64_mask _mm512_movepi64_mask]
        [_mm_movm_epi64 _mm256_movm_epi64 _mm512_movm_epi64];
}
