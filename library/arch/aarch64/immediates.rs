//! The instructions that have a constant in them. The compiler knows this module by its name, and
//! lets a caller write the constant as the last argument. So no other function may be here.

use super::lanes::{Lanes, Narrows, Widens, within};
use super::types::*;

family! {
    /// Lane `N`.
    fn<N>(a: Vector) -> Lane = a.lane(const { within(N, 0, Vector::COUNT - 1) });
    signed: [vget_lane_s8 vgetq_lane_s8 vget_lane_s16 vgetq_lane_s16 vget_lane_s32 vgetq_lane_s32
        vget_lane_s64 vgetq_lane_s64];
    unsigned: [vget_lane_u8 vgetq_lane_u8 vget_lane_u16 vgetq_lane_u16 vget_lane_u32 vgetq_lane_u32
        vget_lane_u64 vgetq_lane_u64];
    floats: [vget_lane_f32 vgetq_lane_f32 vget_lane_f64 vgetq_lane_f64];
    polynomials: [vget_lane_p8 vgetq_lane_p8 vget_lane_p16 vgetq_lane_p16 vget_lane_p64
        vgetq_lane_p64];
}

family! {
    /// A copy with `value` in lane `N`.
    fn<N>(value: Lane, a: Vector) -> Vector = {
        let position = const { within(N, 0, Vector::COUNT - 1) };
        Lanes::from_fn(|index| if index == position { value } else { a.lane(index) })
    };
    signed: [vset_lane_s8 vsetq_lane_s8 vset_lane_s16 vsetq_lane_s16 vset_lane_s32 vsetq_lane_s32
        vset_lane_s64 vsetq_lane_s64];
    unsigned: [vset_lane_u8 vsetq_lane_u8 vset_lane_u16 vsetq_lane_u16 vset_lane_u32 vsetq_lane_u32
        vset_lane_u64 vsetq_lane_u64];
    floats: [vset_lane_f32 vsetq_lane_f32 vset_lane_f64 vsetq_lane_f64];
}

family! {
    /// The lanes of `a` from `N` on, and then those of `b`.
    fn<N>(a: Vector, b: Vector) -> Vector = {
        let first = const { within(N, 0, Vector::COUNT - 1) };
        Lanes::from_fn(|index| a.lane_of_both(b, first + index))
    };
    signed: [vext_s8 vextq_s8 vext_s16 vextq_s16 vext_s32 vextq_s32 _ vextq_s64];
    unsigned: [vext_u8 vextq_u8 vext_u16 vextq_u16 vext_u32 vextq_u32 _ vextq_u64];
    floats: [vext_f32 vextq_f32 vext_f64 vextq_f64];
}

family! {
    /// Shifts each lane left.
    fn<N>(a: Vector) -> Vector = {
        let distance = const { within(N, 0, Lane::BITS as usize - 1) };
        a.map(|lane| lane << distance)
    };
    signed: [vshl_n_s8 vshlq_n_s8 vshl_n_s16 vshlq_n_s16 vshl_n_s32 vshlq_n_s32 vshl_n_s64
        vshlq_n_s64];
    unsigned: [vshl_n_u8 vshlq_n_u8 vshl_n_u16 vshlq_n_u16 vshl_n_u32 vshlq_n_u32 vshl_n_u64
        vshlq_n_u64];
}

family! {
    /// Shifts each lane right. A signed one keeps its sign.
    fn<N>(a: Vector) -> Vector = {
        let distance = const { within(N, 1, Lane::BITS as usize) };
        a.map(|lane| lane.unbounded_shr(distance as u32))
    };
    signed: [vshr_n_s8 vshrq_n_s8 vshr_n_s16 vshrq_n_s16 vshr_n_s32 vshrq_n_s32 vshr_n_s64
        vshrq_n_s64];
    unsigned: [vshr_n_u8 vshrq_n_u8 vshr_n_u16 vshrq_n_u16 vshr_n_u32 vshrq_n_u32 vshr_n_u64
        vshrq_n_u64];
}

family! {
    /// Makes each lane twice as wide, and shifts it left.
    fn<N>(a: Vector) -> Widened = {
        let distance = const { within(N, 0, Lane::BITS as usize) };
        Lanes::from_fn(|index| ((a.lane(index) as i128) << distance) as _)
    };
    signed: [vshll_n_s8 _ vshll_n_s16 _ vshll_n_s32];
    unsigned: [vshll_n_u8 _ vshll_n_u16 _ vshll_n_u32];
}

family! {
    /// Shifts each lane right, and keeps its low half.
    fn<N>(a: Vector) -> Narrowed = {
        let distance = const { within(N, 1, Lane::BITS as usize / 2) };
        Lanes::from_fn(|index| (a.lane(index) >> distance) as _)
    };
    signed: [_ _ _ vshrn_n_s16 _ vshrn_n_s32 _ vshrn_n_s64];
    unsigned: [_ _ _ vshrn_n_u16 _ vshrn_n_u32 _ vshrn_n_u64];
}
