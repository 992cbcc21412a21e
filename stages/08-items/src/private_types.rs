//! An impl's associated type must be as visible as the impl.
//!
//! ```text
//! struct Secret;
//! impl Iterator for Public { type Item = Secret; .. }       `<Public as Iterator>::Item` names it
//! ```
//!
//! An impl has no `pub` of its own. Whoever can see its trait and all of its types can use it.

use hir::{DefKind, HirLookups, Visibility};
use query::Cx;
use types::privacy::named_definitions;
use types::*;

use crate::errors;

pub(crate) fn check_associated_types_are_visible(cx: &Cx, block: &hir::Item) {
    let Some(trait_ref) = cx.impl_trait_ref(block.def) else { return };
    for member in block.members().iter().filter(|member| member.kind == DefKind::AssocTy) {
        for (def, visibility) in named_definitions(cx, cx.type_of(member.def)) {
            if !includes(visibility, visibility_of_impl(cx, trait_ref)) {
                cx.emit(errors::leaks(member.def, def));
            }
        }
    }
}

fn visibility_of_impl(cx: &Cx, trait_ref: TraitRef) -> Visibility {
    let mut narrowest = cx.item(trait_ref.def).visibility;
    for (_, visibility) in named_definitions(cx, trait_ref) {
        narrowest = narrowest.narrower(visibility);
    }
    narrowest
}

/// Whether all code that can see `inner` can see `outer` too.
fn includes(outer: Visibility, inner: Visibility) -> bool {
    match inner {
        Visibility::Public => outer == Visibility::Public,
        Visibility::Restricted(module) => outer.allows(module),
    }
}
