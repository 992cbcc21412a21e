//! The messages that several parts of type checking share.

use base::{Diagnostic, HirId, Symbol};
use hir::HirLookups;
use query::Cx;
use types::*;

pub(crate) fn mismatch(found: Ty, expected: Ty, at: HirId) -> Diagnostic {
    let error = Diagnostic::coded("E0308", at, "mismatched types")
        .here(format!("expected `{expected}`, found `{found}`"));
    if expected.pointee() == Some(found) {
        error.help("borrow it with `&` or `&mut`")
    } else if found.pointee() == Some(expected) {
        error.help("dereference it with `*`")
    } else if found.erase_all_regions() == expected.erase_all_regions() {
        error.note(
            "they differ in a `for<'a>`: one is for every lifetime where the other is for one",
        )
    } else {
        error
    }
}

pub(crate) fn annotations_needed(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0282", at, "type annotations needed")
        .here("nothing decides the whole of this type")
}

pub(crate) fn no_such_member(
    cx: &Cx,
    ty: Ty,
    name: Symbol,
    what: &str,
    at: HirId,
    import: Option<String>,
) -> Diagnostic {
    let error = Diagnostic::coded("E0599", at, format!("`{ty}` has no {what} `{name}`"));
    if let Some(path) = import {
        return error.help(format!("a trait has it, but is not in scope: add `use {path};`"));
    }
    let base = std::iter::successors(Some(ty), |ty| ty.pointee()).last().unwrap_or(ty);
    let inherent = cx.impls_of(None);
    let blocks = base.head().map_or(&[][..], |head| inherent.with_head(Some(head)));
    let members = blocks.iter().flat_map(|&block| cx.item(block).members().to_vec());
    let members = members.filter(|member| cx.exists_for(member.def, cx.local_crate()));
    let error = error.suggest(name.as_str(), members.map(|member| member.def.name().as_str()));
    match base.kind() {
        TyKind::Adt(def, _) if cx.is_local(def) => error,
        TyKind::Param(_) => error.help("a bound on the type parameter would give it methods"),
        _ => error.note("cutaway's standard library is smaller than Rust's: see docs/language.md"),
    }
}
