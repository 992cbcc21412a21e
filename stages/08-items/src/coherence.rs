//! Coherence: for any type and trait there is at most one impl, whatever crates are linked.
//!
//! Two impls must not *overlap*, and a crate may only write an impl that involves a trait or a
//! type of its own, so that two crates cannot both write it.
//!
//! To see whether two impls overlap, each gets variables for its parameters, and their headers are
//! unified. Only a bound that fails, and that no other crate could make hold, then keeps them apart:
//!
//! ```text
//! impl<T: Copy> Show for T      ?T = Mine        needs `Mine: Copy`, which only this crate could add
//! impl Show for Mine                             so they do not overlap
//!
//! impl<T: Copy> Show for T      ?T = String      needs `String: Copy`, which the library could add
//! impl Show for String                           so they overlap
//! ```

use base::{DefId, HashSet};
use hir::{HirLookups, HirQueries, LangItem};
use query::Cx;
use traits::{Cause, InferCx, Obligation, impls_that_may_fit, impls_that_may_have};
use types::*;

use crate::{errors, unused_parameters};

pub(super) fn check_coherence(cx: &Cx, def: DefId, block: &hir::Impl) {
    // The library is every primitive type's own crate, and has no other crate to clash with.
    if def.krate() == DefId::library() || cx.type_of(def).has_error() {
        return;
    }
    unused_parameters::check_impl(cx, def, header_of(cx, def));

    if block.of_trait.is_none() {
        check_inherent_impl(cx, def);
    } else if let Some(header) = cx.impl_trait_ref(def) {
        cx.is_coherent(header.def);
    }
}

/// Admits a trait's impls in the order of the source, so that of two that clash the later one gets
/// the error. One that is refused is no rival to those after it.
pub(crate) fn is_coherent(cx: &Cx, of_trait: DefId) -> bool {
    if cx.is_local(DefId::library()) {
        return true;
    }
    let mut admitted = HashSet::default();
    let mut has_clash = false;
    for &def in cx.impls_by_trait(cx.local_crate()).of(Some(of_trait)) {
        let Some(header) = cx.impl_trait_ref(def) else { continue };
        if header.self_ty().has_error() || !check_orphan_rule(cx, def, header) {
            continue;
        }
        if check_no_overlap(cx, def, header, &admitted) {
            admitted.insert(def);
        } else {
            has_clash = true;
        }
    }
    !has_clash
}

/// Only a type's own crate can give it methods, so no two crates can give it the same one.
fn check_inherent_impl(cx: &Cx, def: DefId) {
    let head = cx.type_of(def).head();
    if matches!(head, Some(TypeHead::Def(of)) if cx.is_local(of)) {
        check_names_are_distinct(cx, def);
    } else {
        cx.emit(errors::inherent_impl_for_foreign_type(head, def));
    }
}

/// An impl of another crate's trait needs a type of this crate, with no bare parameter before it.
/// Says whether the impl keeps that rule.
fn check_orphan_rule(cx: &Cx, def: DefId, header: TraitRef) -> bool {
    if cx.is_local(header.def) {
        return true;
    }
    for ty in header.args.types() {
        if is_local_type(cx, ty) {
            return true;
        }
        // `impl<T> From<Mine> for T` would clash with an impl by whoever owns some `T`.
        if let TyKind::Param(_) = owner_part(cx, ty).kind() {
            cx.emit(errors::orphan_blanket_impl(def));
            return false;
        }
    }
    cx.emit(errors::orphan_impl(def));
    false
}

/// Says whether the impl is clear of those that are `admitted`, and of those in other crates.
fn check_no_overlap(cx: &Cx, def: DefId, header: TraitRef, admitted: &HashSet<DefId>) -> bool {
    // A blanket impl may meet any other. The rest meet only their like, and the blanket impls.
    let impls = cx.impls_of(Some(header.def));
    let heads = match header.self_ty().head() {
        None => impls.by_head.keys().copied().collect(),
        Some(head) => vec![Some(head), None],
    };
    let mut rivals = heads.into_iter().flat_map(|it| impls_that_may_fit(cx, &impls, it, header));

    let comes_first = |rival: DefId| !cx.is_local(rival) || admitted.contains(&rival);
    let clashes = |&rival: &DefId| comes_first(rival) && overlap(cx, def, rival);
    let Some(rival) = rivals.find(clashes) else { return true };
    if cx.item(rival).as_impl().is_some_and(|block| block.negative) {
        cx.emit(errors::ruled_out(header, def, rival));
    } else {
        cx.emit(errors::implemented_twice(header, def, rival));
    }
    false
}

/// Two inherent impls may use one name only if they are never for the same type.
fn check_names_are_distinct(cx: &Cx, def: DefId) {
    let ty = cx.type_of(def);
    let block = cx.item(def);
    let names = block.members().iter().map(|member| member.def.name());
    let rivals = impls_that_may_have(cx, ty.head(), names);
    for rival in rivals.into_iter().take_while(|&rival| rival != def) {
        for member in block.members() {
            if let Some(earlier) = cx.item(rival).member(member.def.name(), false)
                && overlap(cx, def, rival)
            {
                cx.emit(errors::member_defined_twice(ty, earlier.def, member.def));
            }
        }
    }
}

/// References, boxes and pins belong to whoever owns what they point to.
fn owner_part(cx: &Cx, ty: Ty) -> Ty {
    if let TyKind::Ref(_, _, pointee) = ty.kind() {
        owner_part(cx, pointee)
    } else if let TyKind::Adt(def, args) = ty.kind()
        && (cx.is_lang_item(def, LangItem::Box) || cx.is_lang_item(def, LangItem::Pin))
    {
        owner_part(cx, args.type_at(0))
    } else {
        ty
    }
}

fn is_local_type(cx: &Cx, ty: Ty) -> bool {
    ty.has_error()
        || matches!(owner_part(cx, ty).head(), Some(TypeHead::Def(def)) if cx.is_local(def))
}

/// Whether some types could match both headers and meet both impls' bounds.
fn overlap(cx: &Cx, a: DefId, b: DefId) -> bool {
    let mut infer = InferCx::for_coherence(cx);
    let (a_args, b_args) = (infer.fresh_args(a), infer.fresh_args(b));
    let a_header = infer.normalize(header_of(cx, a).substitute(a_args), &Cause::default());
    let b_header = infer.normalize(header_of(cx, b).substitute(b_args), &Cause::default());

    let is_of_trait = cx.impl_trait_ref(a).is_some();
    if !can_be_equal(&mut infer, a_header, b_header, is_of_trait) {
        return false;
    }

    let a_bounds = cx.predicates_of(a).substitute(a_args);
    let b_bounds = cx.predicates_of(b).substitute(b_args);
    infer.probe(|infer| may_all_hold(infer, a_bounds.iter().chain(b_bounds)))
}

/// Whether nothing rules out these bounds, and what is pending, for good.
fn may_all_hold(infer: &mut InferCx, mut bounds: impl Iterator<Item = Predicate>) -> bool {
    // One bound at a time: after one that fails, the next may have no end.
    loop {
        let failed = infer.solve_pending();
        if !failed.iter().all(|unsolved| may_come_to_hold(infer, &unsolved.obligation)) {
            return false;
        }
        let Some(bound) = bounds.next() else { return true };
        infer.require_predicate(bound, &Cause::default());
    }
}

/// To a trait's impls, `fn(&'static u8)` and `for<'a> fn(&'a u8)` are two types. Method lookup does
/// not tell them apart, so neither may inherent impls.
fn can_be_equal(infer: &mut InferCx, a: GenericArgs, b: GenericArgs, is_of_trait: bool) -> bool {
    if a.has_error() || b.has_error() {
        return false;
    }
    let unifies = |infer: &mut InferCx| infer.unify_args(a, b).is_ok();
    (!is_of_trait || infer.passes_leak_check(unifies)) && unifies(infer)
}

/// `Vec<Mine>: Clone` fails because `Mine: Clone` does, which is this crate's to decide. But the
/// library could still give every `Vec` an impl. So each goal on the way to the failure counts.
fn may_come_to_hold(infer: &InferCx, failed: &Obligation) -> bool {
    let mut goals = std::iter::once(failed).chain(failed.ancestors());
    goals.any(|obligation| {
        let wanted = infer.resolve(obligation.goal).needed_trait(infer.cx);
        wanted.is_some_and(|wanted| another_crate_could_implement(infer.cx, wanted))
    })
}

/// That the library lacks an impl today is nothing to rely on: it may gain one.
fn another_crate_could_implement(cx: &Cx, goal: TraitRef) -> bool {
    // The language says who has these, and no crate can add to that.
    use LangItem::{Fn, FnMut, FnOnce, Sized};
    if matches!(cx.lang_items().item_of(goal.def), Some(Sized | Fn | FnMut | FnOnce)) {
        return false;
    }

    // A variable may stand for a type of a crate that uses this one.
    let may_be_downstream = goal.args.types().any(|ty| owner_part(cx, ty).is_unknown());
    let is_ours = cx.is_local(goal.def) || goal.args.types().any(|ty| is_local_type(cx, ty));
    may_be_downstream || !is_ours
}

/// The trait's arguments, or for an inherent impl, its type alone.
fn header_of(cx: &Cx, def: DefId) -> GenericArgs {
    cx.impl_trait_ref(def).map_or_else(|| GenericArgs::of_types([cx.type_of(def)]), |it| it.args)
}
