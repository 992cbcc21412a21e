//! Gets lanes into a vector and out of it, and changes their order.

use super::lanes::{Lanes, Long, Short};
use super::types::*;

family! {
    /// Reads a vector. The address need only be aligned for a lane.
    unsafe fn(from: Pointer) -> Vector = from.cast::<Vector>().read_unaligned();
    signed: [vld1_s8 vld1q_s8 vld1_s16 vld1q_s16 vld1_s32 vld1q_s32 vld1_s64 vld1q_s64];
    unsigned: [vld1_u8 vld1q_u8 vld1_u16 vld1q_u16 vld1_u32 vld1q_u32 vld1_u64 vld1q_u64];
    floats: [vld1_f32 vld1q_f32 vld1_f64 vld1q_f64];
    polynomials: [vld1_p8 vld1q_p8 vld1_p16 vld1q_p16];
}

family! {
    /// Writes a vector. The address need only be aligned for a lane.
    unsafe fn(to: MutPointer, a: Vector) -> Nothing = to.cast::<Vector>().write_unaligned(a);
    signed: [vst1_s8 vst1q_s8 vst1_s16 vst1q_s16 vst1_s32 vst1q_s32 vst1_s64 vst1q_s64];
    unsigned: [vst1_u8 vst1q_u8 vst1_u16 vst1q_u16 vst1_u32 vst1q_u32 vst1_u64 vst1q_u64];
    floats: [vst1_f32 vst1q_f32 vst1_f64 vst1q_f64];
    polynomials: [vst1_p8 vst1q_p8 vst1_p16 vst1q_p16];
}

family! {
    /// The same value in each lane.
    fn(value: Lane) -> Vector = Lanes::from_fn(|_| value);
    signed: [vdup_n_s8 vdupq_n_s8 vdup_n_s16 vdupq_n_s16 vdup_n_s32 vdupq_n_s32 vdup_n_s64
        vdupq_n_s64];
    unsigned: [vdup_n_u8 vdupq_n_u8 vdup_n_u16 vdupq_n_u16 vdup_n_u32 vdupq_n_u32 vdup_n_u64
        vdupq_n_u64];
    floats: [vdup_n_f32 vdupq_n_f32 vdup_n_f64 vdupq_n_f64];
    polynomials: [vdup_n_p8 vdupq_n_p8 vdup_n_p16 vdupq_n_p16 vdup_n_p64 vdupq_n_p64];
}

family! {
    /// The same value in each lane.
    fn(value: Lane) -> Vector = Lanes::from_fn(|_| value);
    signed: [vmov_n_s8 vmovq_n_s8 vmov_n_s16 vmovq_n_s16 vmov_n_s32 vmovq_n_s32 vmov_n_s64
        vmovq_n_s64];
    unsigned: [vmov_n_u8 vmovq_n_u8 vmov_n_u16 vmovq_n_u16 vmov_n_u32 vmovq_n_u32 vmov_n_u64
        vmovq_n_u64];
    floats: [vmov_n_f32 vmovq_n_f32 vmov_n_f64 vmovq_n_f64];
}

family! {
    /// The vector with these bits.
    fn(bits: u64) -> Vector = uint64x1_t::from_fn(|_| bits).recut();
    signed: [vcreate_s8 _ vcreate_s16 _ vcreate_s32 _ vcreate_s64];
    unsigned: [vcreate_u8 _ vcreate_u16 _ vcreate_u32 _ vcreate_u64];
    floats: [vcreate_f32 _ vcreate_f64];
}

family! {
    /// Joins two vectors.
    fn(low: Vector, high: Vector) -> Whole = Lanes::from_fn(|index| low.lane_of_both(high, index));
    signed: [vcombine_s8 _ vcombine_s16 _ vcombine_s32 _ vcombine_s64];
    unsigned: [vcombine_u8 _ vcombine_u16 _ vcombine_u32 _ vcombine_u64];
    floats: [vcombine_f32 _ vcombine_f64];
}

family! {
    /// The first half of the lanes.
    fn(a: Vector) -> Half = Lanes::from_fn(|index| a.lane(index));
    signed: [_ vget_low_s8 _ vget_low_s16 _ vget_low_s32 _ vget_low_s64];
    unsigned: [_ vget_low_u8 _ vget_low_u16 _ vget_low_u32 _ vget_low_u64];
    floats: [_ vget_low_f32 _ vget_low_f64];
}

family! {
    /// The second half of the lanes.
    fn(a: Vector) -> Half = Lanes::from_fn(|index| a.lane(Vector::COUNT / 2 + index));
    signed: [_ vget_high_s8 _ vget_high_s16 _ vget_high_s32 _ vget_high_s64];
    unsigned: [_ vget_high_u8 _ vget_high_u16 _ vget_high_u32 _ vget_high_u64];
    floats: [_ vget_high_f32 _ vget_high_f64];
}

family! {
    /// Reverses the lanes within each 16 bits.
    fn(a: Vector) -> Vector = a.reversed_within(16);
    signed: [vrev16_s8 vrev16q_s8];
    unsigned: [vrev16_u8 vrev16q_u8];
}

family! {
    /// Reverses the lanes within each 32 bits.
    fn(a: Vector) -> Vector = a.reversed_within(32);
    signed: [vrev32_s8 vrev32q_s8 vrev32_s16 vrev32q_s16];
    unsigned: [vrev32_u8 vrev32q_u8 vrev32_u16 vrev32q_u16];
}

family! {
    /// Reverses the lanes within each 64 bits.
    fn(a: Vector) -> Vector = a.reversed_within(64);
    signed: [vrev64_s8 vrev64q_s8 vrev64_s16 vrev64q_s16 vrev64_s32 vrev64q_s32];
    unsigned: [vrev64_u8 vrev64q_u8 vrev64_u16 vrev64q_u16 vrev64_u32 vrev64q_u32];
    floats: [vrev64_f32 vrev64q_f32];
}

family! {
    /// The first halves of `a` and `b`, a lane from each in turn.
    fn(a: Vector, b: Vector) -> Vector = Lanes::from_fn(|index| [a, b][index % 2].lane(index / 2));
    signed: [vzip1_s8 vzip1q_s8 vzip1_s16 vzip1q_s16 vzip1_s32 vzip1q_s32 _ vzip1q_s64];
    unsigned: [vzip1_u8 vzip1q_u8 vzip1_u16 vzip1q_u16 vzip1_u32 vzip1q_u32 _ vzip1q_u64];
    floats: [vzip1_f32 vzip1q_f32 _ vzip1q_f64];
}

family! {
    /// The second halves of `a` and `b`, a lane from each in turn.
    fn(a: Vector, b: Vector) -> Vector =
        Lanes::from_fn(|index| [a, b][index % 2].lane((Vector::COUNT + index) / 2));
    signed: [vzip2_s8 vzip2q_s8 vzip2_s16 vzip2q_s16 vzip2_s32 vzip2q_s32 _ vzip2q_s64];
    unsigned: [vzip2_u8 vzip2q_u8 vzip2_u16 vzip2q_u16 vzip2_u32 vzip2q_u32 _ vzip2q_u64];
    floats: [vzip2_f32 vzip2q_f32 _ vzip2q_f64];
}

family! {
    /// The even lanes of `a`, and then of `b`.
    fn(a: Vector, b: Vector) -> Vector = a.pairwise(b, |even, _| even);
    signed: [vuzp1_s8 vuzp1q_s8 vuzp1_s16 vuzp1q_s16 vuzp1_s32 vuzp1q_s32 _ vuzp1q_s64];
    unsigned: [vuzp1_u8 vuzp1q_u8 vuzp1_u16 vuzp1q_u16 vuzp1_u32 vuzp1q_u32 _ vuzp1q_u64];
    floats: [vuzp1_f32 vuzp1q_f32 _ vuzp1q_f64];
}

family! {
    /// The odd lanes of `a`, and then of `b`.
    fn(a: Vector, b: Vector) -> Vector = a.pairwise(b, |_, odd| odd);
    signed: [vuzp2_s8 vuzp2q_s8 vuzp2_s16 vuzp2q_s16 vuzp2_s32 vuzp2q_s32 _ vuzp2q_s64];
    unsigned: [vuzp2_u8 vuzp2q_u8 vuzp2_u16 vuzp2q_u16 vuzp2_u32 vuzp2q_u32 _ vuzp2q_u64];
    floats: [vuzp2_f32 vuzp2q_f32 _ vuzp2q_f64];
}

family! {
    /// The bytes of `table` at these positions. One that is past its end gives 0.
    fn(table: Vector, positions: Mask) -> Vector = {
        let look_up = |position: u8| if position < 16 { table.lane(position.into()) } else { 0 };
        Lanes::from_fn(|index| look_up(positions.lane(index)))
    };
    signed: [_ vqtbl1q_s8];
    unsigned: [_ vqtbl1q_u8];
}
