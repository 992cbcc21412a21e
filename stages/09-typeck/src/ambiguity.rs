//! Chooses the error for a body in which some type is never decided.
//!
//! | Code | What is left open |
//! |---|---|
//! | E0282 | A type, and nothing narrows it down |
//! | E0283 | Which type meets a bound |
//! | E0284 | An associated type or a constant |
//! | E0790 | Whose impl `Trait::item` means |

use base::{Diagnostic, HirId};
use hir::{ExprKind, HirLookups, HirQueries, LangItem, StmtKind};
use traits::{Goal, Obligation};
use types::*;

use crate::checker::Checker;
use crate::errors;

/// The first node whose type is not fully known.
#[derive(Clone, Copy)]
pub(crate) struct Unknown {
    pub at: HirId,
    /// Whether all that it lacks is a constant.
    pub is_constant: bool,
}

impl Checker<'_> {
    /// `self.results` must still hold the variables as inference left them.
    pub fn ambiguity_error(
        &self,
        unknown: Option<Unknown>,
        body: &hir::Body,
    ) -> Option<Diagnostic> {
        // With no bound to blame, the place is the first node whose type is not known.
        let Some((obligation, at, goal)) = self.first_waiting_bound(body) else {
            let waiting = self.infer.pending().first().and_then(|first| first.origin);
            return match unknown {
                Some(Unknown { at, is_constant: true }) => Some(errors::unclear_constant(at)),
                Some(Unknown { at, .. }) => Some(errors::annotations_needed(at)),
                None => waiting.map(errors::annotations_needed),
            };
        };
        let unknown = unknown.map_or(at, |unknown| unknown.at);

        if let Some(variable) = self.half_known_variable_before(at, body) {
            return Some(errors::annotations_needed(variable));
        }
        if goal.self_ty().is_unknown() {
            // A bound that nobody wrote, as in `println!` or `for`, is no help in finding the type.
            let is_inside_comparison = obligation.parent.is_some() && self.is_comparison(at);
            if !self.is_written(at) || is_inside_comparison {
                return Some(errors::annotations_needed(unknown));
            }
            if self.names_item_without_self(at, goal.def) {
                return Some(errors::unclear_impl(goal.def, at));
            }
        }

        let mut beside = self.infer.pending().iter().filter(|other| other.origin == Some(at));
        if beside.any(|other| matches!(other.goal, Goal::Projection(..))) {
            Some(errors::unclear_associated_type(unknown, goal, at))
        } else {
            Some(errors::unclear_bound(unknown, goal, at))
        }
    }

    /// An obligation that is still waiting says more about the cause than a bare variable does.
    fn first_waiting_bound(&self, body: &hir::Body) -> Option<(&Obligation, HirId, TraitRef)> {
        self.infer.pending().iter().find_map(|obligation| {
            let Goal::Trait(goal) = obligation.goal else { return None };
            let is_sized = self.cx.is_lang_item(goal.def, LangItem::Sized);
            if is_sized || self.is_for_question_mark(obligation) {
                return None;
            }
            // In `sort(None)`, only an impl asks for `?0: Ord`. What lacks a type is the argument.
            let at = obligation.origin?;
            if obligation.parent.is_some() && self.is_given_half_known_value(at, body) {
                return None;
            }
            Some((obligation, at, self.infer.resolve(goal)))
        })
    }

    /// Whether `callee`, which is a function's path or a method call, is passed such a value.
    fn is_given_half_known_value(&self, callee: HirId, body: &hir::Body) -> bool {
        let Some(&(_, args)) = self.call_parts.get(&callee) else { return false };
        let mut passed: Vec<HirId> = args.iter().map(|arg| arg.id).collect();
        body.value.walk(&mut |expr| {
            if let ExprKind::MethodCall { receiver, .. } = &expr.kind
                && expr.id == callee
            {
                passed.push(receiver.id);
            }
        });
        let mut types = passed.into_iter().filter_map(|value| self.results.types.get(value));
        types.any(|&ty| self.is_half_known(ty))
    }

    /// `?` converts an error with `From`, which nobody wrote and so nobody should be told of.
    fn is_for_question_mark(&self, obligation: &Obligation) -> bool {
        let from_residual = self.cx.lang_item(LangItem::FromResidual).parent();
        obligation
            .ancestors()
            .any(|it| matches!(it.goal, Goal::Trait(goal) if Some(goal.def) == from_residual))
    }

    /// After `let list = Vec::new();`, the place to add a type is there, whatever bounds follow.
    fn half_known_variable_before(&self, node: HirId, body: &hir::Body) -> Option<HirId> {
        let span_of = |id: HirId| Some(self.cx.span_of(id.into())?.source_call_site());
        let start = span_of(node)?.start;
        let mut found = None;
        body.value.walk(&mut |expr| {
            let ExprKind::Block(block) = &expr.kind else { return };
            for statement in &block.statements {
                if let StmtKind::Let(local) = &statement.kind
                    && let Some(&ty) = self.results.variables.get(local.pat.id)
                    && span_of(statement.id).is_some_and(|span| span.end <= start)
                    && self.is_half_known(ty)
                {
                    found.get_or_insert(local.pat.id);
                }
            }
        });
        found
    }

    /// As `Vec<_>` is, and a bare `_` is not.
    fn is_half_known(&self, ty: Ty) -> bool {
        let ty = self.infer.resolve(ty);
        ty.has_infer()
            && !matches!(ty.kind(), TyKind::Infer(_) | TyKind::Closure(..) | TyKind::Coroutine(..))
    }

    /// Whether the user wrote this node, and no desugaring or library macro did.
    fn is_written(&self, node: HirId) -> bool {
        let source = self.cx.source_map(node.owner).nodes[node.index as usize];
        source.desugaring.is_none() && self.cx.noise_at(node).is_none()
    }

    fn is_comparison(&self, node: HirId) -> bool {
        let of_trait = self.results.resolutions.get(node).and_then(|(method, _)| method.parent());
        of_trait.is_some_and(|def| self.cx.is_lang_item(def, LangItem::PartialEq))
    }

    /// `Default::default()` has no argument whose type could be annotated.
    fn names_item_without_self(&self, node: HirId, of_trait: base::DefId) -> bool {
        let Some(&(item, _)) = self.results.resolutions.get(node) else { return false };
        let has_self = || self.cx.item(item).as_fn().is_some_and(|function| function.has_self);
        item.parent() == Some(of_trait) && !has_self()
    }
}
