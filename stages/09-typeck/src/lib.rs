//! Gives every expression a type, and makes everything implicit about it explicit.
//!
//! ```text
//! let mut v = Vec::new();      v: Vec<?0>
//! v.push(1);                   Vec::<?0>::push(&mut v, 1), so ?0 = {integer}
//!                              nothing else decides, so ?0 = i32
//! ```
//!
//! One walk over a body, top to bottom, unifies types and piles up trait obligations. A type is
//! demanded early only where the walk cannot go on without it: before a `.`, a `*` or a call.
//!
//! Start with `checker`, for the order of the work, and `expressions`, which hands each kind of
//! expression to its file. `coercion`, `method_lookup` and `captures` are the hard parts.
//!
//! **Invariant:** a body is checked against the *signatures* of other items, once, whatever
//! generic arguments it later gets. Its results hold no inference variable.
//!
//! rustc's is `rustc_hir_typeck`.

mod ambiguity;
mod annotations;
mod arguments;
mod autoderef;
mod blame;
mod blocks;
mod branches;
mod calls;
mod captures;
mod casts;
mod checker;
mod closures;
mod coercion;
mod control_flow;
mod divergence;
mod errors;
mod expected_closure;
mod expressions;
mod fallback;
mod futures;
mod impossible_types;
mod late_signatures;
mod listing;
mod method_candidates;
mod method_lookup;
mod missing_imports;
mod offset_of;
mod operators;
mod paths;
mod patterns;
mod place_uses;
mod places;
mod structs;
mod suggestions;
mod variant_patterns;
mod why_this_type;
mod writeback;

use query::Providers;
use types::queries;

pub use listing::listing;
pub use types::TypeckResults;

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::typeck>(checker::typeck);
    providers.set::<queries::hidden_type>(checker::hidden_type);
}
