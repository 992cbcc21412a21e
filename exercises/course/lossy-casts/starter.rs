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
    // Your code goes here.
}
