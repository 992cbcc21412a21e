//! Lifts a borrowed constant expression out of its function, so that the borrow lasts forever.
//!
//! ```text
//! let r: &'static [u8] = &[1, 2];      =>      r = promoted[0]       // computed at compile time
//! ```
//!
//! The program must not be able to tell. So the value may have no destructor, which would no
//! longer run, and no `Cell`, which all calls would share; and computing it may not fail. So the
//! constant wraps on overflow, and the check stays where it was: `&(N - 1)` may never be reached.

use hir::{BinOp, HirQueries};
use mir::*;
use types::thir::{Expr, ExprKind, Extent};
use types::*;

use crate::builder::Builder;
use crate::inert::{has_behaviour, is_inert};
use crate::scopes::ScopeKind;

impl Builder<'_> {
    /// The constant that can stand for `borrow`, which borrows `place`.
    pub fn promote(&mut self, borrow: &Expr, place: &Expr) -> Option<Constant> {
        let is_shared = matches!(borrow.ty.kind(), TyKind::Ref(_, Mutability::Not, _));
        // Nothing can be written through a `&mut []`.
        let is_empty = matches!(&place.kind, ExprKind::Array(elements) if elements.is_empty());
        if !(is_shared || is_empty) {
            return None;
        }
        let lives_forever_anyway = temporary_under(place)?.extent == Extent::Forever;
        if lives_forever_anyway || !self.is_constant_expression(place) {
            return None;
        }

        if let Some(code) = self.text_to_explain(place.origin) {
            self.cx.journal().applied(borrow.origin, || {
                format!("the value of `{code}` never changes, so it is promoted to a constant")
            });
        }
        self.keep_overflow_checks(place);
        let kind =
            if is_shared { BorrowKind::Shared } else { BorrowKind::Mut { two_phase: false } };
        let promoted = Some(self.body.promoted.len() as u32);
        self.body.promoted.push(self.body_that_borrows(borrow, kind, place));

        let id = ConstId { def: self.body.def, args: self.identity_args(), promoted };
        Some(Constant { ty: borrow.ty, kind: ConstantKind::Unevaluated(id) })
    }

    /// A body of its own, whose result is `borrow`.
    fn body_that_borrows(&self, borrow: &Expr, kind: BorrowKind, place: &Expr) -> Body {
        let mut lifted =
            Builder::new(self.cx, self.body.def, BodyKind::Promoted, borrow.origin, &[], borrow.ty);
        lifted.in_scope(ScopeKind::Plain, borrow.origin, |lifted| {
            let place = lifted.place(place);
            lifted.assign(borrow.origin, RETURN_PLACE.into(), Rvalue::Ref(kind, place));
        });
        lifted.goto(borrow.origin, lifted.return_block);
        lifted.finish()
    }

    /// The place to borrow when only the value that it is part of can be promoted. In
    /// `&[2, 3, 5][n]` the array is a constant, and the index is applied when the program runs.
    pub fn place_in_promoted(&mut self, kind: BorrowKind, place: &Expr) -> Place {
        let can_promote =
            |whole: &Expr| whole.extent != Extent::Forever && self.is_constant_expression(whole);
        if kind != BorrowKind::Shared
            || !place.is_place()
            || !temporary_under(place).is_some_and(can_promote)
        {
            return self.place(place);
        }
        self.place(&through_a_borrow(place))
    }

    /// Builds the arithmetic of a promoted expression here too, for the sake of its checks alone.
    fn keep_overflow_checks(&mut self, expr: &Expr) {
        if matches!(expr.kind, ExprKind::Unary(..) | ExprKind::Binary(..)) && expr.ty.is_integral()
        {
            self.operand(expr);
            return;
        }
        for part in expr.children() {
            base::with_stack(|| self.keep_overflow_checks(part));
        }
    }

    fn is_constant_expression(&self, expr: &Expr) -> bool {
        // What is inside a promoted constant lives for ever already.
        if self.body.kind == BodyKind::Promoted {
            return false;
        }
        // A constant may point to a static, though it may not read one.
        if let ExprKind::Borrow { mutability: Mutability::Not, place, .. } = &expr.kind
            && let ExprKind::Static(_) = place.kind
        {
            return self.body.kind.runs_at_compile_time();
        }
        let are_parts_constant =
            || expr.children().iter().all(|part| self.is_constant_expression(part));
        self.is_constant_operation(expr) && base::with_stack(are_parts_constant)
    }

    /// Whether `expr` would be constant if its parts were.
    fn is_constant_operation(&self, expr: &Expr) -> bool {
        use ExprKind::*;
        match &expr.kind {
            Scalar(_) | Function | Bytes(_) | ConstParam(_) | Tuple(_) | Array(_) => true,
            Repeat(..) | Unary(..) | Coerce(..) | Scope(_) => true,
            Closure(..) => expr.ty.coroutine_body().is_none(),
            Block(statements, _) => statements.is_empty(),
            Const(id) => self.is_inert(expr.ty) || self.cx.has_inert_value(id.def),
            Adt { .. } => !has_behaviour(self.cx, expr.ty),
            Field(base, _) => !has_behaviour(self.cx, base.ty),
            Index(base, index) => is_in_bounds(base.ty, index),
            Deref(pointer) => matches!(pointer.kind, Borrow { .. } | Bytes(_)),
            Borrow { mutability, .. } => *mutability == Mutability::Not,
            // An address is not known until the program runs.
            Cast(source) => !(source.ty.is_address() && expr.ty.is_integral()),
            Binary(BinOp::And | BinOp::Or, ..) => false,
            Binary(BinOp::Div | BinOp::Rem, _, divisor) if divisor.ty.is_integral() => {
                is_safe_divisor(divisor)
            }
            Binary(_, left, _) => !left.ty.is_address(),
            // A promoted call is always made. In a constant, up to its first branch, it is anyway.
            Call(callee, _) => {
                let is_made_anyway = self.body.kind.runs_at_compile_time() && !self.has_branched;
                (is_made_anyway || self.is_promotable(callee)) && self.is_inert(expr.ty)
            }
            Variable(..) | Static(_) | RawBorrow(..) | Assign(..) | AssignOp(..) => false,
            If { .. } | Let(..) | Match(..) | Loop(_) => false,
            NeverToAny(_) | Break(..) | Continue(_) | Return(_) => false,
            TaskContext | Yield => false,
        }
    }

    fn is_promotable(&self, callee: &Expr) -> bool {
        let TyKind::FnDef(def, _) = callee.ty.kind() else { return false };
        self.cx.owned_item(def).is_some_and(|item| item.attributes.promotable)
    }

    fn is_inert(&self, ty: Ty) -> bool {
        is_inert(self.cx, self.env, ty)
    }
}

/// Whether `index` is a literal that is known to lie inside an array.
fn is_in_bounds(array: Ty, index: &Expr) -> bool {
    let (TyKind::Array(_, length), &ExprKind::Scalar(position)) = (array.kind(), &index.kind)
    else {
        return false;
    };
    length.as_usize().is_some_and(|length| position < length.into())
}

/// Whether `divisor` is a literal that no division fails on. Besides zero, `MIN / -1` fails.
fn is_safe_divisor(divisor: &Expr) -> bool {
    let (TyKind::Int(int), &ExprKind::Scalar(bits)) = (divisor.ty.kind(), &divisor.kind) else {
        return false;
    };
    bits != 0 && !(int.is_signed() && int.sign_extend(bits) == -1)
}

/// The value that would have to be put in memory for `place` to exist.
fn temporary_under(place: &Expr) -> Option<&Expr> {
    Some(place.without_projections()).filter(|whole| !whole.is_place())
}

/// The same place, with `*&value` for the value that it is part of.
fn through_a_borrow(place: &Expr) -> Expr {
    let kind = match &place.kind {
        ExprKind::Field(base, index) => ExprKind::Field(Box::new(through_a_borrow(base)), *index),
        ExprKind::Index(base, index) => {
            ExprKind::Index(Box::new(through_a_borrow(base)), index.clone())
        }
        _ => {
            let mutability = Mutability::Not;
            let whole = Box::new(place.clone());
            let kind = ExprKind::Borrow { mutability, two_phase: false, place: whole };
            ExprKind::Deref(Box::new(Expr { ty: place.ty.reference(mutability), kind, ..*place }))
        }
    };
    Expr { kind, ..*place }
}
