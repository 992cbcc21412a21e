//! Turns what items *say* into types: their generics, their bounds, their fields and signatures.
//!
//! ```text
//! fn largest<T: Ord>(list: &[T]) -> &T
//!     generics_of     [T, '_]
//!     predicates_of   T: Sized, T: Ord
//!     fn_sig          fn(&'_ [T]) -> &'_ T
//! ```
//!
//! **Invariant:** no answer here looks inside a function's body, or solves a trait. That is why
//! bodies can be checked one at a time, in any order.
//!
//! rustc does this in `rustc_hir_analysis::collect` and `hir_ty_lowering`.

mod associated_types;
mod bounds;
mod errors;
mod generic_args;
mod generics;
mod items;
mod lowering;
mod opaque_types;
mod outlives;
mod predicates;
mod suggestions;
mod trait_objects;
mod variance;

use query::Providers;
use types::queries;

pub use generic_args::Omitted;
pub use lowering::{Inference, TypeLowering};

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::generics_of>(generics::generics_of);
    providers.set::<queries::type_of>(items::type_of);
    providers.set::<queries::fn_sig>(items::fn_sig);
    providers.set::<queries::adt_def>(items::adt_def);
    providers.set::<queries::discriminants>(items::discriminants);
    providers.set::<queries::variances_of>(variance::variances_of);
    providers.set::<queries::crate_variances>(variance::crate_variances);
    providers.set::<queries::outlives_of>(outlives::outlives_of);
    providers.set::<queries::crate_outlives>(outlives::crate_outlives);
    providers.set::<queries::impl_trait_ref>(items::impl_trait_ref);
    providers.set::<queries::impls_by_trait>(items::impls_by_trait);
    providers.set::<queries::impls_in>(items::impls_in);
    providers.set::<queries::impls_of>(items::impls_of);
    providers.set::<queries::predicates_of>(predicates::predicates_of);
    providers.set::<queries::super_predicates_of>(predicates::super_predicates_of);
    providers.set::<queries::item_bounds>(predicates::item_bounds);
    providers.set::<queries::supertrait_defs>(predicates::supertrait_defs);
    providers.set::<queries::bounds_naming>(predicates::bounds_naming);
}
