//! The instructions on vectors of floats.
//!
//! A name ends with `ps` if the lanes are `f32`s, and with `pd` if they are `f64`s. One that ends
//! with `ss` or `sd` works only on the first lane, and takes the others from its first operand.

use super::lanes::Vector;
use super::{__m128, __m128d, __m256, __m256d};

/// Declares an instruction for each of the four vectors, from one formula. The list has the
/// features that the first needs, that the second needs, and that the wide ones need.
macro_rules! every_vector {
    ([$single:literal $double:literal $wide:literal] $(
        #[$doc:meta] $ps:ident $pd:ident $wide_ps:ident $wide_pd:ident
        ($($operand:ident),*) = $value:expr;
    )*) => {
        instructions! { $single $(#[$doc] $ps($($operand: __m128),*) -> __m128 = $value;)* }
        instructions! { $double $(#[$doc] $pd($($operand: __m128d),*) -> __m128d = $value;)* }
        instructions! { $wide $(
            #[$doc] $wide_ps($($operand: __m256),*) -> __m256 = $value;
            #[$doc] $wide_pd($($operand: __m256d),*) -> __m256d = $value;
        )* }
    };
}

/// Declares the instructions that keep only the first lane of what two others give.
macro_rules! first_lane_only {
    ([$single:literal $double:literal] $(
        $ss:ident $sd:ident($first:ident $(, $operand:ident)*) = $ps:ident $pd:ident $arguments:tt;
    )*) => {
        instructions! { $single $(
            /// As its namesake, in the first lane only.
            $ss($first: __m128 $(, $operand: __m128)*) -> __m128 =
                $first.with_first_of($ps $arguments);
        )* }
        instructions! { $double $(
            /// As its namesake, in the first lane only.
            $sd($first: __m128d $(, $operand: __m128d)*) -> __m128d =
                $first.with_first_of($pd $arguments);
        )* }
    };
}

mod arithmetic;
mod building;
pub(super) mod comparing;
pub(super) mod converting;
mod immediates;
mod memory;
mod shuffles;

pub use arithmetic::*;
pub use building::*;
pub use comparing::*;
pub use converting::*;
pub use immediates::*;
pub use memory::*;
pub use shuffles::*;

/// A vector whose type says what its lanes are.
trait Floats: Vector {
    type Lane: Copy + PartialOrd;

    const LANES: usize = size_of::<Self>() / size_of::<Self::Lane>();
    const IN_A_HALF: usize = 16 / size_of::<Self::Lane>();

    #[inline(always)]
    fn at(&self, index: usize) -> Self::Lane {
        self.lane(index)
    }

    #[inline(always)]
    fn is_negative(&self, index: usize) -> bool {
        self.has_top_bit::<Self::Lane>(index)
    }

    /// A vector of the same type, whose lanes `make` gives from their positions.
    #[inline(always)]
    fn remake(self, make: impl Fn(usize) -> Self::Lane) -> Self {
        Self::from_fn(make)
    }

    #[inline(always)]
    fn with_first_of(self, other: Self) -> Self {
        self.with(0, other.at(0))
    }
}

impl Floats for __m128 {
    type Lane = f32;
}

impl Floats for __m128d {
    type Lane = f64;
}

impl Floats for __m256 {
    type Lane = f32;
}

impl Floats for __m256d {
    type Lane = f64;
}
