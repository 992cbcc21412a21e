//! An impl may define only those members of a library trait that stable Rust has.
//!
//! The library trusts the others. `Error::real_type` says what a downcast may assume, so an impl
//! that gave its own could turn any error into any type.

use base::{DefId, HirId, Span};
use hir::HirLookups;
use query::Cx;

use crate::errors;
use crate::impls::namesake_in;

pub(crate) fn check_members_are_stable(cx: &Cx, block: &hir::Item, of_trait: DefId) {
    let declaration = cx.item(of_trait);
    for &member in block.members() {
        let Some(declared) = namesake_in(&declaration, member) else { continue };
        if !cx.exists_for(declared.def, block.def) && !is_derived(cx, member.def) {
            cx.emit(errors::defines_internal_member(of_trait, member.def));
        } else if cx.is_unstable_for(declared.def, block.def) {
            cx.emit(errors::defines_unstable_member(member.def));
        }
    }
}

/// `#[derive(Eq)]` writes an internal method.
fn is_derived(cx: &Cx, member: DefId) -> bool {
    cx.span_of(HirId::of_owner(member).into()).is_some_and(Span::is_from_library_macro)
}
