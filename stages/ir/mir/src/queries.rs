//! A body at each point on its way, from just built to ready for a back end.

use std::sync::Arc;

use base::DefId;
use types::{Instance, Shim};

use crate::Body;

query::queries! {
    pub trait MirQueries;

    /// Everything in the local crate that has MIR: the owners with a body, each followed by its
    /// closures and `const` blocks. A `const` block has its owner's generic arguments.
    fn mir_bodies() -> Arc<[DefId]>;
    /// A body as built from THIR, with its constants promoted.
    fn built_mir(def: DefId) -> Arc<Body>;
    /// A body in which each `Drop` really drops. Constant evaluation runs this one.
    fn elaborated_mir(def: DefId) -> Arc<Body>, [stored];
    /// A body after the passes.
    fn optimized_mir(def: DefId) -> Arc<Body>, [stored];
    /// A body that the compiler writes itself. Its types are monomorphic, like the shim's.
    fn shim_mir(shim: Shim) -> Arc<Body>;
    /// The optimised body of an `Item` or a `Shim`, with every type substituted and normalized.
    fn instance_mir(instance: Instance) -> Arc<Body>;
}
