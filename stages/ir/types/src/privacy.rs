//! Which of the definitions inside a type some code may not see.

use base::DefId;
use hir::{HirLookups, Visibility};
use query::Cx;

use crate::{Foldable, TyKind};

/// The structs, enums, unions and traits that `value` mentions, each with its visibility. Those
/// of the library are left out: its macros use its private types in other crates.
pub fn named_definitions(cx: &Cx, value: impl Foldable) -> Vec<(DefId, Visibility)> {
    let mut named = Vec::new();
    value.walk(|part| {
        let def = match part.kind() {
            TyKind::Adt(def, _) => Some(def),
            TyKind::Dyn(bounds, _) => bounds.0.principal,
            TyKind::Projection(assoc, _) => assoc.parent(),
            _ => None,
        };
        if let Some(def) = def.filter(|def| def.krate() != DefId::library()) {
            named.push((def, cx.item(def).visibility));
        }
    });
    named
}

/// The first definition in `value` that the code in `user` cannot see.
pub fn hidden_from(cx: &Cx, user: DefId, value: impl Foldable) -> Option<DefId> {
    let mut named = named_definitions(cx, value).into_iter();
    named.find(|(_, visibility)| !visibility.allows(user)).map(|(def, _)| def)
}
