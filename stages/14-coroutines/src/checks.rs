//! The two rules that need to know what a future holds, and so cannot be checked with the types.
//!
//! ```text
//! spawn(async { let shared = Rc::new(1); pause().await })       not `Send`, though it captures nothing
//! async fn walk(depth: u32) { walk(depth - 1).await }           would contain itself
//! ```

use base::{DefId, HirId, IndexSet};
use hir::HirLookups;
use query::Cx;
use traits::{Goal, InferCx};
use types::*;

use crate::errors;

/// A type with more distinct parts than this is infinite, and holds a future that is to blame.
const PART_LIMIT: usize = 4096;

pub(crate) fn check_goals_on_futures(cx: &Cx, owner: DefId) {
    let results = cx.typeck(owner);
    if results.has_errors {
        return;
    }
    for &(at, goal) in &results.goals_on_futures {
        let mut infer = InferCx::new(cx, cx.typing_env(owner));
        infer.require(Goal::Trait(goal), &at.node.into());
        // One thing that it must not hold is enough.
        if let Some(unsolved) = infer.solve_pending().first() {
            traits::errors::report_unsolved_at(&mut infer, unsolved, at, None);
        }
    }
}

pub(crate) fn check_future_is_finite(cx: &Cx, body: DefId) {
    let inside = futures_inside(cx, body);
    if !inside.contains(&body) {
        return;
    }

    // Each future in the circle would find it. The first in the source reports it.
    let start = |def: DefId| cx.span_of(HirId::of_owner(def).into()).map(|span| span.start);
    let is_earlier_in_circle = |&other: &DefId| {
        cx.is_local(other)
            && start(other) < start(body)
            && futures_inside(cx, other).contains(&body)
    };
    if !inside.iter().any(is_earlier_in_circle) {
        cx.emit(errors::contains_itself(body));
    }
}

/// The `async` bodies whose futures lie inside that of `body`, with no pointer in between.
fn futures_inside(cx: &Cx, body: DefId) -> IndexSet<DefId> {
    let env = cx.typing_env(cx.owner_of(body)).revealed();
    let held = cx.held_across_awaits(body);
    let mut parts: IndexSet<Ty> = held.iter().map(|local| cx.normalize(env, local.ty)).collect();

    let mut futures = IndexSet::default();
    for next in 0..PART_LIMIT {
        let Some(&part) = parts.get_index(next) else { break };
        futures.extend(part.coroutine_body());
        if part.coroutine_body() != Some(body) && part.any_part(|it| it.coroutine_body().is_some())
        {
            parts.extend(direct_parts(cx, env, part));
        }
    }
    futures
}

/// The types of the values that one of type `ty` has in its own bytes.
fn direct_parts(cx: &Cx, env: TypingEnv, ty: Ty) -> Vec<Ty> {
    let variants =
        if let TyKind::Adt(def, _) = ty.kind() { cx.adt_def(def).variants.len() } else { 1 };
    let mut parts: Vec<Ty> = (0..variants).flat_map(|it| cx.field_types(env, ty, it)).collect();
    parts.extend(ty.element());

    if let (TyKind::Coroutine(_, args), Some(body)) = (ty.kind(), ty.coroutine_body()) {
        let held = cx.held_across_awaits(body);
        parts.extend(held.iter().map(|local| cx.normalize(env, local.ty.substitute(args))));
    }
    parts
}
