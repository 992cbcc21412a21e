//! The solver's work list.
//!
//! Solving an obligation takes one step: it succeeds, perhaps adding smaller obligations to the
//! list; or it fails; or it is *ambiguous*, and goes back on the list until a variable in it is
//! bound. The list is worked through again and again until a round learns nothing.

use std::rc::Rc;

use base::limits::DEFAULT_RECURSION_LIMIT;
use base::{HashSet, HirId, Outcome};
use hir::{HirLookups, HirQueries, LangItem};
use query::Cx;
use types::*;

use crate::candidates::Selection;
use crate::regions::Rule;
use crate::{InferCx, RegionKind};

/// Bounds may always nest this deep, since the library's own need a few levels.
const LEAST_DEPTH_LIMIT: usize = 6;

/// Something that must be true for the program to be right.
#[derive(Clone, Debug)]
pub struct Obligation {
    pub goal: Goal,
    /// The code that needs it. Goals from a query have none.
    pub origin: Option<HirId>,
    /// The obligation that this one is a condition of.
    pub parent: Option<Rc<Obligation>>,
    /// The predicate that it stands for, if that starts `for<..>`.
    pub higher_ranked: Option<Predicate>,
    depth: u32,
    /// The goal was ambiguous as it stands, so it need not be tried until it changes.
    stalled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Trait(TraitRef),
    /// The first type, a projection, normalizes to the second.
    Projection(Ty, Ty),
    /// The closure can be called through the trait of this kind.
    ClosureKind(Ty, ClosureKind),
}

/// An obligation that does not hold.
#[derive(Clone, Debug)]
pub struct Unsolved {
    pub obligation: Obligation,
    pub failure: Failure,
}

/// Why one step did not succeed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    Ambiguous,
    NoImpl,
    /// An associated type is not the one that was required.
    Mismatch,
    Overflow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    No,
    Maybe,
    Yes,
}

impl Foldable for Goal {
    fn fold(self, folder: &mut impl Folder) -> Goal {
        match self {
            Goal::Trait(trait_ref) => Goal::Trait(trait_ref.fold(folder)),
            Goal::Projection(projection, ty) => {
                Goal::Projection(projection.fold(folder), ty.fold(folder))
            }
            Goal::ClosureKind(closure, kind) => Goal::ClosureKind(closure.fold(folder), kind),
        }
    }
}

/// Where new obligations come from: some code, or the solving of another obligation.
#[derive(Clone, Default)]
pub struct Cause {
    pub(crate) origin: Option<HirId>,
    parent: Option<Rc<Obligation>>,
}

impl From<HirId> for Cause {
    fn from(origin: HirId) -> Cause {
        Cause { origin: Some(origin), parent: None }
    }
}

impl Cause {
    pub(crate) fn depth(&self) -> u32 {
        self.parent.as_ref().map_or(0, |parent| parent.depth + 1)
    }

    /// The cause of whatever solving `goal` needs.
    pub(crate) fn nested(&self, goal: Goal) -> Cause {
        Cause { origin: self.origin, parent: Some(Rc::new(self.obligation(goal))) }
    }

    /// The goals that led here, the nearest first.
    pub(crate) fn goals(&self) -> impl Iterator<Item = Goal> {
        std::iter::successors(self.parent.as_deref(), |it| it.parent.as_deref()).map(|it| it.goal)
    }

    /// `T::Item: Deref<Target = str>` cannot help to find `T::Item`, and asking would never end.
    pub(crate) fn is_normalizing_part_of(&self, args: GenericArgs) -> bool {
        let mut found = false;
        if args.has_aliases() {
            let is_open = |part: Ty| self.goals().any(|goal| goal == Goal::Projection(part, part));
            args.walk(|part| found |= is_open(part));
        }
        found
    }

    fn obligation(&self, goal: Goal) -> Obligation {
        let Cause { origin, parent } = self.clone();
        Obligation {
            goal,
            origin,
            parent,
            higher_ranked: None,
            depth: self.depth(),
            stalled: false,
        }
    }
}

impl Obligation {
    /// The obligations that led to this one, the nearest first.
    pub fn ancestors(&self) -> impl Iterator<Item = &Obligation> {
        std::iter::successors(self.parent.as_deref(), |parent| parent.parent.as_deref())
    }
}

impl InferCx<'_> {
    /// Adds a goal, whose types are normalized, to the list.
    pub fn require(&mut self, goal: Goal, cause: &Cause) {
        self.pending.push(cause.obligation(goal));
    }

    /// Normalizes a predicate and adds it to the list.
    pub fn require_predicate(&mut self, predicate: Predicate, cause: &Cause) {
        let instance = self.instantiate(predicate, RegionKind::Placeholder);
        let goal = match instance {
            PredicateKind::Trait(trait_ref) => Goal::Trait(self.normalize(trait_ref, cause)),
            PredicateKind::Projection { assoc, args, ty } => {
                let projection = Ty::new(TyKind::Projection(assoc, self.normalize(args, cause)));
                Goal::Projection(projection, self.normalize(ty, cause))
            }
            PredicateKind::TypeOutlives(ty, shorter) => {
                if self.keeps_free_regions() {
                    let ty = self.normalize(ty, cause);
                    self.note_outlives(ty.into(), shorter, Rule::TypeBound);
                }
                return;
            }
            PredicateKind::RegionOutlives(longer, shorter) => {
                self.note_outlives(GenericArg::Lifetime(longer), shorter, Rule::LifetimeBound);
                return;
            }
        };
        let higher_ranked = (instance != predicate.0).then_some(predicate);
        self.pending.push(Obligation { higher_ranked, ..cause.obligation(goal) });
    }

    /// Requires the bounds of an item, as they are for these arguments.
    pub fn require_bounds(&mut self, def: base::DefId, args: GenericArgs, cause: &Cause) {
        for predicate in self.cx.predicates_of(def) {
            self.require_predicate(predicate.substitute(args), cause);
        }
    }

    pub fn pending(&self) -> &[Obligation] {
        &self.pending
    }

    /// Solves all that can be solved now, and returns what is false.
    pub fn solve_pending(&mut self) -> Vec<Unsolved> {
        self.solve_from(0);
        std::mem::take(&mut self.unsolved)
    }

    /// Whether everything that `setup` requires can hold. Nothing is changed.
    pub fn evaluate(&mut self, setup: impl FnOnce(&mut Self) -> bool) -> Certainty {
        self.probe(|this| this.solve_new(setup))
    }

    pub fn evaluate_trait(&mut self, trait_ref: TraitRef) -> Certainty {
        self.evaluate(|this| {
            this.require(Goal::Trait(trait_ref), &Cause::default());
            true
        })
    }

    /// Runs `setup`, and solves what it requires, leaving older obligations alone.
    pub fn solve_new(&mut self, setup: impl FnOnce(&mut Self) -> bool) -> Certainty {
        let (pending, unsolved) = (self.pending.len(), self.unsolved.len());
        if !setup(self) {
            return Certainty::No;
        }
        self.solve_from(pending);
        let failures = || self.unsolved[unsolved..].iter().map(|unsolved| unsolved.failure);
        if failures().any(|failure| failure != Failure::Overflow) {
            Certainty::No
        } else if self.pending.len() > pending || failures().next().is_some() {
            Certainty::Maybe
        } else {
            Certainty::Yes
        }
    }

    fn solve_from(&mut self, start: usize) {
        let mut seen = HashSet::default();
        loop {
            let progress = self.progress();
            for obligation in self.pending.split_off(start) {
                if self.key_of_nested(&obligation).is_none_or(|key| seen.insert(key)) {
                    self.solve(obligation);
                }
            }
            if self.progress() == progress && self.pending[start..].iter().all(|o| o.stalled) {
                return;
            }
        }
    }

    /// `(T, T): Send` asks twice for `T: Send`, which may itself be such a pair. So of two new
    /// conditions with one key, only the first is solved. A goal that comes back at a greater depth
    /// may be a cycle, which only a structural trait is allowed.
    fn key_of_nested(&self, obligation: &Obligation) -> Option<(Option<HirId>, TraitRef, u32)> {
        let Obligation {
            goal: Goal::Trait(goal), origin, depth: depth @ 1.., stalled: false, ..
        } = *obligation
        else {
            return None;
        };
        Some((origin, self.resolve(goal), if self.is_structural(goal.def) { 0 } else { depth }))
    }

    fn solve(&mut self, mut obligation: Obligation) {
        let goal = self.resolve(obligation.goal);
        if obligation.stalled && goal == obligation.goal {
            return self.pending.push(obligation);
        }
        obligation.goal = goal;
        match base::with_stack(|| self.step(&obligation)) {
            Ok(()) => {}
            Err(Failure::Ambiguous) => {
                self.pending.push(Obligation { stalled: true, ..obligation })
            }
            Err(failure) => self.unsolved.push(Unsolved { obligation, failure }),
        }
    }

    /// Bounds that nest deeper than `recursion_limit` are taken to go on for ever.
    pub(crate) fn is_too_deep(&self, cause: &Cause) -> bool {
        let depth = cause.depth() as usize;
        // Once checking is over, the bounds may be another crate's, which had a limit of its own.
        let least =
            if self.env.reveal_opaque { DEFAULT_RECURSION_LIMIT } else { LEAST_DEPTH_LIMIT };
        depth > least && depth > self.cx.recursion_limit()
    }

    fn step(&mut self, obligation: &Obligation) -> Result<(), Failure> {
        let cause = Cause { origin: obligation.origin, parent: Some(Rc::new(obligation.clone())) };
        self.count_step(&cause);
        if self.is_too_deep(&cause) {
            return Err(Failure::Overflow);
        }
        match obligation.goal {
            Goal::Trait(trait_ref) if trait_ref.has_error() => Ok(()),
            Goal::Trait(trait_ref)
                if self.is_rechecking && self.ignores_lifetimes(trait_ref.def) =>
            {
                Ok(())
            }
            Goal::Trait(trait_ref) if let Some(above) = self.repeated(trait_ref, obligation) => {
                // `List: Send` may rest on itself through `Box<List>`. An ordinary trait may not.
                if !self.is_structural(trait_ref.def) {
                    return Err(Failure::Overflow);
                }
                self.unify_args(trait_ref.args, above.args).map_err(|_| Failure::NoImpl)
            }
            Goal::Trait(trait_ref) if obligation.depth == 0 && self.is_known_to_hold(trait_ref) => {
                Ok(())
            }
            Goal::Trait(trait_ref) => {
                let older = self.pending.len();
                let selection = self.select(trait_ref, &cause)?;
                if let Some(origin) = obligation.origin.filter(|_| self.cx.journal().is_on()) {
                    self.explain_selection(origin, trait_ref, selection, older);
                }
                Ok(())
            }
            Goal::Projection(projection, expected) => {
                let found = self.project(projection, &cause)?;
                self.unify(found, expected).map_err(|_| Failure::Mismatch)
            }
            Goal::ClosureKind(closure, needed) => {
                let TyKind::Closure(_, args) = closure.kind() else { return Ok(()) };
                match ClosureKind::from_marker(ClosureArgs(args).kind_marker()) {
                    Some(kind) if kind > needed => Err(Failure::NoImpl),
                    None if !closure.has_error() => Err(Failure::Ambiguous),
                    _ => Ok(()),
                }
            }
        }
    }

    /// The obligations from `conditions` on are those that the selection added.
    fn explain_selection(
        &mut self,
        origin: HirId,
        goal: TraitRef,
        selection: Selection,
        conditions: usize,
    ) {
        if self.is_structural(goal.def) {
            return;
        }
        let notable = |it: &Obligation| match it.goal {
            Goal::Trait(bound) if !self.cx.is_lang_item(bound.def, LangItem::Sized) => Some(bound),
            _ => None,
        };
        let conditions: Vec<TraitRef> =
            self.pending[conditions..].iter().filter_map(notable).collect();
        self.explain(origin, Outcome::Applied, move |this| {
            let holds = format!("`{}` holds {}", this.resolve(goal), selection.describe(this.cx));
            let conditions: Vec<String> =
                conditions.iter().map(|&it| format!("`{}`", this.resolve(it))).collect();
            match conditions.is_empty() {
                true => holds,
                false => format!("{holds}, but only if {}", conditions.join(" and ")),
            }
        });
    }

    /// Whether a type has this trait because its parts do.
    pub(crate) fn is_structural(&self, def: base::DefId) -> bool {
        self.cx.is_lang_item(def, LangItem::Sized) || self.cx.is_auto_trait(def)
    }

    /// Whether a type has this trait for all of its lifetimes, if it has it for any. The library's
    /// impls of an auto trait are like that. Anyone else's may not be, nor may a `where` clause.
    pub(crate) fn ignores_lifetimes(&self, def: base::DefId) -> bool {
        if self.cx.is_lang_item(def, LangItem::Sized) {
            return true;
        }
        let is_silent = |krate| {
            krate == base::DefId::library()
                || self.cx.impls_by_trait(krate).of(Some(def)).is_empty()
        };
        let names_a_lifetime = |assumed: Predicate| matches!(assumed.0, PredicateKind::Trait(bound) if bound.def == def && bound.has_regions());
        self.is_structural(def)
            && self.cx.all_crates().into_iter().all(is_silent)
            && !self.env.assumptions.iter().any(names_a_lifetime)
    }

    fn is_known_to_hold(&self, trait_ref: TraitRef) -> bool {
        self.env_for_query(trait_ref).is_some_and(|env| self.cx.holds(env, trait_ref.into()))
    }

    /// The environment in which a query can answer for `value`, if one can. An opaque type may be
    /// one that this very body defines, so it is never handed on.
    pub(crate) fn env_for_query(&self, value: impl Foldable) -> Option<TypingEnv> {
        let has_tracked_regions =
            self.tracks_regions() && (value.has_regions() || value.has_erased_regions());
        if !self.may_ask_queries || value.has_infer() || value.has_aliases() || has_tracked_regions
        {
            return None;
        }
        // `where &'a str: Trait` speaks of a type that has no parameter once it is erased.
        let is_for_lifetimes = |it: Predicate| !it.has_params() && it.as_outlives().is_none();
        let is_assumed_of = value.has_params() || self.env.assumptions.iter().any(is_for_lifetimes);
        let assumptions = if is_assumed_of { self.env.assumptions } else { List::empty() };
        Some(TypingEnv { assumptions, ..self.env })
    }
}

pub fn holds(cx: &Cx, (env, predicate): (TypingEnv, Predicate)) -> bool {
    let certainty = InferCx::inside_query(cx, env).solve_new(|infer| {
        infer.require_predicate(predicate, &Cause::default());
        true
    });
    certainty == Certainty::Yes
}
