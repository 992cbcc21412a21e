//! An impl may define only those members of a library trait that stable Rust has.
//!
//! The library trusts the others. `Error::real_type` says what a downcast may assume, so an impl
//! that gave its own could turn any error into any type.

use base::{DefId, Diagnostic, HirId, Span};
use hir::{DefKind, HirLookups};
use query::Cx;

pub(crate) fn check_members_are_stable(cx: &Cx, block: &hir::Item, of_trait: DefId) {
    let declaration = cx.item(of_trait);
    for member in block.members() {
        let (name, at) = (member.def.name(), HirId::of_owner(member.def));
        let Some(declared) = declaration.member(name, member.kind == DefKind::AssocTy) else {
            continue;
        };
        // `#[derive(Eq)]` writes an internal method.
        let is_derived = || cx.span_of(at.into()).is_some_and(Span::is_from_library_macro);
        if !cx.exists_for(declared.def, block.def) && !is_derived() {
            let message = format!("`{}` has no method `{name}`", of_trait.name());
            cx.emit(Diagnostic::coded("E0407", at, message));
        } else if cx.is_unstable_for(declared.def, block.def) {
            cx.emit(Diagnostic::unstable(at, name));
        }
    }
}
