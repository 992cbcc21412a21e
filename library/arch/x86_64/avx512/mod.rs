//! The most used instructions of AVX-512, and of the extensions that came with it.
//!
//! It brings vectors of sixty-four bytes, and masks, which have one bit for each lane. What it adds
//! it mostly adds for the two narrower vectors too, so a row of a table here has three names.

/// The type that a word in a table stands for, among the vectors of so many bits.
#[rustfmt::skip]
macro_rules! of_width {
    (128 Integers) => { super::__m128i };
    (256 Integers) => { super::__m256i };
    (512 Integers) => { super::__m512i };
    (128 Singles) => { super::__m128 };
    (256 Singles) => { super::__m256 };
    (512 Singles) => { super::__m512 };
    (128 Doubles) => { super::__m128d };
    (256 Doubles) => { super::__m256d };
    (512 Doubles) => { super::__m512d };
    (128 HalfIntegers) => { super::__m128i };
    (256 HalfIntegers) => { super::__m128i };
    (512 HalfIntegers) => { super::__m256i };
    (128 BitPer8) => { u16 };
    (256 BitPer8) => { u32 };
    (512 BitPer8) => { u64 };
    (128 BitPer16) => { u8 };
    (256 BitPer16) => { u16 };
    (512 BitPer16) => { u32 };
    (128 BitPer32) => { u8 };
    (256 BitPer32) => { u8 };
    (512 BitPer32) => { u16 };
    (128 BitPer64) => { u8 };
    (256 BitPer64) => { u8 };
    (512 BitPer64) => { u8 };
    ($width:tt $Fixed:ty) => { $Fixed };
}

/// Declares one function, unless its name is `_`.
macro_rules! one_width {
    ($width:tt $needs:tt #[$doc:meta] _ $($rest:tt)*) => {};
    (
        $width:tt [$($safety:ident)? $($feature:literal)+] #[$doc:meta]
        $name:ident $(<$IMM:ident: $Constant:ty>)? ($($parameter:ident: $Type:tt),*) -> $Output:tt =
            $value:expr
    ) => {
        #[$doc]
        #[inline]
        $(#[target_feature(enable = $feature)])+
        pub $($safety)? fn $name $(<const $IMM: $Constant>)? (
            $($parameter: of_width!($width $Type)),*
        ) -> of_width!($width $Output) {
            $value
        }
    };
}

/// Declares an instruction for the three widths from one formula. A `_` leaves a width out.
///
/// The table starts with a list of features for each width, or with just one feature. Then the two
/// narrower ones need `avx512vl` as well.
macro_rules! every_width {
    ($($safety:ident)? $feature:literal $($rows:tt)*) => {
        every_width! {
            [$($safety)? $feature "avx512vl"]
            [$($safety)? $feature "avx512vl"]
            [$($safety)? $feature]
            $($rows)*
        }
    };
    ($for_narrow:tt $for_wide:tt $for_widest:tt $(
        #[$doc:meta] $narrow:tt $wide:tt $widest:tt
        $(<$IMM:ident: $Constant:ty>)? ($($parameters:tt)*) -> $Output:tt = $value:expr;
    )*) => {$(
        one_width! {
            128 $for_narrow #[$doc]
            $narrow $(<$IMM: $Constant>)? ($($parameters)*) -> $Output = $value
        }
        one_width! {
            256 $for_wide #[$doc]
            $wide $(<$IMM: $Constant>)? ($($parameters)*) -> $Output = $value
        }
        one_width! {
            512 $for_widest #[$doc]
            $widest $(<$IMM: $Constant>)? ($($parameters)*) -> $Output = $value
        }
    )*};
}

mod arithmetic;
mod building;
mod comparing;
mod converting;
mod floats;
mod galois;
mod immediates;
mod masks;
mod memory;
mod permuting;
mod twins;

pub use arithmetic::*;
pub use building::*;
pub use comparing::*;
pub use converting::*;
pub use floats::*;
pub use galois::*;
pub use immediates::*;
pub use masks::*;
pub use memory::*;
pub use permuting::*;
pub use twins::*;

use super::{__m128, __m128d, __m128i, __m256, __m256d, __m256i, __m512, __m512d, __m512i};
