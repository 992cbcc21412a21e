//! Notices when a proof comes back to where it was.
//!
//! ```text
//! List: Send        Box<List>: Send        List: Send             the very same goal
//! Num<?0>: Even     Num<?1>: Even          Num<?2>: Even  ..      as little is known as before
//! ```
//!
//! The first is a proof for an auto trait, and an error for any other. The second is a search through
//! ever larger types for one that might do, and the honest answer to it is "not yet".

use base::DefId;
use types::*;

use crate::impl_index::plainly_differ;
use crate::{Cause, Goal, InferCx, Obligation};

/// How many trials may lie inside each other before a goal with unknowns is left to wait.
const GUESS_LIMIT: u32 = 3;

impl InferCx<'_> {
    /// The goal that led to this one and is the same, if there is one. A lifetime that is a variable
    /// may have been made anew on the way round.
    pub(crate) fn repeated(&self, goal: TraitRef, obligation: &Obligation) -> Option<TraitRef> {
        let without_variables = |bound: TraitRef| {
            bound.map_free_regions(|region, _| {
                let region = self.shallow_region(region);
                if matches!(region, Region::Var(_)) { Region::Erased } else { region }
            })
        };
        let may_differ = self.tracks_regions() && self.is_structural(goal.def);
        let is_same = |above| {
            above == goal || (may_differ && without_variables(above) == without_variables(goal))
        };
        obligation.ancestors().find_map(|above| {
            let Goal::Trait(above) = above.goal else { return None };
            is_same(above).then_some(above)
        })
    }

    /// Whether a goal that led to this one asked the same, and knew at least as much. Only a trial
    /// gives up then. Elsewhere the variables may be just what the answer is to fix.
    pub(crate) fn is_fruitless_search(&mut self, goal: TraitRef, cause: &Cause) -> bool {
        if self.open_trials == 0 || !goal.has_infer() {
            return false;
        }
        // The nearest is the goal itself.
        let mut earlier = cause.goals().skip(1).filter_map(|above| args_for(goal.def, above));
        earlier.any(|above| self.is_special_case(above, goal.args))
    }

    /// Whether `general` could become `special`, by binding only its own variables.
    fn is_special_case(&mut self, special: GenericArgs, general: GenericArgs) -> bool {
        if plainly_differ(special, general) {
            return false;
        }
        self.probe(|this| {
            // Any type would do in place of a variable that must not be bound.
            let frozen = special.fold(&mut ReplaceVars(Ty::never));
            let loose = general.fold(&mut ReplaceVars(|| this.new_var(InferKind::Any)));
            this.unify_args(frozen, loose).is_ok()
        })
    }

    /// Each trial of a candidate for a goal with unknowns is a guess, and guesses multiply.
    pub(crate) fn is_guessing_too_deeply(&self, goal: TraitRef) -> bool {
        self.open_trials > GUESS_LIMIT && goal.has_infer()
    }
}

/// The arguments of a goal, if it is about this trait or one of its associated types.
fn args_for(of_trait: DefId, goal: Goal) -> Option<GenericArgs> {
    match goal {
        Goal::Trait(bound) => (bound.def == of_trait).then_some(bound.args),
        Goal::Projection(projection, _) => {
            let TyKind::Projection(assoc, args) = projection.kind() else { return None };
            (assoc.parent() == Some(of_trait)).then_some(args)
        }
        Goal::ClosureKind(..) | Goal::ConstHasType(..) => None,
    }
}

/// Puts something else in for each occurrence of a variable that can become any type.
struct ReplaceVars<F>(F);

impl<F: FnMut() -> Ty> Folder for ReplaceVars<F> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        if ty.is_unknown() { (self.0)() } else { ty.fold_parts(self) }
    }
}
