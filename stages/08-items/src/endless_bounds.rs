//! Finds an impl whose own bound could never be proven, because the proof does not end.
//!
//! ```text
//! impl<T> Show for T where Boxed<T>: Show {}      needs Boxed<Boxed<T>>: Show, which needs ..
//! ```
//!
//! Inside the impl the bound is assumed, so nothing would ask until the impl is used.

use base::HirId;
use hir::HirQueries;
use query::Cx;
use traits::{Failure, InferCx, Unsolved};
use types::*;

use crate::errors;

pub(crate) fn check_bounds_end(cx: &Cx, block: &hir::Item) {
    let Some(implemented) = cx.impl_trait_ref(block.def) else { return };
    let at = HirId::of_owner(block.def);
    for predicate in cx.predicates_of(block.def) {
        // A bound on a bare parameter is on something smaller than the impl's own type.
        let may_grow = |bound: &TraitRef| {
            bound.def == implemented.def && !matches!(bound.self_ty().kind(), TyKind::Param(_))
        };
        let Some(bound) = predicate.as_trait().filter(may_grow) else { continue };

        let others = cx.predicates_of(block.def).iter().filter(|&other| other != predicate);
        let mut infer = InferCx::new(cx, traits::env_assuming(cx, others));
        infer.require_predicate(predicate, &at.into());
        let failures = infer.solve_pending();

        // A proof that comes back to the bound itself is ended by the assumption.
        let is_endless = |unsolved: &Unsolved| {
            unsolved.failure == Failure::Overflow
                && unsolved.obligation.ancestors().count() + 1 >= cx.recursion_limit()
        };
        if !failures.is_empty() && failures.iter().all(is_endless) {
            cx.emit(errors::endless_bound(bound, at));
        }
    }
}
