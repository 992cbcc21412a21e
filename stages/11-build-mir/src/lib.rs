//! Flattens a typed tree into a graph of basic blocks.
//!
//! ```text
//! if a < b { a } else { b }     =>     bb0: _3 = Lt(a, b); switchInt(_3) -> [false: bb2, otherwise: bb1]
//!                                      bb1: _0 = a; goto -> bb3
//!                                      bb2: _0 = b; goto -> bb3
//! ```
//!
//! An expression can be wanted in three ways, and each has a module: as a *place* to read or
//! write, as a *value* for one statement to compute, or evaluated *into* a destination, which may
//! take any number of blocks. Meanwhile a stack of scopes remembers what must be dropped on each
//! way out.
//!
//! **Invariant:** every path out of a scope, unwinding included, has a `Drop` for each of its
//! variables, moved or not. Drop elaboration decides which of them are real.
//!
//! rustc's is `rustc_mir_build::builder`. It promotes constants in a later pass over MIR, and we do
//! it here, where the expression is still a tree.

mod ascriptions;
mod builder;
mod captures;
mod control_flow;
mod coroutines;
mod inert;
mod matches;
mod operators;
mod places;
mod promotion;
mod reasons;
mod scopes;
mod statements;
mod values;

use mir::queries;
use query::Providers;

pub use mir::Body;

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::mir_bodies>(builder::mir_bodies);
    providers.set::<queries::mir_bodies_of>(builder::mir_bodies_of);
    providers.set::<queries::has_inert_value>(inert::has_inert_value);
    providers.set::<types::thir::has_frozen_value>(inert::has_frozen_value);
    providers.set::<queries::built_mir>(builder::built_mir);
}
