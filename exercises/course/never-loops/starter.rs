//! The lint `never_loops`: a loop whose body cannot run twice.

use base::{Diagnostic, HashSet, HirId};
use hir::*;
use query::{Cx, Providers};

pub fn provide(providers: &mut Providers) {
    providers.wrap::<lint::lint_body>(|cx, owner, ()| {
        cx.hir_body(owner).inspect(|body| check(cx, &body.value));
    });
}

fn report(cx: &Cx, the_loop: &Expr) {
    cx.emit(Diagnostic::lint("never_loops", the_loop.id, "this loop never repeats"));
}

fn check(cx: &Cx, body: &Expr) {
    // Your code goes here.
}
