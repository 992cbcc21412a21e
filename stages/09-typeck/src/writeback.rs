//! The last step: replaces every inference variable in the results by what it became.
//!
//! One that became nothing is the error "type annotations needed".

use base::HirId;
use hir::{Expr, ExprKind};
use traits::InferCx;
use types::*;

use crate::ambiguity::Unknown;
use crate::checker::Checker;
use crate::late_signatures::LateSignatures;

impl Checker<'_> {
    pub fn write_back(mut self, body: &hir::Body) -> TypeckResults {
        let mut results = std::mem::take(&mut self.results);
        // If something is undecided, the error is worked out from these tables as they are now.
        if !self.infer.pending().is_empty() {
            self.results.variables = results.variables.clone();
            self.results.types = results.types.clone();
            self.results.resolutions = results.resolutions.clone();
        }

        results.hidden_types =
            self.infer.opened.iter().map(|(&def, it)| (def, it.hidden)).collect();
        let late = self.finish_late_signatures();
        let mut resolver = Resolver { infer: &self.infer, late, unknown: None, saw_error: false };
        resolver.resolve_tables(&mut results, self.owner);
        let Resolver { unknown, saw_error, .. } = resolver;

        results.has_errors |= saw_error || self.cx.provider_has_errors();
        results.has_errors |= self.waits_because_of_error();
        if !results.has_errors {
            self.report_what_is_left(unknown, body);
            results.has_errors = self.cx.provider_has_errors();
        }
        if !results.has_errors {
            body.value.walk(&mut |expr| mark_builtin_operator(expr, &mut results));
        }
        self.infer.write_reasons();
        results
    }

    /// Whether a mistake in some item may be why obligations are left.
    fn waits_because_of_error(&self) -> bool {
        let mut waiting = self.infer.pending().iter();
        waiting.any(|obligation| self.infer.has_seen_error || obligation.rests_on_overlap(self.cx))
    }

    /// The errors that are reported only of a body with no other.
    fn report_what_is_left(&mut self, unknown: Option<Unknown>, body: &hir::Body) {
        if let Some(error) = self.ambiguity_error(unknown, body) {
            let fix = self.mend_unknown_type(&error);
            self.cx.emit(error.fixes(fix));
            return;
        }
        for error in self.last_errors.drain(..) {
            self.cx.emit(error);
        }
    }
}

/// An operator on scalars is not a call after all, and does not borrow its operands.
fn mark_builtin_operator(expr: &Expr, results: &mut TypeckResults) {
    let is_operator = matches!(
        expr.kind,
        ExprKind::Unary(hir::UnOp::Neg | hir::UnOp::Not, _)
            | ExprKind::Binary(..)
            | ExprKind::AssignOp(..)
    );
    let is_on_scalars = |(_, args): &(_, GenericArgs)| args.types().all(Ty::is_scalar);
    if !is_operator || !results.resolutions.get(expr.id).is_some_and(is_on_scalars) {
        return;
    }
    results.resolutions.remove(expr.id);

    // The borrow for the trait's method is an operand's last adjustment.
    let mut drop_borrow = |operand: &Expr| {
        results.adjustments.get_mut(operand.id).and_then(Vec::pop);
    };
    if let ExprKind::AssignOp(_, place, _) = &expr.kind {
        drop_borrow(place);
    } else if let ExprKind::Binary(op, left, right) = &expr.kind
        && op.is_comparison()
    {
        drop_borrow(left);
        drop_borrow(right);
    }
}

/// Resolves the types in the tables, and notes what is wrong with them.
struct Resolver<'i, 'cx> {
    infer: &'i InferCx<'cx>,
    late: LateSignatures,
    unknown: Option<Unknown>,
    saw_error: bool,
}

impl Resolver<'_, '_> {
    fn resolve_tables(&mut self, results: &mut TypeckResults, owner: base::DefId) {
        // The first node that is unknown gets the error, and a variable is the best place for a type.
        for (node, ty) in results.variables.iter_mut(owner).chain(results.types.iter_mut(owner)) {
            self.resolve(ty, node);
        }
        for (node, (_, args)) in results.resolutions.iter_mut(owner) {
            self.resolve(args, node);
        }
        for (node, steps) in results.adjustments.iter_mut(owner) {
            for step in steps {
                self.resolve(&mut step.target, node);
            }
        }
        for (node, references) in results.pattern_derefs.iter_mut(owner) {
            for reference in references {
                self.resolve(reference, node);
            }
        }

        // These keep their lifetimes, which are what they are for.
        for (_, written) in results.annotations.iter_mut(owner) {
            *written = self.late.apply_to(self.infer.resolve(*written)).fold(&mut UnknownToError);
        }

        for capture in results.captures.values_mut().flatten() {
            self.resolve(&mut capture.ty, capture.used_at);
            for (_, ty) in &mut capture.path {
                self.resolve(ty, capture.used_at);
            }
        }
        for (at, goal) in &mut results.goals_on_futures {
            self.resolve(goal, at.node);
        }
        for (&opaque, ty) in &mut results.hidden_types {
            self.resolve(ty, HirId::of_owner(opaque));
        }
    }

    fn resolve<T: Foldable>(&mut self, value: &mut T, node: HirId) {
        *value = self.late.apply_to(self.infer.resolve(*value)).erase_regions();
        self.saw_error |= value.has_error();
        if value.has_infer() {
            let is_constant = !value.any_part(|part| matches!(part.kind(), TyKind::Infer(_)));
            self.unknown.get_or_insert(Unknown { at: node, is_constant });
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
