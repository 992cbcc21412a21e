//! Chooses the code that an error points at, when an obligation turns out to be false.
//!
//! ```text
//! show(1, Secret)          `T: Display` is a bound of `show`, but it is the second argument that is wrong
//!         ^^^^^^
//! ```

use base::{HirId, Origin, Part};
use hir::{Desugaring, Expr, HirLookups, HirQueries};
use traits::{Failure, Goal, Obligation, Unsolved};
use types::*;

use crate::branches::source_of_value;
use crate::checker::Checker;

impl Checker<'_> {
    /// `None` for an obligation that no code in the body gave rise to.
    pub fn blame(&self, Unsolved { obligation, failure }: &Unsolved) -> Option<Origin> {
        if *failure == Failure::Mismatch
            && let Some(result) = self.result_of_closure(obligation.goal)
        {
            return Some(result.into());
        }
        self.culprit(obligation)
    }

    /// A method of a trait whose impls overlap could be either's. Its caller is not to blame.
    pub fn is_call_into_overlap(&self, obligation: &Obligation) -> bool {
        let Some(origin) = obligation.origin else { return false };
        let is_method_call = self.call_parts.get(&origin).is_some_and(|&(name, _)| name != origin);
        is_method_call && obligation.rests_on_overlap(self.cx)
    }

    /// Where a closure gets its result, if the goal is about that.
    fn result_of_closure(&self, goal: Goal) -> Option<HirId> {
        let subject = subject_of(self.infer.resolve(goal))?;
        let TyKind::Closure(def, _) = subject.kind() else { return None };
        let checked = self.closures.iter().find(|checked| checked.closure.def == def)?;
        let hir::Closure { decl, body, .. } = checked.closure;
        let is_written = decl.output.kind != hir::TyKind::Infer;
        Some(if is_written { decl.output.id } else { source_of_value(body) })
    }

    /// When a callee's bound fails, the argument with the failing type is to blame, if there is one.
    pub fn culprit(&self, obligation: &Obligation) -> Option<Origin> {
        let origin = obligation.origin?;
        if self.desugaring_of(origin) == Some(Desugaring::Await) {
            return Some(origin.into());
        }
        let Some(&(name, args)) = self.call_parts.get(&origin) else {
            let part = if self.is_operator(origin) { Part::Operator } else { Part::Whole };
            return Some(origin.part(part));
        };

        // The callee's own bound is the one at the top of the failed proof.
        let bound = obligation.ancestors().last().unwrap_or(obligation);
        let Some(failing) = subject_of(self.infer.resolve(bound.goal)) else {
            return Some(name.into());
        };
        let has_it = |arg: &&Expr| {
            let ty = self.results.types.get(arg.id).map(|&ty| self.infer.resolve(ty));
            ty.is_some_and(|ty| ty == failing || ty.pointee() == Some(failing))
        };
        Some(args.iter().find(has_it).map_or(name, |arg| arg.id).into())
    }

    /// `?` and `.await` each ask several things of their operand, and one wrong type fails them all.
    pub fn is_second_failure_of_sugar(&mut self, failed: &Obligation) -> bool {
        let Some(origin) = failed.origin else { return false };
        let Some(Desugaring::QuestionMark | Desugaring::Await) = self.desugaring_of(origin) else {
            return false;
        };
        let Some(needed) = self.infer.resolve(failed.goal).needed_trait(self.cx) else {
            return false;
        };
        let end = self.cx.span_of(origin.into()).map(|span| span.last_byte());
        !self.failures_of_sugar.insert((end, needed))
    }

    fn desugaring_of(&self, node: HirId) -> Option<Desugaring> {
        self.cx.source_map(self.owner).nodes.get(node.index as usize)?.desugaring
    }

    /// Whether a node that is no call stands for a member of a trait.
    fn is_operator(&self, node: HirId) -> bool {
        let Some(&(def, _)) = self.results.resolutions.get(node) else { return false };
        self.cx.container_of(def).is_some_and(|container| container.as_trait().is_some())
    }
}

/// The `T` of `T: Trait`, and of `T::Name == U`.
pub(crate) fn subject_of(goal: Goal) -> Option<Ty> {
    match goal {
        Goal::Trait(bound) => Some(bound.self_ty()),
        Goal::Projection(projection, _) => {
            let TyKind::Projection(_, args) = projection.kind() else { return None };
            Some(args.type_at(0))
        }
        Goal::ClosureKind(..) | Goal::ConstHasType(..) => None,
    }
}
