//! The commonest instructions of NEON, which is what Arm calls its vectors, and those for ciphers.
//!
//! Each is written as the loop over its lanes that says what it does, so the interpreter can run
//! them all. A name says the operation, then `q` for 16 bytes in place of 8, and then the type of a
//! lane: `vaddq_u8`. All that differ only in those two are a *family*, with one formula.

#![allow(non_camel_case_types)]

/// A signature and a formula, and then the names that they have for each set of vectors.
macro_rules! family {
    (#[$doc:meta] unsafe fn $parameters:tt -> $Output:ident = $value:expr; $($sets:tt)*) => {
        family!(@ { #[$doc] [unsafe] [] $parameters $Output unsafe { $value } } $($sets)*);
    };
    (#[$doc:meta] fn $(<$N:ident>)? ($($parameters:tt)*) -> $Output:ident = $value:expr; $($sets:tt)*) => {
        family!(@ { #[$doc] [] [$($N)?] ($($parameters)*) $Output $value } $($sets)*);
    };
    (@ $function:tt $($set:ident: $names:tt;)*) => {
        $(for_set!($set $names $function);)*
    };
}

/// The vectors of each set, in the order of the names.
macro_rules! for_set {
    (signed $($rest:tt)*) => {
        members!([
            int8x8_t int8x16_t int16x4_t int16x8_t int32x2_t int32x4_t int64x1_t int64x2_t
        ] $($rest)*);
    };
    (unsigned $($rest:tt)*) => {
        members!([
            uint8x8_t uint8x16_t uint16x4_t uint16x8_t uint32x2_t uint32x4_t uint64x1_t uint64x2_t
        ] $($rest)*);
    };
    (floats $($rest:tt)*) => {
        members!([
            float32x2_t float32x4_t float64x1_t float64x2_t
        ] $($rest)*);
    };
    (polynomials $($rest:tt)*) => {
        members!([
            poly8x8_t poly8x16_t poly16x4_t poly16x8_t poly64x1_t poly64x2_t
        ] $($rest)*);
    };
    (short $($rest:tt)*) => {
        members!([
            int8x8_t int16x4_t int32x2_t int64x1_t uint8x8_t uint16x4_t uint32x2_t uint64x1_t
            float32x2_t float64x1_t poly8x8_t poly16x4_t poly64x1_t
        ] $($rest)*);
    };
    (long $($rest:tt)*) => {
        members!([
            int8x16_t int16x8_t int32x4_t int64x2_t uint8x16_t uint16x8_t uint32x4_t uint64x2_t
            float32x4_t float64x2_t poly8x16_t poly16x8_t poly64x2_t
        ] $($rest)*);
    };
}

/// Declares a function for each vector that has a name, and not a `_`.
macro_rules! members {
    ($vectors:tt [] $function:tt) => {};
    ([$Vector:ident $($vectors:ident)*] [$name:tt $($names:tt)*] $function:tt) => {
        member!($Vector $name $function);
        members!([$($vectors)*] [$($names)*] $function);
    };
}

macro_rules! member {
    ($Vector:ident _ $function:tt) => {};
    ($Vector:ident $name:ident {
        #[$doc:meta] [$($safety:tt)?] [$($N:ident)?] ($($parameter:ident: $Role:ident),*)
        $Output:ident $value:expr
    }) => {
        #[$doc]
        #[inline]
        #[target_feature(enable = "neon")]
        pub $($safety)? fn $name $(<const $N: i32>)? (
            $($parameter: role!($Role $Vector)),*
        ) -> role!($Output $Vector) {
            #[allow(dead_code)]
            type Vector = $Vector;
            #[allow(dead_code)]
            type Lane = role!(Lane $Vector);
            $value
        }
    };
}

/// What a word in a family's signature means, for one vector.
macro_rules! role {
    (Vector $Vector:ident) => { $Vector };
    (Lane $Vector:ident) => { <$Vector as Lanes>::Lane };
    (Mask $Vector:ident) => { <$Vector as Lanes>::Mask };
    (Pointer $Vector:ident) => { *const role!(Lane $Vector) };
    (MutPointer $Vector:ident) => { *mut role!(Lane $Vector) };
    (Whole $Vector:ident) => { <$Vector as Short>::Whole };
    (Half $Vector:ident) => { <$Vector as Long>::Half };
    (Widened $Vector:ident) => { <$Vector as Widens>::Widened };
    (Narrowed $Vector:ident) => { <$Vector as Narrows>::Narrowed };
    (Paired $Vector:ident) => { <$Vector as Pairs>::Paired };
    (Nothing $Vector:ident) => { () };
    ($Fixed:ident $Vector:ident) => { $Fixed };
}

mod arithmetic;
mod bits;
mod checksums;
mod ciphers;
pub(super) mod detect;
mod floats;
mod immediates;
mod lanes;
mod moving;
mod recutting;
mod types;
mod widths;

pub use arithmetic::*;
pub use bits::*;
pub use checksums::*;
pub use ciphers::*;
pub use floats::*;
pub use immediates::*;
pub use moving::*;
pub use recutting::*;
pub use types::*;
pub use widths::*;
