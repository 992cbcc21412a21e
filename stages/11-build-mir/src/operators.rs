//! Arithmetic and casts, with the checks that make them safe.
//!
//! ```text
//! a + b      =>      _3 = AddWithOverflow(a, b); assert(!_3.1); _4 = _3.0
//! a / b      =>      assert(b != 0); assert(!(a == MIN && b == -1)); _4 = Div(a, b)
//! ```

use base::Origin;
use mir::*;
use query::InputQueries;
use types::thir::{Expr, ExprKind};
use types::{Foldable, IntTy, SignatureQueries, Ty, TyKind};

use crate::builder::Builder;

impl Builder<'_> {
    pub fn assert(&mut self, origin: Origin, condition: Operand, expected: bool, check: Check) {
        let unwind = self.unwind();
        let assert = |target| TerminatorKind::Assert { condition, expected, check, target, unwind };
        self.continue_after(origin, assert);
    }

    pub fn compare(&mut self, origin: Origin, op: BinOp, left: Operand, right: Operand) -> Operand {
        // A check reads operands that the operation itself is still to use.
        let comparison = Rvalue::Binary(op, left.copied(), right.copied());
        Operand::Move(self.compute_for(Purpose::Check, origin, Ty::bool(), comparison))
    }

    /// A constant must not overflow in any build. A library is checked too, and whoever
    /// instantiates its code takes the checks out again if they are not wanted. A promoted
    /// constant has left its checks behind, in its function.
    fn checks_overflow(&self, origin: Origin) -> bool {
        if self.body.kind == BodyKind::Promoted {
            return false;
        }
        let checks = self.body.kind.runs_at_compile_time() || self.cx.options().overflow_checks;
        if !checks {
            self.explain_absence(origin, |code| {
                format!("overflow checks are off in this build, so `{code}` is not checked")
            });
        }
        checks
    }

    pub fn unary(&mut self, expr: &Expr, op: hir::UnOp, operand: &Expr) -> Rvalue {
        let operand = self.operand(operand);
        if op == hir::UnOp::Not {
            return Rvalue::Unary(UnOp::Not, operand);
        }
        if let TyKind::Int(int) = expr.ty.kind()
            && self.checks_overflow(expr.origin)
        {
            let is_min = self.compare(expr.origin, BinOp::Eq, operand, minimum(int));
            self.assert(expr.origin, is_min, false, Check::NegationOverflow);
        }
        Rvalue::Unary(UnOp::Neg, operand)
    }

    pub fn binary(
        &mut self,
        origin: Origin,
        op: hir::BinOp,
        left: Operand,
        right: Operand,
    ) -> Rvalue {
        let op = machine_operation(op);
        let ty = left.ty(&self.body.locals);
        let TyKind::Int(int) = ty.kind() else { return Rvalue::Binary(op, left, right) };
        match op {
            BinOp::Add | BinOp::Sub | BinOp::Mul if self.checks_overflow(origin) => {
                return self.checked(origin, op, left, right);
            }
            BinOp::Shl | BinOp::Shr if self.checks_overflow(origin) => {
                self.check_shift(origin, op, int, right);
            }
            BinOp::Div | BinOp::Rem => self.check_division(origin, op, int, left, right),
            // Nothing else can fail.
            _ => {}
        }
        Rvalue::Binary(op, left, right)
    }

    fn checked(&mut self, origin: Origin, op: BinOp, left: Operand, right: Operand) -> Rvalue {
        let ty = left.ty(&self.body.locals);
        let reporting = match op {
            BinOp::Add => BinOp::AddWithOverflow,
            BinOp::Sub => BinOp::SubWithOverflow,
            _ => BinOp::MulWithOverflow,
        };
        self.explain(origin, |code| {
            let rule = if self.body.kind.runs_at_compile_time() {
                "a constant must never overflow"
            } else {
                "overflow checks are on in this build"
            };
            format!("`{code}` must fit in `{ty}`, and is checked because {rule}")
        });
        let pair_ty = Ty::tuple([ty, Ty::bool()]);
        let pair = self.compute(origin, pair_ty, Rvalue::Binary(reporting, left, right));
        self.assert(origin, Operand::Copy(pair.field(1, Ty::bool())), false, Check::Overflow(op));
        Rvalue::Use(Operand::Copy(pair.field(0, ty)))
    }

    fn check_shift(&mut self, origin: Origin, op: BinOp, int: IntTy, amount: Operand) {
        if known(amount).is_some_and(|amount| amount < int.bits().into()) {
            return;
        }
        // Read as unsigned, a negative amount is too large.
        let wide = Ty::int(IntTy::U128);
        let amount = self.compute_for(
            Purpose::Check,
            origin,
            wide,
            Rvalue::Cast(CastKind::IntToInt, amount.copied(), wide),
        );
        let width = Operand::scalar(wide, int.bits().into());
        let fits = self.compare(origin, BinOp::Lt, Operand::Copy(amount), width);
        self.assert(origin, fits, true, Check::Overflow(op));
    }

    fn check_division(
        &mut self,
        origin: Origin,
        op: BinOp,
        int: IntTy,
        left: Operand,
        right: Operand,
    ) {
        let ty = Ty::int(int);
        let minus_one = int.truncate(u128::MAX);
        if known(right).is_some_and(|divisor| divisor != 0 && divisor != minus_one) {
            self.explain_absence(origin, |code| {
                let dangers = if int.is_signed() { "neither 0 nor -1" } else { "not 0" };
                format!("`{code}` needs no check: its divisor is a literal that is {dangers}")
            });
            return;
        }

        let check = if op == BinOp::Div { Check::DivisionByZero } else { Check::RemainderByZero };
        let is_zero = self.compare(origin, BinOp::Eq, right, Operand::scalar(ty, 0));
        self.assert(origin, is_zero, false, check);

        // `-128_i8 / -1` would be 128.
        if int.is_signed() {
            let is_min = self.compare(origin, BinOp::Eq, left, minimum(int));
            let negates = self.compare(origin, BinOp::Eq, right, Operand::scalar(ty, minus_one));
            let both = self.compute_for(
                Purpose::Check,
                origin,
                Ty::bool(),
                Rvalue::Binary(BinOp::BitAnd, is_min, negates),
            );
            self.assert(origin, Operand::Move(both), false, Check::Overflow(op));
        }
    }

    pub fn cast(&mut self, source: &Expr, target: Ty) -> Rvalue {
        use TyKind::*;
        let mut operand = self.operand(source);
        let is_borrow = matches!(source.kind, ExprKind::RawBorrow(..));
        let kind = match (source.ty.kind(), target.kind()) {
            // One raw pointer may be cast to another that differs only in lifetimes.
            (RawPtr(..), RawPtr(..)) if target.has_erased_regions() && !is_borrow => {
                CastKind::PtrToPtr
            }
            _ if source.ty == target => return Rvalue::Use(operand),
            // An enum is cast by way of its discriminant.
            (Adt(def, _), Int(_)) => {
                let value = self.compute(source.origin, source.ty, Rvalue::Use(operand));
                let ty = Ty::int(self.cx.adt_def(def).discriminant_ty());
                let tag = Rvalue::Discriminant(value);
                operand =
                    Operand::Move(self.compute_for(Purpose::Discriminant, source.origin, ty, tag));
                CastKind::IntToInt
            }
            (Float(_), Float(_)) => CastKind::FloatToFloat,
            (Float(_), _) => CastKind::FloatToInt,
            (_, Float(_)) => CastKind::IntToFloat,
            (RawPtr(..) | FnPtr(_), Int(_)) => CastKind::PtrToInt,
            (Int(_), RawPtr(..)) => CastKind::IntToPtr,
            (_, RawPtr(..)) => CastKind::PtrToPtr,
            (_, Int(_) | Char) => CastKind::IntToInt,
            // The two types differ only in lifetimes.
            _ => return Rvalue::Use(operand),
        };
        Rvalue::Cast(kind, operand, target)
    }
}

fn known(operand: Operand) -> Option<u128> {
    let Operand::Constant(Constant { kind: ConstantKind::Scalar(bits), .. }) = operand else {
        return None;
    };
    Some(bits)
}

fn minimum(int: IntTy) -> Operand {
    Operand::scalar(Ty::int(int), 1 << (int.bits() - 1))
}

fn machine_operation(op: hir::BinOp) -> BinOp {
    match op {
        hir::BinOp::Add => BinOp::Add,
        hir::BinOp::Sub => BinOp::Sub,
        hir::BinOp::Mul => BinOp::Mul,
        hir::BinOp::Div => BinOp::Div,
        hir::BinOp::Rem => BinOp::Rem,
        hir::BinOp::BitAnd => BinOp::BitAnd,
        hir::BinOp::BitOr => BinOp::BitOr,
        hir::BinOp::BitXor => BinOp::BitXor,
        hir::BinOp::Shl => BinOp::Shl,
        hir::BinOp::Shr => BinOp::Shr,
        hir::BinOp::Eq => BinOp::Eq,
        hir::BinOp::Ne => BinOp::Ne,
        hir::BinOp::Lt => BinOp::Lt,
        hir::BinOp::Le => BinOp::Le,
        hir::BinOp::Gt => BinOp::Gt,
        hir::BinOp::Ge => BinOp::Ge,
        hir::BinOp::And | hir::BinOp::Or => base::bug!("`&&` and `||` are branches"),
    }
}
