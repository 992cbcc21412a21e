//! What AVX2 cannot do to integers, where each lane comes from the same lane of the operands.

use super::{__m128i, __m512i};
use crate::arch::x86_64::lanes::Vector;
use crate::arch::x86_64::shifts::distance;

/// Declares the instructions that combine two lanes.
macro_rules! lane_by_lane {
    ($feature:literal $(
        #[$doc:meta] $narrow:ident $wide:ident $widest:ident: $Lane:ty = $combine:expr;
    )*) => {
        every_width! { $feature $(
            #[$doc] $narrow $wide $widest(a: Integers, b: Integers) -> Integers =
                a.zip::<$Lane>(b, $combine);
        )* }
    };
}

lane_by_lane! {
    "avx512f"
    /// The lesser in each signed 64-bit lane.
    _mm_min_epi64 _mm256_min_epi64 _mm512_min_epi64: i64 = |a, b| a.min(b);
    /// The greater in each signed 64-bit lane.
    _mm_max_epi64 _mm256_max_epi64 _mm512_max_epi64: i64 = |a, b| a.max(b);
    /// The lesser in each unsigned 64-bit lane.
    _mm_min_epu64 _mm256_min_epu64 _mm512_min_epu64: u64 = |a, b| a.min(b);
    /// The greater in each unsigned 64-bit lane.
    _mm_max_epu64 _mm256_max_epu64 _mm512_max_epu64: u64 = |a, b| a.max(b);
    /// Shifts each 64-bit lane by its own distance: right, keeping its sign.
    _mm_srav_epi64 _mm256_srav_epi64 _mm512_srav_epi64: i64 =
        |a, count| a.unbounded_shr(distance(count as u64));
    /// Rotates each 32-bit lane left, by its own distance.
    _mm_rolv_epi32 _mm256_rolv_epi32 _mm512_rolv_epi32: u32 = |a, count| a.rotate_left(count);
    /// Rotates each 32-bit lane right, by its own distance.
    _mm_rorv_epi32 _mm256_rorv_epi32 _mm512_rorv_epi32: u32 = |a, count| a.rotate_right(count);
    /// Rotates each 64-bit lane left, by its own distance.
    _mm_rolv_epi64 _mm256_rolv_epi64 _mm512_rolv_epi64: u64 =
        |a, count| a.rotate_left(count as u32);
    /// Rotates each 64-bit lane right, by its own distance.
    _mm_rorv_epi64 _mm256_rorv_epi64 _mm512_rorv_epi64: u64 =
        |a, count| a.rotate_right(count as u32);
}

lane_by_lane! {
    "avx512bw"
    /// Shifts each 16-bit lane by its own distance: left.
    _mm_sllv_epi16 _mm256_sllv_epi16 _mm512_sllv_epi16: u16 =
        |a, count| a.unbounded_shl(count.into());
    /// Shifts each 16-bit lane by its own distance: right, bringing in zeros.
    _mm_srlv_epi16 _mm256_srlv_epi16 _mm512_srlv_epi16: u16 =
        |a, count| a.unbounded_shr(count.into());
    /// Shifts each 16-bit lane by its own distance: right, keeping its sign.
    _mm_srav_epi16 _mm256_srav_epi16 _mm512_srav_epi16: i16 =
        |a, count| a.unbounded_shr(count as u32);
}

lane_by_lane! {
    "avx512dq"
    /// The low half of the product of 64-bit lanes.
    _mm_mullo_epi64 _mm256_mullo_epi64 _mm512_mullo_epi64: i64 = |a, b| a.wrapping_mul(b);
}

every_width! {
    "avx512f"
    /// The magnitude of each 64-bit lane.
    _mm_abs_epi64 _mm256_abs_epi64 _mm512_abs_epi64(a: Integers) -> Integers =
        a.map(i64::wrapping_abs);
    /// Shifts 64-bit lanes right, and keeps their signs.
    _mm_sra_epi64 _mm256_sra_epi64 _mm512_sra_epi64(a: Integers, count: __m128i) -> Integers =
        a.map(|lane: i64| lane.unbounded_shr(distance(count.lane(0))));
}

macro_rules! bit_counts {
    ($($feature:literal $narrow:ident $wide:ident $widest:ident: $Lane:ty,)*) => {$(
        every_width! {
            $feature
            /// How many bits are set in each lane.
            $narrow $wide $widest(a: Integers) -> Integers =
                a.map(|lane: $Lane| lane.count_ones() as $Lane);
        }
    )*};
}

bit_counts! {
    "avx512bitalg" _mm_popcnt_epi8 _mm256_popcnt_epi8 _mm512_popcnt_epi8: u8,
    "avx512bitalg" _mm_popcnt_epi16 _mm256_popcnt_epi16 _mm512_popcnt_epi16: u16,
    "avx512vpopcntdq" _mm_popcnt_epi32 _mm256_popcnt_epi32 _mm512_popcnt_epi32: u32,
    "avx512vpopcntdq" _mm_popcnt_epi64 _mm256_popcnt_epi64 _mm512_popcnt_epi64: u64,
}

/// Adds to each 64-bit lane 52 bits of a product, from `start` on. Its factors have 52 bits too.
#[inline(always)]
fn add_part_of_product<V: Vector>(sums: V, a: V, b: V, start: u32) -> V {
    const LOW: u64 = (1 << 52) - 1;
    V::from_fn(|index| {
        let factor = |vector: V| u128::from(vector.lane::<u64>(index) & LOW);
        let part = (factor(a) * factor(b) >> start) as u64 & LOW;
        part.wrapping_add(sums.lane(index))
    })
}

every_width! {
    "avx512ifma"
    /// Adds the low half of the product of 52-bit numbers.
    _mm_madd52lo_epu64 _mm256_madd52lo_epu64 _mm512_madd52lo_epu64
        (sums: Integers, a: Integers, b: Integers) -> Integers = add_part_of_product(sums, a, b, 0);
    /// Adds the high half of the product of 52-bit numbers.
    _mm_madd52hi_epu64 _mm256_madd52hi_epu64 _mm512_madd52hi_epu64
        (sums: Integers, a: Integers, b: Integers) -> Integers =
            add_part_of_product(sums, a, b, 52);
}

#[inline(always)]
fn add_byte_products<V: Vector>(sums: V, a: V, b: V) -> V {
    let product = |byte| i32::from(a.lane::<u8>(byte)) * i32::from(b.lane::<i8>(byte));
    V::from_fn(|index| {
        let products: i32 = (0..4).map(|byte| product(4 * index + byte)).sum();
        products.wrapping_add(sums.lane(index))
    })
}

every_width! {
    "avx512vnni"
    /// Adds to each 32-bit lane the products of its unsigned bytes in `a` and signed ones in `b`.
    _mm_dpbusd_epi32 _mm256_dpbusd_epi32 _mm512_dpbusd_epi32
        (sums: Integers, a: Integers, b: Integers) -> Integers = add_byte_products(sums, a, b);
}

every_width! {
    ["avxvnni"] ["avxvnni"] []
    /// As its namesake, for a processor without AVX-512.
    _mm_dpbusd_avx_epi32 _mm256_dpbusd_avx_epi32 _
        (sums: Integers, a: Integers, b: Integers) -> Integers = add_byte_products(sums, a, b);
}

instructions! {
    "avx512f"
    /// The sum of the 32-bit lanes, which wraps.
    _mm512_reduce_add_epi32(a: __m512i) -> i32 =
        (0..16).map(|index| a.lane(index)).fold(0, i32::wrapping_add);
    /// The sum of the 64-bit lanes, which wraps.
    _mm512_reduce_add_epi64(a: __m512i) -> i64 =
        (0..8).map(|index| a.lane(index)).fold(0, i64::wrapping_add);
}
