//! The last step: replaces every inference variable in the results by what it became.
//!
//! One that became nothing is the error "type annotations needed".

use base::{Diagnostic, HirId};
use hir::{Expr, ExprKind, HirLookups, LangItem};
use traits::{Goal, InferCx, Obligation};
use types::*;

use crate::checker::Checker;
use crate::errors;

impl Checker<'_> {
    pub fn write_back(mut self, body: &hir::Body) -> TypeckResults {
        let mut results = std::mem::take(&mut self.results);
        results.hidden_types =
            self.infer.opened.iter().map(|(&def, it)| (def, it.hidden)).collect();
        let mut resolver = Resolver { infer: &self.infer, unknown: None, saw_error: false };
        resolver.resolve_tables(&mut results, self.owner);
        let Resolver { unknown, saw_error, .. } = resolver;

        results.has_errors |= saw_error || self.cx.provider_has_errors();
        if !results.has_errors {
            match self.report_unknown(unknown, &results) {
                Some(error) => self.cx.emit(error),
                None => self.last_errors.drain(..).for_each(|error| self.cx.emit(error)),
            }
            results.has_errors = self.cx.provider_has_errors();
        }
        for (&opaque, hidden) in &results.hidden_types {
            let mut is_recursive = false;
            hidden.walk(|part| {
                is_recursive |= matches!(part.kind(), TyKind::Opaque(def, _) if def == opaque)
            });
            if is_recursive {
                self.cx.emit(
                    Diagnostic::coded(
                        "E0720",
                        HirId::of_owner(opaque),
                        "the type behind this `impl Trait` would contain itself",
                    )
                    .help("put the inner one behind a `Box<dyn Trait>`"),
                );
                results.has_errors = true;
            }
        }
        if !results.has_errors {
            body.value.walk(&mut |expr| mark_builtin_operator(expr, &mut results));
        }
        self.infer.write_reasons();
        results
    }

    /// `?` converts an error with `From`, which nobody wrote and so nobody should be told of.
    fn is_for_question_mark(&self, obligation: &Obligation) -> bool {
        let from_residual = self.cx.lang_item(LangItem::FromResidual).parent();
        obligation
            .ancestors()
            .any(|it| matches!(it.goal, Goal::Trait(goal) if Some(goal.def) == from_residual))
    }

    /// An obligation that is still waiting says more about the cause than a bare variable does.
    fn report_unknown(
        &self,
        unknown: Option<HirId>,
        results: &TypeckResults,
    ) -> Option<Diagnostic> {
        let mut waiting =
            self.infer.pending().iter().filter_map(|obligation| match obligation.goal {
                Goal::Trait(goal)
                    if !self.cx.is_lang_item(goal.def, LangItem::Sized)
                        && !self.is_for_question_mark(obligation) =>
                {
                    Some((obligation.origin?, self.infer.resolve(goal)))
                }
                _ => None,
            });
        match waiting.next() {
            Some((at, goal))
                if goal.self_ty().is_unknown()
                    && results
                        .resolutions
                        .get(at)
                        .is_some_and(|it| it.0.parent() == Some(goal.def)) =>
            {
                let error = Diagnostic::coded(
                    "E0790",
                    at,
                    format!("it is unclear whose impl of `{}` this is from", goal.def.name()),
                );
                Some(error.help(format!("name the type: `<Type as {}>::..`", goal.def.name())))
            }
            Some((at, goal)) => {
                let mut beside = self.infer.pending().iter().filter(|it| it.origin == Some(at));
                let is_projection = beside.any(|it| matches!(it.goal, Goal::Projection(..)));
                let error = Diagnostic::coded(
                    if is_projection { "E0284" } else { "E0283" },
                    unknown.unwrap_or(at),
                    "type annotations needed",
                );
                Some(error.label(at, format!("several types would satisfy `{goal}`")))
            }
            None => unknown
                .or(self.infer.pending().first().and_then(|first| first.origin))
                .map(errors::annotations_needed),
        }
    }
}

/// An operator on scalars is not a call after all, and does not borrow its operands.
fn mark_builtin_operator(expr: &Expr, results: &mut TypeckResults) {
    let (operands, borrowed): (Vec<&Expr>, usize) = match &expr.kind {
        ExprKind::Unary(hir::UnOp::Neg | hir::UnOp::Not, operand) => (vec![operand], 0),
        ExprKind::Binary(op, left, right) => {
            (vec![left, right], if op.is_comparison() { 2 } else { 0 })
        }
        ExprKind::AssignOp(_, place, value) => (vec![place, value], 1),
        _ => return,
    };
    if results.resolutions.get(expr.id).is_some_and(|(_, args)| args.types().all(Ty::is_scalar)) {
        results.resolutions.remove(expr.id);
        for operand in &operands[..borrowed] {
            results.adjustments.get_mut(operand.id).and_then(Vec::pop);
        }
    }
}

struct Resolver<'i, 'cx> {
    infer: &'i InferCx<'cx>,
    /// The first node whose type is not fully known.
    unknown: Option<HirId>,
    saw_error: bool,
}

impl Resolver<'_, '_> {
    fn resolve_tables(&mut self, results: &mut TypeckResults, owner: base::DefId) {
        for (node, ty) in results.variables.iter_mut(owner).chain(results.types.iter_mut(owner)) {
            self.resolve(ty, node);
        }
        for (node, (_, args)) in results.resolutions.iter_mut(owner) {
            self.resolve(args, node);
        }
        for (node, steps) in results.adjustments.iter_mut(owner) {
            steps.iter_mut().for_each(|step| self.resolve(&mut step.target, node));
        }
        for (node, references) in results.pattern_derefs.iter_mut(owner) {
            references.iter_mut().for_each(|reference| self.resolve(reference, node));
        }
        for (_, written) in results.annotations.iter_mut(owner) {
            *written = self.infer.resolve(*written).fold(&mut UnknownToError);
        }
        for capture in results.captures.values_mut().flatten() {
            self.resolve(&mut capture.ty, capture.used_at);
            capture.path.iter_mut().for_each(|(_, ty)| self.resolve(ty, capture.used_at));
        }
        for (&opaque, ty) in &mut results.hidden_types {
            self.resolve(ty, HirId::of_owner(opaque));
        }
    }

    fn resolve<T: Foldable>(&mut self, value: &mut T, node: HirId) {
        *value = self.infer.resolve(*value).erase_regions();
        self.saw_error |= value.has_error();
        if value.has_infer() {
            self.unknown.get_or_insert(node);
            *value = value.fold(&mut UnknownToError);
        }
    }
}

struct UnknownToError;

impl Folder for UnknownToError {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        if matches!(ty.kind(), TyKind::Infer(_)) { Ty::error() } else { ty.fold_parts(self) }
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        if constant.has_infer() { Const::new(ConstKind::Error) } else { constant }
    }
}
