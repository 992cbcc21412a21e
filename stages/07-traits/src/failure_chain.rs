//! Picks, from the goals that led to a failure, those that the programmer would know.
//!
//! The proof of an auto trait goes down through fields, whoever wrote them:
//!
//! ```text
//! {closure}: Send
//! (Job,): Send                      left out: the compiler's tuple of captures
//! Job: Send
//! Rc<String>: Send                  the error is about this one
//! NonNull<Block<String>>: Send      left out: how the library builds an `Rc`
//! *const Block<String>: Send        left out
//! ```

use base::Symbol;
use query::Cx;
use types::*;

use crate::{Failure, Goal, InferCx, Unsolved};

/// How a type comes to hold the one that a goal was passed on to.
pub(crate) enum Holding {
    Field(Symbol),
    Variant(Symbol),
    Capture,
}

/// If several impls fit a goal and each has a condition that fails, nobody knows which was meant.
/// The goal is then to blame, and not an associated type or a constant in one of the impls.
pub(crate) fn with_impl_in_doubt(infer: &mut InferCx, unsolved: &Unsolved) -> Unsolved {
    let is_detail = unsolved.failure == Failure::Mismatch
        || matches!(unsolved.obligation.goal, Goal::ConstHasType(..));
    if is_detail
        && let Some(above) = unsolved.obligation.ancestors().next()
        && let Some(goal) = infer.resolve(above.goal).needed_trait(infer.cx)
        && infer.count_fitting_impls(goal) > 1
    {
        return Unsolved { obligation: above.clone(), failure: Failure::NoImpl };
    }
    unsolved.clone()
}

/// `goals` goes from what the program needs down to what failed, and so does the result.
pub(crate) fn known_to_programmer(cx: &Cx, goals: Vec<TraitRef>) -> Vec<TraitRef> {
    let mut known: Vec<TraitRef> = Vec::new();
    let mut parent: Option<TraitRef> = None;
    for goal in goals {
        let is_hidden = cx.is_auto_trait(goal.def)
            && (parent.is_some_and(|parent| is_tuple_of_captures(parent, goal.self_ty()))
                || known.last().is_some_and(|&whole| is_inner_part(cx, whole, goal.self_ty())));
        if !is_hidden {
            known.push(goal);
        }
        parent = Some(goal);
    }
    known
}

fn is_tuple_of_captures(parent: TraitRef, ty: Ty) -> bool {
    let is_closure = matches!(parent.self_ty().kind(), TyKind::Closure(..) | TyKind::Coroutine(..));
    is_closure && matches!(ty.kind(), TyKind::Tuple(_))
}

/// Of a type from another crate, the programmer knows the arguments and not the fields.
fn is_inner_part(cx: &Cx, whole: TraitRef, part: Ty) -> bool {
    let TyKind::Adt(def, args) = whole.self_ty().kind() else { return false };
    cx.is_auto_trait(whole.def)
        && def.krate() != cx.local_crate()
        && !args.any_part(|argument| argument == part)
}

/// Why the auto trait of `whole` was asked of `part`, if the program's own text shows it.
pub(crate) fn holding(cx: &Cx, whole: TraitRef, part: Ty) -> Option<Holding> {
    if !cx.is_auto_trait(whole.def) {
        return None;
    }
    if let TyKind::Closure(..) = whole.self_ty().kind() {
        return Some(Holding::Capture);
    }
    let TyKind::Adt(def, args) = whole.self_ty().kind() else { return None };
    if def.krate() != cx.local_crate() {
        return None;
    }

    let adt = cx.adt_def(def);
    let is_it = |field: &&FieldDef| field.ty.substitute(args).erase_regions() == part;
    adt.variants.iter().find_map(|variant| {
        let field = variant.fields.iter().find(is_it)?;
        Some(if adt.is_enum() {
            Holding::Variant(variant.def.name())
        } else {
            Holding::Field(field.name)
        })
    })
}
