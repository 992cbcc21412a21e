//! Which of the definitions inside a type some code may not see.

use base::DefId;
use hir::{HirLookups, Visibility};
use query::Cx;

use crate::{Foldable, Ty, TyKind};

/// The structs, enums, unions and traits that `value` mentions, each with its visibility. Those
/// of the library are left out: its macros use its private types in other crates.
pub fn named_definitions(cx: &Cx, value: impl Foldable) -> Vec<(DefId, Visibility)> {
    let mut named = Vec::new();
    value.walk(|part| {
        if let Some(def) = definition_named_by(part)
            && def.krate() != DefId::library()
        {
            named.push((def, cx.item(def).visibility));
        }
    });
    named
}

/// The item that one must be able to see in order to use the outermost part of this type.
fn definition_named_by(ty: Ty) -> Option<DefId> {
    use TyKind::*;
    match ty.kind() {
        Adt(def, _) => Some(def),
        Dyn(bounds, _) => bounds.0.principal,
        Projection(assoc, _) => assoc.parent(),
        Bool | Char | Int(_) | Float(_) | Str | Never | Tuple(_) | Array(..) | Slice(_)
        | Ref(..) | RawPtr(..) | FnDef(..) | FnPtr(_) | Closure(..) | Coroutine(..)
        | Opaque(..) | Param(_) | Infer(_) | Error => None,
    }
}

/// The first definition in `value` that the code in `user` cannot see.
pub fn hidden_from(cx: &Cx, user: DefId, value: impl Foldable) -> Option<DefId> {
    let mut named = named_definitions(cx, value).into_iter();
    named.find(|(_, visibility)| !visibility.allows(user)).map(|(def, _)| def)
}
