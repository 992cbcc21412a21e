//! `bindings_with_variant_name`: a pattern that was meant to test for a variant, and binds.
//!
//! ```text
//! match light { Red => stop(), .. }        `Red` is a new variable, and matches every light
//! ```

use base::{DefId, Diagnostic};
use query::Cx;
use types::thir::{Pat, PatKind};
use types::*;

pub(crate) fn check(cx: &Cx, owner: DefId) -> Vec<Diagnostic> {
    let mut lints = Vec::new();
    for body in cx.thir_body(owner).bodies.values() {
        body.value.walk(&mut |expr| {
            expr.patterns().into_iter().for_each(|pat| check_pattern(cx, pat, &mut lints));
        });
    }
    lints
}

fn check_pattern(cx: &Cx, pat: &Pat, lints: &mut Vec<Diagnostic>) {
    let matched = std::iter::successors(Some(pat.ty), |ty| ty.pointee()).last().unwrap_or(pat.ty);
    if let (PatKind::Binding(binding, None), TyKind::Adt(def, _)) = (&pat.kind, matched.kind())
        && let (name, adt) = (binding.name, cx.adt_def(def))
        && binding.mode == hir::BindingMode::Value(Mutability::Not)
        && adt.is_enum()
        && adt.variants.iter().any(|it| it.def.name() == name && it.shape == VariantShape::Unit)
    {
        let message = format!("`{name}` is a new variable here, and matches anything");
        let lint = Diagnostic::lint("bindings_with_variant_name", pat.id, message);
        lints.push(lint.help(format!("to test for the variant, write `{}::{name}`", def.name())));
    }
    pat.children().into_iter().for_each(|child| check_pattern(cx, child, lints));
}
