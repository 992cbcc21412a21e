//! Says which impls do not prove a goal, and why not: for the journal, and for an error.

use base::{DefId, HashSet, Outcome};
use types::*;

use crate::candidates::{Candidate, describe_impl};
use crate::{Cause, Certainty, Goal, InferCx};

/// Why an impl is no use.
enum Miss {
    /// Its header does not unify with the goal.
    Header,
    /// One of its conditions fails. This is the condition, if it is about a trait.
    Condition(Option<TraitRef>),
}

impl InferCx<'_> {
    /// Says why the impls for this kind of type are no use, if they are not.
    pub(crate) fn explain_impls(&mut self, goal: TraitRef, cause: &Cause, has_failed: bool) {
        let Some(origin) = cause.origin else { return };
        // An `{integer}` could be too many kinds of type.
        if !self.is_explaining() || matches!(goal.self_ty().kind(), TyKind::Infer(_)) {
            return;
        }

        // Those that fit the goal's types, whether or not their conditions hold.
        let mut fitting = HashSet::default();
        for candidate in self.impls_for(goal) {
            let Candidate::Impl(def) = candidate else { continue };
            let miss = self.probe(|this| this.miss(goal, candidate, cause));
            if !matches!(miss, Some(Miss::Header)) {
                fitting.insert(def);
            }
            let why = match miss {
                None | Some(Miss::Header) => continue,
                Some(Miss::Condition(Some(failed))) => {
                    format!("it needs `{failed}`, which does not hold")
                }
                Some(Miss::Condition(None)) => "one of its bounds does not hold".to_owned(),
            };
            self.explain(origin, Outcome::Declined, move |this| {
                let block = describe_impl(this.cx, def);
                format!("{block} does not give `{}`: {why}", this.resolve(goal))
            });
        }

        // Where some impl fits, the library's many others are no near misses.
        let local_crate = self.cx.local_crate();
        let is_near_miss =
            |def: &&DefId| !fitting.contains(*def) && (has_failed || def.krate() == local_crate);
        let index = self.cx.impls_of(Some(goal.def));
        let filed = self.heads_to_search(goal).flat_map(|head| index.with_head(head));
        let mut for_other_types = filed.filter(is_near_miss);

        // There may be dozens of these, and one sentence does for them all.
        let Some(&first) = for_other_types.next() else { return };
        let count = 1 + for_other_types.count();
        self.explain(origin, Outcome::Declined, move |this| {
            let block = describe_impl(this.cx, first);
            let goal = this.resolve(goal);
            match count {
                1 => format!("{block} does not give `{goal}`: it is for other types"),
                count => format!(
                    "{count} impls, such as {block}, do not give `{goal}`: they are for other types"
                ),
            }
        });
    }

    /// Tries a candidate with all of its conditions. `None` if it may be of use.
    fn miss(&mut self, goal: TraitRef, candidate: Candidate, cause: &Cause) -> Option<Miss> {
        let mut header_fits = false;
        let certainty = self.solve_new(|this| {
            header_fits = this.confirm(goal, candidate, cause).is_some();
            header_fits
        });
        if certainty != Certainty::No {
            return None;
        }
        if !header_fits {
            return Some(Miss::Header);
        }

        let failed = self.unsolved.last().map(|last| self.resolve(last.obligation.goal));
        let bound = if let Some(Goal::Trait(bound)) = failed { Some(bound) } else { None };
        Some(Miss::Condition(bound))
    }

    /// The impls of a failed goal's trait that are for its type but for other arguments, or for
    /// another instance of its struct or enum.
    pub(crate) fn near_misses(&mut self, goal: TraitRef) -> Vec<DefId> {
        let ty = goal.self_ty();
        let Some(head) = ty.head() else { return Vec::new() };
        let index = self.cx.impls_of(Some(goal.def));

        let mut near = Vec::new();
        for &def in index.with_head(Some(head)) {
            let is_near = matches!(ty.kind(), TyKind::Adt(..)) || self.is_impl_for(def, ty);
            if is_near && !self.is_negative(def) {
                near.push(def);
            }
        }
        near
    }

    fn is_impl_for(&mut self, block: DefId, ty: Ty) -> bool {
        self.probe(|this| {
            let args = this.fresh_args(block);
            let self_ty = this.cx.type_of(block).substitute(args);
            this.can_unify(self_ty, ty)
        })
    }
}
