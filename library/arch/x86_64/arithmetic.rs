//! The instructions in which each lane of the result comes from the same lane of the operands.

use super::lanes::{Vector, halves};
use super::{__m128i, __m256i};

/// Declares the instructions that combine two lanes, for both sizes of vector.
macro_rules! lane_by_lane {
    ($feature:literal $(#[$doc:meta] $narrow:ident $wide:ident: $Lane:ty = $combine:expr;)*) => {
        narrow_and_wide! { $feature $(#[$doc] $narrow $wide(a, b) = a.zip::<$Lane>(b, $combine);)* }
    };
}

lane_by_lane! {
    "sse2"
    /// Adds 8-bit lanes, and wraps.
    _mm_add_epi8 _mm256_add_epi8: i8 = |a, b| a.wrapping_add(b);
    /// Subtracts 8-bit lanes, and wraps.
    _mm_sub_epi8 _mm256_sub_epi8: i8 = |a, b| a.wrapping_sub(b);
    /// Adds 16-bit lanes, and wraps.
    _mm_add_epi16 _mm256_add_epi16: i16 = |a, b| a.wrapping_add(b);
    /// Subtracts 16-bit lanes, and wraps.
    _mm_sub_epi16 _mm256_sub_epi16: i16 = |a, b| a.wrapping_sub(b);
    /// All ones in each 16-bit lane where the two are equal.
    _mm_cmpeq_epi16 _mm256_cmpeq_epi16: i16 = |a, b| -i16::from(a == b);
    /// All ones in each signed 16-bit lane where the first is greater.
    _mm_cmpgt_epi16 _mm256_cmpgt_epi16: i16 = |a, b| -i16::from(a > b);
    /// Adds 32-bit lanes, and wraps.
    _mm_add_epi32 _mm256_add_epi32: i32 = |a, b| a.wrapping_add(b);
    /// Subtracts 32-bit lanes, and wraps.
    _mm_sub_epi32 _mm256_sub_epi32: i32 = |a, b| a.wrapping_sub(b);
    /// All ones in each 32-bit lane where the two are equal.
    _mm_cmpeq_epi32 _mm256_cmpeq_epi32: i32 = |a, b| -i32::from(a == b);
    /// All ones in each signed 32-bit lane where the first is greater.
    _mm_cmpgt_epi32 _mm256_cmpgt_epi32: i32 = |a, b| -i32::from(a > b);
    /// Adds 64-bit lanes, and wraps.
    _mm_add_epi64 _mm256_add_epi64: i64 = |a, b| a.wrapping_add(b);
    /// Subtracts 64-bit lanes, and wraps.
    _mm_sub_epi64 _mm256_sub_epi64: i64 = |a, b| a.wrapping_sub(b);
    /// Adds signed 8-bit lanes, and stops at their limits.
    _mm_adds_epi8 _mm256_adds_epi8: i8 = |a, b| a.saturating_add(b);
    /// Subtracts signed 8-bit lanes, and stops at their limits.
    _mm_subs_epi8 _mm256_subs_epi8: i8 = |a, b| a.saturating_sub(b);
    /// Adds unsigned 8-bit lanes, and stops at their limits.
    _mm_adds_epu8 _mm256_adds_epu8: u8 = |a, b| a.saturating_add(b);
    /// Subtracts unsigned 8-bit lanes, and stops at their limits.
    _mm_subs_epu8 _mm256_subs_epu8: u8 = |a, b| a.saturating_sub(b);
    /// Adds signed 16-bit lanes, and stops at their limits.
    _mm_adds_epi16 _mm256_adds_epi16: i16 = |a, b| a.saturating_add(b);
    /// Subtracts signed 16-bit lanes, and stops at their limits.
    _mm_subs_epi16 _mm256_subs_epi16: i16 = |a, b| a.saturating_sub(b);
    /// Adds unsigned 16-bit lanes, and stops at their limits.
    _mm_adds_epu16 _mm256_adds_epu16: u16 = |a, b| a.saturating_add(b);
    /// Subtracts unsigned 16-bit lanes, and stops at their limits.
    _mm_subs_epu16 _mm256_subs_epu16: u16 = |a, b| a.saturating_sub(b);
    /// The lesser in each unsigned 8-bit lane.
    _mm_min_epu8 _mm256_min_epu8: u8 = |a, b| a.min(b);
    /// The greater in each unsigned 8-bit lane.
    _mm_max_epu8 _mm256_max_epu8: u8 = |a, b| a.max(b);
    /// The lesser in each signed 16-bit lane.
    _mm_min_epi16 _mm256_min_epi16: i16 = |a, b| a.min(b);
    /// The greater in each signed 16-bit lane.
    _mm_max_epi16 _mm256_max_epi16: i16 = |a, b| a.max(b);
    /// The low half of the product of 16-bit lanes.
    _mm_mullo_epi16 _mm256_mullo_epi16: i16 = |a, b| a.wrapping_mul(b);
    /// The high half of the product of signed 16-bit lanes.
    _mm_mulhi_epi16 _mm256_mulhi_epi16: i16 = |a, b| ((a as i32 * b as i32) >> 16) as i16;
    /// The high half of the product of unsigned 16-bit lanes.
    _mm_mulhi_epu16 _mm256_mulhi_epu16: u16 = |a, b| ((a as u32 * b as u32) >> 16) as u16;
    /// The whole product of the low halves of 64-bit lanes.
    _mm_mul_epu32 _mm256_mul_epu32: u64 = |a, b| (a as u32 as u64) * (b as u32 as u64);
    /// The mean of unsigned 8-bit lanes, rounded up.
    _mm_avg_epu8 _mm256_avg_epu8: u8 = |a, b| (a | b) - ((a ^ b) >> 1);
    /// The mean of unsigned 16-bit lanes, rounded up.
    _mm_avg_epu16 _mm256_avg_epu16: u16 = |a, b| (a | b) - ((a ^ b) >> 1);
    /// The bits that are in both.
    _mm_and_si128 _mm256_and_si256: u64 = |a, b| a & b;
    /// The bits that are in either.
    _mm_or_si128 _mm256_or_si256: u64 = |a, b| a | b;
    /// The bits that are in just one.
    _mm_xor_si128 _mm256_xor_si256: u64 = |a, b| a ^ b;
    /// The bits that are in the second, and not in the first.
    _mm_andnot_si128 _mm256_andnot_si256: u64 = |a, b| !a & b;
}

narrow_and_wide! {
    "sse2"
    /// All ones in each 8-bit lane where the two are equal.
    _mm_cmpeq_epi8 _mm256_cmpeq_epi8(a, b) = a.zip(b, |a: i8, b| -i8::from(a == b)).kept_whole();
    /// All ones in each signed 8-bit lane where the first is greater.
    _mm_cmpgt_epi8 _mm256_cmpgt_epi8(a, b) = a.zip(b, |a: i8, b| -i8::from(a > b)).kept_whole();
}

lane_by_lane! {
    "sse4.1"
    /// All ones in each 64-bit lane where the two are equal.
    _mm_cmpeq_epi64 _mm256_cmpeq_epi64: i64 = |a, b| -i64::from(a == b);
    /// The lesser in each signed 8-bit lane.
    _mm_min_epi8 _mm256_min_epi8: i8 = |a, b| a.min(b);
    /// The greater in each signed 8-bit lane.
    _mm_max_epi8 _mm256_max_epi8: i8 = |a, b| a.max(b);
    /// The lesser in each unsigned 16-bit lane.
    _mm_min_epu16 _mm256_min_epu16: u16 = |a, b| a.min(b);
    /// The greater in each unsigned 16-bit lane.
    _mm_max_epu16 _mm256_max_epu16: u16 = |a, b| a.max(b);
    /// The lesser in each signed 32-bit lane.
    _mm_min_epi32 _mm256_min_epi32: i32 = |a, b| a.min(b);
    /// The greater in each signed 32-bit lane.
    _mm_max_epi32 _mm256_max_epi32: i32 = |a, b| a.max(b);
    /// The lesser in each unsigned 32-bit lane.
    _mm_min_epu32 _mm256_min_epu32: u32 = |a, b| a.min(b);
    /// The greater in each unsigned 32-bit lane.
    _mm_max_epu32 _mm256_max_epu32: u32 = |a, b| a.max(b);
    /// The low half of the product of 32-bit lanes.
    _mm_mullo_epi32 _mm256_mullo_epi32: i32 = |a, b| a.wrapping_mul(b);
    /// The whole product of the signed low halves of 64-bit lanes.
    _mm_mul_epi32 _mm256_mul_epi32: i64 = |a, b| (a as i32 as i64) * (b as i32 as i64);
}

lane_by_lane! {
    "sse4.2"
    /// All ones in each signed 64-bit lane where the first is greater.
    _mm_cmpgt_epi64 _mm256_cmpgt_epi64: i64 = |a, b| -i64::from(a > b);
}

/// Multiplies the two halves of `a` by those of `b`, and adds the products.
#[inline(always)]
fn sum_of_products(a: i32, b: i32) -> i32 {
    (a as i16 as i32 * b as i16 as i32).wrapping_add((a >> 16) * (b >> 16))
}

/// The same for the unsigned bytes of `a` and the signed ones of `b`. The sum stops at the limits.
#[inline(always)]
fn sum_of_byte_products(a: i16, b: i16) -> i16 {
    (a as u8 as i16 * b as i8 as i16).saturating_add((a >> 8) as u8 as i16 * (b >> 8))
}

#[inline(always)]
fn sum_of_distances<const N: usize>(a: [u8; N], b: [u8; N]) -> u16 {
    (0..N).map(|index| u16::from(a[index].abs_diff(b[index]))).sum()
}

/// `picks` names four bytes of `b`, and where in `a` the windows start.
#[inline(always)]
pub(super) fn distance_of_window(a: __m128i, b: __m128i, picks: usize, window: usize) -> u16 {
    let start = (picks & 4) + window;
    sum_of_distances([0, 1, 2, 3].map(|index| a.lane(start + index)), b.lane(picks & 3))
}

lane_by_lane! {
    "sse2"
    /// In each 64-bit lane, the sum of the distances between its bytes.
    _mm_sad_epu8 _mm256_sad_epu8: u64 =
        |a, b| sum_of_distances(a.to_le_bytes(), b.to_le_bytes()).into();
    /// In each 32-bit lane, the sum of the products of its 16-bit halves.
    _mm_madd_epi16 _mm256_madd_epi16: i32 = sum_of_products;
}

lane_by_lane! {
    "ssse3"
    /// In each 16-bit lane, the sum of the products of its bytes.
    _mm_maddubs_epi16 _mm256_maddubs_epi16: i16 = sum_of_byte_products;
    /// The rounded product of 16-bit lanes, each taken as a fraction between -1 and 1.
    _mm_mulhrs_epi16 _mm256_mulhrs_epi16: i16 =
        |a, b| ((a as i32 * b as i32 + 0x4000) >> 15) as i16;
    /// Multiplies each 8-bit lane by the sign of the other.
    _mm_sign_epi8 _mm256_sign_epi8: i8 = |a, b| a.wrapping_mul(b.signum());
    /// Multiplies each 16-bit lane by the sign of the other.
    _mm_sign_epi16 _mm256_sign_epi16: i16 = |a, b| a.wrapping_mul(b.signum());
    /// Multiplies each 32-bit lane by the sign of the other.
    _mm_sign_epi32 _mm256_sign_epi32: i32 = |a, b| a.wrapping_mul(b.signum());
}

narrow_and_wide! {
    "ssse3"
    /// The magnitude of each 8-bit lane.
    _mm_abs_epi8 _mm256_abs_epi8(a) = a.map(i8::wrapping_abs);
    /// The magnitude of each 16-bit lane.
    _mm_abs_epi16 _mm256_abs_epi16(a) = a.map(i16::wrapping_abs);
    /// The magnitude of each 32-bit lane.
    _mm_abs_epi32 _mm256_abs_epi32(a) = a.map(i32::wrapping_abs);
}

/// The multiplication moves the top bit of each byte to a place of its own in the last byte.
#[inline(always)]
fn top_bits(bytes: u64) -> i32 {
    ((bytes & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56) as i32
}

instructions! {
    "sse2"
    /// All ones in each signed 8-bit lane where the first is less.
    _mm_cmplt_epi8(a: __m128i, b: __m128i) -> __m128i = _mm_cmpgt_epi8(b, a);
    /// All ones in each signed 16-bit lane where the first is less.
    _mm_cmplt_epi16(a: __m128i, b: __m128i) -> __m128i = _mm_cmpgt_epi16(b, a);
    /// All ones in each signed 32-bit lane where the first is less.
    _mm_cmplt_epi32(a: __m128i, b: __m128i) -> __m128i = _mm_cmpgt_epi32(b, a);
    /// The top bit of each byte, the first lowest.
    _mm_movemask_epi8(a: __m128i) -> i32 = top_bits(a.lane(0)) | top_bits(a.lane(1)) << 8;
}

instructions! {
    "avx2"
    /// The top bit of each byte, the first lowest.
    _mm256_movemask_epi8(a: __m256i) -> i32 =
        _mm_movemask_epi8(halves(a)[0]) | _mm_movemask_epi8(halves(a)[1]) << 16;
}
