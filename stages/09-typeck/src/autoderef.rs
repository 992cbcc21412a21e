//! Autoderef: the types that `e`, `*e`, `**e` and so on would have.
//!
//! Fields, methods, calls, indexing and coercions all try each of them in turn.

use base::HirId;
use hir::{HirLookups, HirQueries, LangItem};
use traits::{Certainty, InferCx};
use types::*;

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
        let (kind, target) = match self.ty.kind() {
            TyKind::RawPtr(..) | TyKind::Infer(_) | TyKind::Error => return false,
            // A `Deref` impl may lead back to its own type.
            _ if self.steps.len() > infer.cx.recursion_limit() => {
                infer.cx.emit(self.too_many_steps());
                return false;
            }
            _ => match infer.cx.builtin_deref(self.ty) {
                Some(target) => (Adjust::Deref, target),
                None => match overloaded_target(infer, self.ty, self.at) {
                    Some(target) => (Adjust::OverloadedDeref(Mutability::Not), target),
                    None => return false,
                },
            },
        };
        self.ty = infer.resolve(target);
        self.steps.push(Adjustment { kind, target: self.ty });
        true
    }

    fn too_many_steps(&self) -> base::Diagnostic {
        let (steps, ty) = (self.steps.len(), self.ty);
        let message = format!("after {steps} dereferences this is a `{ty}`, and there may be more");
        base::Diagnostic::coded("E0055", self.at, message).help(format!(
            "if they do end, allow more with `#![recursion_limit = \"{}\"]`",
            2 * steps
        ))
    }

    /// The steps so far, and then a borrow of what they reach.
    pub fn borrowed(&self, mutability: Mutability, two_phase: bool) -> Vec<Adjustment> {
        self.steps.iter().copied().chain([borrow(self.ty, mutability, two_phase)]).collect()
    }
}

/// The step that borrows a place of type `ty`.
pub(crate) fn borrow(ty: Ty, mutability: Mutability, two_phase: bool) -> Adjustment {
    let two_phase = two_phase && mutability == Mutability::Mut;
    Adjustment { kind: Adjust::Borrow { mutability, two_phase }, target: ty.reference(mutability) }
}

/// `<ty as Deref>::Target`, if `ty` implements `Deref`.
pub(crate) fn overloaded_target(infer: &mut InferCx, ty: Ty, at: HirId) -> Option<Ty> {
    let deref = TraitRef::new(infer.cx.lang_item(LangItem::Deref), [ty]);
    if infer.evaluate_trait(deref) == Certainty::No {
        return None;
    }
    let mut target =
        Ty::new(TyKind::Projection(infer.cx.lang_member(LangItem::Deref, "Target"), deref.args));
    infer.solve_new(|infer| {
        target = infer.normalize(target, &at.into());
        true
    });
    Some(target)
}
