//! Finds one type for several expressions: the arms of a `match`, the elements of an array, the
//! values of every `break` or `return`.
//!
//! Each new one is coerced to the type so far. If that fails, the earlier ones are coerced to the
//! new one instead, so `[f, g]` is an array of function pointers.

use base::HirId;
use types::*;

use crate::autoderef::TwoPhase;
use crate::checker::{Checker, Expect};

pub(crate) struct Branches {
    /// The type so far. At first, what is expected.
    pub ty: Ty,
    /// The expressions so far, each with its own type.
    seen: Vec<(HirId, Ty)>,
    has_value: bool,
    /// Whether nothing was expected, so that the branches alone decide the type.
    is_free: bool,
}

impl Branches {
    pub fn new(expected: Ty) -> Branches {
        Branches {
            ty: expected,
            seen: Vec::new(),
            has_value: false,
            is_free: expected.is_unknown(),
        }
    }

    /// The common type, or `!` if there was no branch at all.
    pub fn finish(self) -> Ty {
        if self.has_value { self.ty } else { Ty::never() }
    }
}

impl Checker<'_> {
    /// An expected type that is still unknown would be fixed by the first branch, too early.
    pub fn expectation_for_branches(&mut self, expect: Expect) -> Expect {
        match expect {
            Expect::Type(ty) if self.resolved(ty).is_unknown() => Expect::Nothing,
            // In `(if c { n } else { 7 }) as u64`, the 7 has the type of `n`.
            Expect::Cast(_) => Expect::Nothing,
            // The same goes for a number that is only hinted at, as under `&`.
            Expect::Hint(ty) if self.resolved(ty).is_scalar() => Expect::Nothing,
            Expect::Nothing | Expect::Type(_) | Expect::Hint(_) => expect,
        }
    }

    pub fn new_branches(&mut self, expect: Expect) -> Branches {
        Branches::new(match self.expectation_for_branches(expect) {
            Expect::Type(ty) => ty,
            Expect::Nothing | Expect::Hint(_) | Expect::Cast(_) => self.new_var(),
        })
    }

    /// Coerces one more branch, which has the type `found`, to the common type.
    pub fn add_branch(&mut self, branches: &mut Branches, expr: &hir::Expr, found: Ty) {
        let outer = self.infer.decide_as(traits::Decider::Code(source_of_value(expr)));
        let fits = self.try_coerce(expr, found, branches.ty, TwoPhase::No).is_ok()
            || self.widen(branches, expr, found);
        self.infer.decide_as(outer);
        if !fits || (branches.is_free && self.differ_in_binders(found, branches.ty)) {
            self.report_mismatch(found, branches.ty, source_of_value(expr));
            // It is unclear now which branch is the wrong one, so the rest are let be.
            branches.ty = Ty::error();
        } else if found.has_error() {
            branches.ty = Ty::error();
        }
        branches.seen.push((expr.id, found));
        branches.has_value = true;
    }

    /// A branch with no expression: a missing `else`, a bare `break`, a block with no tail.
    /// Returns whether `()` fits.
    #[must_use]
    pub fn add_unit_branch(&mut self, branches: &mut Branches) -> bool {
        branches.has_value = true;
        self.infer.unify(branches.ty, Ty::unit()).is_ok()
    }

    /// Of `fn(&'static u8)` and `for<'a> fn(&'a u8)`, neither is chosen for the other.
    fn differ_in_binders(&mut self, a: Ty, b: Ty) -> bool {
        let [a, b] = [a, b].map(|ty| self.infer.resolve(ty));
        a != b
            && a.erase_all_regions() == b.erase_all_regions()
            && !self.infer.passes_leak_check(|infer| infer.unify(a, b).is_ok())
    }

    /// Tries to move the earlier branches to a type that suits the new one too.
    fn widen(&mut self, branches: &mut Branches, expr: &hir::Expr, found: Ty) -> bool {
        let (so_far, found) = (self.infer.resolve(branches.ty), self.infer.resolve(found));
        let common = self.common_function_pointer(so_far, found, expr.id).unwrap_or(found);

        // A type that the context demanded cannot be given up.
        let was_chosen_freely =
            branches.seen.iter().any(|&(_, ty)| self.infer.resolve(ty) == so_far);
        if !was_chosen_freely || self.coercion(expr.id, so_far, common, TwoPhase::No).is_err() {
            return false;
        }

        for &(earlier, ty) in &branches.seen {
            let Ok(steps) = self.coercion(earlier, ty, common, TwoPhase::No) else { return false };
            self.results.adjustments.insert(earlier, steps);
        }
        branches.ty = common;
        self.try_coerce(expr, found, common, TwoPhase::No).is_ok()
    }

    /// Each function and closure has a type of its own, so two can meet only as pointers.
    fn common_function_pointer(&mut self, a: Ty, b: Ty, at: HirId) -> Option<Ty> {
        let is_function = |ty: Ty| {
            matches!(ty.kind(), TyKind::FnDef(..) | TyKind::Closure(..))
                && AsyncClosure::of(ty).is_none()
        };
        if !is_function(a) || !is_function(b) {
            return None;
        }
        // A safe function can stand for an unsafe one, and not the other way round.
        let mut sig = self.cx.bound_sig(a)?;
        sig.0.is_unsafe |= self.cx.bound_sig(b)?.0.is_unsafe;
        Some(self.normalize(Ty::new(TyKind::FnPtr(sig)), at))
    }
}

/// A block has the type that its last line gives it.
pub(crate) fn source_of_value(mut expr: &hir::Expr) -> HirId {
    while let hir::ExprKind::Block(block) = &expr.kind {
        match &block.tail {
            Some(tail) => expr = tail,
            None => return block.statements.last().map_or(expr.id, |last| last.id),
        }
    }
    expr.id
}
