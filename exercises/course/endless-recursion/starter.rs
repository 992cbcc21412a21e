//! The lint `endless_recursion`: a function that cannot return without calling itself.

use base::{Diagnostic, HashSet, HirId};
use hir::HirQueries;
use mir::*;
use query::{Cx, Providers};
use types::{Instance, TraitQueries, TyKind};

pub fn provide(providers: &mut Providers) {
    providers.wrap::<lint::lint_body>(|cx, owner, ()| {
        if cx.hir_body(owner).is_some() {
            check(cx, &cx.built_mir(owner));
        }
    });
}

fn report(cx: &Cx, body: &Body) {
    let at = HirId::of_owner(body.def);
    cx.emit(Diagnostic::lint("endless_recursion", at, "this cannot return without recursing"));
}

fn check(cx: &Cx, body: &Body) {
    // Your code goes here.
}
