//! Answers questions about types: are these two the same, does this one implement that trait,
//! what is its associated type, and which function does this call run?
//!
//! ```text
//! Vec<u8>: Clone              impl<T: Clone> Clone for Vec<T>   matches, with T = u8
//!     u8: Clone               impl Clone for u8                 matches, and needs nothing
//! ```
//!
//! A question may hold inference variables. Then the answer may fix some of them, or be "not yet":
//! the [`Obligation`] waits in the [`InferCx`] until one of its variables is known.
//!
//! Read `infer` and `relate` first, for variables and unification. Then `fulfill` has the work list,
//! `candidates` and `confirm` one step of a proof, and `normalize` associated types. [`regions`]
//! adds lifetimes.
//!
//! **Invariant:** no inference variable leaves its `InferCx`, and the solver never asks a query
//! for a nested goal, so a recursive bound is no query cycle.
//!
//! rustc's are `rustc_infer` and `rustc_trait_selection`. Ours has no canonical queries.

mod assembly_errors;
mod builtin_impls;
mod callables;
mod candidates;
mod confirm;
mod constants;
mod decisions;
mod environment;
pub mod errors;
mod failure_chain;
mod fulfill;
mod future_errors;
mod impl_index;
mod impl_misses;
mod infer;
mod instances;
mod needs_drop;
mod normalize;
mod obligation;
mod opaque;
mod recursion;
pub mod regions;
mod relate;
mod resolving;
pub mod suggestions;
mod unsizing;
mod waiting;
pub mod well_formed;

use query::Providers;
use types::queries;

pub use candidates::Selection;
pub use decisions::{Decider, Decision};
pub use environment::{alias_bounds, dyn_predicates, elaborate, env_assuming, requires_sized_self};
pub use impl_index::{impls_that_may_fit, impls_that_may_have};
pub use infer::InferCx;
pub use instances::member_args;
pub use obligation::{Cause, Certainty, Failure, Goal, Obligation, Unsolved};
pub use regions::RegionKind;
pub use relate::Mismatch;

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::typing_env>(environment::typing_env);
    providers.set::<queries::supertraits>(environment::supertraits);
    providers.set::<queries::is_dispatchable>(|cx, method| !requires_sized_self(cx, method));
    providers.set::<queries::normalized>(normalize::normalized);
    providers.set::<queries::holds>(fulfill::holds);
    providers.set::<queries::holds_with_lifetimes>(regions::holds_with_lifetimes);
    providers.set::<queries::resolve_instance>(instances::resolve_instance);
    providers.set::<queries::needs_drop>(needs_drop::needs_drop);
    providers.set::<queries::destructor>(needs_drop::destructor);
    impl_index::provide(providers);
}
