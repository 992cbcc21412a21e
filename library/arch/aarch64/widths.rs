//! Arithmetic whose results have lanes of twice the width, or of half. Those wrap round.

use super::lanes::{Lanes, Narrows, Pairs, Widens};
use super::types::*;

family! {
    /// Makes each lane twice as wide.
    fn(a: Vector) -> Widened = Lanes::from_fn(|index| a.lane(index).into());
    signed: [vmovl_s8 _ vmovl_s16 _ vmovl_s32];
    unsigned: [vmovl_u8 _ vmovl_u16 _ vmovl_u32];
}

family! {
    /// Multiplies, into lanes that are twice as wide.
    fn(a: Vector, b: Vector) -> Widened =
        Lanes::from_fn(|index| (a.lane(index) as i128 * b.lane(index) as i128) as _);
    signed: [vmull_s8 _ vmull_s16 _ vmull_s32];
    unsigned: [vmull_u8 _ vmull_u16 _ vmull_u32];
}

family! {
    /// Keeps the low half of each lane.
    fn(a: Vector) -> Narrowed = Lanes::from_fn(|index| a.lane(index) as _);
    signed: [_ _ _ vmovn_s16 _ vmovn_s32 _ vmovn_s64];
    unsigned: [_ _ _ vmovn_u16 _ vmovn_u32 _ vmovn_u64];
}

family! {
    /// Adds, into lanes that are twice as wide.
    fn(a: Vector, b: Vector) -> Widened =
        Lanes::from_fn(|index| (a.lane(index) as i128 + b.lane(index) as i128) as _);
    signed: [vaddl_s8 _ vaddl_s16 _ vaddl_s32];
    unsigned: [vaddl_u8 _ vaddl_u16 _ vaddl_u32];
}

family! {
    /// Adds narrow lanes to wide ones.
    fn(sum: Widened, a: Vector) -> Widened =
        Lanes::from_fn(|index| (sum.lane(index) as i128 + a.lane(index) as i128) as _);
    signed: [vaddw_s8 _ vaddw_s16 _ vaddw_s32];
    unsigned: [vaddw_u8 _ vaddw_u16 _ vaddw_u32];
}

family! {
    /// Adds the products of narrow lanes to wide ones.
    fn(sum: Widened, a: Vector, b: Vector) -> Widened = {
        let product = |index| a.lane(index) as i128 * b.lane(index) as i128;
        Lanes::from_fn(|index| (sum.lane(index) as i128 + product(index)) as _)
    };
    signed: [vmlal_s8 _ vmlal_s16 _ vmlal_s32];
    unsigned: [vmlal_u8 _ vmlal_u16 _ vmlal_u32];
}

family! {
    /// The same, for the second halves of `a` and `b`.
    fn(sum: Paired, a: Vector, b: Vector) -> Paired = {
        let product = |index| a.lane(index) as i128 * b.lane(index) as i128;
        Lanes::from_fn(|index| (sum.lane(index) as i128 + product(Vector::COUNT / 2 + index)) as _)
    };
    signed: [_ vmlal_high_s8 _ vmlal_high_s16 _ vmlal_high_s32];
    unsigned: [_ vmlal_high_u8 _ vmlal_high_u16 _ vmlal_high_u32];
}

family! {
    /// The sum of each pair of neighbours, in the room of both.
    fn(a: Vector) -> Paired =
        Lanes::from_fn(|index| (a.lane(2 * index) as i128 + a.lane(2 * index + 1) as i128) as _);
    signed: [vpaddl_s8 vpaddlq_s8 vpaddl_s16 vpaddlq_s16 vpaddl_s32 vpaddlq_s32];
    unsigned: [vpaddl_u8 vpaddlq_u8 vpaddl_u16 vpaddlq_u16 vpaddl_u32 vpaddlq_u32];
}

family! {
    /// Adds each pair of neighbours to a wide lane.
    fn(sum: Paired, a: Vector) -> Paired = {
        let pair = |index: usize| a.lane(2 * index) as i128 + a.lane(2 * index + 1) as i128;
        Lanes::from_fn(|index| (sum.lane(index) as i128 + pair(index)) as _)
    };
    signed: [vpadal_s8 vpadalq_s8 vpadal_s16 vpadalq_s16 vpadal_s32 vpadalq_s32];
    unsigned: [vpadal_u8 vpadalq_u8 vpadal_u16 vpadalq_u16 vpadal_u32 vpadalq_u32];
}
