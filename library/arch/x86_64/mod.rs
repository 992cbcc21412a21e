//! The instructions of x86-64 that work on vectors of integers, and a few that ask about the machine.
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

mod arithmetic;
mod building;
mod immediates;
mod lanes;
mod machine;
mod memory;
mod sha;
mod shuffles;

pub use arithmetic::*;
pub use building::*;
pub use immediates::*;
pub use machine::*;
pub use memory::*;
pub use sha::*;
pub use shuffles::*;

/// Sixteen bytes, which each instruction divides into lanes in its own way.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct __m128i(i64, i64);

/// Thirty-two bytes. Most instructions treat its two halves as two vectors.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct __m256i(i64, i64, i64, i64);
