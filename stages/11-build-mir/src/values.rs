//! Expressions wanted as values: what one statement can compute from operands.
//!
//! An operand that is not a constant is first evaluated into a temporary. Using `x` directly would
//! be wrong in `x + { x = 2; 1 }`. The optimiser removes the copies that were not needed.

use hir::LangItem;
use mir::*;
use types::Foldable;
use types::coroutine::UNRESUMED;
use types::thir::{Expr, ExprKind};
use types::{AdtKind, CoroutineArgs, Mutability, SignatureQueries, Ty, TyKind, TypeLookups};

use crate::builder::Builder;

impl Builder<'_> {
    /// The innermost scope owns the operand until it is given up, in case the next one panics.
    pub fn operand(&mut self, expr: &Expr) -> Operand {
        if let Some(constant) = constant(expr)
            && !self.is_annotated_constant(expr)
        {
            return Operand::Constant(constant);
        }
        let local = self.temporary(expr.ty, expr.origin);
        self.evaluate_into(local.into(), expr);
        self.schedule_drop(self.innermost(), local);
        Operand::Move(local.into())
    }

    /// What is written in the path of a function that is called is found by the call's origin.
    pub fn callee(&mut self, expr: &Expr) -> Operand {
        if expr.kind == ExprKind::Function {
            Operand::zero_sized(expr.ty)
        } else {
            self.operand(expr)
        }
    }

    pub fn operands(&mut self, exprs: &[Expr]) -> Vec<Operand> {
        exprs.iter().map(|expr| self.operand(expr)).collect()
    }

    /// Reads a place: by copy if its type allows, and otherwise by move.
    pub fn consume(&self, place: Place, ty: Ty) -> Operand {
        if ty.is_scalar() || self.cx.implements(self.env, ty, LangItem::Copy) {
            Operand::Copy(place)
        } else {
            Operand::Move(place)
        }
    }

    pub fn value(&mut self, expr: &Expr) -> Rvalue {
        use ExprKind::*;
        match &expr.kind {
            Variable(..) | Static(_) | Field(..) | Index(..) | Deref(_) | TaskContext => {
                Rvalue::Use(self.read(expr))
            }
            Scalar(_) | Function | Bytes(_) | ConstParam(_) | Const(_) => {
                Rvalue::Use(Operand::Constant(constant(expr).expect("these are constants")))
            }
            Borrow { mutability, two_phase, place } => {
                self.borrow(expr, borrow_kind(*mutability, *two_phase), place)
            }
            RawBorrow(mutability, place) => Rvalue::RawPtr(*mutability, self.place(place)),
            Tuple(fields) => Rvalue::Aggregate(AggregateKind::Tuple, self.operands(fields)),
            Array(elements) => {
                let element = expr.ty.element().expect("an array has elements");
                Rvalue::Aggregate(AggregateKind::Array(element), self.operands(elements))
            }
            Repeat(element, length) => Rvalue::Repeat(self.operand(element), *length),
            Adt { variant, fields, base } => self.adt(expr.ty, *variant, fields, base.as_deref()),
            Closure(def, captures) => self.closure(expr, *def, captures),
            Unary(op, operand) => self.unary(expr, *op, operand),
            Binary(op, left, right) => {
                let left = self.operand(left);
                let right = self.operand(right);
                self.binary(expr.origin, *op, left, right)
            }
            Cast(operand) => {
                let value = self.cast(operand, expr.ty);
                self.ascribed_cast(expr, value)
            }
            Coerce(coercion, operand) => {
                Rvalue::Cast(CastKind::Coercion(*coercion), self.operand(operand), expr.ty)
            }

            Call(..)
            | Assign(..)
            | AssignOp(..)
            | NeverToAny(_)
            | Scope(_)
            | Block(..)
            | If { .. }
            | Let(..)
            | Match(..)
            | Loop(_)
            | Break(..)
            | Continue(_)
            | Yield
            | Return(_) => {
                base::bug!("this takes more than one statement, and so needs a destination")
            }
        }
    }

    fn read(&mut self, expr: &Expr) -> Operand {
        let place = self.place(expr);
        let operand = self.consume(place, expr.ty);
        if matches!(operand, Operand::Move(_)) {
            self.explain(expr.origin, |code| {
                // A capture has the origin of its closure, whose text is not what is moved.
                let is_closure = |ty: Ty| {
                    ty != expr.ty
                        && matches!(ty.kind(), TyKind::Closure(..) | TyKind::Coroutine(..))
                };
                let is_capture =
                    self.results.types.get(expr.origin.node).copied().is_some_and(is_closure);
                let moved = match self.name_of(place) {
                    Some(name) => format!("`{name}`"),
                    None if is_capture => format!("something that `{code}` captures"),
                    None => format!("`{code}`"),
                };
                let is_not =
                    if expr.ty.any_part(Ty::is_abstract) { "is not known to be" } else { "is not" };
                format!("{moved} is moved, because `{}` {is_not} `Copy`", expr.ty)
            });
        }
        operand
    }

    fn borrow(&mut self, expr: &Expr, kind: BorrowKind, place: &Expr) -> Rvalue {
        match self.promote(expr, place) {
            Some(promoted) => Rvalue::Use(Operand::Constant(promoted)),
            None => Rvalue::Ref(kind, self.place_in_promoted(kind, place)),
        }
    }

    /// A closure is a struct of what it captures. A future has its state as well.
    fn closure(&mut self, expr: &Expr, def: base::DefId, captures: &[Expr]) -> Rvalue {
        self.mention_uncaptured(expr.origin, def);
        let mut fields = self.operands(captures);
        if let TyKind::Coroutine(_, args) = expr.ty.kind() {
            fields.push(Operand::scalar(CoroutineArgs(args).state_ty(), UNRESUMED.into()));
            return Rvalue::Aggregate(AggregateKind::Coroutine(def, args), fields);
        }
        let TyKind::Closure(_, args) = expr.ty.kind() else { base::bug!("not a closure") };
        Rvalue::Aggregate(AggregateKind::Closure(def, args), fields)
    }

    /// Fields are evaluated in the order written, and listed in the order declared.
    fn adt(&mut self, ty: Ty, variant: u32, fields: &[(u32, Expr)], base: Option<&Expr>) -> Rvalue {
        let TyKind::Adt(def, args) = ty.kind() else { base::bug!("`{ty}` should be an ADT") };
        let mut given: Vec<(u32, Operand)> =
            fields.iter().map(|(index, value)| (*index, self.operand(value))).collect();
        if self.cx.adt_def(def).kind == AdtKind::Union {
            let (field, operand) = given[0];
            return Rvalue::Aggregate(AggregateKind::Union(def, args, field), vec![operand]);
        }
        if let Some(base) = base {
            self.take_other_fields(ty, base, &mut given);
        }

        given.sort_by_key(|&(index, _)| index);
        let operands = given.into_iter().map(|(_, operand)| operand).collect();
        Rvalue::Aggregate(AggregateKind::Adt(def, args, variant), operands)
    }

    /// `Point { x: 1, ..base }` takes from `base` each field that is not `given`.
    fn take_other_fields(&mut self, ty: Ty, base: &Expr, given: &mut Vec<(u32, Operand)>) {
        let place = self.place(base);
        for (index, field_ty) in (0..).zip(self.cx.field_types(self.env, ty, 0)) {
            if given.iter().all(|&(written, _)| written != index) {
                // By way of a temporary, since the result may be written over `base`.
                let field = self.consume(place.field(index as usize, field_ty), field_ty);
                let taken = self.compute(base.origin, field_ty, Rvalue::Use(field));
                given.push((index, Operand::Move(taken)));
            }
        }
    }
}

pub(crate) fn borrow_kind(mutability: Mutability, two_phase: bool) -> BorrowKind {
    match mutability {
        Mutability::Not => BorrowKind::Shared,
        Mutability::Mut => BorrowKind::Mut { two_phase },
    }
}

/// The constant that `expr` is, if it is one.
fn constant(expr: &Expr) -> Option<Constant> {
    let kind = match &expr.kind {
        ExprKind::Scalar(bits) => ConstantKind::Scalar(*bits),
        ExprKind::Function => ConstantKind::ZeroSized,
        ExprKind::Tuple(fields) if fields.is_empty() => ConstantKind::ZeroSized,
        ExprKind::Bytes(memory) => ConstantKind::Bytes(*memory),
        ExprKind::ConstParam(constant) => ConstantKind::Generic(*constant),
        ExprKind::Const(id) => ConstantKind::Unevaluated(*id),
        _ => return None,
    };
    Some(Constant { ty: expr.ty, kind })
}
