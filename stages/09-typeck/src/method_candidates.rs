//! Chooses among the functions of one name, for one type of receiver.
//!
//! A candidate *applies* if its `self` unifies with the receiver, and the conditions of its impl or
//! trait may hold. A type's own methods come before those of the traits in scope:
//!
//! ```text
//! impl Wheel { fn turn(&self) }             chosen for a &Wheel
//! impl Spin for Wheel { fn turn(&self) }    never tried
//!
//! fn run<T: Spin>(part: T)                  the bound makes `Spin::turn` one of `T`'s own
//! ```

use base::{DefId, Symbol};
use hir::{AssocItem, HirLookups, PathSegment};
use traits::{Cause, Certainty, Goal, InferCx};
use types::*;

use crate::checker::Checker;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Candidate {
    pub item: AssocItem,
    /// The inherent impl or the trait that declares it.
    pub container: DefId,
    /// For a trait's member that was found through a bound or a `dyn`, the type that has it.
    self_ty: Option<Ty>,
}

/// Everything that has one name.
#[derive(Default)]
pub(crate) struct Candidates {
    /// From inherent impls, from the bounds on a type parameter, and from the traits of a `dyn`.
    own: Vec<Candidate>,
    from_traits_in_scope: Vec<Candidate>,
}

/// What the candidates are compared with.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    /// The type of the `self` parameter.
    Receiver(Ty),
    /// The `Self` of the impl.
    SelfTy(Ty),
}

/// Why no candidate was chosen.
pub(crate) enum Miss {
    NotFound,
    Private,
    /// Only nightly Rust has it. Like a private one, it gives way to any that can be used.
    Unstable,
    Ambiguous(DefId, DefId),
}

impl Candidate {
    /// Whether it was found in a trait of a `dyn`.
    pub fn is_of_object(self) -> bool {
        self.self_ty.is_some_and(|ty| matches!(ty.kind(), TyKind::Dyn(..)))
    }
}

impl Candidates {
    /// Without the constants, and the functions that have no `self`.
    pub fn methods_only(mut self) -> Candidates {
        self.own.retain(|candidate| candidate.item.has_self);
        self.from_traits_in_scope.retain(|candidate| candidate.item.has_self);
        self
    }

    /// Without the member of a trait that is only in scope.
    pub fn without_trait(&self, of_trait: DefId) -> Candidates {
        let mut from_traits_in_scope = self.from_traits_in_scope.clone();
        from_traits_in_scope.retain(|candidate| candidate.container != of_trait);
        Candidates { own: self.own.clone(), from_traits_in_scope }
    }
}

impl Checker<'_> {
    /// Everything called `name` that could belong to one of the types. Nothing is unified yet.
    pub fn candidates(&self, types: impl IntoIterator<Item = Ty>, name: Symbol) -> Candidates {
        let mut found = Candidates::default();
        for ty in types {
            if let Some(head) = ty.head() {
                for block in traits::impls_that_may_have(self.cx, Some(head), [name]) {
                    self.add_member(&mut found.own, block, name, None);
                }
            }
            for bound in self.bounds_giving_methods(ty).into_iter().filter_map(Predicate::as_trait)
            {
                if bound.self_ty().erase_regions() == ty {
                    self.add_member(&mut found.own, bound.def, name, Some(ty));
                }
            }
        }

        for &of_trait in &self.traits_in_scope {
            self.add_member(&mut found.from_traits_in_scope, of_trait, name, None);
        }
        found
    }

    /// A type parameter and a `dyn` have the methods of their bounds, with no `use` of the traits.
    fn bounds_giving_methods(&self, ty: Ty) -> Vec<Predicate> {
        if let TyKind::Param(_) = ty.kind() {
            self.infer.env.assumptions.to_vec()
        } else {
            traits::dyn_predicates(self.cx, ty)
        }
    }

    fn add_member(
        &self,
        group: &mut Vec<Candidate>,
        container: DefId,
        name: Symbol,
        self_ty: Option<Ty>,
    ) {
        let Some(item) = self.cx.item(container).member(name, false) else { return };
        let candidate = Candidate { item, container, self_ty };
        if self.cx.exists_for(item.def, self.owner) && !group.contains(&candidate) {
            group.push(candidate);
        }
    }

    /// The one candidate that applies, from the first group in which any does.
    pub fn pick(&mut self, candidates: &Candidates, wanted: Wanted) -> Result<Candidate, Miss> {
        let mut miss = Miss::NotFound;
        for group in [&candidates.own, &candidates.from_traits_in_scope] {
            let mut usable = group.clone();
            usable.retain(|&candidate| may_apply(&mut self.infer, candidate, wanted));

            // What this code may not use is passed over, and remembered in case nothing else fits.
            if !usable.iter().all(|candidate| self.is_visible(candidate)) {
                miss = Miss::Private;
                usable.retain(|candidate| self.is_visible(candidate));
            }
            if !usable.iter().all(|candidate| self.is_stable(candidate)) {
                miss = Miss::Unstable;
                usable.retain(|candidate| self.is_stable(candidate));
            }

            // One method that was found through two bounds is still one method.
            match usable[..] {
                [] => {}
                [first, second, ..] if first.item != second.item => {
                    return Err(Miss::Ambiguous(first.item.def, second.item.def));
                }
                [first, ..] => return Ok(first),
            }
        }
        Err(miss)
    }

    /// A trait's members are as visible as the trait, and that is in scope.
    fn is_visible(&self, candidate: &Candidate) -> bool {
        self.cx.item(candidate.container).as_trait().is_some()
            || self.cx.item(candidate.item.def).visibility.allows(self.owner)
    }

    fn is_stable(&self, candidate: &Candidate) -> bool {
        !self.cx.is_unstable_for(candidate.item.def, self.owner)
    }

    /// Unifies the chosen candidate for real, and gives it the arguments that `segment` writes.
    pub fn instantiate_candidate(
        &mut self,
        candidate: Candidate,
        wanted: Wanted,
        segment: &PathSegment,
    ) -> (DefId, GenericArgs) {
        let def = candidate.item.def;
        let parent_args = match_self(&mut self.infer, candidate, wanted, &segment.id.into());
        let parent_args = parent_args.expect("it matched a moment ago");
        (def, self.written_args(def, Some(segment), &parent_args, segment.id))
    }
}

/// Whether a candidate fits, with no condition that is known to be false. Nothing is changed.
fn may_apply(infer: &mut InferCx, candidate: Candidate, wanted: Wanted) -> bool {
    let holds = |infer: &mut InferCx| {
        infer.solve_new(|infer| match_and_require(infer, candidate, wanted)) != Certainty::No
            && !infer.has_met_cycle()
    };
    let (Wanted::Receiver(ty) | Wanted::SelfTy(ty)) = wanted;

    // The result of a recursive call has the methods that any caller would find on it.
    infer.with_opaque_types_closed(|infer| {
        // An impl for `for<'a> fn(&'a u8)` gives no method to a `fn(&'static u8)`.
        infer.probe(holds) && (!has_lifetime_under_binder(ty) || infer.passes_leak_check(holds))
    })
}

/// Unifies the candidate with what is wanted, and requires what its impl or trait does. The method's
/// own bounds play no part in the choice.
fn match_and_require(infer: &mut InferCx, candidate: Candidate, wanted: Wanted) -> bool {
    let cause = Cause::default();
    let Some(args) = match_self(infer, candidate, wanted, &cause) else { return false };
    if infer.cx.item(candidate.container).as_trait().is_some() {
        infer.require(Goal::Trait(TraitRef { def: candidate.container, args }), &cause);
    } else {
        infer.require_bounds(candidate.container, args, &cause);
    }
    true
}

/// Unifies the candidate with what is wanted, and returns the arguments of its impl or trait.
fn match_self(
    infer: &mut InferCx,
    candidate: Candidate,
    wanted: Wanted,
    cause: &Cause,
) -> Option<GenericArgs> {
    let cx = infer.cx;
    let def = candidate.item.def;
    let args = infer.fresh_args(def);
    let self_ty = if cx.item(candidate.container).as_trait().is_some() {
        args.type_at(0)
    } else {
        cx.type_of(candidate.container).substitute(args)
    };
    if let Some(known) = candidate.self_ty {
        infer.unify(self_ty, known).ok()?;
    }

    match wanted {
        // The receiver is an argument, so it need only be able to stand in for the parameter.
        Wanted::Receiver(receiver) => {
            let parameter = infer.normalize(cx.fn_sig(def).inputs[0].substitute(args), cause);
            infer.relate(parameter, receiver, Variance::Contravariant).ok()?;
        }
        Wanted::SelfTy(written) => {
            let self_ty = infer.normalize(self_ty, cause);
            infer.unify(self_ty, written).ok()?;
        }
    }
    Some(args.prefix(cx.generics_of(def).parent_count))
}

/// Whether a function pointer or a `dyn` in the type has a lifetime that could be a `for<..>`'s.
fn has_lifetime_under_binder(ty: Ty) -> bool {
    fn has_lifetime(value: impl Foldable) -> bool {
        value.has_regions() || value.has_erased_regions()
    }
    if !has_lifetime(ty) {
        return false;
    }

    use TyKind::*;
    match ty.kind() {
        FnPtr(_) => true,
        Dyn(bounds, _) => has_lifetime(bounds),
        Adt(_, args) => args.types().any(has_lifetime_under_binder),
        Ref(_, _, pointee) | RawPtr(_, pointee) => has_lifetime_under_binder(pointee),
        // Its signature does not count: no impl can be for one closure.
        Closure(..) | Coroutine(..) => false,
        Bool | Char | Int(_) | Float(_) | Str | Never | Tuple(_) | Array(..) | Slice(_)
        | FnDef(..) | Projection(..) | Opaque(..) | Param(_) | Infer(_) | Error => false,
    }
}
