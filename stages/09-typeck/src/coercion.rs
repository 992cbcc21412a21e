//! Coercions: the few conversions that happen with nothing written.
//!
//! Passing a `&Box<String>` for a `&str` goes like this. Unsizing is tried first, and does not apply.
//! Both are references, so the value is dereferenced to `Box<String>`, to `String` and to `str`.
//! That one unifies with what is wanted, and is borrowed. The four steps are recorded as the
//! expression's *adjustments*. These are all the rules:
//!
//! ```text
//! !            =>  any type
//! &[T; N]      =>  &[T]            unsizing; also &T => &dyn Trait, Box<T> => Box<dyn Trait>
//! &String      =>  &str            dereference as often as needed, then borrow again
//! &mut T       =>  &T, *mut T, *const T
//! &T, *mut T   =>  *const T
//! a function   =>  a function pointer; also a closure that captures nothing
//! fn()         =>  unsafe fn()
//! ```
//!
//! Even `&mut T => &mut T` is one: it becomes `&mut *e`, which is why passing a mutable reference
//! does not move it. When no rule applies, the two types must unify.

use base::{HirId, Outcome};
use hir::{HirLookups, LangItem};
use traits::{Certainty, Goal, InferCx, Mismatch};
use types::*;

use crate::autoderef::{Autoderef, TwoPhase, borrow};
use crate::checker::{Checker, Expect};

type Coerced = Result<Vec<Adjustment>, Mismatch>;

impl<'a> Checker<'a> {
    /// Checks an expression, and coerces it to `target`.
    pub fn check_coerced(&mut self, expr: &'a hir::Expr, target: Ty) {
        let found = self.check_expr(expr, Expect::Type(target));
        self.coerce(expr, found, target);
    }

    /// Coerces an expression that has been checked, or reports a mismatch.
    pub fn coerce(&mut self, expr: &hir::Expr, found: Ty, target: Ty) {
        if self.try_coerce(expr, found, target, TwoPhase::No).is_err() {
            self.report_mismatch(found, target, expr.id);
        }
    }

    /// Coerces an expression of type `found`, or fails and changes nothing.
    pub fn try_coerce(
        &mut self,
        expr: &hir::Expr,
        found: Ty,
        target: Ty,
        two_phase: TwoPhase,
    ) -> Result<(), Mismatch> {
        let steps = self.coercion(expr.id, found, target, two_phase)?;
        self.adjust(expr, steps);
        Ok(())
    }

    /// Unifies what a coercion needs, and returns its steps without recording them.
    pub fn coercion(&mut self, at: HirId, found: Ty, target: Ty, two_phase: TwoPhase) -> Coerced {
        let source = self.resolved(found);
        let target = self.infer.resolve(target);
        if source.is_never() {
            if target.is_unknown() {
                self.defaultable.push((target, at));
            }
            return Ok(vec![step(Adjust::NeverToAny, target)]);
        }

        let steps = self
            .infer
            .commit_if_ok(|infer| Coercion { infer, at, two_phase }.between(source, target))?;
        // `&*e` on a shared reference is just `e`. But a closure must know to capture only `*e`.
        if self.closure_depth == 0 && is_shared_reborrow(source, &steps) {
            return Ok(Vec::new());
        }

        if steps.iter().any(converts) && self.infer.resolve(source) != self.infer.resolve(target) {
            self.infer.explain(at, Outcome::Applied, move |infer| {
                let source = infer.resolve(source);
                let target = base::with_article(infer.resolve(target));
                format!("{target} is needed, so this `{source}` is coerced")
            });
        }
        Ok(steps)
    }

    /// Whether a `source` could be coerced to `target`. It changes nothing.
    pub fn can_coerce(&mut self, source: Ty, target: Ty, at: HirId) -> bool {
        self.infer.probe(|infer| {
            let first_condition = infer.pending().len();
            if (Coercion { infer, at, two_phase: TwoPhase::No }).between(source, target).is_err() {
                return false;
            }
            // Unsizing leaves it for later whether the value has the trait of a `dyn`.
            let conditions = infer.pending()[first_condition..].to_vec();
            conditions.iter().all(|condition| {
                let Goal::Trait(goal) = condition.goal else { return true };
                infer.evaluate_trait(goal) != Certainty::No
            })
        })
    }

    /// Adds implicit steps after those that an expression already has.
    pub fn adjust(&mut self, expr: &hir::Expr, steps: Vec<Adjustment>) {
        let is_mutable_use = steps.iter().any(borrows_mutably);
        match self.results.adjustments.get_mut(expr.id) {
            Some(earlier) => earlier.extend(steps),
            None if steps.is_empty() => {}
            None => self.results.adjustments.insert(expr.id, steps),
        }
        if is_mutable_use {
            self.use_mutably(expr);
        }
    }
}

fn is_shared_reborrow(source: Ty, steps: &[Adjustment]) -> bool {
    matches!(source.kind(), TyKind::Ref(_, Mutability::Not, _))
        && matches!(steps, [_, Adjustment { kind: Adjust::Borrow { .. }, .. }])
}

/// Whether a step does more than the built-in `*` and `&` do.
fn converts(step: &Adjustment) -> bool {
    matches!(step.kind, Adjust::Pointer(_) | Adjust::OverloadedDeref(_))
}

fn borrows_mutably(step: &Adjustment) -> bool {
    use Mutability::Mut;
    matches!(step.kind, Adjust::Borrow { mutability: Mut, .. } | Adjust::RawBorrow(Mut))
}

/// One attempt to coerce. Whoever makes it undoes its bindings if it fails.
struct Coercion<'i, 'cx> {
    infer: &'i mut InferCx<'cx>,
    at: HirId,
    two_phase: TwoPhase,
}

impl Coercion<'_, '_> {
    /// Chooses a rule by the outermost parts of the two types.
    fn between(&mut self, source: Ty, target: Ty) -> Coerced {
        let Coercion { at, two_phase, .. } = *self;
        let by_unsizing =
            |infer: &mut InferCx| Coercion { infer, at, two_phase }.unsize(source, target);
        if let Ok(steps) = self.infer.commit_if_ok(by_unsizing) {
            return Ok(steps);
        }

        // `to <= from`: a pointer can lose its `mut`, and never gain one.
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
            (TyKind::FnDef(..) | TyKind::Closure(..) | TyKind::FnPtr(_), TyKind::FnPtr(_))
                if AsyncClosure::of(source).is_none() =>
            {
                self.function_pointer(source, target)
            }
            _ => self.infer.unify(source, target).map(|()| Vec::new()),
        }
    }

    /// `&**..*e`, with the fewest dereferences that reach `pointee`.
    fn reborrow(&mut self, source: Ty, mutability: Mutability, pointee: Ty) -> Coerced {
        let mut autoderef = Autoderef::new(self.infer, source, self.at);
        while autoderef.advance(self.infer) {
            if self.infer.unify(autoderef.ty, pointee).is_ok() {
                return Ok(autoderef.borrowed(mutability, self.two_phase));
            }
        }
        Err(Mismatch)
    }

    /// A function or a closure becomes a pointer, and then a safe pointer may become an unsafe one.
    fn function_pointer(&mut self, source: Ty, target: Ty) -> Coerced {
        let mut sig = self.infer.signature_of(source, &self.at.into()).ok_or(Mismatch)?;
        let TyKind::FnPtr(Binder(wanted)) = target.kind() else { return Err(Mismatch) };
        if sig.is_unsafe && !wanted.is_unsafe && self.has_features_of(source) {
            sig.is_unsafe = false;
        }
        let pointer_to =
            |sig: FnSig, is_unsafe| Ty::new(TyKind::FnPtr(Binder(FnSig { is_unsafe, ..sig })));

        let mut steps = Vec::new();
        if let TyKind::FnDef(..) = source.kind() {
            steps.push(pointer(PointerCoercion::ReifyFnPointer, pointer_to(wanted, sig.is_unsafe)));
        } else if let TyKind::Closure(_, args) = source.kind() {
            // Its captures are not known yet. If it turns out to have some, that is the error.
            self.infer.unify(ClosureArgs(args).captures_tuple(), Ty::unit())?;
            steps.push(pointer(
                PointerCoercion::ClosureFnPointer,
                pointer_to(wanted, sig.is_unsafe),
            ));
        }
        if wanted.is_unsafe && !sig.is_unsafe {
            steps.push(pointer(PointerCoercion::UnsafeFnPointer, target));
        }

        self.infer.unify(pointer_to(sig, sig.is_unsafe || wanted.is_unsafe), target)?;
        Ok(steps)
    }

    /// If this code runs at all, the processor has its features. So anyone may call such a function.
    fn has_features_of(&self, function: Ty) -> bool {
        let TyKind::FnDef(def, _) = function.kind() else { return false };
        let cx = self.infer.cx;
        cx.item(def).is_safe_inside(&cx.item(self.at.owner))
    }

    /// The steps that turn a pointer into a wide one, such as `&[u8; 2]` into `&[u8]`. The library
    /// says which pointers can be unsized, with `CoerceUnsized`. The compiler says which types can,
    /// with `Unsize`.
    fn unsize(&mut self, source: Ty, target: Ty) -> Coerced {
        let mut steps = self.steps_before_unsizing(source, target)?;
        let from = steps.last().map_or(source, |last| last.target);
        self.prove_unsizing(from, target)?;
        steps.push(pointer(PointerCoercion::Unsize, target));
        Ok(steps)
    }

    /// A reference is first borrowed again, as the kind of pointer that is wanted. As in rustc, that
    /// borrow never has two phases. This fails at once for most pairs of types, so the solver is
    /// seldom asked.
    fn steps_before_unsizing(&self, source: Ty, target: Ty) -> Coerced {
        use TyKind::{Adt, RawPtr, Ref};
        match (source.kind(), target.kind()) {
            (Ref(_, had, from), Ref(_, wanted, to))
                if wanted <= had && may_unsize(from, to, wanted) =>
            {
                Ok(vec![step(Adjust::Deref, from), borrow(from, wanted, TwoPhase::No)])
            }
            (Ref(_, had, from), RawPtr(wanted, to))
                if wanted <= had && may_unsize(from, to, wanted) =>
            {
                let raw = step(Adjust::RawBorrow(wanted), from.raw_pointer(wanted));
                Ok(vec![step(Adjust::Deref, from), raw])
            }
            (RawPtr(_, from), RawPtr(wanted, to)) if may_unsize(from, to, wanted) => Ok(Vec::new()),
            (Adt(from, _), Adt(to, _)) if from == to && self.pointer_may_unsize(source, target) => {
                Ok(Vec::new())
            }
            _ => Err(Mismatch),
        }
    }

    /// Proves `from: CoerceUnsized<target>`, as far as it rests on that trait and on `Unsize`. Any
    /// other condition is left pending: if the value lacks the trait of a `dyn`, that is an error
    /// about the trait and not a mismatch.
    fn prove_unsizing(&mut self, from: Ty, target: Ty) -> Result<(), Mismatch> {
        let coerce_unsized = self.infer.cx.lang_item(LangItem::CoerceUnsized);
        let unsize = self.infer.cx.lang_item(LangItem::Unsize);

        let mut goals = vec![TraitRef::new(coerce_unsized, [from, target])];
        while let Some(goal) = goals.pop() {
            let first_condition = self.infer.pending().len();
            let is_selected = self.infer.select(goal, &self.at.into()).is_ok();
            let may_go_on = is_selected || (goal.def == unsize && self.can_only_be_unsizing(goal));
            if !may_go_on {
                return Err(Mismatch);
            }

            // Each stays on the solver's list, but the choice of a coercion cannot wait for that.
            // A goal that is its own condition is left to the solver, which knows about cycles.
            for condition in &self.infer.pending()[first_condition..] {
                if let Goal::Trait(nested) = condition.goal
                    && (nested.def == coerce_unsized || nested.def == unsize)
                    && nested != goal
                {
                    goals.push(nested);
                }
            }
        }
        Ok(())
    }

    /// [`may_unsize`], for two structs that may be smart pointers.
    fn pointer_may_unsize(&self, source: Ty, target: Ty) -> bool {
        if source != target {
            return true;
        }
        match self.infer.cx.boxed_ty(target) {
            Some(pointee) => may_unsize(pointee, pointee, Mutability::Not),
            None => holds_object(target),
        }
    }

    /// `Box::new(x)` with `x` still unknown can only become a `Box<dyn Trait>` by unsizing, since
    /// `x` must be `Sized`. So that `Unsize` goal may wait.
    fn can_only_be_unsizing(&mut self, goal: TraitRef) -> bool {
        let goal = self.infer.resolve(goal);
        let sized = TraitRef::new(self.infer.cx.lang_item(LangItem::Sized), [goal.self_ty()]);
        let mut pending = self.infer.pending().iter();
        let must_be_sized =
            pending.any(|other| self.infer.resolve(other.goal) == Goal::Trait(sized));

        let is_to_object = matches!(goal.args.type_at(1).kind(), TyKind::Dyn(..));
        is_to_object && must_be_sized && self.infer.evaluate_trait(goal) == Certainty::Maybe
    }
}

/// A quick look at whether unsizing could take one pointee to the other.
///
/// Two pointees that look the same may still need it: `&mut (dyn Send + 'long)` becomes
/// `&mut (dyn Send + 'short)` by unsizing, and lifetimes are erased here. Behind a plain `&` that is
/// subtyping, and needs no coercion.
fn may_unsize(from: Ty, to: Ty, mutability: Mutability) -> bool {
    use TyKind::*;
    match to.kind() {
        Slice(_) => from != to,
        Dyn(..) => from != to || mutability == Mutability::Mut,
        Adt(..) => from != to || holds_object(to),
        Bool | Char | Int(_) | Float(_) | Str | Never | Tuple(_) | Array(..) | Ref(..)
        | RawPtr(..) | FnDef(..) | FnPtr(_) | Closure(..) | Coroutine(..) | Projection(..)
        | Opaque(..) | Param(_) | Infer(_) | Error => false,
    }
}

/// Whether a type is a `dyn`, or has one among its arguments, or theirs.
fn holds_object(ty: Ty) -> bool {
    // Every `dyn` has a lifetime.
    if !ty.has_erased_regions() {
        return false;
    }
    if let TyKind::Adt(_, args) = ty.kind() {
        return args.types().any(holds_object);
    }
    matches!(ty.kind(), TyKind::Dyn(..)) || ty.pointee().is_some_and(holds_object)
}

fn step(kind: Adjust, target: Ty) -> Adjustment {
    Adjustment { kind, target }
}

fn pointer(coercion: PointerCoercion, target: Ty) -> Adjustment {
    step(Adjust::Pointer(coercion), target)
}
