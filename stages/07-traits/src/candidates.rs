//! Selection: finds the one reason why a type implements a trait.
//!
//! 1. *Assemble* the candidates whose headers match. There are four sources, and the first that has
//!    any hides the rest: the `where` clauses in scope, the bounds that come with the type (a `dyn`,
//!    an associated type, an `impl Trait`), the built-in rules, and the impls.
//! 2. If there are several, *winnow* them: try their own conditions, and drop those that fail.
//! 3. *Confirm* the one that is left: unify for real, and require its conditions.
//!
//! If several are left, a goal with variables is ambiguous, and waits for them to be bound. A goal
//! with none holds whichever is taken, so the first is.
//!
//! ```text
//! impl<T: Weigh> Pack<u8> for Vec<T>        the goal is  Vec<char>: Pack<?0>
//! impl<T: Copy> Pack<bool> for Vec<T>
//! impl Pack<u8> for bool
//!
//! assemble    the first two, whose headers unify with the goal
//! winnow      `char: Weigh` is false, which leaves the second
//! confirm     binds ?0 to bool, and requires `char: Copy`
//! ```

use base::{DefId, Few};
use hir::HirLookups;
use query::Cx;
use types::*;

use crate::builtin_impls::Builtin;
use crate::environment::{alias_bounds, dyn_predicates};
use crate::{Cause, Certainty, Failure, Goal, InferCx, impls_that_may_fit};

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

/// Something that might turn out to be a [`Selection`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Candidate {
    Assumed(Binder<TraitRef>),
    Object(Binder<TraitRef>),
    Impl(DefId),
}

impl Selection {
    /// Completes the sentence "`T: Trait` holds ...".
    pub(crate) fn describe(self, cx: &Cx, goal: TraitRef) -> String {
        let kind = goal.self_ty().kind();
        match self {
            Selection::Impl(def, _) => format!("by {}", describe_impl(cx, def)),
            Selection::Assumed if matches!(kind, TyKind::Opaque(..)) => {
                "because its function's signature promises it".to_owned()
            }
            Selection::Assumed if matches!(kind, TyKind::Projection(..)) => {
                "because a bound on that associated type promises it".to_owned()
            }
            Selection::Assumed => "because a bound in scope promises it".to_owned(),
            Selection::Object => "through the object's vtable".to_owned(),
            Selection::Builtin if matches!(kind, TyKind::Closure(..)) => {
                "by the impl that the compiler supplies for this closure".to_owned()
            }
            Selection::Builtin if matches!(kind, TyKind::Coroutine(..)) => {
                "by the state machine that the compiler makes of its body".to_owned()
            }
            Selection::Builtin => "by an impl that the compiler supplies".to_owned(),
        }
    }
}

pub(crate) fn describe_impl(cx: &Cx, def: DefId) -> String {
    let header = cx.impl_trait_ref(def).expect("it is an impl of a trait");
    format!("`impl {} for {}`", header.trait_name(), header.self_ty())
}

impl InferCx<'_> {
    /// Chooses and confirms a candidate. Its conditions join the pending obligations.
    pub fn select(&mut self, goal: TraitRef, cause: &Cause) -> Result<Selection, Failure> {
        let goal = self.resolve(goal);
        // Any impl at all might be the one for `?0: Weigh`.
        if goal.self_ty().is_unknown() {
            return Err(Failure::Ambiguous);
        }
        // `Vec<?1>: Weigh`, met while trying an impl for `Vec<?0>: Weigh`, would only repeat it.
        if self.is_fruitless_search(goal, cause) {
            return Err(Failure::Ambiguous);
        }

        // Assemble. A bound wins over an impl, whose conditions may be unprovable here.
        let mut candidates = self.matching_bounds_in_scope(goal, cause);
        if candidates.is_empty() {
            candidates = self.drop_misfits(goal, self.bounds_of_type(goal), cause);
        }
        let is_left_to_impls = candidates.is_empty();
        if is_left_to_impls {
            if let Builtin::Decided(result) = self.builtin_impl(goal, cause) {
                return result.map(|()| Selection::Builtin);
            }
            candidates = self.drop_misfits(goal, self.impls_for(goal), cause);
        }

        // Winnow. That tries each candidate, so inside many such trials the goal just waits.
        if candidates.len() > 1 && !self.is_guessing_too_deeply(goal) {
            candidates = self.without_leaks(goal, candidates, cause);
            candidates = self.winnow(goal, candidates, cause);
        }

        // To pick one of several would be a guess, unless there is no variable for it to bind.
        if candidates.len() > 1 && goal.has_infer() {
            return Err(Failure::Ambiguous);
        }
        if is_left_to_impls {
            if candidates.len() > 1 && self.is_spoiled_by_overlap(goal, cause) {
                return Err(Failure::Ambiguous);
            }
            self.explain_impls(goal, cause, candidates.is_empty());
        }

        // Confirm.
        let &chosen = candidates.first().ok_or(Failure::NoImpl)?;
        self.confirm(goal, chosen, cause).ok_or(Failure::NoImpl)
    }

    /// Impls that overlap have been reported. Either proves the trait, but nobody knows whose
    /// associated type is meant.
    fn is_spoiled_by_overlap(&self, goal: TraitRef, cause: &Cause) -> bool {
        let is_for_type = matches!(cause.goals().next(), Some(Goal::Projection(..)));
        is_for_type && !self.is_for_coherence && !self.cx.is_coherent(goal.def)
    }

    /// Whether the variables of `goal` could make it any of several `where` clauses.
    pub(crate) fn is_open_among_bounds(&mut self, goal: TraitRef, cause: &Cause) -> bool {
        goal.has_infer() && self.matching_bounds_in_scope(goal, cause).len() > 1
    }

    /// The `where` clauses that could prove the goal.
    ///
    /// One that only repeats an impl must not hide it. It counts only as a rival to the others.
    fn matching_bounds_in_scope(&mut self, goal: TraitRef, cause: &Cause) -> Vec<Candidate> {
        let is_for_trait =
            |it: &Predicate| matches!(it.0, PredicateKind::Trait(bound) if bound.def == goal.def);
        let (repeats, news): (Vec<_>, Vec<_>) =
            self.env.assumptions.iter().filter(is_for_trait).partition(|&it| self.repeats_impl(it));

        let mut matching = self.matching_bounds(goal, news, cause);
        if !matching.is_empty() && goal.has_infer() {
            matching.extend(self.matching_bounds(goal, repeats, cause));
        }
        matching
    }

    /// Whether a bound has no parameter in it, and is true without being assumed.
    fn repeats_impl(&self, bound: Predicate) -> bool {
        let assuming_nothing = TypingEnv { assumptions: List::empty(), ..self.env };
        bound.is_global() && !bound.has_bound_regions() && self.cx.holds(assuming_nothing, bound)
    }

    /// `T: Read<'a>` is no use for `for<'x> T: Read<'x>`, and must not hide an impl that is.
    fn matching_bounds(
        &mut self,
        goal: TraitRef,
        clauses: Vec<Predicate>,
        cause: &Cause,
    ) -> Vec<Candidate> {
        let mut bounds = self.bounds_for(goal, clauses, Candidate::Assumed);
        if bounds.is_empty() {
            return bounds;
        }
        // `T: Sized` is no reason to think that a recursive call's `impl Trait` hides a `T`.
        self.with_opaque_types_closed(|this| {
            if this.is_higher_ranked(goal) {
                bounds.retain(|&bound| this.header_fits_without_leak(goal, bound, cause));
            }
            this.drop_misfits(goal, bounds, cause)
        })
    }

    /// What a `dyn`, an associated type or an opaque type is declared to implement.
    fn bounds_of_type(&self, goal: TraitRef) -> Vec<Candidate> {
        let ty = goal.self_ty();
        if let TyKind::Dyn(..) = ty.kind() {
            self.bounds_for(goal, dyn_predicates(self.cx, ty), Candidate::Object)
        } else {
            self.bounds_for(goal, alias_bounds(self.cx, ty), Candidate::Assumed)
        }
    }

    /// Those of the predicates that are about the goal's trait, each once.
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

    /// The impls that a quick look does not rule out.
    pub(crate) fn impls_for(&self, goal: TraitRef) -> Vec<Candidate> {
        let index = self.cx.impls_of(Some(goal.def));
        let may_fit = |head| impls_that_may_fit(self.cx, &index, head, goal);
        self.heads_to_search(goal).flat_map(may_fit).map(Candidate::Impl).collect()
    }

    /// Impls are filed under the goal's kind of type, or else are blanket impls, which come last.
    pub(crate) fn heads_to_search(
        &self,
        goal: TraitRef,
    ) -> impl Iterator<Item = Option<TypeHead>> + use<> {
        self.possible_heads(goal.self_ty()).into_iter().map(Some).chain([None])
    }

    /// How many impls have a header that unifies with the goal, whatever their conditions.
    pub fn count_fitting_impls(&mut self, goal: TraitRef) -> usize {
        let impls = self.impls_for(goal).into_iter();
        impls.filter(|&candidate| self.header_fits(goal, candidate, &Cause::default())).count()
    }

    /// What the outermost part of a type is, or may turn out to be.
    fn possible_heads(&self, ty: Ty) -> Few<TypeHead> {
        if let Some(head) = ty.head() {
            Few::from_iter([head])
        } else if ty.is_integral() {
            Few::from_iter(IntTy::ALL.map(TypeHead::Int))
        } else if ty.is_float() {
            Few::from_iter([FloatTy::F32, FloatTy::F64].map(TypeHead::Float))
        } else if matches!(ty.kind(), TyKind::Param(_)) && self.is_assumed_fn_pointer(ty) {
            Few::from_iter([TypeHead::FnPtr])
        } else {
            Few::new()
        }
    }

    /// The library writes `impl<F: FnPtr> Debug for F` to cover every function pointer.
    fn is_assumed_fn_pointer(&self, ty: Ty) -> bool {
        let bound = TraitRef::new(self.cx.lang_item(hir::LangItem::FnPtr), [ty]);
        self.env.assumptions.contains(&bound.into())
    }

    /// Drops candidates whose headers do not unify with the goal, until two are found that do. The
    /// rest stay untried for [`winnow`](Self::winnow), which stops early: `{integer}: Add<_>` has
    /// dozens.
    fn drop_misfits(
        &mut self,
        goal: TraitRef,
        mut candidates: Vec<Candidate>,
        cause: &Cause,
    ) -> Vec<Candidate> {
        let mut kept = 0;
        candidates.retain(|&candidate| {
            let keep = kept >= 2 || self.header_fits(goal, candidate, cause);
            kept += usize::from(keep);
            keep
        });
        candidates
    }

    /// Whether a candidate's header unifies with the goal. The probe takes every binding back.
    fn header_fits(&mut self, goal: TraitRef, candidate: Candidate, cause: &Cause) -> bool {
        self.probe(|this| this.match_header(goal, candidate, cause).is_some())
    }

    /// The same, with each `for<'a>` taken at its word.
    fn header_fits_without_leak(
        &mut self,
        goal: TraitRef,
        candidate: Candidate,
        cause: &Cause,
    ) -> bool {
        self.passes_leak_check(|this| this.match_header(goal, candidate, cause).is_some())
    }

    /// Tells apart candidates that differ only in a `for<'a>`. If that would rule out every one, it
    /// rules out none: what is wrong is a lifetime, and the borrow checker can say which.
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
        sound.retain(|&candidate| self.header_fits_without_leak(goal, candidate, cause));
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

    /// Makes `goal` one of the bounds that its `dyn` has by its nature. An impl will not do for an
    /// upcast: the vtable has no word for it.
    pub(crate) fn select_supertrait(
        &mut self,
        goal: TraitRef,
        cause: &Cause,
    ) -> Result<(), Failure> {
        let mut candidates = self.bounds_of_type(goal);
        candidates.retain(|&bound| self.header_fits(goal, bound, cause));
        match candidates[..] {
            [] => Err(Failure::NoImpl),
            [_, _, ..] if self.resolve(goal).has_infer() => Err(Failure::Ambiguous),
            [first, ..] => self.match_header(goal, first, cause).map(drop).ok_or(Failure::NoImpl),
        }
    }
}
