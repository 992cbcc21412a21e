//! What may be assumed: an item's bounds, and everything that they imply.
//!
//! `T: Ord` brings `T: Eq` and `T: PartialOrd` with it, because they are supertraits. Writing all
//! of those out is called *elaboration*.

use std::sync::Arc;

use base::{DefId, IndexSet};
use hir::{HirLookups, LangItem};
use query::Cx;
use types::*;

/// More implied bounds than this mean a cycle of supertraits, which has been reported.
const ELABORATION_LIMIT: usize = 2048;

/// The predicates, and those that their supertraits imply.
pub fn elaborate(cx: &Cx, predicates: impl IntoIterator<Item = Predicate>) -> Vec<Predicate> {
    let mut all: IndexSet<Predicate> = predicates.into_iter().collect();
    let mut next = 0;
    while let Some(&predicate) = all.get_index(next).filter(|_| next < ELABORATION_LIMIT) {
        if let PredicateKind::Trait(trait_ref) = predicate.0 {
            let implied = cx.super_predicates_of(trait_ref.def).iter();
            all.extend(implied.map(|it| it.substitute_bound(Binder(trait_ref.args))));
        }
        next += 1;
    }
    all.into_iter().collect()
}

pub fn typing_env(cx: &Cx, def: DefId) -> TypingEnv {
    env_assuming(cx, cx.predicates_of(cx.owner_of(def)))
}

/// The environment in which `predicates` are taken to hold.
pub fn env_assuming(cx: &Cx, predicates: impl IntoIterator<Item = Predicate>) -> TypingEnv {
    let written = elaborate(cx, predicates);
    let env = TypingEnv { assumptions: List::new(written), reveal_opaque: false };
    // With `I: Iterator<Item = u8>` in scope, `I::Item: Copy` must be found as `u8: Copy`.
    let normalize = |predicate: Predicate| {
        if !predicate.has_aliases() || predicate.as_outlives().is_some() {
            return predicate;
        }
        let normalized = cx.normalize(env, predicate);
        if normalized.has_error() { predicate } else { normalized }
    };
    let assumptions = env.assumptions.iter().filter(is_worth_assuming).map(normalize);
    TypingEnv { assumptions: assumptions.collect(), ..env }
}

/// A bound with no parameter in it says nothing that the impls do not.
pub(crate) fn is_worth_assuming(predicate: &Predicate) -> bool {
    !predicate.is_global() || predicate.as_outlives().is_some()
}

pub fn supertraits(cx: &Cx, trait_ref: TraitRef) -> Arc<[TraitRef]> {
    let implied = elaborate(cx, [trait_ref.into()]).into_iter().filter_map(Predicate::as_trait);
    let on_self = implied.filter(|implied| implied.self_ty() == trait_ref.self_ty());
    let normalized = on_self.map(|implied| cx.normalize(TypingEnv::monomorphic(), implied));
    normalized.collect::<IndexSet<_>>().into_iter().collect()
}

/// What an associated type that stays abstract, or an opaque type, is declared to implement.
pub fn alias_bounds(cx: &Cx, ty: Ty) -> Vec<Predicate> {
    let (TyKind::Projection(def, args) | TyKind::Opaque(def, args)) = ty.kind() else {
        return vec![];
    };
    let mut bounds = elaborate(cx, cx.item_bounds(def).substitute(args));
    // `type Iter: Iterator<Item: Copy>` also speaks of `Iter::Item`.
    if let TyKind::Projection(..) = ty.kind() {
        bounds.extend(alias_bounds(cx, args.type_at(0)));
    }
    bounds
}

/// What a `dyn` type implements, supertraits included. Nothing, for any other type.
pub fn dyn_predicates(cx: &Cx, object: Ty) -> Vec<Predicate> {
    match object.kind() {
        TyKind::Dyn(..) => elaborate(cx, object_bounds_for(cx, object, object)),
        _ => Vec::new(),
    }
}

/// The bounds written in the `dyn` type `object`, as predicates about `self_ty`.
pub(crate) fn object_bounds_for(cx: &Cx, object: Ty, self_ty: Ty) -> Vec<Predicate> {
    let TyKind::Dyn(bounds, _) = object.kind() else { return Vec::new() };
    let self_ty = self_ty.shifted_in(1);
    let args = [self_ty.into()].into_iter().chain(bounds.0.args).collect();
    let principal = bounds.0.principal.map(|def| Predicate::from(TraitRef { def, args }));
    let traits = elaborate(cx, principal);
    // One with a `for<..>` of its own comes from a supertrait's bound, which says it better.
    let shares_binder =
        |it: &DynProjection| Binder(it.ty).unused_index() <= Binder(bounds.0.args).unused_index();
    let projections = bounds.0.projections.iter().filter(shares_binder);
    let projections = projections.filter_map(|DynProjection { assoc, ty }| {
        traits.iter().find_map(|predicate| match predicate.0 {
            PredicateKind::Trait(TraitRef { def, args }) if Some(def) == assoc.parent() => {
                Some(Binder(PredicateKind::Projection { assoc, args, ty }))
            }
            _ => None,
        })
    });
    let auto_traits = bounds.0.auto_traits.iter().map(|def| TraitRef::new(def, [self_ty]).into());
    principal.into_iter().chain(projections).chain(auto_traits).collect()
}

/// Whether a trait, or a member of one, can only be used when `Self` is `Sized`.
pub fn requires_sized_self(cx: &Cx, def: DefId) -> bool {
    let self_ty = cx.generics_of(def).identity().type_at(0);
    let sized = TraitRef::new(cx.lang_item(LangItem::Sized), [self_ty]);
    elaborate(cx, cx.predicates_of(def)).contains(&sized.into())
}
