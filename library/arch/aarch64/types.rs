//! The vectors, of 8 bytes and of 16. Unlike one of x86-64, each knows the type of its lanes.

use super::lanes::{Lanes, Long, Narrows, Pairs, Short, Widens};
use crate::fmt;

macro_rules! vector {
    ($Name:ident($Bits:ty) $align:literal, $Lane:ty, $Mask:ident) => {
        /// A row of numbers that fits in one register. The name says their type, and how many.
        #[derive(Clone, Copy)]
        #[repr(C, align($align))]
        #[vector]
        pub struct $Name($Bits);

        impl Lanes for $Name {
            type Lane = $Lane;
            type Mask = $Mask;
        }

        impl fmt::Debug for $Name {
            #[inline]
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut tuple = out.debug_tuple(stringify!($Name));
                for index in 0..Self::COUNT {
                    tuple.field(&self.lane(index));
                }
                tuple.finish()
            }
        }
    };
}

/// Each row has a type of lane, its two vectors, and what comparing each of those gives.
macro_rules! vectors {
    ($($Lane:ty: $Short:ident $Long:ident, masks $ShortMask:ident $LongMask:ident;)*) => {$(
        vector!($Short(u64) 8, $Lane, $ShortMask);
        vector!($Long([u64; 2]) 16, $Lane, $LongMask);

        impl Short for $Short {
            type Whole = $Long;
        }

        impl Long for $Long {
            type Half = $Short;
        }
    )*};
}

vectors! {
    i8: int8x8_t int8x16_t, masks uint8x8_t uint8x16_t;
    i16: int16x4_t int16x8_t, masks uint16x4_t uint16x8_t;
    i32: int32x2_t int32x4_t, masks uint32x2_t uint32x4_t;
    i64: int64x1_t int64x2_t, masks uint64x1_t uint64x2_t;
    u8: uint8x8_t uint8x16_t, masks uint8x8_t uint8x16_t;
    u16: uint16x4_t uint16x8_t, masks uint16x4_t uint16x8_t;
    u32: uint32x2_t uint32x4_t, masks uint32x2_t uint32x4_t;
    u64: uint64x1_t uint64x2_t, masks uint64x1_t uint64x2_t;
    f32: float32x2_t float32x4_t, masks uint32x2_t uint32x4_t;
    f64: float64x1_t float64x2_t, masks uint64x1_t uint64x2_t;
    u8: poly8x8_t poly8x16_t, masks uint8x8_t uint8x16_t;
    u16: poly16x4_t poly16x8_t, masks uint16x4_t uint16x8_t;
    u64: poly64x1_t poly64x2_t, masks uint64x1_t uint64x2_t;
}

/// Each row has the two vectors of one lane, and then those of the lane that is twice as wide.
macro_rules! widths {
    ($($Short:ident $Long:ident: $WideShort:ident $WideLong:ident,)*) => {$(
        impl Widens for $Short {
            type Widened = $WideLong;
        }

        impl Narrows for $WideLong {
            type Narrowed = $Short;
        }

        impl Pairs for $Short {
            type Paired = $WideShort;
        }

        impl Pairs for $Long {
            type Paired = $WideLong;
        }
    )*};
}

widths! {
    int8x8_t int8x16_t: int16x4_t int16x8_t,
    int16x4_t int16x8_t: int32x2_t int32x4_t,
    int32x2_t int32x4_t: int64x1_t int64x2_t,
    uint8x8_t uint8x16_t: uint16x4_t uint16x8_t,
    uint16x4_t uint16x8_t: uint32x2_t uint32x4_t,
    uint32x2_t uint32x4_t: uint64x1_t uint64x2_t,
}

macro_rules! groups {
    ($($Vector:ident: $Two:ident $Three:ident $Four:ident;)*) => {$(
        /// Two vectors, in neighbouring registers.
        #[derive(Clone, Copy, Debug)]
        #[repr(C)]
        pub struct $Two(pub $Vector, pub $Vector);

        /// Three vectors, in neighbouring registers.
        #[derive(Clone, Copy, Debug)]
        #[repr(C)]
        pub struct $Three(pub $Vector, pub $Vector, pub $Vector);

        /// Four vectors, in neighbouring registers.
        #[derive(Clone, Copy, Debug)]
        #[repr(C)]
        pub struct $Four(pub $Vector, pub $Vector, pub $Vector, pub $Vector);
    )*};
}

groups! {
    int8x8_t: int8x8x2_t int8x8x3_t int8x8x4_t;
    int8x16_t: int8x16x2_t int8x16x3_t int8x16x4_t;
    int16x4_t: int16x4x2_t int16x4x3_t int16x4x4_t;
    int16x8_t: int16x8x2_t int16x8x3_t int16x8x4_t;
    int32x2_t: int32x2x2_t int32x2x3_t int32x2x4_t;
    int32x4_t: int32x4x2_t int32x4x3_t int32x4x4_t;
    int64x1_t: int64x1x2_t int64x1x3_t int64x1x4_t;
    int64x2_t: int64x2x2_t int64x2x3_t int64x2x4_t;
    uint8x8_t: uint8x8x2_t uint8x8x3_t uint8x8x4_t;
    uint8x16_t: uint8x16x2_t uint8x16x3_t uint8x16x4_t;
    uint16x4_t: uint16x4x2_t uint16x4x3_t uint16x4x4_t;
    uint16x8_t: uint16x8x2_t uint16x8x3_t uint16x8x4_t;
    uint32x2_t: uint32x2x2_t uint32x2x3_t uint32x2x4_t;
    uint32x4_t: uint32x4x2_t uint32x4x3_t uint32x4x4_t;
    uint64x1_t: uint64x1x2_t uint64x1x3_t uint64x1x4_t;
    uint64x2_t: uint64x2x2_t uint64x2x3_t uint64x2x4_t;
    float32x2_t: float32x2x2_t float32x2x3_t float32x2x4_t;
    float32x4_t: float32x4x2_t float32x4x3_t float32x4x4_t;
    float64x1_t: float64x1x2_t float64x1x3_t float64x1x4_t;
    float64x2_t: float64x2x2_t float64x2x3_t float64x2x4_t;
    poly8x8_t: poly8x8x2_t poly8x8x3_t poly8x8x4_t;
    poly8x16_t: poly8x16x2_t poly8x16x3_t poly8x16x4_t;
    poly16x4_t: poly16x4x2_t poly16x4x3_t poly16x4x4_t;
    poly16x8_t: poly16x8x2_t poly16x8x3_t poly16x8x4_t;
    poly64x1_t: poly64x1x2_t poly64x1x3_t poly64x1x4_t;
    poly64x2_t: poly64x2x2_t poly64x2x3_t poly64x2x4_t;
}
