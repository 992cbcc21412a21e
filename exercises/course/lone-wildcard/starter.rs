//! The lint `lone_wildcard`: a `_` arm that stands for exactly one variant.

use base::{Diagnostic, HashSet};
use query::{Cx, Providers};
use types::thir::*;
use types::{SignatureQueries, TyKind};

pub fn provide(providers: &mut Providers) {
    providers.wrap::<lint::lint_body>(|cx, owner, ()| {
        for body in cx.thir_body(owner).bodies.values() {
            check(cx, &body.value);
        }
    });
}

fn report(cx: &Cx, wildcard: &Pat) {
    cx.emit(Diagnostic::lint("lone_wildcard", wildcard.id, "this stands for one variant"));
}

fn check(cx: &Cx, body: &Expr) {
    // Your code goes here.
}
