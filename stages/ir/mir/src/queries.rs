//! A body at each point on its way, from just built to ready for a back end.

use std::sync::Arc;

use base::{DefId, HirId};
use hir::HirLookups;
use query::{Cx, Lifespan};
use types::outlives::ConstraintCause;
use types::{GenericArg, Instance, Region, Shim, SignatureQueries};

use crate::unit::codegen_mir;
use crate::{Body, StateMachine};

query::queries! {
    pub trait MirQueries;

    /// Everything in the local crate that has MIR: the owners with a body, each followed by its
    /// closures and `const` blocks. A `const` block has its owner's generic arguments.
    fn mir_bodies() -> Arc<[DefId]>;
    /// Those of one owner.
    fn mir_bodies_of(owner: DefId) -> Arc<[DefId]>;
    /// A body as built from THIR, with its constants promoted.
    fn built_mir(def: DefId) -> Arc<Body>, lives = Lifespan::UntilChecked;
    /// Whether the value of a constant has no destructor and no `Cell`, though its type may.
    fn has_inert_value(constant: DefId) -> bool, stored_for = hir::keys::constants, on_cycle = false;
    /// Checks the moves and borrows of a body, and reports what is wrong.
    fn borrowck(def: DefId) -> Arc<BorrowckResult>, on_cycle = Arc::default();
    /// A body in which each `Drop` really drops. Constant evaluation runs this one.
    fn elaborated_mir(def: DefId) -> Arc<Body>,
        stored_for = all_bodies,
        lives = Lifespan::until_taken_by::<mir_before_inlining>(),
        outlived_by = Cx::promoted_mir;
    /// What an `async` body becomes once its drops are elaborated. `None` if it has an error.
    fn state_machine(def: DefId) -> Option<Arc<StateMachine>>,
        stored_for = hir::keys::async_bodies;
    /// The constants that were promoted out of a body. They are needed for longer than the rest.
    fn promoted_mir(def: DefId) -> Arc<[Body]>;
    /// A body after the first few passes. The inliner reads this one, so that it cannot cycle.
    fn mir_before_inlining(def: DefId) -> Arc<Body>,
        lives = Lifespan::until_taken_by::<optimized_mir>(), kept_if = |cx, _, _| cx.inlines();
    /// Whether the inliner is among the passes that run.
    fn inlines() -> bool;
    /// A body after the passes.
    fn optimized_mir(def: DefId) -> Arc<Body>,
        stored_for = all_bodies,
        lives = Lifespan::until_taken_by::<instance_mir>(),
        kept_if = |cx, def, _| may_be_read_again(cx, def);
    /// A body that the compiler writes itself. Its types are monomorphic, like the shim's.
    fn shim_mir(shim: Shim) -> Arc<Body>;
    /// The optimised body of an `Item` or a `Shim`, with every type substituted and normalized.
    fn instance_mir(instance: Instance) -> Arc<Body>,
        lives = Lifespan::until_taken_by::<codegen_mir>();
}

/// The twin of an `async` closure has no source of its own, and so is not among the `mir_bodies`.
fn all_bodies(cx: &Cx) -> Vec<DefId> {
    let is_twin = |&def: &DefId| hir::written_body(def) != def;
    let twins = hir::keys::async_bodies(cx).into_iter().filter(is_twin);
    cx.mir_bodies().iter().copied().chain(twins).collect()
}

/// The constants with a name, which are those that another crate can use.
/// The first form of a body that can be run: its drops are real, and it has no `Yield`.
pub fn runnable_mir(cx: &Cx, def: DefId) -> Arc<Body> {
    if hir::Asyncness::of(def).is_some()
        && let Some(machine) = cx.state_machine(def)
    {
        return machine.poll.clone();
    }
    cx.elaborated_mir(def)
}

/// What is not generic has only one instance. But the inliner reads the bodies of other crates too.
fn may_be_read_again(cx: &Cx, def: DefId) -> bool {
    !cx.is_local(def) || cx.generics_of(cx.owner_of(def)).needs_monomorphization()
}

/// What checking a closure or a `const` block leaves for the body that it is in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BorrowckResult {
    /// What must outlive what, and the code that needs it. `Region::Var(n)` is the `n`th lifetime
    /// in its type, or after those, in the types behind the function's `impl Trait`.
    pub requirements: Vec<(GenericArg, Region, ConstraintCause)>,
    /// The outer variables that it needs to be `mut`.
    pub mutated_variables: Vec<HirId>,
    /// Something that could not be turned into constraints, so that the body is not known to be
    /// safe. An error in an item that it uses can cause this. With no such error, it is a bug.
    pub gap: Option<String>,
}
