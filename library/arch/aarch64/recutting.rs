//! Looks at the same bits as other lanes, which takes no instruction.

use super::lanes::Lanes;
use super::types::*;

/// Each row has the type of its results, the vectors that they are made from, and the names.
macro_rules! reinterpretations {
    ($($Output:ident from $vectors:ident: [$($names:tt)*];)*) => {$(
        family! {
            /// The same bits.
            fn(a: Vector) -> $Output = a.recut();
            $vectors: [$($names)*];
        }
    )*};
}

reinterpretations! {
    int8x8_t from short: [_ vreinterpret_s8_s16 vreinterpret_s8_s32 vreinterpret_s8_s64
        vreinterpret_s8_u8 vreinterpret_s8_u16 vreinterpret_s8_u32 vreinterpret_s8_u64
        vreinterpret_s8_f32 vreinterpret_s8_f64 vreinterpret_s8_p8 vreinterpret_s8_p16];
    int16x4_t from short: [vreinterpret_s16_s8 _ vreinterpret_s16_s32 vreinterpret_s16_s64
        vreinterpret_s16_u8 vreinterpret_s16_u16 vreinterpret_s16_u32 vreinterpret_s16_u64
        vreinterpret_s16_f32 vreinterpret_s16_f64 vreinterpret_s16_p8 vreinterpret_s16_p16];
    int32x2_t from short: [vreinterpret_s32_s8 vreinterpret_s32_s16 _ vreinterpret_s32_s64
        vreinterpret_s32_u8 vreinterpret_s32_u16 vreinterpret_s32_u32 vreinterpret_s32_u64
        vreinterpret_s32_f32 vreinterpret_s32_f64 vreinterpret_s32_p8 vreinterpret_s32_p16];
    int64x1_t from short: [vreinterpret_s64_s8 vreinterpret_s64_s16 vreinterpret_s64_s32 _
        vreinterpret_s64_u8 vreinterpret_s64_u16 vreinterpret_s64_u32 vreinterpret_s64_u64
        vreinterpret_s64_f32 vreinterpret_s64_f64 vreinterpret_s64_p8 vreinterpret_s64_p16
        vreinterpret_s64_p64];
    uint8x8_t from short: [vreinterpret_u8_s8 vreinterpret_u8_s16 vreinterpret_u8_s32
        vreinterpret_u8_s64 _ vreinterpret_u8_u16 vreinterpret_u8_u32 vreinterpret_u8_u64
        vreinterpret_u8_f32 vreinterpret_u8_f64 vreinterpret_u8_p8 vreinterpret_u8_p16];
    uint16x4_t from short: [vreinterpret_u16_s8 vreinterpret_u16_s16 vreinterpret_u16_s32
        vreinterpret_u16_s64 vreinterpret_u16_u8 _ vreinterpret_u16_u32 vreinterpret_u16_u64
        vreinterpret_u16_f32 vreinterpret_u16_f64 vreinterpret_u16_p8 vreinterpret_u16_p16];
    uint32x2_t from short: [vreinterpret_u32_s8 vreinterpret_u32_s16 vreinterpret_u32_s32
        vreinterpret_u32_s64 vreinterpret_u32_u8 vreinterpret_u32_u16 _ vreinterpret_u32_u64
        vreinterpret_u32_f32 vreinterpret_u32_f64 vreinterpret_u32_p8 vreinterpret_u32_p16];
    uint64x1_t from short: [vreinterpret_u64_s8 vreinterpret_u64_s16 vreinterpret_u64_s32
        vreinterpret_u64_s64 vreinterpret_u64_u8 vreinterpret_u64_u16 vreinterpret_u64_u32 _
        vreinterpret_u64_f32 vreinterpret_u64_f64 vreinterpret_u64_p8 vreinterpret_u64_p16
        vreinterpret_u64_p64];
    float32x2_t from short: [vreinterpret_f32_s8 vreinterpret_f32_s16 vreinterpret_f32_s32
        vreinterpret_f32_s64 vreinterpret_f32_u8 vreinterpret_f32_u16 vreinterpret_f32_u32
        vreinterpret_f32_u64 _ vreinterpret_f32_f64 vreinterpret_f32_p8 vreinterpret_f32_p16
        vreinterpret_f32_p64];
    float64x1_t from short: [vreinterpret_f64_s8 vreinterpret_f64_s16 vreinterpret_f64_s32
        vreinterpret_f64_s64 vreinterpret_f64_u8 vreinterpret_f64_u16 vreinterpret_f64_u32
        vreinterpret_f64_u64 vreinterpret_f64_f32 _ vreinterpret_f64_p8 vreinterpret_f64_p16
        vreinterpret_f64_p64];
    poly8x8_t from short: [vreinterpret_p8_s8 vreinterpret_p8_s16 vreinterpret_p8_s32
        vreinterpret_p8_s64 vreinterpret_p8_u8 vreinterpret_p8_u16 vreinterpret_p8_u32
        vreinterpret_p8_u64 vreinterpret_p8_f32 vreinterpret_p8_f64 _ vreinterpret_p8_p16];
    poly16x4_t from short: [vreinterpret_p16_s8 vreinterpret_p16_s16 vreinterpret_p16_s32
        vreinterpret_p16_s64 vreinterpret_p16_u8 vreinterpret_p16_u16 vreinterpret_p16_u32
        vreinterpret_p16_u64 vreinterpret_p16_f32 vreinterpret_p16_f64 vreinterpret_p16_p8];
    poly64x1_t from short: [_ _ _ vreinterpret_p64_s64 _ _ _ vreinterpret_p64_u64
        vreinterpret_p64_f32 vreinterpret_p64_f64];
    int8x16_t from long: [_ vreinterpretq_s8_s16 vreinterpretq_s8_s32 vreinterpretq_s8_s64
        vreinterpretq_s8_u8 vreinterpretq_s8_u16 vreinterpretq_s8_u32 vreinterpretq_s8_u64
        vreinterpretq_s8_f32 vreinterpretq_s8_f64 vreinterpretq_s8_p8 vreinterpretq_s8_p16];
    int16x8_t from long: [vreinterpretq_s16_s8 _ vreinterpretq_s16_s32 vreinterpretq_s16_s64
        vreinterpretq_s16_u8 vreinterpretq_s16_u16 vreinterpretq_s16_u32 vreinterpretq_s16_u64
        vreinterpretq_s16_f32 vreinterpretq_s16_f64 vreinterpretq_s16_p8 vreinterpretq_s16_p16];
    int32x4_t from long: [vreinterpretq_s32_s8 vreinterpretq_s32_s16 _ vreinterpretq_s32_s64
        vreinterpretq_s32_u8 vreinterpretq_s32_u16 vreinterpretq_s32_u32 vreinterpretq_s32_u64
        vreinterpretq_s32_f32 vreinterpretq_s32_f64 vreinterpretq_s32_p8 vreinterpretq_s32_p16];
    int64x2_t from long: [vreinterpretq_s64_s8 vreinterpretq_s64_s16 vreinterpretq_s64_s32 _
        vreinterpretq_s64_u8 vreinterpretq_s64_u16 vreinterpretq_s64_u32 vreinterpretq_s64_u64
        vreinterpretq_s64_f32 vreinterpretq_s64_f64 vreinterpretq_s64_p8 vreinterpretq_s64_p16
        vreinterpretq_s64_p64];
    uint8x16_t from long: [vreinterpretq_u8_s8 vreinterpretq_u8_s16 vreinterpretq_u8_s32
        vreinterpretq_u8_s64 _ vreinterpretq_u8_u16 vreinterpretq_u8_u32 vreinterpretq_u8_u64
        vreinterpretq_u8_f32 vreinterpretq_u8_f64 vreinterpretq_u8_p8 vreinterpretq_u8_p16];
    uint16x8_t from long: [vreinterpretq_u16_s8 vreinterpretq_u16_s16 vreinterpretq_u16_s32
        vreinterpretq_u16_s64 vreinterpretq_u16_u8 _ vreinterpretq_u16_u32 vreinterpretq_u16_u64
        vreinterpretq_u16_f32 vreinterpretq_u16_f64 vreinterpretq_u16_p8 vreinterpretq_u16_p16];
    uint32x4_t from long: [vreinterpretq_u32_s8 vreinterpretq_u32_s16 vreinterpretq_u32_s32
        vreinterpretq_u32_s64 vreinterpretq_u32_u8 vreinterpretq_u32_u16 _ vreinterpretq_u32_u64
        vreinterpretq_u32_f32 vreinterpretq_u32_f64 vreinterpretq_u32_p8 vreinterpretq_u32_p16];
    uint64x2_t from long: [vreinterpretq_u64_s8 vreinterpretq_u64_s16 vreinterpretq_u64_s32
        vreinterpretq_u64_s64 vreinterpretq_u64_u8 vreinterpretq_u64_u16 vreinterpretq_u64_u32 _
        vreinterpretq_u64_f32 vreinterpretq_u64_f64 vreinterpretq_u64_p8 vreinterpretq_u64_p16
        vreinterpretq_u64_p64];
    float32x4_t from long: [vreinterpretq_f32_s8 vreinterpretq_f32_s16 vreinterpretq_f32_s32
        vreinterpretq_f32_s64 vreinterpretq_f32_u8 vreinterpretq_f32_u16 vreinterpretq_f32_u32
        vreinterpretq_f32_u64 _ vreinterpretq_f32_f64 vreinterpretq_f32_p8 vreinterpretq_f32_p16
        vreinterpretq_f32_p64];
    float64x2_t from long: [vreinterpretq_f64_s8 vreinterpretq_f64_s16 vreinterpretq_f64_s32
        vreinterpretq_f64_s64 vreinterpretq_f64_u8 vreinterpretq_f64_u16 vreinterpretq_f64_u32
        vreinterpretq_f64_u64 vreinterpretq_f64_f32 _ vreinterpretq_f64_p8 vreinterpretq_f64_p16
        vreinterpretq_f64_p64];
    poly8x16_t from long: [vreinterpretq_p8_s8 vreinterpretq_p8_s16 vreinterpretq_p8_s32
        vreinterpretq_p8_s64 vreinterpretq_p8_u8 vreinterpretq_p8_u16 vreinterpretq_p8_u32
        vreinterpretq_p8_u64 vreinterpretq_p8_f32 vreinterpretq_p8_f64 _ vreinterpretq_p8_p16];
    poly16x8_t from long: [vreinterpretq_p16_s8 vreinterpretq_p16_s16 vreinterpretq_p16_s32
        vreinterpretq_p16_s64 vreinterpretq_p16_u8 vreinterpretq_p16_u16 vreinterpretq_p16_u32
        vreinterpretq_p16_u64 vreinterpretq_p16_f32 vreinterpretq_p16_f64 vreinterpretq_p16_p8];
    poly64x2_t from long: [_ _ _ vreinterpretq_p64_s64 _ _ _ vreinterpretq_p64_u64
        vreinterpretq_p64_f32 vreinterpretq_p64_f64];
}
