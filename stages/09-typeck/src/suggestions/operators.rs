//! Mends the use of an operator.
//!
//! ```text
//! n += 1          with `n: &mut i32`      =>      *n += 1
//! if n = 1                                =>      if n == 1
//! "a" + "b"                               =>      "a".to_string() + "b"
//! ```

use base::{Edge, Edit, Suggestion};
use hir::{Expr, ExprKind, LangItem};
use types::*;

use super::is_str_reference;
use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    /// The operands of `expr` do not meet `needed`, which is the operator's trait.
    pub fn mend_operator(&mut self, expr: &Expr, needed: TraitRef) -> Option<Suggestion> {
        let (ExprKind::Binary(_, left, right) | ExprKind::AssignOp(_, left, right)) = &expr.kind
        else {
            return None;
        };
        let needed = self.infer.resolve(needed);
        let left_ty = needed.self_ty();
        let right_ty = needed.args.type_at(1);
        let with = |left, right| TraitRef::new(needed.def, [left, right]);

        if let Some(pointee) = self.usable_pointee(left_ty, expr)
            && self.may_hold(with(pointee, right_ty))
        {
            return self.written().prefix(left, "*").map(help::dereference);
        }
        if let Some(pointee) = self.usable_pointee(right_ty, right)
            && self.may_hold(with(left_ty, pointee))
        {
            return self.written().prefix(right, "*").map(help::dereference);
        }
        let is_addition = matches!(expr.kind, ExprKind::Binary(hir::BinOp::Add, ..));
        if is_addition && is_str_reference(left_ty) && is_str_reference(right_ty) {
            return self.written().postfix(left, ".to_string()").map(help::own_left_text);
        }

        // Of a float and an integer, the integer is converted, if two floats have the operator.
        if left_ty.is_float() && right_ty.is_integral() && self.may_hold(with(left_ty, left_ty)) {
            return self.convert(right, right_ty, left_ty);
        }
        let is_assignment = matches!(expr.kind, ExprKind::AssignOp(..));
        if left_ty.is_integral()
            && right_ty.is_float()
            && !is_assignment
            && self.may_hold(with(right_ty, right_ty))
        {
            return self.convert(left, left_ty, right_ty);
        }
        if !self.infer.can_unify(left_ty, right_ty) {
            return None;
        }

        // References are compared by what they refer to.
        let is_comparison = matches!(expr.kind, ExprKind::Binary(op, ..) if op.is_comparison());
        let operand = if is_comparison { left_ty.pointee().unwrap_or(left_ty) } else { left_ty };
        self.supply_trait(with(operand, operand))
    }

    /// What `*` would give of a reference, if `user` could then copy it, or else assign to it.
    fn usable_pointee(&mut self, reference: Ty, user: &Expr) -> Option<Ty> {
        let TyKind::Ref(_, mutability, pointee) = reference.kind() else { return None };
        let is_usable = if let ExprKind::AssignOp(..) | ExprKind::Assign(..) = user.kind {
            mutability == Mutability::Mut
        } else {
            self.surely_has(pointee, LangItem::Copy)
        };
        is_usable.then_some(pointee)
    }

    /// A mismatch at `expr` whose cause is an operator, or the operand on its left.
    pub(super) fn mend_other_operand(
        &mut self,
        expr: &Expr,
        found: Ty,
        expected: Ty,
    ) -> Option<Suggestion> {
        let written = self.written();
        if let ExprKind::Assign(left, right) = &expr.kind
            && expected == Ty::bool()
        {
            let from = Edge::End(written.span(left)?.into());
            let to = Edge::Start(written.span(right)?.into());
            return Some(help::compare(Edit::between(from, to, " == ")));
        }

        let parent = written.parent(expr)?;
        let (ExprKind::Assign(left, _) | ExprKind::Binary(_, left, _)) = &parent.kind else {
            return None;
        };
        if left.id == expr.id {
            return None;
        }
        let pointee = self.usable_pointee(self.type_so_far(left.id)?, parent)?;
        if !self.infer.can_unify(pointee, found) {
            return None;
        }
        written.prefix(left, "*").map(help::dereference)
    }
}
