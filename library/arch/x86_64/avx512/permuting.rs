//! The instructions that move lanes about, across the whole of a vector.

use super::masks::{has, masked};
use crate::arch::x86_64::_mm_shuffle_epi8;
use crate::arch::x86_64::lanes::Vector;

/// Each lane of `picks` picks one of those of `a` and then `b`. Its lowest byte is enough for that.
#[inline(always)]
fn permute<T: Copy, V: Vector>(a: V, picks: impl Vector, b: V) -> V {
    let count = V::count::<T>();
    V::from_fn(|index| {
        let pick = usize::from(picks.lane::<u8>(index * size_of::<T>()));
        let source = if pick & count == 0 { &a } else { &b };
        source.lane::<T>(pick % count)
    })
}

macro_rules! permutations {
    ($($feature:literal $Vector:ident[$Lane:ty]: [$($of_one:tt)*] [$($of_two:tt)*];)*) => {$(
        every_width! {
            $feature
            /// Each lane of `picks` picks one of `a`.
            $($of_one)*(picks: Integers, a: $Vector) -> $Vector = permute::<$Lane, _>(a, picks, a);
            /// Each lane of `picks` picks one of those of `a` and then `b`.
            $($of_two)*(a: $Vector, picks: Integers, b: $Vector) -> $Vector =
                permute::<$Lane, _>(a, picks, b);
        }
    )*};
}

permutations! {
    "avx512vbmi" Integers[u8]:
        [_mm_permutexvar_epi8 _mm256_permutexvar_epi8 _mm512_permutexvar_epi8]
        [_mm_permutex2var_epi8 _mm256_permutex2var_epi8 _mm512_permutex2var_epi8];
    "avx512bw" Integers[u16]:
        [_mm_permutexvar_epi16 _mm256_permutexvar_epi16 _mm512_permutexvar_epi16]
        [_mm_permutex2var_epi16 _mm256_permutex2var_epi16 _mm512_permutex2var_epi16];
    "avx512f" Integers[u32]:
        [_ _mm256_permutexvar_epi32 _mm512_permutexvar_epi32]
        [_mm_permutex2var_epi32 _mm256_permutex2var_epi32 _mm512_permutex2var_epi32];
    "avx512f" Integers[u64]:
        [_ _mm256_permutexvar_epi64 _mm512_permutexvar_epi64]
        [_mm_permutex2var_epi64 _mm256_permutex2var_epi64 _mm512_permutex2var_epi64];
    "avx512f" Singles[f32]:
        [_ _mm256_permutexvar_ps _mm512_permutexvar_ps]
        [_mm_permutex2var_ps _mm256_permutex2var_ps _mm512_permutex2var_ps];
    "avx512f" Doubles[f64]:
        [_ _mm256_permutexvar_pd _mm512_permutexvar_pd]
        [_mm_permutex2var_pd _mm256_permutex2var_pd _mm512_permutex2var_pd];
}

masked! {
    "avx512vbmi" u8 BitPer8:
    _ _ _,
    _mm_maskz_permutex2var_epi8 _mm256_maskz_permutex2var_epi8 _mm512_maskz_permutex2var_epi8
    (a: Integers, picks: Integers, b: Integers) = permute::<u8, _>(a, picks, b)
}

masked! {
    "avx512bw" u8 BitPer8:
    _mm_mask_shuffle_epi8 _mm256_mask_shuffle_epi8 _mm512_mask_shuffle_epi8,
    _mm_maskz_shuffle_epi8 _mm256_maskz_shuffle_epi8 _mm512_maskz_shuffle_epi8
    (a: Integers, picks: Integers) = a.zip(picks, |a, picks| _mm_shuffle_epi8(a, picks))
}

/// The position of each lane that is picked, after the number of those before it.
#[inline(always)]
fn picked<T, V: Vector>(mask: u64) -> impl Iterator<Item = (usize, usize)> {
    (0..V::count::<T>()).filter(move |&index| has(mask, index)).enumerate()
}

#[inline(always)]
fn compress<T: Copy, V: Vector>(old: V, mask: u64, a: V) -> V {
    picked::<T, V>(mask).fold(old, |all, (nth, index)| all.with(nth, a.lane::<T>(index)))
}

#[inline(always)]
fn expand<T: Copy, V: Vector>(old: V, mask: u64, a: V) -> V {
    picked::<T, V>(mask).fold(old, |all, (nth, index)| all.with(index, a.lane::<T>(nth)))
}

macro_rules! moves_by_mask {
    (#[$doc:meta] $move:ident $(
        $feature:literal $Lane:ident $Mask:ident: [$($keeping:ident)*] [$($zeroing:ident)*];
    )*) => {$(
        every_width! {
            $feature
            #[$doc] $($keeping)*(old: Integers, mask: $Mask, a: Integers) -> Integers =
                $move::<$Lane, _>(old, mask.into(), a);
            #[$doc] $($zeroing)*(mask: $Mask, a: Integers) -> Integers =
                $move::<$Lane, _>(Vector::ZERO, mask.into(), a);
        }
    )*};
}

moves_by_mask! {
    /// Collects the picked lanes at the start. The others are those of `old`, or zero.
    compress
    "avx512vbmi2" u8 BitPer8:
        [_mm_mask_compress_epi8 _mm256_mask_compress_epi8 _mm512_mask_compress_epi8]
        [_mm_maskz_compress_epi8 _mm256_maskz_compress_epi8 _mm512_maskz_compress_epi8];
    "avx512vbmi2" u16 BitPer16:
        [_mm_mask_compress_epi16 _mm256_mask_compress_epi16 _mm512_mask_compress_epi16]
        [_mm_maskz_compress_epi16 _mm256_maskz_compress_epi16 _mm512_maskz_compress_epi16];
    "avx512f" u32 BitPer32:
        [_mm_mask_compress_epi32 _mm256_mask_compress_epi32 _mm512_mask_compress_epi32]
        [_mm_maskz_compress_epi32 _mm256_maskz_compress_epi32 _mm512_maskz_compress_epi32];
    "avx512f" u64 BitPer64:
        [_mm_mask_compress_epi64 _mm256_mask_compress_epi64 _mm512_mask_compress_epi64]
        [_mm_maskz_compress_epi64 _mm256_maskz_compress_epi64 _mm512_maskz_compress_epi64];
}

moves_by_mask! {
    /// Spreads the first lanes over those picked. The others are those of `old`, or zero.
    expand
    "avx512vbmi2" u8 BitPer8:
        [_mm_mask_expand_epi8 _mm256_mask_expand_epi8 _mm512_mask_expand_epi8]
        [_mm_maskz_expand_epi8 _mm256_maskz_expand_epi8 _mm512_maskz_expand_epi8];
    "avx512vbmi2" u16 BitPer16:
        [_mm_mask_expand_epi16 _mm256_mask_expand_epi16 _mm512_mask_expand_epi16]
        [_mm_maskz_expand_epi16 _mm256_maskz_expand_epi16 _mm512_maskz_expand_epi16];
    "avx512f" u32 BitPer32:
        [_mm_mask_expand_epi32 _mm256_mask_expand_epi32 _mm512_mask_expand_epi32]
        [_mm_maskz_expand_epi32 _mm256_maskz_expand_epi32 _mm512_maskz_expand_epi32];
    "avx512f" u64 BitPer64:
        [_mm_mask_expand_epi64 _mm256_mask_expand_epi64 _mm512_mask_expand_epi64]
        [_mm_maskz_expand_epi64 _mm256_maskz_expand_epi64 _mm512_maskz_expand_epi64];
}

/// The type of the constant that rearranges four lanes.
pub type _MM_PERM_ENUM = i32;

choices! {
    /// Picks four lanes, the last first. `A` is lane 0.
    _MM_PERM_AAAA = 0x00, _MM_PERM_AAAB = 0x01, _MM_PERM_AAAC = 0x02, _MM_PERM_AAAD = 0x03,
    _MM_PERM_AABA = 0x04, _MM_PERM_AABB = 0x05, _MM_PERM_AABC = 0x06, _MM_PERM_AABD = 0x07,
    _MM_PERM_AACA = 0x08, _MM_PERM_AACB = 0x09, _MM_PERM_AACC = 0x0A, _MM_PERM_AACD = 0x0B,
    _MM_PERM_AADA = 0x0C, _MM_PERM_AADB = 0x0D, _MM_PERM_AADC = 0x0E, _MM_PERM_AADD = 0x0F,
    _MM_PERM_ABAA = 0x10, _MM_PERM_ABAB = 0x11, _MM_PERM_ABAC = 0x12, _MM_PERM_ABAD = 0x13,
    _MM_PERM_ABBA = 0x14, _MM_PERM_ABBB = 0x15, _MM_PERM_ABBC = 0x16, _MM_PERM_ABBD = 0x17,
    _MM_PERM_ABCA = 0x18, _MM_PERM_ABCB = 0x19, _MM_PERM_ABCC = 0x1A, _MM_PERM_ABCD = 0x1B,
    _MM_PERM_ABDA = 0x1C, _MM_PERM_ABDB = 0x1D, _MM_PERM_ABDC = 0x1E, _MM_PERM_ABDD = 0x1F,
    _MM_PERM_ACAA = 0x20, _MM_PERM_ACAB = 0x21, _MM_PERM_ACAC = 0x22, _MM_PERM_ACAD = 0x23,
    _MM_PERM_ACBA = 0x24, _MM_PERM_ACBB = 0x25, _MM_PERM_ACBC = 0x26, _MM_PERM_ACBD = 0x27,
    _MM_PERM_ACCA = 0x28, _MM_PERM_ACCB = 0x29, _MM_PERM_ACCC = 0x2A, _MM_PERM_ACCD = 0x2B,
    _MM_PERM_ACDA = 0x2C, _MM_PERM_ACDB = 0x2D, _MM_PERM_ACDC = 0x2E, _MM_PERM_ACDD = 0x2F,
    _MM_PERM_ADAA = 0x30, _MM_PERM_ADAB = 0x31, _MM_PERM_ADAC = 0x32, _MM_PERM_ADAD = 0x33,
    _MM_PERM_ADBA = 0x34, _MM_PERM_ADBB = 0x35, _MM_PERM_ADBC = 0x36, _MM_PERM_ADBD = 0x37,
    _MM_PERM_ADCA = 0x38, _MM_PERM_ADCB = 0x39, _MM_PERM_ADCC = 0x3A, _MM_PERM_ADCD = 0x3B,
    _MM_PERM_ADDA = 0x3C, _MM_PERM_ADDB = 0x3D, _MM_PERM_ADDC = 0x3E, _MM_PERM_ADDD = 0x3F,
    _MM_PERM_BAAA = 0x40, _MM_PERM_BAAB = 0x41, _MM_PERM_BAAC = 0x42, _MM_PERM_BAAD = 0x43,
    _MM_PERM_BABA = 0x44, _MM_PERM_BABB = 0x45, _MM_PERM_BABC = 0x46, _MM_PERM_BABD = 0x47,
    _MM_PERM_BACA = 0x48, _MM_PERM_BACB = 0x49, _MM_PERM_BACC = 0x4A, _MM_PERM_BACD = 0x4B,
    _MM_PERM_BADA = 0x4C, _MM_PERM_BADB = 0x4D, _MM_PERM_BADC = 0x4E, _MM_PERM_BADD = 0x4F,
    _MM_PERM_BBAA = 0x50, _MM_PERM_BBAB = 0x51, _MM_PERM_BBAC = 0x52, _MM_PERM_BBAD = 0x53,
    _MM_PERM_BBBA = 0x54, _MM_PERM_BBBB = 0x55, _MM_PERM_BBBC = 0x56, _MM_PERM_BBBD = 0x57,
    _MM_PERM_BBCA = 0x58, _MM_PERM_BBCB = 0x59, _MM_PERM_BBCC = 0x5A, _MM_PERM_BBCD = 0x5B,
    _MM_PERM_BBDA = 0x5C, _MM_PERM_BBDB = 0x5D, _MM_PERM_BBDC = 0x5E, _MM_PERM_BBDD = 0x5F,
    _MM_PERM_BCAA = 0x60, _MM_PERM_BCAB = 0x61, _MM_PERM_BCAC = 0x62, _MM_PERM_BCAD = 0x63,
    _MM_PERM_BCBA = 0x64, _MM_PERM_BCBB = 0x65, _MM_PERM_BCBC = 0x66, _MM_PERM_BCBD = 0x67,
    _MM_PERM_BCCA = 0x68, _MM_PERM_BCCB = 0x69, _MM_PERM_BCCC = 0x6A, _MM_PERM_BCCD = 0x6B,
    _MM_PERM_BCDA = 0x6C, _MM_PERM_BCDB = 0x6D, _MM_PERM_BCDC = 0x6E, _MM_PERM_BCDD = 0x6F,
    _MM_PERM_BDAA = 0x70, _MM_PERM_BDAB = 0x71, _MM_PERM_BDAC = 0x72, _MM_PERM_BDAD = 0x73,
    _MM_PERM_BDBA = 0x74, _MM_PERM_BDBB = 0x75, _MM_PERM_BDBC = 0x76, _MM_PERM_BDBD = 0x77,
    _MM_PERM_BDCA = 0x78, _MM_PERM_BDCB = 0x79, _MM_PERM_BDCC = 0x7A, _MM_PERM_BDCD = 0x7B,
    _MM_PERM_BDDA = 0x7C, _MM_PERM_BDDB = 0x7D, _MM_PERM_BDDC = 0x7E, _MM_PERM_BDDD = 0x7F,
    _MM_PERM_CAAA = 0x80, _MM_PERM_CAAB = 0x81, _MM_PERM_CAAC = 0x82, _MM_PERM_CAAD = 0x83,
    _MM_PERM_CABA = 0x84, _MM_PERM_CABB = 0x85, _MM_PERM_CABC = 0x86, _MM_PERM_CABD = 0x87,
    _MM_PERM_CACA = 0x88, _MM_PERM_CACB = 0x89, _MM_PERM_CACC = 0x8A, _MM_PERM_CACD = 0x8B,
    _MM_PERM_CADA = 0x8C, _MM_PERM_CADB = 0x8D, _MM_PERM_CADC = 0x8E, _MM_PERM_CADD = 0x8F,
    _MM_PERM_CBAA = 0x90, _MM_PERM_CBAB = 0x91, _MM_PERM_CBAC = 0x92, _MM_PERM_CBAD = 0x93,
    _MM_PERM_CBBA = 0x94, _MM_PERM_CBBB = 0x95, _MM_PERM_CBBC = 0x96, _MM_PERM_CBBD = 0x97,
    _MM_PERM_CBCA = 0x98, _MM_PERM_CBCB = 0x99, _MM_PERM_CBCC = 0x9A, _MM_PERM_CBCD = 0x9B,
    _MM_PERM_CBDA = 0x9C, _MM_PERM_CBDB = 0x9D, _MM_PERM_CBDC = 0x9E, _MM_PERM_CBDD = 0x9F,
    _MM_PERM_CCAA = 0xA0, _MM_PERM_CCAB = 0xA1, _MM_PERM_CCAC = 0xA2, _MM_PERM_CCAD = 0xA3,
    _MM_PERM_CCBA = 0xA4, _MM_PERM_CCBB = 0xA5, _MM_PERM_CCBC = 0xA6, _MM_PERM_CCBD = 0xA7,
    _MM_PERM_CCCA = 0xA8, _MM_PERM_CCCB = 0xA9, _MM_PERM_CCCC = 0xAA, _MM_PERM_CCCD = 0xAB,
    _MM_PERM_CCDA = 0xAC, _MM_PERM_CCDB = 0xAD, _MM_PERM_CCDC = 0xAE, _MM_PERM_CCDD = 0xAF,
    _MM_PERM_CDAA = 0xB0, _MM_PERM_CDAB = 0xB1, _MM_PERM_CDAC = 0xB2, _MM_PERM_CDAD = 0xB3,
    _MM_PERM_CDBA = 0xB4, _MM_PERM_CDBB = 0xB5, _MM_PERM_CDBC = 0xB6, _MM_PERM_CDBD = 0xB7,
    _MM_PERM_CDCA = 0xB8, _MM_PERM_CDCB = 0xB9, _MM_PERM_CDCC = 0xBA, _MM_PERM_CDCD = 0xBB,
    _MM_PERM_CDDA = 0xBC, _MM_PERM_CDDB = 0xBD, _MM_PERM_CDDC = 0xBE, _MM_PERM_CDDD = 0xBF,
    _MM_PERM_DAAA = 0xC0, _MM_PERM_DAAB = 0xC1, _MM_PERM_DAAC = 0xC2, _MM_PERM_DAAD = 0xC3,
    _MM_PERM_DABA = 0xC4, _MM_PERM_DABB = 0xC5, _MM_PERM_DABC = 0xC6, _MM_PERM_DABD = 0xC7,
    _MM_PERM_DACA = 0xC8, _MM_PERM_DACB = 0xC9, _MM_PERM_DACC = 0xCA, _MM_PERM_DACD = 0xCB,
    _MM_PERM_DADA = 0xCC, _MM_PERM_DADB = 0xCD, _MM_PERM_DADC = 0xCE, _MM_PERM_DADD = 0xCF,
    _MM_PERM_DBAA = 0xD0, _MM_PERM_DBAB = 0xD1, _MM_PERM_DBAC = 0xD2, _MM_PERM_DBAD = 0xD3,
    _MM_PERM_DBBA = 0xD4, _MM_PERM_DBBB = 0xD5, _MM_PERM_DBBC = 0xD6, _MM_PERM_DBBD = 0xD7,
    _MM_PERM_DBCA = 0xD8, _MM_PERM_DBCB = 0xD9, _MM_PERM_DBCC = 0xDA, _MM_PERM_DBCD = 0xDB,
    _MM_PERM_DBDA = 0xDC, _MM_PERM_DBDB = 0xDD, _MM_PERM_DBDC = 0xDE, _MM_PERM_DBDD = 0xDF,
    _MM_PERM_DCAA = 0xE0, _MM_PERM_DCAB = 0xE1, _MM_PERM_DCAC = 0xE2, _MM_PERM_DCAD = 0xE3,
    _MM_PERM_DCBA = 0xE4, _MM_PERM_DCBB = 0xE5, _MM_PERM_DCBC = 0xE6, _MM_PERM_DCBD = 0xE7,
    _MM_PERM_DCCA = 0xE8, _MM_PERM_DCCB = 0xE9, _MM_PERM_DCCC = 0xEA, _MM_PERM_DCCD = 0xEB,
    _MM_PERM_DCDA = 0xEC, _MM_PERM_DCDB = 0xED, _MM_PERM_DCDC = 0xEE, _MM_PERM_DCDD = 0xEF,
    _MM_PERM_DDAA = 0xF0, _MM_PERM_DDAB = 0xF1, _MM_PERM_DDAC = 0xF2, _MM_PERM_DDAD = 0xF3,
    _MM_PERM_DDBA = 0xF4, _MM_PERM_DDBB = 0xF5, _MM_PERM_DDBC = 0xF6, _MM_PERM_DDBD = 0xF7,
    _MM_PERM_DDCA = 0xF8, _MM_PERM_DDCB = 0xF9, _MM_PERM_DDCC = 0xFA, _MM_PERM_DDCD = 0xFB,
    _MM_PERM_DDDA = 0xFC, _MM_PERM_DDDB = 0xFD, _MM_PERM_DDDC = 0xFE, _MM_PERM_DDDD = 0xFF,
}
