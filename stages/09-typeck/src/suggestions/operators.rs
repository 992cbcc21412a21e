//! Mends the use of an operator.
//!
//! ```text
//! n += 1          with `n: &mut i32`      =>      *n += 1
//! if n = 1                                =>      if n == 1
//! "a" + "b"                               =>      "a".to_string() + "b"
//! ```

use base::{Edge, Edit, Suggestion};
use hir::editing::is_from_library;
use hir::{Expr, ExprKind, LangItem, UnOp};
use types::*;

use super::{behind_references, is_string, success_of};
use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    /// The operands of `expr` do not meet `needed`, which is the operator's trait.
    pub fn mend_operator(&mut self, expr: &Expr, needed: TraitRef) -> Option<Suggestion> {
        let (ExprKind::Binary(_, left, right) | ExprKind::AssignOp(_, left, right)) = &expr.kind
        else {
            return None;
        };
        let (left, right) = (self.as_argument(left), self.as_argument(right));
        let needed = self.infer.resolve(needed);
        let left_ty = needed.self_ty();
        let right_ty = needed.args.type_at(1);
        let with = |left, right| TraitRef::new(needed.def, [left, right]);

        let awaited = (self.add_await(left, left_ty, |this, it| this.may_hold(with(it, right_ty))))
            .or_else(|| {
                self.add_await(right, right_ty, |this, it| this.may_hold(with(left_ty, it)))
            });
        if awaited.is_some() {
            return awaited;
        }
        for (stars, pointee) in self.usable_pointees(left_ty, expr) {
            if self.may_hold(with(pointee, right_ty)) {
                return self.dereference(left, &stars);
            }
        }
        for (stars, pointee) in self.usable_pointees(right_ty, right) {
            if self.may_hold(with(left_ty, pointee)) {
                return self.dereference(right, &stars);
            }
        }
        if let ExprKind::Binary(hir::BinOp::Add, ..) = expr.kind
            && let Some(fix) = self.join_text(left, left_ty, right, right_ty)
        {
            return Some(fix);
        }
        if let Some(inside) = success_of(left_ty)
            && self.may_hold(with(inside, right_ty))
        {
            return self.open(left, left_ty);
        }
        if let Some(inside) = success_of(right_ty)
            && self.may_hold(with(left_ty, inside))
        {
            return self.open(right, right_ty);
        }
        for (operand, ty) in [(left, left_ty), (right, right_ty)] {
            if let TyKind::FnDef(..) | TyKind::Closure(..) = ty.kind() {
                return self.call_it(operand, self.cx.bound_sig(ty)?.0);
            }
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
            // `T * 2`
            let is_generic = matches!(left_ty.kind(), TyKind::Param(_));
            return if is_generic { self.supply_trait(needed) } else { None };
        }

        // References are compared by what they refer to.
        let is_comparison = matches!(expr.kind, ExprKind::Binary(op, ..) if op.is_comparison());
        let operand = if is_comparison { left_ty.pointee().unwrap_or(left_ty) } else { left_ty };
        self.supply_trait(with(operand, operand))
    }

    /// `assert_eq!(a, b)` compares `*left` with `*right` inside `match (&a, &b)`. Given one of those
    /// operands, finds the argument that it stands for. Any other operand stands for itself.
    pub(super) fn as_argument<'e>(&self, operand: &'e Expr) -> &'e Expr
    where
        Self: 'e,
    {
        let written = self.written();
        let argument = || {
            let ExprKind::Unary(UnOp::Deref, _) = operand.kind else { return None };
            let comparison = written
                .parent(operand)
                .filter(|_| written.source(operand.id).span.is_from_library_macro())?;
            let ExprKind::Binary(_, left, _) = &comparison.kind else { return None };
            let pair = written.ancestors(comparison).find_map(|outer| match &outer.kind {
                ExprKind::Match(pair, ..) => Some(pair),
                _ => None,
            })?;
            let ExprKind::Tuple(borrows) = &pair.kind else { return None };
            let ExprKind::AddrOf { place, .. } =
                &borrows.get(usize::from(left.id != operand.id))?.kind
            else {
                return None;
            };
            Some(&**place)
        };
        argument().unwrap_or(operand)
    }

    /// What some `*`s would give of a `pointer`, where `user` could then use it without moving it.
    fn usable_pointees(&mut self, pointer: Ty, user: &Expr) -> Vec<(String, Ty)> {
        let is_assigned = matches!(user.kind, ExprKind::AssignOp(..) | ExprKind::Assign(..));
        if is_assigned && matches!(pointer.kind(), TyKind::Ref(_, Mutability::Not, _)) {
            return Vec::new();
        }
        let is_comparison =
            |expr: &Expr| matches!(expr.kind, ExprKind::Binary(op, ..) if op.is_comparison());
        let is_compared =
            is_comparison(user) || self.written().parent(user).is_some_and(is_comparison);

        let mut usable = Vec::new();
        for (count, pointee) in (1..).zip(self.dereferences(pointer, user.id)) {
            let is_known = !pointee.is_unknown();
            if is_known && (is_assigned || is_compared || self.surely_has(pointee, LangItem::Copy))
            {
                usable.push(("*".repeat(count), pointee));
            }
        }
        usable
    }

    /// A `*` before a `&` is the same as neither.
    fn dereference(&self, expr: &Expr, stars: &str) -> Option<Suggestion> {
        if let (ExprKind::AddrOf { place, .. }, "*") = (&expr.kind, stars) {
            return self.written().replace_prefix(expr, place, "").map(help::remove_borrow);
        }
        self.written().prefix(expr, stars).map(help::dereference)
    }

    /// `+` takes a `String` on its left, and a `&str` on its right.
    fn join_text(
        &self,
        left: &Expr,
        left_ty: Ty,
        right: &Expr,
        right_ty: Ty,
    ) -> Option<Suggestion> {
        let is_text = |ty: Ty| ty.kind() == TyKind::Str || is_string(ty);
        if !is_text(left_ty.pointee()?) || !is_text(behind_references(right_ty)) {
            return None;
        }
        let written = self.written();
        let mut edits = match &left.kind {
            ExprKind::AddrOf { place, .. } if is_string(left_ty.pointee()?) => {
                [written.replace_prefix(left, place, "")?, written.postfix(place, ".clone()")?]
                    .concat()
            }
            _ => written.postfix(left, ".to_string()")?,
        };
        if is_string(right_ty) {
            edits.extend(written.prefix(right, "&")?);
        }
        Some(help::own_left_text(edits))
    }

    /// `place`, a `ty`, stands left of `=` or `+=`, and is no place.
    pub fn mend_assignment(&self, place: &Expr, ty: Ty) -> Option<Suggestion> {
        let written = self.written();
        let ty = self.infer.resolve(ty);
        let is_guard = ["RefMut", "MutexGuard"]
            .iter()
            .any(|name| matches!(ty.kind(), TyKind::Adt(def, _) if is_from_library(def, name)));
        if is_guard || matches!(ty.kind(), TyKind::Ref(_, Mutability::Mut, _)) {
            return written.prefix(place, "*").map(help::dereference);
        }
        let assignment = written.parent(place)?;
        let is_statement = matches!(written.parent(assignment)?.kind, ExprKind::Block(_));
        self.compare_instead(assignment).filter(|_| !is_statement)
    }

    fn compare_instead(&self, assignment: &Expr) -> Option<Suggestion> {
        let ExprKind::Assign(left, right) = &assignment.kind else { return None };
        let from = Edge::End(self.written().span(left)?.into());
        let to = Edge::Start(self.written().span(right)?.into());
        Some(help::compare(Edit::between(from, to, " == ")))
    }

    /// `expr` is `*operand`, and that is a `ty`, which is no pointer.
    pub fn mend_dereference(&mut self, expr: &Expr, operand: &Expr, ty: Ty) -> Option<Suggestion> {
        if success_of(ty).is_some_and(|inside| !self.dereferences(inside, expr.id).is_empty()) {
            return self.open(operand, ty);
        }
        self.written().replace_prefix(expr, operand, "").map(help::remove_dereference)
    }

    /// A mismatch at `expr` whose cause is an operator, or the operand on its left.
    pub(super) fn mend_other_operand(
        &mut self,
        expr: &Expr,
        found: Ty,
        expected: Ty,
    ) -> Option<Suggestion> {
        let written = self.written();
        if expected == Ty::bool()
            && let Some(fix) = self.compare_instead(expr)
        {
            return Some(fix);
        }

        let parent = written.parent(expr)?;
        let (ExprKind::Assign(left, _) | ExprKind::Binary(_, left, _)) = &parent.kind else {
            return None;
        };
        if left.id == expr.id {
            return None;
        }
        let usable = self.usable_pointees(self.type_so_far(left.id)?, parent);
        let (stars, _) =
            usable.into_iter().find(|&(_, pointee)| self.infer.can_unify(pointee, found))?;
        self.dereference(self.as_argument(left), &stars)
    }
}
