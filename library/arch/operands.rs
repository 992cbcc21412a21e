//! The types that an operand of `asm!` can have. The function that it declares has these bounds.

#[cfg(target_arch = "aarch64")]
use super::aarch64::*;
#[cfg(target_arch = "x86_64")]
use super::x86_64::{
    __m128, __m128bh, __m128d, __m128i, __m256, __m256bh, __m256d, __m256i, __m512, __m512bh,
    __m512d, __m512i,
};
use crate::marker::FnPtr;

pub trait Operand {
    /// The two ends of `inout(reg) a => b` must agree in this.
    type Width;
}

pub trait FitsInRegister: Operand {}
pub trait FitsInByteRegister: Operand {}
pub trait FitsInXmm: Operand {}
pub trait FitsInYmm: Operand {}
pub trait FitsInZmm: Operand {}
pub trait FitsInMask: Operand {}
pub trait FitsInVectorRegister: Operand {}

/// Any bits make one. A reference can go into a register, but cannot come out of one.
pub trait ComesOutOfRegister {}

/// What a `const` operand can be.
pub trait Integer {}

/// Each row has a width, the traits of its types, and those types.
macro_rules! operands {
    ($($Width:ty: $traits:tt for $([$($generics:tt)*] $Type:ty),*;)*) => {$($(
        impl<$($generics)*> Operand for $Type {
            type Width = $Width;
        }

        markers!($traits [$($generics)*] $Type);
    )*)*};
}

macro_rules! markers {
    ([] $generics:tt $Type:ty) => {};
    ([$Trait:ident $($others:ident)*] [$($generics:tt)*] $Type:ty) => {
        impl<$($generics)*> $Trait for $Type {}
        markers!([$($others)*] [$($generics)*] $Type);
    };
}

#[cfg(target_arch = "x86_64")]
operands! {
    u8: [ComesOutOfRegister Integer FitsInMask FitsInByteRegister] for [] u8, [] i8;
    u16: [ComesOutOfRegister Integer FitsInMask FitsInRegister] for [] u16, [] i16;
    u32: [ComesOutOfRegister Integer FitsInMask FitsInRegister FitsInXmm FitsInYmm FitsInZmm]
        for [] u32, [] i32;
    u64: [ComesOutOfRegister Integer FitsInMask FitsInRegister FitsInXmm FitsInYmm FitsInZmm]
        for [] u64, [] i64, [] usize, [] isize;
    u128: [Integer] for [] u128, [] i128;
    f32: [ComesOutOfRegister FitsInRegister FitsInXmm FitsInYmm FitsInZmm] for [] f32;
    f64: [ComesOutOfRegister FitsInRegister FitsInXmm FitsInYmm FitsInZmm] for [] f64;

    u64: [ComesOutOfRegister FitsInMask FitsInRegister FitsInXmm FitsInYmm FitsInZmm]
        for [T] *const T, [T] *mut T, [F: FnPtr] F;
    u64: [FitsInMask FitsInRegister FitsInXmm FitsInYmm FitsInZmm] for [T] &T, [T] &mut T;

    Self: [ComesOutOfRegister FitsInXmm FitsInYmm FitsInZmm]
        for [] __m128, [] __m128bh, [] __m128d, [] __m128i;
    Self: [ComesOutOfRegister FitsInYmm FitsInZmm]
        for [] __m256, [] __m256bh, [] __m256d, [] __m256i;
    Self: [ComesOutOfRegister FitsInZmm] for [] __m512, [] __m512bh, [] __m512d, [] __m512i;
}

#[cfg(target_arch = "aarch64")]
operands! {
    u8: [ComesOutOfRegister Integer FitsInRegister FitsInVectorRegister] for [] u8, [] i8;
    u16: [ComesOutOfRegister Integer FitsInRegister FitsInVectorRegister] for [] u16, [] i16;
    u32: [ComesOutOfRegister Integer FitsInRegister FitsInVectorRegister] for [] u32, [] i32;
    u64: [ComesOutOfRegister Integer FitsInRegister FitsInVectorRegister]
        for [] u64, [] i64, [] usize, [] isize;
    u128: [Integer] for [] u128, [] i128;
    Self: [ComesOutOfRegister FitsInRegister FitsInVectorRegister] for [] f32, [] f64;

    u64: [ComesOutOfRegister FitsInRegister FitsInVectorRegister]
        for [T] *const T, [T] *mut T, [F: FnPtr] F;
    u64: [FitsInRegister FitsInVectorRegister] for [T] &T, [T] &mut T;

    Self: [ComesOutOfRegister FitsInVectorRegister]
        for [] int8x8_t, [] int16x4_t, [] int32x2_t, [] int64x1_t, [] float32x2_t, [] float64x1_t,
            [] uint8x8_t, [] uint16x4_t, [] uint32x2_t, [] uint64x1_t,
            [] poly8x8_t, [] poly16x4_t, [] poly64x1_t;
    Self: [ComesOutOfRegister FitsInVectorRegister]
        for [] int8x16_t, [] int16x8_t, [] int32x4_t, [] int64x2_t, [] float32x4_t, [] float64x2_t,
            [] uint8x16_t, [] uint16x8_t, [] uint32x4_t, [] uint64x2_t,
            [] poly8x16_t, [] poly16x8_t, [] poly64x2_t;
}
