//! The lint `unrelated_shadow`: a `let` that hides a variable with which it has nothing to do.

use base::{Diagnostic, HirId, Symbol};
use hir::*;
use query::{Cx, Providers};

pub fn provide(providers: &mut Providers) {
    providers.wrap::<lint::lint_body>(|cx, owner, ()| {
        cx.hir_body(owner).inspect(|body| check(cx, body));
    });
}

fn report(cx: &Cx, variable: HirId) {
    cx.emit(Diagnostic::lint("unrelated_shadow", variable, "this hides an unrelated variable"));
}

fn check(cx: &Cx, body: &Body) {
    // Your code goes here.
}
