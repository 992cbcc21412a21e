//! Selection: finds the one reason why a type implements a trait.
//!
//! 1. *Assemble* every candidate whose header could match: `where` clauses, impls, built-in rules.
//! 2. If several do, *winnow* them: try their own conditions, and drop those that fail.
//! 3. *Confirm* the one that is left: unify for real, and require its conditions.
//!
//! If more than one is left the goal is ambiguous, and waits for its variables.

use base::{DefId, Few};
use hir::HirLookups;
use query::Cx;
use types::*;

use crate::builtin_impls::Builtin;
use crate::environment::{alias_bounds, dyn_predicates};
use crate::fulfill::Cause;
use crate::{Certainty, Failure, Goal, InferCx, RegionKind};

/// Why a trait is implemented.
#[derive(Clone, Copy, Debug)]
pub enum Selection {
    /// By this impl, with these arguments for its parameters.
    Impl(DefId, GenericArgs),
    /// A `where` clause says so, or the bounds of an associated or opaque type.
    Assumed,
    /// The type is `dyn` of the trait, or of a subtrait.
    Object,
    /// By a rule of the language.
    Builtin,
}

#[derive(Clone, Copy, PartialEq)]
enum Candidate {
    Assumed(Binder<TraitRef>),
    Object(Binder<TraitRef>),
    Impl(DefId),
}

impl Selection {
    /// Completes the sentence "`T: Trait` holds ...".
    pub(crate) fn describe(self, cx: &Cx) -> String {
        match self {
            Selection::Impl(def, _) => {
                let header = cx.impl_trait_ref(def).expect("a selected impl has a trait");
                format!("by `impl {} for {}`", header.trait_name(), header.self_ty())
            }
            Selection::Assumed => "because a bound in scope promises it".to_owned(),
            Selection::Object => "through the object's vtable".to_owned(),
            Selection::Builtin => "by a rule built into the language".to_owned(),
        }
    }
}

impl InferCx<'_> {
    /// Chooses and confirms a candidate. Its conditions join the pending obligations.
    pub fn select(&mut self, goal: TraitRef, cause: &Cause) -> Result<Selection, Failure> {
        let goal = self.resolve(goal);
        if goal.self_ty().is_unknown() || self.is_fruitless_search(goal, cause) {
            return Err(Failure::Ambiguous);
        }
        // A bound wins over an impl: the impl's conditions may be unprovable here.
        let mut candidates = self.matching_bounds_in_scope(goal, cause);
        if candidates.is_empty() {
            candidates = self.matching(goal, self.bounds_of_type(goal), cause);
        }
        if candidates.is_empty() {
            match self.builtin_impl(goal, cause) {
                Builtin::Decided(result) => return result.map(|()| Selection::Builtin),
                Builtin::AskImpls => {
                    self.explain_impls(goal, cause);
                    candidates = self.matching(goal, self.impls_for(goal), cause);
                }
            }
        }
        if candidates.len() > 1 && !self.is_guessing_too_deeply(goal) {
            candidates = self.without_leaks(goal, candidates, cause);
            candidates = self.winnow(goal, candidates, cause);
        }
        match candidates[..] {
            [] => Err(Failure::NoImpl),
            [only] => self.confirm(goal, only, cause).ok_or(Failure::NoImpl),
            [first, ..] if !goal.has_infer() => {
                self.confirm(goal, first, cause).ok_or(Failure::NoImpl)
            }
            _ => Err(Failure::Ambiguous),
        }
    }

    /// Says why each impl for this kind of type is no use. A number could be too many kinds.
    fn explain_impls(&mut self, goal: TraitRef, cause: &Cause) {
        let is_wanted =
            self.cx.journal().is_on() && !matches!(goal.self_ty().kind(), TyKind::Infer(_));
        let Some(origin) = cause.origin.filter(|_| is_wanted) else { return };
        for candidate in self.impls_for(goal) {
            let Candidate::Impl(def) = candidate else { continue };
            let why = self.probe(|this| {
                let mut fits = false;
                let certainty = this.solve_new(|this| {
                    fits = this.confirm(goal, candidate, cause).is_some();
                    fits
                });
                match this.unsolved.last().map(|it| this.resolve(it.obligation.goal)) {
                    _ if certainty != Certainty::No => None,
                    Some(Goal::Trait(failed)) if fits => {
                        Some(format!("it needs `{failed}`, which does not hold"))
                    }
                    _ if fits => Some("one of its bounds does not hold".to_owned()),
                    _ => Some("it is for other types".to_owned()),
                }
            });
            if let Some(why) = why {
                self.explain(origin, base::Outcome::Declined, move |this| {
                    let header = this.cx.impl_trait_ref(def).expect("it is an impl of the trait");
                    format!(
                        "`impl {} for {}` does not give `{}`: {why}",
                        header.trait_name(),
                        header.self_ty(),
                        this.resolve(goal)
                    )
                });
            }
        }
    }

    /// `T: Read<'a>` is no use for `for<'x> T: Read<'x>`, and must not hide an impl that is.
    fn matching_bounds_in_scope(&mut self, goal: TraitRef, cause: &Cause) -> Vec<Candidate> {
        let mut bounds = self.bounds_for(goal, self.env.assumptions, Candidate::Assumed);
        if !bounds.is_empty() && self.is_higher_ranked(goal) {
            bounds.retain(|&bound| {
                self.passes_leak_check(|this| this.match_header(goal, bound, cause).is_some())
            });
        }
        self.matching(goal, bounds, cause)
    }

    /// What a `dyn`, an associated type or an opaque type is declared to implement.
    fn bounds_of_type(&self, goal: TraitRef) -> Vec<Candidate> {
        match goal.self_ty() {
            ty if matches!(ty.kind(), TyKind::Dyn(..)) => {
                self.bounds_for(goal, dyn_predicates(self.cx, ty), Candidate::Object)
            }
            ty => self.bounds_for(goal, alias_bounds(self.cx, ty), Candidate::Assumed),
        }
    }

    fn bounds_for(
        &self,
        goal: TraitRef,
        predicates: impl IntoIterator<Item = Predicate>,
        as_candidate: fn(Binder<TraitRef>) -> Candidate,
    ) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for predicate in predicates {
            if let PredicateKind::Trait(bound) = predicate.0
                && bound.def == goal.def
            {
                let candidate = as_candidate(self.as_tracked(Binder(bound)));
                if !candidates.contains(&candidate) {
                    candidates.push(candidate);
                }
            }
        }
        candidates
    }

    /// A bound with only those of its lifetimes that can make a difference now.
    fn as_tracked(&self, bound: Binder<TraitRef>) -> Binder<TraitRef> {
        if self.tracks_regions() {
            self.forget_regions(bound).canonical()
        } else {
            Binder(bound.erased().erase_regions())
        }
    }

    fn impls_for(&self, goal: TraitRef) -> Vec<Candidate> {
        let self_ty = goal.self_ty();
        let heads: Few<TypeHead> = match self_ty.kind() {
            TyKind::Infer(_) if self_ty.is_integral() => {
                IntTy::ALL.map(TypeHead::Int).into_iter().collect()
            }
            TyKind::Infer(_) if self_ty.is_float() => {
                [FloatTy::F32, FloatTy::F64].map(TypeHead::Float).into_iter().collect()
            }
            TyKind::Param(_) if self.is_assumed_fn_pointer(self_ty) => {
                Few::from_iter([TypeHead::FnPtr])
            }
            _ => Few::from_iter(self_ty.head()),
        };
        let index = self.cx.impls_of(Some(goal.def));
        let impls = heads.into_iter().map(Some).chain([None]).flat_map(|it| index.with_head(it));
        impls.copied().map(Candidate::Impl).collect()
    }

    fn is_assumed_fn_pointer(&self, ty: Ty) -> bool {
        let bound = TraitRef::new(self.cx.lang_item(hir::LangItem::FnPtr), [ty]);
        self.env.assumptions.contains(&bound.into())
    }

    /// The candidates whose headers unify with the goal. `{integer}: Add<_>` has dozens, so once
    /// there are two, the rest are left for [`winnow`](Self::winnow), which stops early.
    fn matching(
        &mut self,
        goal: TraitRef,
        mut candidates: Vec<Candidate>,
        cause: &Cause,
    ) -> Vec<Candidate> {
        let mut kept = 0;
        candidates.retain(|&candidate| {
            let keep =
                kept >= 2 || self.probe(|this| this.match_header(goal, candidate, cause).is_some());
            kept += usize::from(keep);
            keep
        });
        candidates
    }

    /// Two impls may differ only in a `for<'a>`. If none fits then, all are kept: what is wrong is a
    /// lifetime, and the borrow checker can say which.
    fn without_leaks(
        &mut self,
        goal: TraitRef,
        candidates: Vec<Candidate>,
        cause: &Cause,
    ) -> Vec<Candidate> {
        let header_is_higher_ranked = |candidate: &Candidate| match *candidate {
            Candidate::Impl(def) => {
                self.cx.impl_trait_ref(def).is_some_and(|it| it.has_bound_regions())
            }
            Candidate::Assumed(bound) | Candidate::Object(bound) => bound.has_bound_regions(),
        };
        let has_lifetimes = goal.has_erased_regions() || goal.has_regions();
        let may_leak = self.is_higher_ranked(goal)
            || (has_lifetimes && candidates.iter().any(header_is_higher_ranked));
        if !may_leak {
            return candidates;
        }

        let mut sound = candidates.clone();
        sound.retain(|&candidate| {
            self.passes_leak_check(|this| this.match_header(goal, candidate, cause).is_some())
        });
        if sound.is_empty() { candidates } else { sound }
    }

    /// Drops the candidates whose conditions fail. Two survivors already mean ambiguity.
    ///
    /// The first is tried only if it has a rival left. Confirming it will try it anyway, and doing
    /// so twice at each level of `Map<And<Or<..>>>` would take exponential time.
    fn winnow(
        &mut self,
        goal: TraitRef,
        candidates: Vec<Candidate>,
        cause: &Cause,
    ) -> Vec<Candidate> {
        let mut viable = |&candidate: &Candidate| {
            self.evaluate(|this| this.confirm(goal, candidate, cause).is_some()) != Certainty::No
        };
        let mut survivors: Vec<_> =
            candidates[1..].iter().copied().filter(&mut viable).take(2).collect();
        if survivors.is_empty() || viable(&candidates[0]) {
            survivors.insert(0, candidates[0]);
        }
        survivors
    }

    fn confirm(
        &mut self,
        goal: TraitRef,
        candidate: Candidate,
        cause: &Cause,
    ) -> Option<Selection> {
        let notes = self.regions.notes.len();
        let selection = self.match_header(goal, candidate, cause)?;
        // `T::Item<'static>: Clone` brings `Sized` along, and a size is the same for every lifetime.
        if self.tracks_regions() && self.cx.is_lang_item(goal.def, hir::LangItem::Sized) {
            self.regions.notes.truncate(notes);
        }

        if let Selection::Impl(def, args) = selection {
            if self.cx.item(def).as_impl().is_some_and(|block| block.negative) {
                return None;
            }
            self.require_bounds(def, args, cause);
            if self.tracks_regions() {
                self.require_lifetimes_of_supertraits(goal, cause);
            }
        } else if let Selection::Object = selection {
            self.require_declared_bounds(goal, cause);
            self.require_constraints_of_supertraits(goal, cause);
        }
        Some(selection)
    }

    /// Whoever has `X: Lasts<'a>` relies on `trait Lasts<'a>: 'a`. The impl may have met that bound
    /// only by assuming that the types in its header exist, so it is proven again here.
    fn require_lifetimes_of_supertraits(&mut self, goal: TraitRef, cause: &Cause) {
        let is_outlives = |bound: &Predicate| bound.as_outlives().is_some();
        let has_one =
            |def: DefId| self.cx.super_predicates_of(def).iter().any(|it| is_outlives(&it));
        if !self.cx.supertrait_defs(goal.def).iter().any(has_one) {
            return;
        }
        for bound in crate::elaborate(self.cx, [goal.into()]).into_iter().filter(is_outlives) {
            self.require_predicate(bound, cause);
        }
    }

    /// An impl is held to `type Item: Copy` where it is written. `dyn Trait<Item = String>` has no
    /// impl, so it is held to it here.
    fn require_declared_bounds(&mut self, goal: TraitRef, cause: &Cause) {
        let traits = self.cx.supertrait_defs(goal.def);
        for predicate in dyn_predicates(self.cx, goal.self_ty()) {
            if let PredicateKind::Projection { assoc, args, .. } = predicate.0
                && assoc.parent().is_some_and(|it| traits.contains(&it))
            {
                for bound in self.cx.item_bounds(assoc) {
                    self.require_predicate(bound.substitute_bound(Binder(args)), cause);
                }
            }
        }
    }

    /// The same goes for `trait Bytes: Iterator<Item = u8>`, which `dyn Bytes<Item = char>` is not.
    fn require_constraints_of_supertraits(&mut self, goal: TraitRef, cause: &Cause) {
        for implied in crate::elaborate(self.cx, [goal.into()]) {
            let is_about_an_associated_type = match implied.0 {
                PredicateKind::Projection { .. } => true,
                PredicateKind::Trait(bound) => bound.self_ty() != goal.self_ty(),
                PredicateKind::TypeOutlives(ty, _) => ty != goal.self_ty(),
                PredicateKind::RegionOutlives(..) => false,
            };
            if is_about_an_associated_type {
                self.require_predicate(implied, cause);
            }
        }
    }

    /// Makes `goal` one of the bounds that its `dyn` has by its nature. An impl will not do for an
    /// upcast: the vtable has no word for it.
    pub(crate) fn select_supertrait(
        &mut self,
        goal: TraitRef,
        cause: &Cause,
    ) -> Result<(), Failure> {
        let mut candidates = self.bounds_of_type(goal);
        candidates.retain(|&it| self.probe(|this| this.match_header(goal, it, cause).is_some()));
        match candidates[..] {
            [] => Err(Failure::NoImpl),
            [_, _, ..] if self.resolve(goal).has_infer() => Err(Failure::Ambiguous),
            [first, ..] => self.match_header(goal, first, cause).map(drop).ok_or(Failure::NoImpl),
        }
    }

    fn match_header(
        &mut self,
        goal: TraitRef,
        candidate: Candidate,
        cause: &Cause,
    ) -> Option<Selection> {
        let (header, selection) = match candidate {
            Candidate::Assumed(bound) if cause.is_normalizing_part_of(bound.0.args) => return None,
            Candidate::Assumed(bound) => {
                (self.instantiate(bound, RegionKind::Open), Selection::Assumed)
            }
            Candidate::Object(bound) => {
                (self.instantiate(bound, RegionKind::Open), Selection::Object)
            }
            Candidate::Impl(def) => {
                let header =
                    self.cx.impl_trait_ref(def).filter(|header| heads_may_agree(*header, goal))?;
                let args = self.fresh_args(def);
                (header.substitute(args), Selection::Impl(def, args))
            }
        };
        let args = self.normalize_bound_args(header.args, goal.args, cause);
        self.unify_args(args, goal.args).ok().map(|()| selection)
    }

    /// Normalizes the arguments of a bound or an impl header. Those that already equal the goal's
    /// are left: normalizing `T::Item` may be what asked for this very bound.
    pub(crate) fn normalize_bound_args(
        &mut self,
        bound: GenericArgs,
        goal: GenericArgs,
        cause: &Cause,
    ) -> GenericArgs {
        if !bound.has_aliases() {
            return bound;
        }
        let normalize = |(bound, goal): (GenericArg, GenericArg)| {
            if bound.erase_all_regions() == goal.erase_all_regions() {
                self.forget_regions(bound)
            } else {
                self.normalize(bound, cause)
            }
        };
        bound.iter().zip(goal).map(normalize).collect()
    }
}

/// A quick look, before any variable is made: `impl From<u8>` is no use for `From<bool>`.
fn heads_may_agree(header: TraitRef, goal: TraitRef) -> bool {
    header.args.types().zip(goal.args.types()).all(|(a, b)| match (a.head(), b.head()) {
        (Some(a), Some(b)) => a == b,
        (Some(_), None) if b.is_integral() => a.is_integral(),
        _ => true,
    })
}
