//! `bindings_with_variant_name`: a pattern that was meant to test for a variant, and binds.
//!
//! ```text
//! match light { Red => stop(), .. }        `Red` is a new variable, and matches every light
//! ```

use base::{DefId, Diagnostic, Symbol};
use query::Cx;
use types::thir::{Pat, PatKind};
use types::*;

use crate::warnings::mistakes;

pub(crate) fn check(cx: &Cx, owner: DefId) -> Vec<Diagnostic> {
    let mut lints = Vec::new();
    for body in cx.thir_body(owner).bodies.values() {
        body.value.walk(&mut |expr| {
            for pat in expr.patterns() {
                check_pattern(cx, pat, &mut lints);
            }
        });
    }
    lints
}

fn check_pattern(cx: &Cx, pat: &Pat, lints: &mut Vec<Diagnostic>) {
    if let PatKind::Binding(binding, None) = &pat.kind
        && binding.mode == hir::BindingMode::Value(Mutability::Not)
        && let Some(def) = enum_with_unit_variant(cx, pat.ty, binding.name)
    {
        lints.push(mistakes::variant_name_binds(pat.id, binding.name, def.name()));
    }
    for child in pat.children() {
        check_pattern(cx, child, lints);
    }
}

/// The enum that `ty` is or points to, if it has a unit variant called `name`.
fn enum_with_unit_variant(cx: &Cx, mut ty: Ty, name: Symbol) -> Option<DefId> {
    while let Some(pointee) = ty.pointee() {
        ty = pointee;
    }
    let TyKind::Adt(def, _) = ty.kind() else { return None };
    let adt = cx.adt_def(def);
    let is_namesake =
        |variant: &VariantDef| variant.def.name() == name && variant.shape == VariantShape::Unit;
    (adt.is_enum() && adt.variants.iter().any(is_namesake)).then_some(def)
}
