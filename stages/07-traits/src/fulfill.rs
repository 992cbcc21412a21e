//! The solver's work list.
//!
//! Solving an obligation takes one step: it succeeds, perhaps adding smaller obligations to the
//! list; or it fails; or it is *ambiguous*, and goes back on the list until a variable in it is
//! bound. The list is worked through again and again until a round learns nothing.
//!
//! Given `fn total<T: Weigh>(value: T)`, and impls for `u8`, for `bool` and for pairs, the call
//! `total((7, true))` goes like this:
//!
//! ```text
//! ?T: Weigh                   ambiguous: it stalls, until the argument binds ?T
//! ({integer}, bool): Weigh    by the impl for pairs, which adds the next two
//! {integer}: Weigh            by the one impl for an integer type, which makes the 7 a u8
//! bool: Weigh                 by its impl, and the list is empty
//! ```
//!
//! One step for a trait is in [`candidates`](crate::candidates), and one for an associated type is
//! in [`normalize`](crate::normalize).

use base::limits::DEFAULT_RECURSION_LIMIT;
use base::{DefId, HashSet, HirId, Outcome};
use hir::{HirLookups, HirQueries, LangItem};
use query::Cx;
use types::*;

use crate::regions::Rule;
use crate::{
    Cause, Certainty, Failure, Goal, InferCx, Obligation, RegionKind, Selection, Unsolved,
};

/// Bounds may always nest this deep, since the library's own need a few levels.
const LEAST_DEPTH_LIMIT: usize = 6;

impl InferCx<'_> {
    /// Adds a goal, whose types are normalized, to the list.
    pub fn require(&mut self, goal: Goal, cause: &Cause) {
        self.pending.push(cause.obligation(goal));
    }

    /// Normalizes a predicate and adds it to the list.
    pub fn require_predicate(&mut self, predicate: Predicate, cause: &Cause) {
        // What holds of a placeholder holds `for<'a>`.
        let instance = self.instantiate(predicate, RegionKind::Placeholder);
        let goal = match instance {
            PredicateKind::Trait(trait_ref) => Goal::Trait(self.normalize(trait_ref, cause)),
            PredicateKind::Projection { assoc, args, ty } => {
                let projection = Ty::new(TyKind::Projection(assoc, self.normalize(args, cause)));
                Goal::Projection(projection, self.normalize(ty, cause))
            }
            PredicateKind::ConstHasType(constant, ty) => {
                let constant = self.normalize(constant, cause);
                let ty = self.normalize(ty, cause);
                if self.prove_type_of_constant(constant, ty).is_ok() {
                    return;
                }
                Goal::ConstHasType(constant, ty)
            }
            // A bound on a lifetime is no goal. It is noted, for whoever judges lifetimes.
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
    pub fn require_bounds(&mut self, def: DefId, args: GenericArgs, cause: &Cause) {
        for predicate in self.cx.predicates_of(def) {
            self.require_predicate(predicate.substitute(args), cause);
        }
    }

    /// The obligations that have not been decided yet.
    pub fn pending(&self) -> &[Obligation] {
        &self.pending
    }

    /// Takes the goals off the list that only the MIR of this body's futures can decide.
    pub fn take_goals_on_own_futures(&mut self) -> Vec<Obligation> {
        let waits = |obligation: &Obligation| matches!(obligation.goal, Goal::Trait(goal) if self.waits_for_own_future(goal));
        let (taken, left) = self.pending.iter().cloned().partition(waits);
        self.pending = left;
        self.wake_all();
        taken
    }

    /// Solves all that can be solved now, and returns what is false.
    pub fn solve_pending(&mut self) -> Vec<Unsolved> {
        let start = self.solve_from(Self::first_awake);
        self.put_to_sleep(start);
        std::mem::take(&mut self.unsolved)
    }

    /// Whether a goal has failed for being its own condition, by `impl<T: Show> Show for T`.
    pub fn has_met_cycle(&self) -> bool {
        self.unsolved.iter().any(|it| it.failure == Failure::Overflow && it.obligation.depth == 1)
    }

    /// Whether everything that `setup` requires can hold. Nothing is changed.
    pub fn evaluate(&mut self, setup: impl FnOnce(&mut Self) -> bool) -> Certainty {
        self.probe(|this| this.solve_new(setup))
    }

    /// Whether a trait, with normalized arguments, can be implemented. Nothing is changed.
    pub fn evaluate_trait(&mut self, trait_ref: TraitRef) -> Certainty {
        self.evaluate(|this| {
            this.require(Goal::Trait(trait_ref), &Cause::default());
            true
        })
    }

    /// Runs `setup`, and solves what it requires, leaving older obligations alone. If `setup`
    /// returns false, the answer is no.
    pub fn solve_new(&mut self, setup: impl FnOnce(&mut Self) -> bool) -> Certainty {
        let older_pending = self.pending.len();
        let older_unsolved = self.unsolved.len();
        if !setup(self) {
            return Certainty::No;
        }
        self.solve_from(|_| older_pending);

        // A proof that was given up has not shown that the goal is false.
        let failed = &self.unsolved[older_unsolved..];
        if failed.iter().any(|unsolved| unsolved.failure != Failure::Overflow) {
            Certainty::No
        } else if self.pending.len() > older_pending || !failed.is_empty() {
            Certainty::Maybe
        } else {
            Certainty::Yes
        }
    }

    /// [`solve_new`](Self::solve_new), for a `setup` that cannot fail and has a result.
    pub fn solve_new_with<R>(&mut self, setup: impl FnOnce(&mut Self) -> R) -> (R, Certainty) {
        let mut result = None;
        let certainty = self.solve_new(|this| {
            result = Some(setup(this));
            true
        });
        (result.expect("`setup` has run"), certainty)
    }

    /// Works through the list, round after round. `start_of_round` says where each one begins.
    /// Returns where the last began.
    fn solve_from(&mut self, start_of_round: impl Fn(&Self) -> usize) -> usize {
        let mut seen = HashSet::default();
        loop {
            let start = start_of_round(self);
            let bindings_before = self.progress();
            for obligation in self.pending.split_off(start) {
                let is_duplicate =
                    self.key_of_nested(&obligation).is_some_and(|key| !seen.insert(key));
                if !is_duplicate {
                    self.solve(obligation);
                }
            }

            let learned_nothing = self.progress() == bindings_before;
            if learned_nothing && self.pending[start..].iter().all(|left| left.stalled) {
                return start;
            }
        }
    }

    /// `(T, T): Send` asks twice for `T: Send`, which may itself be such a pair. So of two new
    /// conditions with one key, only the first is solved.
    fn key_of_nested(&self, obligation: &Obligation) -> Option<(Option<HirId>, TraitRef, u32)> {
        let Goal::Trait(goal) = obligation.goal else { return None };
        if obligation.depth == 0 || obligation.stalled {
            return None;
        }
        // The depth is part of the key, so that a cycle is not taken for a duplicate. For `Send`
        // and its like that does no harm, since their cycles hold.
        let depth = if self.is_structural(goal.def) { 0 } else { obligation.depth };
        Some((obligation.origin, self.resolve(goal), depth))
    }

    /// Takes one step, and files the obligation by how it went.
    fn solve(&mut self, mut obligation: Obligation) {
        let goal = self.resolve(obligation.goal);
        if obligation.stalled && goal == obligation.goal {
            self.pending.push(obligation);
            return;
        }

        obligation.goal = goal;
        let step = |this: &mut Self| base::with_stack(|| this.step(&obligation));
        match self.deciding_for(&obligation, step) {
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

    /// Proves a goal, but for the conditions that this adds to the list.
    fn step(&mut self, obligation: &Obligation) -> Result<(), Failure> {
        let cause = obligation.as_cause();
        self.count_step(&cause);
        if self.is_too_deep(&cause) {
            return Err(Failure::Overflow);
        }

        match obligation.goal {
            Goal::Trait(goal) => self.prove_trait(goal, obligation, &cause),
            Goal::Projection(projection, expected) => {
                let found = self.project(projection, &cause)?;
                self.unify(found, expected).map_err(|_| Failure::Mismatch)
            }
            Goal::ClosureKind(closure, needed) => prove_closure_kind(closure, needed),
            Goal::ConstHasType(constant, ty) => self.prove_type_of_constant(constant, ty),
        }
    }

    /// Selection is the general way. The tests before it are for goals that need none.
    fn prove_trait(
        &mut self,
        goal: TraitRef,
        obligation: &Obligation,
        cause: &Cause,
    ) -> Result<(), Failure> {
        // A mistake has been reported, and must not cause a second message.
        if goal.has_error() {
            self.has_seen_error = true;
            return Ok(());
        }
        // The borrow checker proves each goal again, only to learn what it asks of lifetimes.
        if self.is_rechecking && self.ignores_lifetimes(goal.def) {
            return Ok(());
        }
        if let Some(above) = self.repeated(goal, obligation) {
            return self.close_cycle(goal, above);
        }
        // A condition is not handed to a query, which would forget how deep the proof has gone.
        if obligation.depth == 0 && self.is_known_to_hold(goal) {
            return Ok(());
        }

        let first_condition = self.pending.len();
        let selection = self.select(goal, cause)?;
        if let Some(origin) = obligation.origin
            && self.cx.journal().is_on()
        {
            self.explain_selection(origin, goal, selection, first_condition);
        }
        Ok(())
    }

    /// The proof of `above` has led to `goal`, which is the same goal again.
    fn close_cycle(&mut self, goal: TraitRef, above: TraitRef) -> Result<(), Failure> {
        // `List: Send` may rest on itself through `Box<List>`. For an ordinary trait the proof
        // would only go round until it was too deep.
        if !self.is_structural(goal.def) {
            return Err(Failure::Overflow);
        }
        // The two may still differ in variables for lifetimes.
        self.unify_args(goal.args, above.args).map_err(|_| Failure::NoImpl)
    }

    /// The obligations from `first_condition` on are those that the selection added.
    fn explain_selection(
        &mut self,
        origin: HirId,
        goal: TraitRef,
        selection: Selection,
        first_condition: usize,
    ) {
        // Nearly every type is asked to be `Sized`, and to say so each time would hide the rest.
        if self.is_structural(goal.def) || self.is_true_of_every_program(goal, selection) {
            return;
        }
        let mut conditions = Vec::new();
        for condition in &self.pending[first_condition..] {
            if let Goal::Trait(bound) = condition.goal
                && !self.cx.is_lang_item(bound.def, LangItem::Sized)
            {
                conditions.push(bound);
            }
        }

        self.explain(origin, Outcome::Applied, move |this| {
            let goal = this.resolve(goal);
            let how = selection.describe(this.cx, goal);
            if conditions.is_empty() {
                return format!("`{goal}` holds {how}");
            }
            // Whether they hold is not known yet, so it is too soon to say that the goal does.
            let conditions: Vec<String> =
                conditions.iter().map(|&bound| format!("`{}`", this.resolve(bound))).collect();
            format!("`{goal}` is to be proven {how}, which needs {}", conditions.join(" and "))
        });
    }

    /// That `u8: Shl<i32>`, or that `String: Ord` by `impl Ord for String`, is no news.
    fn is_true_of_every_program(&self, goal: TraitRef, selection: Selection) -> bool {
        let goal = self.resolve(goal);
        if let Selection::Impl(block, args) = selection
            && !self.cx.is_local(block)
            && args.types().next().is_none()
            && goal.args.types().all(|ty| ty == goal.self_ty())
        {
            return true;
        }
        let Some(item) = self.cx.lang_items().item_of(goal.def) else { return false };
        item == LangItem::Tuple || goal.args.types().all(Ty::is_scalar)
    }

    /// Whether a type has this trait because its parts do.
    pub(crate) fn is_structural(&self, def: DefId) -> bool {
        self.cx.is_lang_item(def, LangItem::Sized) || self.cx.is_auto_trait(def)
    }

    /// Whether a type has this trait for all of its lifetimes, if it has it for any. The library's
    /// impls of an auto trait are like that. Anyone else's may not be, nor may a `where` clause.
    pub(crate) fn ignores_lifetimes(&self, def: DefId) -> bool {
        if self.cx.is_lang_item(def, LangItem::Sized) {
            return true;
        }
        let adds_no_impl = |krate| {
            krate == DefId::library() || self.cx.impls_by_trait(krate).of(Some(def)).is_empty()
        };
        let names_a_lifetime = |assumed: Predicate| {
            let PredicateKind::Trait(bound) = assumed.0 else { return false };
            bound.def == def && bound.has_regions()
        };
        self.is_structural(def)
            && self.cx.all_crates().into_iter().all(adds_no_impl)
            && !self.env.assumptions.iter().any(names_a_lifetime)
    }

    /// `u8: Copy` is asked again and again, and the query `holds` remembers the answer.
    fn is_known_to_hold(&self, trait_ref: TraitRef) -> bool {
        self.env_for_query(trait_ref).is_some_and(|env| self.cx.holds(env, trait_ref.into()))
    }

    /// The environment in which a query can answer for `value`, if one can.
    pub(crate) fn env_for_query(&self, value: impl Foldable) -> Option<TypingEnv> {
        // A query knows neither our variables nor the opaque types that this very body defines,
        // and it takes no notes on lifetimes.
        let has_tracked_regions =
            self.tracks_regions() && (value.has_regions() || value.has_erased_regions());
        if !self.may_ask_queries || value.has_infer() || value.has_aliases() || has_tracked_regions
        {
            return None;
        }

        if !self.own_futures.is_empty() && value.any_part(|part| self.is_own_future(part)) {
            return None;
        }

        // With no assumptions in its key, one answer serves every function. They matter only to a
        // parameter, and to `where &'a str: Trait`, whose type has none once it is erased.
        let is_for_lifetimes = |it: Predicate| !it.has_params() && it.as_outlives().is_none();
        let is_assumed_of = value.has_params() || self.env.assumptions.iter().any(is_for_lifetimes);
        let assumptions = if is_assumed_of { self.env.assumptions } else { List::empty() };
        Some(TypingEnv { assumptions, ..self.env })
    }
}

/// A closure's kind is inferred last of all, so this goal usually has to wait.
fn prove_closure_kind(closure: Ty, needed: ClosureKind) -> Result<(), Failure> {
    let TyKind::Closure(_, args) = closure.kind() else { return Ok(()) };
    match ClosureKind::from_marker(ClosureArgs(args).kind_marker()) {
        // `Fn` < `FnMut` < `FnOnce`: the greater asks more of whoever calls it.
        Some(kind) if kind > needed => Err(Failure::NoImpl),
        None if !closure.has_error() => Err(Failure::Ambiguous),
        Some(_) | None => Ok(()),
    }
}

/// The provider of the query. Its solver asks no query in turn, or it would ask this one.
pub fn holds(cx: &Cx, (env, predicate): (TypingEnv, Predicate)) -> bool {
    let mut infer = InferCx::inside_query(cx, env);
    let ((), certainty) =
        infer.solve_new_with(|infer| infer.require_predicate(predicate, &Cause::default()));
    certainty == Certainty::Yes
}
