//! `overflowing_literals`: a number that does not fit its type. Only now is the type known.

use base::{DefId, Diagnostic, HashSet};
use hir::{Body, ExprKind, Literal, UnOp};
use query::Cx;
use types::{FloatTy, Ty, TyKind, TypeckQueries};

pub(crate) fn check(cx: &Cx, owner: DefId, body: &Body) -> Vec<Diagnostic> {
    let (results, mut lints) = (cx.typeck(owner), Vec::new());
    let mut negated = HashSet::default();
    body.value.walk(&mut |expr| match expr.kind {
        ExprKind::Unary(UnOp::Neg, ref operand) => _ = negated.insert(operand.id),
        ExprKind::Literal(Literal::Int(value, _)) => {
            let TyKind::Int(int) = results.type_of(expr.id).kind() else { return };
            let largest = int.truncate(u128::MAX) >> u32::from(int.is_signed());
            // There is one more negative number than there are positive ones.
            if value > largest.saturating_add(negated.contains(&expr.id).into()) {
                let message = format!("{value} does not fit in `{}`", int.name());
                let lint = Diagnostic::lint("overflowing_literals", expr.id, message);
                lints.push(lint.note(format!("the largest `{}` is {largest}", int.name())));
            }
        }
        ExprKind::Literal(Literal::Float(digits, _)) => {
            let ty = results.type_of(expr.id);
            if is_infinite(digits.as_str(), ty) {
                let message = format!("{digits} does not fit in `{ty}`, and would be infinity");
                lints.push(Diagnostic::lint("overflowing_literals", expr.id, message));
            }
        }
        _ => {}
    });
    lints
}

fn is_infinite(digits: &str, ty: Ty) -> bool {
    if ty.kind() == TyKind::Float(FloatTy::F32) {
        digits.parse().is_ok_and(f32::is_infinite)
    } else {
        digits.parse().is_ok_and(f64::is_infinite)
    }
}
