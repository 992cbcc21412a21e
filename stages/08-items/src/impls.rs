//! Checks that an impl gives its trait what the trait asks for.
//!
//! Generic code is checked against the trait alone, and then runs with the impl. That is only safe
//! if the impl has every member, with the declared types, and asks nothing more of its callers.

use base::DefId;
use hir::{AssocItem, DefKind, HirLookups};
use query::Cx;
use types::*;

use crate::check::Check;
use crate::members::compare_member;
use crate::{errors, special_traits, stability, suggestions};

pub(super) fn check_impl(check: &mut Check, item: &hir::Item, block: &hir::Impl) {
    let cx = check.cx;
    let Some(header) = cx.impl_trait_ref(item.def) else { return };
    // `impl !Send for Rc<T>` gives nothing.
    if block.negative || header.has_error() {
        return;
    }

    check_unsafety(cx, item.def, block, header.def);
    // After a mistake in one of the impl's bounds, that may be why a supertrait is not proven.
    if !cx.predicates_of(item.def).has_error() {
        check_header(check, item.def, block, header);
    }
    special_traits::check_special_trait(cx, item.def, header, block.self_ty.id);
    stability::check_members_are_stable(cx, item, header.def);
    check_nothing_is_missing(cx, item, header);
    for &member in item.members() {
        check_member(cx, member, header);
    }
}

/// `unsafe impl` is a promise to keep the rules of an `unsafe trait`, and means nothing for another.
fn check_unsafety(cx: &Cx, def: DefId, block: &hir::Impl, of_trait: DefId) {
    let is_unsafe_trait =
        cx.item(of_trait).as_trait().is_some_and(|declaration| declaration.is_unsafe);
    if is_unsafe_trait && !block.is_unsafe {
        cx.emit(errors::impl_must_be_unsafe(of_trait, def));
    } else if block.is_unsafe && !is_unsafe_trait {
        cx.emit(errors::impl_must_be_safe(of_trait, def));
    }
}

/// Whoever knows `T: Trait<A>` takes the trait's own bounds, and its supertraits, for granted.
fn check_header(check: &mut Check, def: DefId, block: &hir::Impl, header: TraitRef) {
    let cx = check.cx;
    let at = block.self_ty.id;
    for arg in header.args.types().skip(1) {
        check.require_well_formed(arg, at);
    }

    let itself = TraitRef { def: header.def, args: cx.generics_of(header.def).identity() };
    let required = cx.predicates_of(header.def).iter().chain(cx.super_predicates_of(header.def));
    for bound in required.filter(|&bound| bound != itself.into()) {
        let is_of_self =
            matches!(bound.0, PredicateKind::TypeOutlives(ty, _) if ty == itself.self_ty());
        if is_of_self {
            check_self_outlives(cx, def, block, bound.substitute(header.args));
        } else {
            check.require(bound.substitute(header.args), at);
        }
    }
}

/// The `Self: 'a` of `trait Holds<'a>: 'a`. Either the trait's lifetime or the type's may be the
/// wrong one, so each gets an error.
fn check_self_outlives(cx: &Cx, def: DefId, block: &hir::Impl, bound: Predicate) {
    let mut check = Check::inside(cx, def);
    check.require(bound, block.self_ty.id);

    if let Some(unmet) = check.unmet().first()
        && let GenericArg::Lifetime(longer) = unmet.longer
        && let Some(of_trait) = block.of_trait.as_ref().and_then(|path| path.segments.last())
    {
        cx.emit(errors::trait_outlives_self(of_trait.id, longer, unmet.shorter));
        cx.emit(errors::no_lifetime_for_self(block.self_ty.id, longer, unmet.shorter));
    } else {
        check.report();
    }
}

/// The impl must have each member that the trait leaves open.
fn check_nothing_is_missing(cx: &Cx, block: &hir::Item, header: TraitRef) {
    let mut missing = Vec::new();
    for &declared in cx.item(header.def).members() {
        if declared.has_value || namesake_in(block, declared).is_some() {
            continue;
        }
        // `impl Trait for str` needs no method that says `where Self: Sized`.
        let is_unusable =
            header.self_ty().is_never_sized() && traits::requires_sized_self(cx, declared.def);
        if !is_unusable {
            missing.push(declared.def);
        }
    }

    if !missing.is_empty() {
        let fix = suggestions::outline_members(cx, block.def, header, &missing);
        cx.emit(errors::missing_members(header.def, &missing, block.def).fixes(fix));
    }
}

/// Each member of the impl must be one of the trait's, and fit it.
fn check_member(cx: &Cx, member: AssocItem, header: TraitRef) {
    let declaration = cx.item(header.def);
    if let Some(declared) = namesake_in(&declaration, member)
        && declared.kind == member.kind
    {
        compare_member(cx, member, declared, header);
    } else if declaration.members().iter().any(|other| other.def.name() == member.def.name()) {
        cx.emit(errors::member_of_other_kind(header.def, member));
    } else {
        let fix = suggestions::respell_member(&declaration, member.def);
        cx.emit(errors::member_not_in_trait(header.def, member).fixes(fix));
    }
}

/// The member of a trait or an impl that has the same name. A type and a value may share one.
pub(crate) fn namesake_in(container: &hir::Item, member: AssocItem) -> Option<AssocItem> {
    container.member(member.def.name(), member.kind == DefKind::AssocTy)
}
