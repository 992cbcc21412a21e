//! The last step: replaces every inference variable in the results by what it became.
//!
//! One that became nothing is the error "type annotations needed".

use base::HirId;
use hir::{Expr, ExprKind};
use traits::InferCx;
use types::*;

use crate::ambiguity::Unknown;
use crate::checker::Checker;

impl Checker<'_> {
    pub fn write_back(mut self, body: &hir::Body) -> TypeckResults {
        let mut results = std::mem::take(&mut self.results);
        // If something is undecided, the error is worked out from these two tables as they are now.
        if !self.infer.pending().is_empty() {
            self.results.variables = results.variables.clone();
            self.results.resolutions = results.resolutions.clone();
        }
        results.hidden_types =
            self.infer.opened.iter().map(|(&def, it)| (def, it.hidden)).collect();
        let mut resolver = Resolver { infer: &self.infer, unknown: None, saw_error: false };
        resolver.resolve_tables(&mut results, self.owner);
        let Resolver { unknown, saw_error, .. } = resolver;

        results.has_errors |= saw_error || self.cx.provider_has_errors();
        if !results.has_errors {
            match self.ambiguity_error(unknown, body) {
                Some(error) => self.cx.emit(error),
                None => self.last_errors.drain(..).for_each(|error| self.cx.emit(error)),
            }
            results.has_errors = self.cx.provider_has_errors();
        }
        if !results.has_errors {
            body.value.walk(&mut |expr| mark_builtin_operator(expr, &mut results));
        }
        self.infer.write_reasons();
        results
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
    unknown: Option<Unknown>,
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
            let mut is_constant = true;
            value.walk(|part| is_constant &= !matches!(part.kind(), TyKind::Infer(_)));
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
