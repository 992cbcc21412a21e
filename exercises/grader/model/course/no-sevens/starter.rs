//! The lint `seven`.

use base::Diagnostic;
use hir::{Expr, ExprKind, HirQueries, Literal};
use query::{Cx, Providers};

pub fn provide(providers: &mut Providers) {
    providers.wrap::<lint::lint_body>(|cx, owner, ()| {
        cx.hir_body(owner).inspect(|body| check(cx, &body.value));
    });
}

fn check(cx: &Cx, body: &Expr) {
    // Your code goes here.
}
