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

pub(crate) fn private_field(name: Symbol, of: base::DefId, at: base::Origin) -> Diagnostic {
    Diagnostic::coded("E0616", at, format!("the field `{name}` of `{}` is private", of.name()))
}

pub(crate) fn no_inline_field(ty: Ty, name: Symbol, at: base::Origin) -> Diagnostic {
    Diagnostic::coded("E0609", at, format!("`{ty}` has no field `{name}`"))
        .note("`offset_of!` follows no pointer, so each field must lie inside the one before")
}

pub(crate) fn offset_in_enum(ty: Ty, at: base::Origin) -> Diagnostic {
    let message = format!("`offset_of!` on the enum `{ty}` is not part of stable Rust");
    Diagnostic::coded("E0658", at, message)
}

pub(crate) fn closure_in_own_signature(closure: HirId) -> Diagnostic {
    let message =
        "this closure would take or return its own type, which could never be written out";
    Diagnostic::coded("E0644", closure.part(base::Part::Name), message)
        .help("pass it as a `&dyn Fn`, or make it a function")
}

pub(crate) fn unclear_impl(of_trait: base::DefId, at: HirId) -> Diagnostic {
    let name = of_trait.name();
    Diagnostic::coded("E0790", at, format!("it is unclear whose impl of `{name}` this is from"))
        .help(format!("name the type: `<Type as {name}>::..`"))
}

pub(crate) fn unclear_bound(code: &str, unknown: HirId, goal: TraitRef, at: HirId) -> Diagnostic {
    Diagnostic::coded(code, unknown, "type annotations needed")
        .label(at, format!("several types would satisfy `{goal}`"))
}

pub(crate) fn unclear_constant(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0284", at, "type annotations needed")
        .here("nothing decides a constant in this type")
}

pub(crate) fn needs_unit_fallback(goal: TraitRef, at: HirId) -> Diagnostic {
    let message = "this compiles only because an undecided type falls back to `()`";
    Diagnostic::lint("dependency_on_unit_never_type_fallback", at, message)
        .note(format!("in edition 2024 it falls back to `!`, and `{goal}` does not hold"))
        .help("write the type out")
}

pub(crate) fn fallback_in_unsafe_call(function: base::DefId, at: HirId) -> Diagnostic {
    let message =
        format!("only a fallback decides a type that the unsafe `{}` works on", function.name());
    Diagnostic::lint("never_type_fallback_flowing_into_unsafe", at, message)
        .note("it is `()` before edition 2024, and from then on `!`, of which no value may exist")
        .help("write the type out")
}
