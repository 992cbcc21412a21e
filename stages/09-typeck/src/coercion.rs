//! Coercions: the few conversions that happen with nothing written.
//!
//! ```text
//! !            =>  any type
//! &[T; N]      =>  &[T]            unsizing; also &T => &dyn Trait, Box<T> => Box<dyn Trait>
//! &String      =>  &str            dereference as often as needed, then borrow again
//! &mut T       =>  &T, *mut T, *const T
//! a function   =>  a function pointer; also a closure that captures nothing
//! ```
//!
//! Even `&mut T => &mut T` is one: it becomes `&mut *e`, which is why passing a mutable reference
//! does not move it. When no rule applies, the two types must unify.

use base::{HirId, Outcome};
use hir::{HirLookups, LangItem};
use traits::{Certainty, Goal, InferCx, Mismatch};
use types::*;

use crate::autoderef::Autoderef;
use crate::checker::{Checker, Expect};

type Coerced = Result<Vec<Adjustment>, Mismatch>;

impl<'a> Checker<'a> {
    /// Checks an expression, and coerces it to `target`.
    pub fn check_coerced(&mut self, expr: &'a hir::Expr, target: Ty) {
        let found = self.check_expr(expr, Expect::Type(target));
        self.coerce(expr, found, target);
    }

    pub fn coerce(&mut self, expr: &hir::Expr, found: Ty, target: Ty) {
        if self.try_coerce(expr, found, target, false).is_err() {
            self.report_mismatch(found, target, expr.id);
        }
    }

    /// Coerces an expression of type `found`, or fails and changes nothing.
    pub fn try_coerce(
        &mut self,
        expr: &hir::Expr,
        found: Ty,
        target: Ty,
        two_phase: bool,
    ) -> Result<(), Mismatch> {
        let steps = self.coercion(expr.id, found, target, two_phase)?;
        self.adjust(expr, steps);
        Ok(())
    }

    /// Unifies what a coercion needs, and returns its steps without recording them.
    pub fn coercion(&mut self, at: HirId, found: Ty, target: Ty, two_phase: bool) -> Coerced {
        let (source, target) = (self.resolved(found), self.infer.resolve(target));
        if source.is_never() {
            if target.is_unknown() {
                self.defaultable.push((target, at));
            }
            return Ok(vec![Adjustment { kind: Adjust::NeverToAny, target }]);
        }
        let steps = self
            .infer
            .commit_if_ok(|infer| Coercion { infer, at, two_phase }.between(source, target))?;
        // `&*e` on a shared reference is just `e`. But a closure must know to capture only `*e`.
        let is_shared = matches!(source.kind(), TyKind::Ref(_, Mutability::Not, _));
        if is_shared
            && self.closure_depth == 0
            && matches!(steps[..], [_, Adjustment { kind: Adjust::Borrow { .. }, .. }])
        {
            return Ok(Vec::new());
        }
        let converts = |step: &Adjustment| {
            matches!(step.kind, Adjust::Pointer(_) | Adjust::OverloadedDeref(_))
        };
        if steps.iter().any(converts) && self.infer.resolve(source) != self.infer.resolve(target) {
            self.infer.explain(at, Outcome::Applied, move |infer| {
                format!(
                    "a `{}` is needed, so this `{}` is coerced",
                    infer.resolve(target),
                    infer.resolve(source)
                )
            });
        }
        Ok(steps)
    }

    /// Adds implicit steps after those that an expression already has.
    pub fn adjust(&mut self, expr: &hir::Expr, steps: Vec<Adjustment>) {
        let mutably = steps.iter().any(|step| {
            matches!(
                step.kind,
                Adjust::Borrow { mutability: Mutability::Mut, .. }
                    | Adjust::RawBorrow(Mutability::Mut)
            )
        });
        match self.results.adjustments.get_mut(expr.id) {
            Some(earlier) => earlier.extend(steps),
            None if steps.is_empty() => {}
            None => self.results.adjustments.insert(expr.id, steps),
        }
        if mutably {
            self.use_mutably(expr);
        }
    }
}

struct Coercion<'i, 'cx> {
    infer: &'i mut InferCx<'cx>,
    at: HirId,
    two_phase: bool,
}

impl Coercion<'_, '_> {
    fn between(&mut self, source: Ty, target: Ty) -> Coerced {
        let (at, two_phase) = (self.at, self.two_phase);
        let unsized_ = self
            .infer
            .commit_if_ok(|infer| Coercion { infer, at, two_phase }.unsize(source, target));
        if unsized_.is_ok() {
            return unsized_;
        }
        match (source.kind(), target.kind()) {
            (TyKind::Ref(_, from, _), TyKind::Ref(_, to, pointee)) if to <= from => {
                self.reborrow(source, to, pointee)
            }
            (TyKind::Ref(_, from, pointee), TyKind::RawPtr(to, _)) if to <= from => {
                self.infer.unify(pointee.raw_pointer(to), target)?;
                Ok(vec![step(Adjust::Deref, pointee), step(Adjust::RawBorrow(to), target)])
            }
            (TyKind::RawPtr(Mutability::Mut, pointee), TyKind::RawPtr(Mutability::Not, to)) => {
                self.infer.unify(pointee, to)?;
                Ok(vec![pointer(PointerCoercion::MutToConstPointer, target)])
            }
            (TyKind::FnDef(..) | TyKind::Closure(..) | TyKind::FnPtr(_), TyKind::FnPtr(_)) => {
                self.function_pointer(source, target)
            }
            _ => self.infer.unify(source, target).map(|()| Vec::new()),
        }
    }

    fn reborrow(&mut self, source: Ty, mutability: Mutability, pointee: Ty) -> Coerced {
        let mut autoderef = Autoderef::new(self.infer, source, self.at);
        while autoderef.advance(self.infer) {
            if self.infer.unify(autoderef.ty, pointee).is_ok() {
                return Ok(autoderef.borrowed(mutability, self.two_phase));
            }
        }
        Err(Mismatch)
    }

    fn function_pointer(&mut self, source: Ty, target: Ty) -> Coerced {
        let sig = self.infer.signature_of(source, &self.at.into()).ok_or(Mismatch)?;
        let TyKind::FnPtr(Binder(wanted)) = target.kind() else { return Err(Mismatch) };
        let as_written =
            Ty::new(TyKind::FnPtr(Binder(FnSig { is_unsafe: sig.is_unsafe, ..wanted })));
        let to_unsafe = wanted.is_unsafe;
        let mut steps = match source.kind() {
            TyKind::FnDef(..) => vec![pointer(PointerCoercion::ReifyFnPointer, as_written)],
            TyKind::Closure(_, args) => {
                self.infer.unify(ClosureArgs(args).captures_tuple(), Ty::unit())?;
                vec![pointer(PointerCoercion::ClosureFnPointer, as_written)]
            }
            _ => Vec::new(),
        };
        if to_unsafe && !sig.is_unsafe {
            steps.push(pointer(PointerCoercion::UnsafeFnPointer, target));
        }
        let sig = FnSig { is_unsafe: sig.is_unsafe || to_unsafe, ..sig };
        self.infer.unify(Ty::new(TyKind::FnPtr(Binder(sig))), target)?;
        Ok(steps)
    }

    /// The library says which pointers can be unsized, with `CoerceUnsized`. The compiler says
    /// which types can, with `Unsize`.
    fn unsize(&mut self, source: Ty, target: Ty) -> Coerced {
        let (mut steps, from) = match (source.kind(), target.kind()) {
            (TyKind::Ref(_, from, pointee), TyKind::Ref(_, mutability, to))
                if mutability <= from && may_unsize(pointee, to, mutability) =>
            {
                let borrow = crate::autoderef::borrow(pointee, mutability, false);
                (vec![step(Adjust::Deref, pointee), borrow], borrow.target)
            }
            (TyKind::Ref(_, from, pointee), TyKind::RawPtr(mutability, to))
                if mutability <= from && may_unsize(pointee, to, mutability) =>
            {
                let raw = pointee.raw_pointer(mutability);
                (vec![step(Adjust::Deref, pointee), step(Adjust::RawBorrow(mutability), raw)], raw)
            }
            (TyKind::RawPtr(_, from), TyKind::RawPtr(mutability, to))
                if may_unsize(from, to, mutability) =>
            {
                (vec![], source)
            }
            (TyKind::Adt(from, _), TyKind::Adt(to, _))
                if from == to && self.pointer_may_unsize(source, target) =>
            {
                (vec![], source)
            }
            _ => return Err(Mismatch),
        };
        let [coerce_unsized, unsize] =
            [LangItem::CoerceUnsized, LangItem::Unsize].map(|item| self.infer.cx.lang_item(item));
        // Only these two traits decide whether to coerce. If the value then lacks the trait of a
        // `dyn`, that is an error about the trait and not a mismatch.
        let mut goals = vec![TraitRef::new(coerce_unsized, [from, target])];
        while let Some(goal) = goals.pop() {
            let known = self.infer.pending().len();
            self.infer
                .select(goal, &self.at.into())
                .map_err(|_| Mismatch)
                .or_else(|_| self.postpone(goal, unsize))?;
            let is_decisive = |goal: TraitRef| goal.def == coerce_unsized || goal.def == unsize;
            goals.extend(self.infer.pending()[known..].iter().filter_map(
                |nested| match nested.goal {
                    Goal::Trait(nested) if is_decisive(nested) && nested != goal => Some(nested),
                    _ => None,
                },
            ));
        }
        steps.push(pointer(PointerCoercion::Unsize, target));
        Ok(steps)
    }

    /// [`may_unsize`], for two structs that may be smart pointers.
    fn pointer_may_unsize(&self, source: Ty, target: Ty) -> bool {
        match self.infer.cx.boxed_ty(target) {
            Some(pointee) if source == target => may_unsize(pointee, pointee, Mutability::Not),
            _ => source != target || holds_object(target),
        }
    }

    /// `Box::new(x)` with `x` still unknown can only become a `Box<dyn Trait>` by unsizing, since
    /// `x` must be `Sized`.
    fn postpone(
        &mut self,
        goal: TraitRef,
        unsize: base::DefId,
    ) -> Result<traits::Selection, Mismatch> {
        let goal = self.infer.resolve(goal);
        let sized = TraitRef::new(self.infer.cx.lang_item(LangItem::Sized), [goal.self_ty()]);
        let must_be_sized = self
            .infer
            .pending()
            .iter()
            .any(|other| self.infer.resolve(other.goal) == Goal::Trait(sized));
        let is_object = matches!(goal.args.type_at(1).kind(), TyKind::Dyn(..));
        let undecided = goal.def == unsize && self.infer.evaluate_trait(goal) == Certainty::Maybe;
        if undecided && is_object && must_be_sized {
            Ok(traits::Selection::Builtin)
        } else {
            Err(Mismatch)
        }
    }
}

/// A quick look at whether unsizing could take one pointee to the other.
///
/// It may do no more than shorten the lifetime of a `dyn`, which is erased here. Behind a plain `&`
/// that needs no coercion, since it is subtyping.
fn may_unsize(from: Ty, to: Ty, mutability: Mutability) -> bool {
    match to.kind() {
        TyKind::Slice(_) => from != to,
        TyKind::Dyn(..) => from != to || mutability == Mutability::Mut,
        TyKind::Adt(..) => from != to || holds_object(to),
        _ => false,
    }
}

/// Whether a type is a `dyn`, or has one among its arguments, or theirs.
fn holds_object(ty: Ty) -> bool {
    match ty.kind() {
        _ if !ty.has_erased_regions() => false,
        TyKind::Dyn(..) => true,
        TyKind::Adt(_, args) => args.types().any(holds_object),
        _ => ty.pointee().is_some_and(holds_object),
    }
}

fn step(kind: Adjust, target: Ty) -> Adjustment {
    Adjustment { kind, target }
}

fn pointer(coercion: PointerCoercion, target: Ty) -> Adjustment {
    step(Adjust::Pointer(coercion), target)
}
