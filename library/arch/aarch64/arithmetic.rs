//! Arithmetic on integers, lane by lane and across a vector.

use super::lanes::Lanes;
use super::types::*;

family! {
    /// Adds, and wraps round.
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, Lane::wrapping_add);
    signed: [vadd_s8 vaddq_s8 vadd_s16 vaddq_s16 vadd_s32 vaddq_s32 vadd_s64 vaddq_s64];
    unsigned: [vadd_u8 vaddq_u8 vadd_u16 vaddq_u16 vadd_u32 vaddq_u32 vadd_u64 vaddq_u64];
}

family! {
    /// Subtracts, and wraps round.
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, Lane::wrapping_sub);
    signed: [vsub_s8 vsubq_s8 vsub_s16 vsubq_s16 vsub_s32 vsubq_s32 vsub_s64 vsubq_s64];
    unsigned: [vsub_u8 vsubq_u8 vsub_u16 vsubq_u16 vsub_u32 vsubq_u32 vsub_u64 vsubq_u64];
}

family! {
    /// Multiplies, and wraps round.
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, Lane::wrapping_mul);
    signed: [vmul_s8 vmulq_s8 vmul_s16 vmulq_s16 vmul_s32 vmulq_s32];
    unsigned: [vmul_u8 vmulq_u8 vmul_u16 vmulq_u16 vmul_u32 vmulq_u32];
}

family! {
    /// `a + b * c`, which wraps round.
    fn(a: Vector, b: Vector, c: Vector) -> Vector =
        a.zip(b.zip(c, Lane::wrapping_mul), Lane::wrapping_add);
    signed: [vmla_s8 vmlaq_s8 vmla_s16 vmlaq_s16 vmla_s32 vmlaq_s32];
    unsigned: [vmla_u8 vmlaq_u8 vmla_u16 vmlaq_u16 vmla_u32 vmlaq_u32];
}

family! {
    /// Adds, and stops at the limits of a lane.
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, Lane::saturating_add);
    signed: [vqadd_s8 vqaddq_s8 vqadd_s16 vqaddq_s16 vqadd_s32 vqaddq_s32 vqadd_s64 vqaddq_s64];
    unsigned: [vqadd_u8 vqaddq_u8 vqadd_u16 vqaddq_u16 vqadd_u32 vqaddq_u32 vqadd_u64 vqaddq_u64];
}

family! {
    /// Subtracts, and stops at the limits of a lane.
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, Lane::saturating_sub);
    signed: [vqsub_s8 vqsubq_s8 vqsub_s16 vqsubq_s16 vqsub_s32 vqsubq_s32 vqsub_s64 vqsubq_s64];
    unsigned: [vqsub_u8 vqsubq_u8 vqsub_u16 vqsubq_u16 vqsub_u32 vqsubq_u32 vqsub_u64 vqsubq_u64];
}

family! {
    /// Negates, and wraps round.
    fn(a: Vector) -> Vector = a.map(Lane::wrapping_neg);
    signed: [vneg_s8 vnegq_s8 vneg_s16 vnegq_s16 vneg_s32 vnegq_s32 vneg_s64 vnegq_s64];
}

family! {
    /// Takes the sign away, and wraps round.
    fn(a: Vector) -> Vector = a.map(Lane::wrapping_abs);
    signed: [vabs_s8 vabsq_s8 vabs_s16 vabsq_s16 vabs_s32 vabsq_s32 vabs_s64 vabsq_s64];
}

family! {
    /// The distance between two lanes.
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, |a, b| a.abs_diff(b) as Lane);
    signed: [vabd_s8 vabdq_s8 vabd_s16 vabdq_s16 vabd_s32 vabdq_s32];
    unsigned: [vabd_u8 vabdq_u8 vabd_u16 vabdq_u16 vabd_u32 vabdq_u32];
}

family! {
    /// The lesser of two lanes.
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, Lane::min);
    signed: [vmin_s8 vminq_s8 vmin_s16 vminq_s16 vmin_s32 vminq_s32];
    unsigned: [vmin_u8 vminq_u8 vmin_u16 vminq_u16 vmin_u32 vminq_u32];
}

family! {
    /// The greater of two lanes.
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, Lane::max);
    signed: [vmax_s8 vmaxq_s8 vmax_s16 vmaxq_s16 vmax_s32 vmaxq_s32];
    unsigned: [vmax_u8 vmaxq_u8 vmax_u16 vmaxq_u16 vmax_u32 vmaxq_u32];
}

family! {
    /// The sum of each pair of neighbours, in `a` and then in `b`.
    fn(a: Vector, b: Vector) -> Vector = a.pairwise(b, Lane::wrapping_add);
    signed: [vpadd_s8 vpaddq_s8 vpadd_s16 vpaddq_s16 vpadd_s32 vpaddq_s32 _ vpaddq_s64];
    unsigned: [vpadd_u8 vpaddq_u8 vpadd_u16 vpaddq_u16 vpadd_u32 vpaddq_u32 _ vpaddq_u64];
}

family! {
    /// The lesser of each pair of neighbours, in `a` and then in `b`.
    fn(a: Vector, b: Vector) -> Vector = a.pairwise(b, Lane::min);
    signed: [vpmin_s8 vpminq_s8 vpmin_s16 vpminq_s16 vpmin_s32 vpminq_s32];
    unsigned: [vpmin_u8 vpminq_u8 vpmin_u16 vpminq_u16 vpmin_u32 vpminq_u32];
}

family! {
    /// The greater of each pair of neighbours, in `a` and then in `b`.
    fn(a: Vector, b: Vector) -> Vector = a.pairwise(b, Lane::max);
    signed: [vpmax_s8 vpmaxq_s8 vpmax_s16 vpmaxq_s16 vpmax_s32 vpmaxq_s32];
    unsigned: [vpmax_u8 vpmaxq_u8 vpmax_u16 vpmaxq_u16 vpmax_u32 vpmaxq_u32];
}

family! {
    /// The sum of all the lanes, which wraps round.
    fn(a: Vector) -> Lane = a.reduce(Lane::wrapping_add);
    signed: [vaddv_s8 vaddvq_s8 vaddv_s16 vaddvq_s16 vaddv_s32 vaddvq_s32 _ vaddvq_s64];
    unsigned: [vaddv_u8 vaddvq_u8 vaddv_u16 vaddvq_u16 vaddv_u32 vaddvq_u32 _ vaddvq_u64];
}

family! {
    /// The least of all the lanes.
    fn(a: Vector) -> Lane = a.reduce(Lane::min);
    signed: [vminv_s8 vminvq_s8 vminv_s16 vminvq_s16 vminv_s32 vminvq_s32];
    unsigned: [vminv_u8 vminvq_u8 vminv_u16 vminvq_u16 vminv_u32 vminvq_u32];
}

family! {
    /// The greatest of all the lanes.
    fn(a: Vector) -> Lane = a.reduce(Lane::max);
    signed: [vmaxv_s8 vmaxvq_s8 vmaxv_s16 vmaxvq_s16 vmaxv_s32 vmaxvq_s32];
    unsigned: [vmaxv_u8 vmaxvq_u8 vmaxv_u16 vmaxvq_u16 vmaxv_u32 vmaxvq_u32];
}

family! {
    /// `a + b * c`, with one `c` for all the lanes. It wraps round.
    fn(a: Vector, b: Vector, c: Lane) -> Vector = a.zip(b, |a, b| a.wrapping_add(b.wrapping_mul(c)));
    signed: [_ _ vmla_n_s16 vmlaq_n_s16 vmla_n_s32 vmlaq_n_s32];
    unsigned: [_ _ vmla_n_u16 vmlaq_n_u16 vmla_n_u32 vmlaq_n_u32];
}

family! {
    /// The high half of `2 * a * b`, which stops at the limit of a lane.
    fn(a: Vector, b: Lane) -> Vector =
        a.map(|a| (a as i64 * b as i64 >> Lane::BITS - 1).min(Lane::MAX.into()) as Lane);
    signed: [_ _ vqdmulh_n_s16 vqdmulhq_n_s16 vqdmulh_n_s32 vqdmulhq_n_s32];
}
