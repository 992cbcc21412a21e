//! The instructions of x86-64 up to AVX2, some of AVX-512, and a few that ask about the machine.
//!
//! Each is written as the loop over its lanes that says what it does. The optimiser finds the real
//! instruction for many of them, and the interpreter can run them all.

#![allow(non_camel_case_types, non_snake_case)]

/// Declares functions that need a feature of the processor, each as `name(parameters) = value;`.
macro_rules! instructions {
    ($feature:literal $(
        $(#[$doc:meta])*
        $name:ident $(<$IMM:ident>)? ($($parameter:ident: $Type:ty),*) -> $Output:ty = $value:expr;
    )*) => {$(
        $(#[$doc])*
        #[inline]
        #[target_feature(enable = $feature)]
        pub fn $name $(<const $IMM: i32>)? ($($parameter: $Type),*) -> $Output {
            $value
        }
    )*};
}

/// The same, for functions whose callers must vouch for a pointer.
macro_rules! unsafe_instructions {
    ($feature:literal $(
        $(#[$doc:meta])*
        $name:ident $(<$IMM:ident>)? ($($parameter:ident: $Type:ty),*) -> $Output:ty = $value:expr;
    )*) => {$(
        $(#[$doc])*
        #[inline]
        #[target_feature(enable = $feature)]
        pub unsafe fn $name $(<const $IMM: i32>)? ($($parameter: $Type),*) -> $Output {
            unsafe { $value }
        }
    )*};
}

/// Declares a narrow instruction on integers, and its twin in AVX2, from one formula.
macro_rules! narrow_and_wide {
    ($feature:literal $(
        #[$doc:meta] $narrow:ident $wide:ident($($operand:ident),*) = $value:expr;
    )*) => {
        instructions! { $feature $(#[$doc] $narrow($($operand: __m128i),*) -> __m128i = $value;)* }
        instructions! { "avx2" $(#[$doc] $wide($($operand: __m256i),*) -> __m256i = $value;)* }
    };
}

/// Names the values of the constant that some instruction has.
macro_rules! choices {
    (#[$doc:meta] $($NAME:ident = $value:literal,)*) => {
        $(#[$doc] pub const $NAME: i32 = $value;)*
    };
}

mod aes;
mod arithmetic;
mod avx512;
mod bits;
mod building;
mod floats;
mod immediates;
mod lanes;
mod machine;
mod memory;
mod sha;
mod shifts;
mod shuffles;
mod strings;
mod widening;

pub use aes::*;
pub use arithmetic::*;
pub use avx512::*;
pub use bits::*;
pub use building::*;
pub use floats::*;
pub use immediates::*;
pub use machine::*;
pub use memory::*;
pub use sha::*;
pub use shifts::*;
pub use shuffles::*;
pub use strings::*;
pub use widening::*;

/// Sixteen bytes, which each instruction divides into lanes in its own way.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
#[vector]
pub struct __m128i(i64, i64);

/// Thirty-two bytes. Most instructions treat its two halves as two vectors.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
#[vector]
pub struct __m256i(i64, i64, i64, i64);

macro_rules! other_vectors {
    ($($(#[$doc:meta])* $Name:ident($Lanes:ty) $align:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        #[repr(C, align($align))]
        #[vector]
        pub struct $Name($Lanes);
    )*};
}

other_vectors! {
    /// Four `f32`s.
    __m128([f32; 4]) 16,
    /// Two `f64`s.
    __m128d([f64; 2]) 16,
    /// Eight `f32`s.
    __m256([f32; 8]) 32,
    /// Four `f64`s.
    __m256d([f64; 4]) 32,
    /// Sixteen `f32`s.
    __m512([f32; 16]) 64,
    /// Eight `f64`s.
    __m512d([f64; 8]) 64,
    /// Sixty-four bytes of integers.
    __m512i([i64; 8]) 64,
    /// Eight floats of sixteen bits.
    __m128bh([u16; 8]) 16,
    /// Sixteen floats of sixteen bits.
    __m256bh([u16; 16]) 32,
    /// Thirty-two floats of sixteen bits.
    __m512bh([u16; 32]) 64,
}
