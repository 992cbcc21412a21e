//! The lint `lossy_cast`: an `as` that may change the number.

use base::Diagnostic;
use hir::{Expr, ExprKind, HirQueries, Literal};
use query::{Cx, Providers};
use types::{FloatTy, IntTy, TyKind, TypeckQueries, TypeckResults};

pub fn provide(providers: &mut Providers) {
    providers.wrap::<lint::lint_body>(|cx, owner, ()| {
        cx.hir_body(owner).inspect(|body| check(cx, &body.value, &cx.typeck(owner)));
    });
}

fn report(cx: &Cx, cast: &Expr) {
    cx.emit(Diagnostic::lint("lossy_cast", cast.id, "this cast may change the value"));
}

fn check(cx: &Cx, body: &Expr, results: &TypeckResults) {
    body.walk(&mut |expr| {
        let ExprKind::Cast(operand, _) = &expr.kind else { return };
        let is_lossy = match (results.type_of(operand.id).kind(), results.type_of(expr.id).kind()) {
            (TyKind::Int(from), TyKind::Int(to)) => match operand.kind {
                ExprKind::Literal(Literal::Int(value, _)) => value > largest(to),
                _ => largest(from) > largest(to) || (from.is_signed() && !to.is_signed()),
            },
            (TyKind::Float(_), TyKind::Int(_)) => true,
            (TyKind::Float(from), TyKind::Float(to)) => (from, to) == (FloatTy::F64, FloatTy::F32),
            _ => false,
        };
        if is_lossy {
            report(cx, expr);
        }
    });
}

fn largest(int: IntTy) -> u128 {
    u128::MAX >> (128 - int.bits() + u32::from(int.is_signed()))
}
