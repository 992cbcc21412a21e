//! Logic and comparisons. A comparison gives a *mask*, in which each lane is all ones or all zeros.

use super::lanes::Lanes;
use super::types::*;

family! {
    /// `a & b`
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, |a, b| a & b);
    signed: [vand_s8 vandq_s8 vand_s16 vandq_s16 vand_s32 vandq_s32 vand_s64 vandq_s64];
    unsigned: [vand_u8 vandq_u8 vand_u16 vandq_u16 vand_u32 vandq_u32 vand_u64 vandq_u64];
}

family! {
    /// `a | b`
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, |a, b| a | b);
    signed: [vorr_s8 vorrq_s8 vorr_s16 vorrq_s16 vorr_s32 vorrq_s32 vorr_s64 vorrq_s64];
    unsigned: [vorr_u8 vorrq_u8 vorr_u16 vorrq_u16 vorr_u32 vorrq_u32 vorr_u64 vorrq_u64];
}

family! {
    /// `a ^ b`
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, |a, b| a ^ b);
    signed: [veor_s8 veorq_s8 veor_s16 veorq_s16 veor_s32 veorq_s32 veor_s64 veorq_s64];
    unsigned: [veor_u8 veorq_u8 veor_u16 veorq_u16 veor_u32 veorq_u32 veor_u64 veorq_u64];
}

family! {
    /// `a & !b`
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, |a, b| a & !b);
    signed: [vbic_s8 vbicq_s8 vbic_s16 vbicq_s16 vbic_s32 vbicq_s32 vbic_s64 vbicq_s64];
    unsigned: [vbic_u8 vbicq_u8 vbic_u16 vbicq_u16 vbic_u32 vbicq_u32 vbic_u64 vbicq_u64];
}

family! {
    /// `a | !b`
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, |a, b| a | !b);
    signed: [vorn_s8 vornq_s8 vorn_s16 vornq_s16 vorn_s32 vornq_s32 vorn_s64 vornq_s64];
    unsigned: [vorn_u8 vornq_u8 vorn_u16 vornq_u16 vorn_u32 vornq_u32 vorn_u64 vornq_u64];
}

family! {
    /// `!a`
    fn(a: Vector) -> Vector = a.map(|a| !a);
    signed: [vmvn_s8 vmvnq_s8 vmvn_s16 vmvnq_s16 vmvn_s32 vmvnq_s32];
    unsigned: [vmvn_u8 vmvnq_u8 vmvn_u16 vmvnq_u16 vmvn_u32 vmvnq_u32];
}

family! {
    /// Counts the ones in each byte.
    fn(a: Vector) -> Vector = a.map(|a| a.count_ones() as Lane);
    signed: [vcnt_s8 vcntq_s8];
    unsigned: [vcnt_u8 vcntq_u8];
}

family! {
    /// Counts the zeros above the highest one of each lane.
    fn(a: Vector) -> Vector = a.map(|a| a.leading_zeros() as Lane);
    signed: [vclz_s8 vclzq_s8 vclz_s16 vclzq_s16 vclz_s32 vclzq_s32];
    unsigned: [vclz_u8 vclzq_u8 vclz_u16 vclzq_u16 vclz_u32 vclzq_u32];
}

family! {
    /// The bits of `a` where the mask has ones, and of `b` elsewhere.
    fn(mask: Mask, a: Vector, b: Vector) -> Vector = {
        let chosen = mask.zip(a.recut(), |mask, a| mask & a);
        let others = mask.zip(b.recut(), |mask, b| !mask & b);
        chosen.zip(others, |a, b| a | b).recut()
    };
    signed: [vbsl_s8 vbslq_s8 vbsl_s16 vbslq_s16 vbsl_s32 vbslq_s32 vbsl_s64 vbslq_s64];
    unsigned: [vbsl_u8 vbslq_u8 vbsl_u16 vbslq_u16 vbsl_u32 vbslq_u32 vbsl_u64 vbslq_u64];
    floats: [vbsl_f32 vbslq_f32 vbsl_f64 vbslq_f64];
}

family! {
    /// Where `a == b`.
    fn(a: Vector, b: Vector) -> Mask = a.mask(b, |a, b| a == b);
    signed: [vceq_s8 vceqq_s8 vceq_s16 vceqq_s16 vceq_s32 vceqq_s32 vceq_s64 vceqq_s64];
    unsigned: [vceq_u8 vceqq_u8 vceq_u16 vceqq_u16 vceq_u32 vceqq_u32 vceq_u64 vceqq_u64];
    floats: [vceq_f32 vceqq_f32 vceq_f64 vceqq_f64];
}

family! {
    /// Where `a < b`.
    fn(a: Vector, b: Vector) -> Mask = a.mask(b, |a, b| a < b);
    signed: [vclt_s8 vcltq_s8 vclt_s16 vcltq_s16 vclt_s32 vcltq_s32 vclt_s64 vcltq_s64];
    unsigned: [vclt_u8 vcltq_u8 vclt_u16 vcltq_u16 vclt_u32 vcltq_u32 vclt_u64 vcltq_u64];
    floats: [vclt_f32 vcltq_f32 vclt_f64 vcltq_f64];
}

family! {
    /// Where `a <= b`.
    fn(a: Vector, b: Vector) -> Mask = a.mask(b, |a, b| a <= b);
    signed: [vcle_s8 vcleq_s8 vcle_s16 vcleq_s16 vcle_s32 vcleq_s32 vcle_s64 vcleq_s64];
    unsigned: [vcle_u8 vcleq_u8 vcle_u16 vcleq_u16 vcle_u32 vcleq_u32 vcle_u64 vcleq_u64];
    floats: [vcle_f32 vcleq_f32 vcle_f64 vcleq_f64];
}

family! {
    /// Where `a > b`.
    fn(a: Vector, b: Vector) -> Mask = a.mask(b, |a, b| a > b);
    signed: [vcgt_s8 vcgtq_s8 vcgt_s16 vcgtq_s16 vcgt_s32 vcgtq_s32 vcgt_s64 vcgtq_s64];
    unsigned: [vcgt_u8 vcgtq_u8 vcgt_u16 vcgtq_u16 vcgt_u32 vcgtq_u32 vcgt_u64 vcgtq_u64];
    floats: [vcgt_f32 vcgtq_f32 vcgt_f64 vcgtq_f64];
}

family! {
    /// Where `a >= b`.
    fn(a: Vector, b: Vector) -> Mask = a.mask(b, |a, b| a >= b);
    signed: [vcge_s8 vcgeq_s8 vcge_s16 vcgeq_s16 vcge_s32 vcgeq_s32 vcge_s64 vcgeq_s64];
    unsigned: [vcge_u8 vcgeq_u8 vcge_u16 vcgeq_u16 vcge_u32 vcgeq_u32 vcge_u64 vcgeq_u64];
    floats: [vcge_f32 vcgeq_f32 vcge_f64 vcgeq_f64];
}

family! {
    /// Where `a & b` is not zero.
    fn(a: Vector, b: Vector) -> Mask = a.mask(b, |a, b| a & b != 0);
    signed: [vtst_s8 vtstq_s8 vtst_s16 vtstq_s16 vtst_s32 vtstq_s32 vtst_s64 vtstq_s64];
    unsigned: [vtst_u8 vtstq_u8 vtst_u16 vtstq_u16 vtst_u32 vtstq_u32 vtst_u64 vtstq_u64];
}

family! {
    /// Where a lane is zero.
    fn(a: Vector) -> Mask = a.mask(Lanes::ZERO, |a, zero| a == zero);
    signed: [vceqz_s8 vceqzq_s8 vceqz_s16 vceqzq_s16 vceqz_s32 vceqzq_s32 vceqz_s64 vceqzq_s64];
    unsigned: [vceqz_u8 vceqzq_u8 vceqz_u16 vceqzq_u16 vceqz_u32 vceqzq_u32 vceqz_u64 vceqzq_u64];
    floats: [vceqz_f32 vceqzq_f32 vceqz_f64 vceqzq_f64];
}

family! {
    /// Where a lane is below zero.
    fn(a: Vector) -> Mask = a.mask(Lanes::ZERO, |a, zero| a < zero);
    signed: [vcltz_s8 vcltzq_s8 vcltz_s16 vcltzq_s16 vcltz_s32 vcltzq_s32 vcltz_s64 vcltzq_s64];
    floats: [vcltz_f32 vcltzq_f32 vcltz_f64 vcltzq_f64];
}

family! {
    /// Where a lane is above zero.
    fn(a: Vector) -> Mask = a.mask(Lanes::ZERO, |a, zero| a > zero);
    signed: [vcgtz_s8 vcgtzq_s8 vcgtz_s16 vcgtzq_s16 vcgtz_s32 vcgtzq_s32 vcgtz_s64 vcgtzq_s64];
    floats: [vcgtz_f32 vcgtzq_f32 vcgtz_f64 vcgtzq_f64];
}

family! {
    /// Where a lane is zero or below.
    fn(a: Vector) -> Mask = a.mask(Lanes::ZERO, |a, zero| a <= zero);
    signed: [vclez_s8 vclezq_s8 vclez_s16 vclezq_s16 vclez_s32 vclezq_s32 vclez_s64 vclezq_s64];
    floats: [vclez_f32 vclezq_f32 vclez_f64 vclezq_f64];
}

family! {
    /// Where a lane is zero or above.
    fn(a: Vector) -> Mask = a.mask(Lanes::ZERO, |a, zero| a >= zero);
    signed: [vcgez_s8 vcgezq_s8 vcgez_s16 vcgezq_s16 vcgez_s32 vcgezq_s32 vcgez_s64 vcgezq_s64];
    floats: [vcgez_f32 vcgezq_f32 vcgez_f64 vcgezq_f64];
}
