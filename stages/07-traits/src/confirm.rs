//! Confirmation: holds a goal to the one candidate that was chosen for it.
//!
//! ```text
//! goal          Vec<u8>: Clone
//! candidate     impl<T: Clone> Clone for Vec<T>
//! header        Vec<?0>: Clone           unifies with the goal, which binds ?0 to u8
//! conditions    u8: Sized, u8: Clone     join the pending obligations
//! ```

use base::DefId;
use hir::{HirLookups, LangItem};
use types::*;

use crate::candidates::Candidate;
use crate::environment::dyn_predicates;
use crate::regions::Rule;
use crate::{Cause, InferCx, RegionKind, Selection};

impl InferCx<'_> {
    /// Unifies the candidate's header with the goal, and requires its conditions.
    pub(crate) fn confirm(
        &mut self,
        goal: TraitRef,
        candidate: Candidate,
        cause: &Cause,
    ) -> Option<Selection> {
        let older_notes = self.regions.notes.len();
        let selection = self.match_header(goal, candidate, cause)?;
        // `T::Item<'static>: Clone` brings `Sized` along, and a size is the same for every lifetime.
        if self.tracks_regions() && self.cx.is_lang_item(goal.def, LangItem::Sized) {
            self.regions.notes.truncate(older_notes);
        }
        self.put_down_to_header(older_notes);

        match selection {
            // `impl !Send for Rc<T>` says that the goal is false.
            Selection::Impl(def, _) if self.is_negative(def) => return None,
            Selection::Impl(def, args) => {
                self.require_bounds(def, args, cause);
                if self.tracks_regions() {
                    self.require_lifetimes_of_supertraits(goal, cause);
                }
            }
            Selection::Object => {
                self.require_declared_bounds(goal, cause);
                self.require_constraints_of_supertraits(goal, cause);
            }
            Selection::Assumed | Selection::Builtin => {}
        }
        Some(selection)
    }

    pub(crate) fn is_negative(&self, block: DefId) -> bool {
        self.cx.item(block).as_impl().is_some_and(|block| block.negative)
    }

    /// Whoever has `X: Lasts<'a>` relies on `trait Lasts<'a>: 'a`. The impl may have met that bound
    /// only by assuming that the types in its header exist, so it is proven again here.
    fn require_lifetimes_of_supertraits(&mut self, goal: TraitRef, cause: &Cause) {
        let is_outlives = |bound: &Predicate| bound.as_outlives().is_some();
        let has_one =
            |def: DefId| self.cx.super_predicates_of(def).as_slice().iter().any(is_outlives);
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
                PredicateKind::RegionOutlives(..) | PredicateKind::ConstHasType(..) => false,
            };
            if is_about_an_associated_type {
                self.require_predicate(implied, cause);
            }
        }
    }

    /// What has been asked of lifetimes since there were `older_notes` was asked by an impl's header.
    pub(crate) fn put_down_to_header(&mut self, older_notes: usize) {
        for (_, rule) in self.regions.notes.iter_mut().skip(older_notes) {
            if *rule == Rule::Relation {
                *rule = Rule::Header;
            }
        }
    }

    /// Unifies the candidate's header with the goal. An impl's parameters become new variables.
    pub(crate) fn match_header(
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
                let header = self.cx.impl_trait_ref(def)?;
                if !heads_may_agree(header, goal) {
                    return None;
                }
                let args = self.fresh_args(def);
                (header.substitute(args), Selection::Impl(def, args))
            }
        };

        let args = self.normalize_bound_args(header.args, goal.args, cause);
        self.unify_args(args, goal.args).ok()?;
        Some(selection)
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
