//! Autoderef: the types that `e`, `*e`, `**e` and so on would have.
//!
//! Fields, methods, calls, indexing and coercions all try each of them in turn.
//!
//! ```text
//! &Box<String>   Box<String>   String   str
//!             *             *        Deref::deref
//! ```

use base::HirId;
use hir::{HirLookups, HirQueries, LangItem};
use traits::{Certainty, InferCx};
use types::*;

use crate::errors;

pub(crate) struct Autoderef {
    /// The type reached so far.
    pub ty: Ty,
    /// How it was reached. An overloaded step uses `Deref` until something needs `DerefMut`.
    pub steps: Vec<Adjustment>,
    at: HirId,
}

impl Autoderef {
    pub fn new(infer: &InferCx, ty: Ty, at: HirId) -> Autoderef {
        Autoderef { ty: infer.resolve(ty), steps: Vec::new(), at }
    }

    /// Dereferences once more, if that is possible. Raw pointers are never followed.
    pub fn advance(&mut self, infer: &mut InferCx) -> bool {
        if matches!(self.ty.kind(), TyKind::RawPtr(..) | TyKind::Infer(_) | TyKind::Error) {
            return false;
        }
        // A `Deref` impl may lead back to its own type.
        if self.steps.len() > infer.cx.recursion_limit() {
            infer.cx.emit(errors::too_many_dereferences(self.steps.len(), self.ty, self.at));
            return false;
        }

        let (kind, target) = if let Some(target) = infer.cx.builtin_deref(self.ty) {
            (Adjust::Deref, target)
        } else if let Some(target) = overloaded_target(infer, self.ty, self.at) {
            (Adjust::OverloadedDeref(Mutability::Not), target)
        } else {
            return false;
        };
        self.ty = infer.resolve(target);
        self.steps.push(Adjustment { kind, target: self.ty });
        true
    }

    /// The steps so far, and then a borrow of what they reach.
    pub fn borrowed(&self, mutability: Mutability, two_phase: TwoPhase) -> Vec<Adjustment> {
        self.steps.iter().copied().chain([borrow(self.ty, mutability, two_phase)]).collect()
    }
}

/// Whether a mutable borrow may count as a shared one until the call that it is for begins. That
/// is what lets `list.push(list.len())` through.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TwoPhase {
    Allowed,
    No,
}

/// The step that borrows a place of type `ty`.
pub(crate) fn borrow(ty: Ty, mutability: Mutability, two_phase: TwoPhase) -> Adjustment {
    let two_phase = two_phase == TwoPhase::Allowed && mutability == Mutability::Mut;
    Adjustment { kind: Adjust::Borrow { mutability, two_phase }, target: ty.reference(mutability) }
}

/// `<ty as Deref>::Target`, if `ty` implements `Deref`.
pub(crate) fn overloaded_target(infer: &mut InferCx, ty: Ty, at: HirId) -> Option<Ty> {
    let deref = TraitRef::new(infer.cx.lang_item(LangItem::Deref), [ty]);
    if infer.evaluate_trait(deref) == Certainty::No {
        return None;
    }
    let assoc = infer.cx.lang_member(LangItem::Deref, "Target");
    let projection = Ty::new(TyKind::Projection(assoc, deref.args));
    let (target, _) = infer.solve_new_with(|infer| infer.normalize(projection, &at.into()));
    Some(target)
}
