//! Replaces one operation by a simpler one, looking at nothing but that statement.
//!
//! ```text
//! Ne(b, false)    =>    b              &*r          =>    r
//! Eq(b, false)    =>    Not(b)         Len(array)   =>    8
//! Add(n, 0)       =>    n              Mul(n, 1)    =>    n
//! ```
//!
//! Such a rule is called a *peephole* optimisation. Few people write `b != false`, but other passes
//! do, and building MIR reborrows every reference that is passed on.
//!
//! rustc has renamed this pass `InstSimplify`.

use mir::*;
use types::{Ty, TyKind};

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct InstCombine;

/// What a rule has to say about one value. Its reason is an operand, and a fact about that.
enum Verdict {
    Becomes(Rvalue, Operand, &'static str),
    Stays(Operand, &'static str),
}

impl MirPass for InstCombine {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_by_line();
        for (at, statement) in statements_mut(&mut body.blocks) {
            let StatementKind::Assign(_, value) = &mut statement.kind else { continue };
            match judge(value, &body.locals) {
                Some(Verdict::Becomes(simpler, about, fact)) => {
                    journal
                        .applied(at, |names| format!("{} {fact}", names.describe_operand(about)));
                    *value = simpler;
                }
                Some(Verdict::Stays(about, fact)) => {
                    journal
                        .declined(at, |names| format!("{} {fact}", names.describe_operand(about)));
                }
                None => {}
            }
        }
    }
}

fn judge(value: &Rvalue, locals: &Locals) -> Option<Verdict> {
    match *value {
        Rvalue::Binary(op, other, Operand::Constant(constant)) => {
            with_constant(op, other, constant)
        }
        Rvalue::Binary(op, Operand::Constant(constant), other) if is_commutative(op) => {
            with_constant(op, other, constant)
        }
        Rvalue::Ref(_, place) | Rvalue::RawPtr(_, place) => reborrow(place, value, locals),
        Rvalue::Len(place) => {
            let TyKind::Array(_, length) = place.ty(locals).kind() else { return None };
            let length = Operand::scalar(Ty::usize(), length.as_usize()?.into());
            let fact = "is an array, whose length is part of its type";
            Some(Verdict::Becomes(Rvalue::Use(length), Operand::Copy(place), fact))
        }
        Rvalue::Cast(CastKind::IntToInt | CastKind::PtrToPtr, operand, ty) => {
            let same = Verdict::Becomes(Rvalue::Use(operand), operand, "has that type already");
            (operand.ty(locals) == ty).then_some(same)
        }
        Rvalue::Use(_) | Rvalue::Repeat(..) | Rvalue::Aggregate(..) | Rvalue::Discriminant(_) => {
            None
        }
        Rvalue::Unary(..) | Rvalue::Binary(..) | Rvalue::Cast(..) => None,
    }
}

fn is_commutative(op: BinOp) -> bool {
    use BinOp::*;
    matches!(op, Add | Mul | BitAnd | BitOr | BitXor | Eq | Ne)
}

fn with_constant(op: BinOp, other: Operand, constant: Constant) -> Option<Verdict> {
    use BinOp::*;
    let unchanged = |fact| Verdict::Becomes(Rvalue::Use(other), other, fact);
    Some(match (constant.ty.kind(), op, constant.bits()?) {
        (TyKind::Bool, Eq, 1) | (TyKind::Bool, Ne, 0) => {
            unchanged("is a `bool`, and to ask whether it is true gives it back")
        }
        (TyKind::Bool, Eq, 0) | (TyKind::Bool, Ne, 1) => Verdict::Becomes(
            Rvalue::Unary(UnOp::Not, other),
            other,
            "is a `bool`, and to ask whether it is false gives its opposite",
        ),
        (TyKind::Int(_), Add | Sub | BitOr | BitXor | Shl | Shr, 0) => {
            unchanged("is unchanged by this operation with 0")
        }
        (TyKind::Int(_), Mul | Div, 1) => unchanged("is unchanged by this operation with 1"),
        (TyKind::Float(_), Add, 0) => {
            Verdict::Stays(other, "is a float, which adding 0.0 can change: -0.0 + 0.0 is +0.0")
        }
        _ => return None,
    })
}

/// `&*r` is the address that `r` holds. It differed only to the borrow checker.
fn reborrow(place: Place, value: &Rvalue, locals: &Locals) -> Option<Verdict> {
    let (pointer, Projection::Deref) = place.steps().next_back()? else { return None };
    let has_same_type = value.ty(locals) == Some(pointer.ty(locals));
    let pointer = Operand::Copy(pointer);
    let fact = "points there already, so a borrow through it is the same pointer";
    has_same_type.then_some(Verdict::Becomes(Rvalue::Use(pointer), pointer, fact))
}
