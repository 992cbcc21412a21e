//! Checks that an impl gives its trait what the trait asks for.
//!
//! Generic code is checked against the trait alone, and then runs with the impl. That is only safe
//! if the impl has every member, with the declared types, and asks nothing more of its callers.

use base::{Diagnostic, HirId};
use hir::{AssocItem, DefKind, HirLookups};
use types::*;

use crate::check::Check;
use crate::members::compare_member;

pub(super) fn check_impl(check: &mut Check, item: &hir::Item, block: &hir::Impl) {
    let cx = check.cx;
    let Some(trait_ref) =
        cx.impl_trait_ref(item.def).filter(|header| !block.negative && !header.has_error())
    else {
        return;
    };
    let (declaration, at) = (cx.item(trait_ref.def), HirId::of_owner(item.def));
    let trait_name = trait_ref.def.name();
    let is_unsafe_trait = declaration.as_trait().is_some_and(|declaration| declaration.is_unsafe);
    if block.is_unsafe != is_unsafe_trait {
        let (code, verb) = if is_unsafe_trait { ("E0200", "must") } else { ("E0199", "must not") };
        cx.emit(Diagnostic::coded(
            code,
            at,
            format!("an impl of `{trait_name}` {verb} be `unsafe`"),
        ));
    }
    check_header(check, trait_ref, block.self_ty.id);
    super::special_traits::check_special_trait(cx, item.def, trait_ref);
    super::stability::check_members_are_stable(cx, item, trait_ref.def);
    check_members(cx, item, trait_ref);
}

/// Whoever knows `T: Trait<A>` takes the trait's own bounds, and its supertraits, for granted.
fn check_header(check: &mut Check, header: TraitRef, at: HirId) {
    let cx = check.cx;
    for arg in header.args.types().skip(1) {
        check.require_well_formed(arg, at);
    }

    let itself = TraitRef { def: header.def, args: cx.generics_of(header.def).identity() };
    let required = cx.predicates_of(header.def).iter().chain(cx.super_predicates_of(header.def));
    for bound in required.filter(|&bound| bound != itself.into()) {
        check.require(bound.substitute(header.args), at);
    }
}

/// The impl must have each member that the trait leaves open, and none that the trait lacks.
fn check_members(cx: &query::Cx, item: &hir::Item, trait_ref: TraitRef) {
    let (declaration, at) = (cx.item(trait_ref.def), HirId::of_owner(item.def));
    let trait_name = trait_ref.def.name();
    let is_type = |member: &AssocItem| member.kind == DefKind::AssocTy;
    let is_unsized = trait_ref.self_ty().is_never_sized();
    let is_missing = |declared: &&AssocItem| {
        !declared.has_value
            && item.member(declared.def.name(), is_type(declared)).is_none()
            && !(is_unsized && traits::requires_sized_self(cx, declared.def))
    };
    let missing: Vec<String> = declaration
        .members()
        .iter()
        .filter(is_missing)
        .map(|m| format!("`{}`", m.def.name()))
        .collect();
    if !missing.is_empty() {
        cx.emit(Diagnostic::coded(
            "E0046",
            at,
            format!("this impl of `{trait_name}` lacks {}", missing.join(", ")),
        ));
    }
    for member in item.members() {
        match declaration
            .member(member.def.name(), is_type(member))
            .filter(|declared| declared.kind == member.kind)
        {
            Some(declared) => compare_member(cx, *member, declared, trait_ref),
            None => {
                let is_other_kind =
                    declaration.members().iter().any(|it| it.def.name() == member.def.name());
                let code = match member.kind {
                    DefKind::AssocConst if is_other_kind => "E0323",
                    DefKind::AssocFn if is_other_kind => "E0324",
                    _ if is_other_kind => "E0325",
                    DefKind::AssocTy => "E0437",
                    DefKind::AssocConst => "E0438",
                    _ => "E0407",
                };
                let message = format!(
                    "`{trait_name}` has no {} `{}`",
                    member.kind.describe(),
                    member.def.name()
                );
                cx.emit(Diagnostic::coded(code, HirId::of_owner(member.def), message));
            }
        }
    }
}
