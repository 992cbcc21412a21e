//! Coherence: for any type and trait there is at most one impl, whatever crates are linked.
//!
//! Two impls must not *overlap*, and a crate may only write an impl that involves a trait or a
//! type of its own, so that two crates cannot both write it.

use base::{DefId, Diagnostic, HirId};
use hir::HirLookups;
use query::Cx;
use traits::{Cause, Certainty, InferCx};
use types::*;

pub(super) fn check_coherence(cx: &Cx, def: DefId, at: HirId) {
    // The library is every primitive type's own crate, and has no other crate to clash with.
    if def.krate() == DefId::library() || cx.type_of(def).has_error() {
        return;
    }
    check_parameters_are_used(cx, def, at);
    let Some(trait_ref) = cx.impl_trait_ref(def) else {
        let is_inherent = cx.item(def).as_impl().is_some_and(|block| block.of_trait.is_none());
        if is_inherent
            && !matches!(cx.type_of(def).head(), Some(TypeHead::Def(of)) if cx.is_local(of))
        {
            let code = match cx.type_of(def).head() {
                Some(TypeHead::Def(_)) => "E0116",
                Some(_) => "E0390",
                None => "E0118",
            };
            cx.emit(Diagnostic::coded(
                code,
                at,
                "only a type of this crate can be given methods without a trait",
            ));
        }
        return;
    };
    if !cx.is_local(trait_ref.def) && !trait_ref.args.types().any(|ty| is_local_type(cx, ty)) {
        let is_blanket = matches!(trait_ref.self_ty().kind(), TyKind::Param(_));
        let message = "an impl needs its trait, or one of its types, to belong to this crate";
        return cx.emit(Diagnostic::coded(if is_blanket { "E0210" } else { "E0117" }, at, message));
    }
    let impls = cx.impls_of(Some(trait_ref.def));
    let head = trait_ref.self_ty().head();
    let rivals = impls
        .by_head
        .iter()
        .filter(|(other, _)| head.is_none() || other.is_none() || **other == head);
    // Of two local impls, the later one gets the error.
    let order = |def: DefId| (cx.is_local(def), def.to_string().len(), def.to_string());
    let mut rivals =
        rivals.flat_map(|(_, rivals)| rivals).filter(|&&rival| order(rival) < order(def));
    if let Some(&rival) = rivals.find(|&&rival| overlap(cx, def, rival)) {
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

/// References and boxes belong to whoever owns what they point to.
fn is_local_type(cx: &Cx, ty: Ty) -> bool {
    match (ty.kind(), ty.head()) {
        (TyKind::Ref(_, _, pointee), _) => is_local_type(cx, pointee),
        (_, Some(TypeHead::Def(def))) => {
            cx.is_local(def) || cx.boxed_ty(ty).is_some_and(|inner| is_local_type(cx, inner))
        }
        _ => ty.has_error(),
    }
}

/// Whether some types could match both headers and meet both impls' bounds.
fn overlap(cx: &Cx, a: DefId, b: DefId) -> bool {
    let mut infer =
        InferCx::new(cx, TypingEnv { assumptions: List::empty(), reveal_opaque: false });
    let certainty = infer.evaluate(|infer| {
        let [a, b] = [a, b].map(|def| {
            let args = infer.fresh_args(def);
            infer.require_bounds(def, args, &Cause::default());
            cx.impl_trait_ref(def)
                .map(|header| infer.normalize(header.args.substitute(args), &Cause::default()))
        });
        a.zip(b).is_some_and(|(a, b)| {
            !a.has_error() && !b.has_error() && infer.unify_args(a, b).is_ok()
        })
    });
    certainty != Certainty::No
}

/// Choosing an impl must fix each of its type parameters: by its header, or by a bound such as
/// `I: Iterator<Item = T>`.
fn check_parameters_are_used(cx: &Cx, def: DefId, at: HirId) {
    let mut used = Vec::new();
    let mut note = |ty: Ty| used.push(ty);
    cx.type_of(def).walk(&mut note);
    cx.impl_trait_ref(def).into_iter().for_each(|header| header.walk(&mut note));
    for predicate in cx.predicates_of(def) {
        if let PredicateKind::Projection { ty, .. } = predicate.0 {
            ty.walk(&mut note);
        }
    }
    if let Some(unused) = cx.generics_of(def).identity().types().find(|param| !used.contains(param))
    {
        cx.emit(Diagnostic::coded(
            "E0207",
            at,
            format!("nothing in this impl's header decides `{unused}`"),
        ));
    }
}
