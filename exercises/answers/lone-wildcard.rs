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
    body.walk(&mut |expr| {
        let ExprKind::Match(scrutinee, arms) = &expr.kind else { return };
        let Some((last, earlier)) = arms.split_last() else { return };
        let innermost = std::iter::successors(Some(scrutinee.ty), |ty| ty.pointee()).last();
        let Some(TyKind::Adt(def, _)) = innermost.map(|ty| ty.kind()) else { return };
        let adt = cx.adt_def(def);

        let mut covered = HashSet::default();
        for arm in earlier.iter().filter(|arm| arm.guard.is_none()) {
            cover(&arm.pat, &mut covered);
        }
        if adt.is_enum()
            && last.pat.kind == PatKind::Wild
            && adt.variants.len() == covered.len() + 1
        {
            report(cx, &last.pat);
        }
    });
}

fn cover(pat: &Pat, covered: &mut HashSet<u32>) {
    let takes_anything = |pat: &Pat| matches!(pat.kind, PatKind::Wild | PatKind::Binding(_, None));
    let PatKind::Fields { variant, fields } = &pat.kind else {
        for inner in pat.children() {
            cover(inner, covered);
        }
        return;
    };
    if fields.iter().all(|(_, field)| takes_anything(field)) {
        covered.extend(*variant);
    }
}
