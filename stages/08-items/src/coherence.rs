//! Coherence: for any type and trait there is at most one impl, whatever crates are linked.
//!
//! Two impls must not *overlap*, and a crate may only write an impl that involves a trait or a
//! type of its own, so that two crates cannot both write it.

use base::{DefId, Diagnostic, HirId};
use hir::{HirLookups, HirQueries};
use query::Cx;
use traits::{Cause, Goal, InferCx, Obligation};
use types::*;

pub(super) fn check_coherence(cx: &Cx, def: DefId, at: HirId) {
    // The library is every primitive type's own crate, and has no other crate to clash with.
    if def.krate() == DefId::library() || cx.type_of(def).has_error() {
        return;
    }
    crate::unused_parameters::check_impl(cx, def, header_of(cx, def));
    let is_inherent = cx.item(def).as_impl().is_some_and(|block| block.of_trait.is_none());
    match cx.impl_trait_ref(def) {
        Some(trait_ref) => check_trait_impl(cx, def, trait_ref, at),
        None if is_inherent => check_inherent_impl(cx, def, at),
        None => {}
    }
}

fn check_inherent_impl(cx: &Cx, def: DefId, at: HirId) {
    let code = match cx.type_of(def).head() {
        Some(TypeHead::Def(of)) if cx.is_local(of) => return check_names_are_distinct(cx, def),
        Some(TypeHead::Def(_)) => "E0116",
        Some(_) => "E0390",
        None => "E0118",
    };
    let message = "only a type of this crate can be given methods without a trait";
    cx.emit(Diagnostic::coded(code, at, message));
}

fn check_trait_impl(cx: &Cx, def: DefId, trait_ref: TraitRef, at: HirId) {
    // Another crate may own the type that a bare parameter stands for, if that comes first.
    let before_local: Vec<Ty> =
        trait_ref.args.types().take_while(|&ty| !is_local_type(cx, ty)).collect();
    let is_blanket =
        before_local.iter().any(|&ty| matches!(owner_part(cx, ty).kind(), TyKind::Param(_)));
    if !cx.is_local(trait_ref.def)
        && (is_blanket || before_local.len() == trait_ref.args.types().count())
    {
        let message = "an impl needs its trait, or one of its types, to belong to this crate";
        return cx.emit(Diagnostic::coded(if is_blanket { "E0210" } else { "E0117" }, at, message));
    }
    let impls = cx.impls_of(Some(trait_ref.def));
    let rivals = match trait_ref.self_ty().head() {
        None => impls.by_head.values().map(Vec::as_slice).collect(),
        head => vec![impls.with_head(head), impls.with_head(None)],
    };
    let mut rivals = rivals.into_iter().flatten().filter(|&&rival| comes_first(cx, rival, def));
    if let Some(&rival) = rivals.find(|&&rival| overlap(cx, def, rival)) {
        if cx.item(rival).as_impl().is_some_and(|block| block.negative) {
            return cx.emit(crate::errors::ruled_out(trait_ref, at, rival));
        }
        let message = format!(
            "`{}` is implemented twice for `{}`",
            trait_ref.trait_name(),
            trait_ref.self_ty()
        );
        cx.emit(
            Diagnostic::coded("E0119", at, message).label(HirId::of_owner(rival), "the other impl"),
        );
    }
}

/// Of two impls that clash, the later one gets the error.
fn comes_first(cx: &Cx, rival: DefId, def: DefId) -> bool {
    let of_trait = cx.impl_trait_ref(def).map(|header| header.def);
    let local = cx.impls_by_trait(def.krate());
    !cx.is_local(rival)
        || (rival != def
            && local.of(of_trait).iter().find(|&&it| it == rival || it == def) == Some(&rival))
}

/// Two inherent impls may use one name only if they are never for the same type.
fn check_names_are_distinct(cx: &Cx, def: DefId) {
    let (item, impls) = (cx.item(def), cx.impls_of(None));
    for &rival in impls.with_head(cx.type_of(def).head()).iter().take_while(|&&rival| rival != def)
    {
        for member in item.members() {
            if let Some(other) =
                cx.item(rival).member(member.def.name(), false).filter(|_| overlap(cx, def, rival))
            {
                let message =
                    format!("`{}` has two members called `{}`", cx.type_of(def), member.def.name());
                let error = Diagnostic::coded("E0592", HirId::of_owner(other.def), message);
                cx.emit(error.label(HirId::of_owner(member.def), "the other one"));
            }
        }
    }
}

/// References, boxes and pins belong to whoever owns what they point to.
fn owner_part(cx: &Cx, ty: Ty) -> Ty {
    match ty.kind() {
        TyKind::Ref(_, _, pointee) => owner_part(cx, pointee),
        TyKind::Adt(def, args) if cx.is_lang_item(def, hir::LangItem::Pin) => {
            owner_part(cx, args.type_at(0))
        }
        _ => cx.boxed_ty(ty).map_or(ty, |inner| owner_part(cx, inner)),
    }
}

fn is_local_type(cx: &Cx, ty: Ty) -> bool {
    ty.has_error()
        || matches!(owner_part(cx, ty).head(), Some(TypeHead::Def(def)) if cx.is_local(def))
}

/// Whether some types could match both headers and meet both impls' bounds.
fn overlap(cx: &Cx, a: DefId, b: DefId) -> bool {
    let mut infer =
        InferCx::new(cx, TypingEnv { assumptions: List::empty(), reveal_opaque: false });
    let is_of_trait = cx.impl_trait_ref(a).is_some();
    let impls = [a, b].map(|def| (def, infer.fresh_args(def)));
    let [a, b] = impls
        .map(|(def, args)| infer.normalize(header_of(cx, def).substitute(args), &Cause::default()));
    if a.has_error() || b.has_error() || !can_be_equal(&mut infer, a, b, is_of_trait) {
        return false;
    }

    // One bound at a time: after one that fails, the next may have no end.
    let mut bounds =
        impls.into_iter().flat_map(|(def, args)| cx.predicates_of(def).substitute(args));
    let may_hold = |infer: &mut InferCx| {
        infer.solve_pending().iter().all(|unsolved| may_come_to_hold(infer, &unsolved.obligation))
    };
    infer.probe(|infer| {
        may_hold(infer)
            && bounds.all(|bound| {
                infer.require_predicate(bound, &Cause::default());
                may_hold(infer)
            })
    })
}

/// To a trait's impls, `fn(&'static u8)` and `for<'a> fn(&'a u8)` are two types. Method lookup does
/// not tell them apart, so neither may inherent impls.
fn can_be_equal(infer: &mut InferCx, a: GenericArgs, b: GenericArgs, is_of_trait: bool) -> bool {
    let unifies = |infer: &mut InferCx| infer.unify_args(a, b).is_ok();
    (!is_of_trait || infer.passes_leak_check(unifies)) && unifies(infer)
}

/// `Vec<Mine>: Clone` fails because `Mine: Clone` does, which is this crate's to decide. But the
/// library could still give every `Vec` an impl. So each goal on the way to the failure counts.
fn may_come_to_hold(infer: &InferCx, failed: &Obligation) -> bool {
    let mut goals = std::iter::once(failed).chain(failed.ancestors());
    goals.any(|obligation| {
        let wanted = trait_of(infer.cx, infer.resolve(obligation.goal));
        wanted.is_some_and(|wanted| another_crate_could_implement(infer.cx, wanted))
    })
}

/// The impl that a goal needs.
fn trait_of(cx: &Cx, goal: Goal) -> Option<TraitRef> {
    match goal {
        Goal::Trait(wanted) => Some(wanted),
        Goal::Projection(projection, _) => {
            let TyKind::Projection(member, args) = projection.kind() else { return None };
            let def = member.parent()?;
            Some(TraitRef { def, args: args.prefix(cx.generics_of(def).params.len()) })
        }
        Goal::ClosureKind(..) => None,
    }
}

/// That the library lacks an impl today is nothing to rely on: it may gain one.
fn another_crate_could_implement(cx: &Cx, goal: TraitRef) -> bool {
    use hir::LangItem::{Fn, FnMut, FnOnce, Sized};
    let is_settled = matches!(cx.lang_items().item_of(goal.def), Some(Sized | Fn | FnMut | FnOnce));
    let is_ours = cx.is_local(goal.def) || goal.args.types().any(|ty| is_local_type(cx, ty));
    !is_settled && (!is_ours || goal.args.types().any(|ty| owner_part(cx, ty).is_unknown()))
}

/// The trait's arguments, or for an inherent impl, its type alone.
fn header_of(cx: &Cx, def: DefId) -> GenericArgs {
    cx.impl_trait_ref(def).map_or_else(|| GenericArgs::of_types([cx.type_of(def)]), |it| it.args)
}
