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
    while next < ELABORATION_LIMIT
        && let Some(&predicate) = all.get_index(next)
    {
        if let PredicateKind::Trait(trait_ref) = predicate.0 {
            let implied = cx.super_predicates_of(trait_ref.def).iter();
            all.extend(implied.map(|it| it.substitute_bound(Binder(trait_ref.args))));
        }
        next += 1;
    }
    all.into_iter().collect()
}

/// A closure may assume what the item around it does.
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
    let is_kept = |it: &Predicate| is_worth_assuming(it) || has_rival(*it, env.assumptions);
    let assumptions = env.assumptions.iter().filter(is_kept).map(normalize);
    TypingEnv { assumptions: assumptions.collect(), ..env }
}

/// A bound with no parameter in it says nothing that the impls do not.
pub(crate) fn is_worth_assuming(predicate: &Predicate) -> bool {
    !predicate.is_global() || predicate.as_outlives().is_some()
}

/// `Pool: Lend<u8>` proves nothing new. But beside `Pool: Lend<T>` it keeps `Pool: Lend<?0>` open.
fn has_rival(global: Predicate, all: List<Predicate>) -> bool {
    let Some(global) = global.as_trait() else { return false };
    let mut others = all.iter().filter(is_worth_assuming).filter_map(Predicate::as_trait);
    others.any(|other| other.def == global.def && other.self_ty().head() == global.self_ty().head())
}

/// What `Self` itself must implement. `trait A: B<Item: C>` also implies a bound on another type.
pub fn supertraits(cx: &Cx, trait_ref: TraitRef) -> Arc<[TraitRef]> {
    let implied = elaborate(cx, [trait_ref.into()]).into_iter().filter_map(Predicate::as_trait);
    let on_self = implied.filter(|implied| implied.self_ty() == trait_ref.self_ty());
    let normalized = on_self.map(|implied| cx.normalize(TypingEnv::monomorphic(), implied));
    normalized.collect::<IndexSet<_>>().into_iter().collect()
}

/// What an associated type that stays abstract, or an opaque type, is declared to implement.
pub fn alias_bounds(cx: &Cx, ty: Ty) -> Vec<Predicate> {
    let Some((def, args)) = ty.as_alias() else { return Vec::new() };
    let mut bounds = elaborate(cx, cx.item_bounds(def).substitute(args));
    // `type Iter: Iterator<Item: Copy>` also speaks of `Iter::Item`.
    if let TyKind::Projection(..) = ty.kind() {
        bounds.extend(alias_bounds(cx, args.type_at(0)));
    }
    bounds
}

/// What a `dyn` type implements, supertraits included. Nothing, for any other type.
pub fn dyn_predicates(cx: &Cx, object: Ty) -> Vec<Predicate> {
    let TyKind::Dyn(..) = object.kind() else { return Vec::new() };
    elaborate(cx, object_bounds_for(cx, object, object))
}

/// The bounds written in the `dyn` type `object`, as predicates about `self_ty`.
pub(crate) fn object_bounds_for(cx: &Cx, object: Ty, self_ty: Ty) -> Vec<Predicate> {
    let TyKind::Dyn(Binder(bounds), _) = object.kind() else { return Vec::new() };
    // Each predicate has a binder, which is the `for<..>` of the `dyn`.
    let self_ty = self_ty.shifted_in(1);
    let args = [self_ty.into()].into_iter().chain(bounds.args).collect();
    let principal = bounds.principal.map(|def| Predicate::from(TraitRef { def, args }));
    let mut predicates = Vec::from_iter(principal);

    // The `Output` of `dyn Fn() -> u8` belongs to a supertrait, and takes that one's arguments.
    let traits = elaborate(cx, principal);
    for DynProjection { assoc, ty } in bounds.projections {
        // One with a `for<..>` of its own comes from a supertrait's bound, which says it better.
        let shares_binder = Binder(ty).unused_index() <= Binder(bounds.args).unused_index();
        if shares_binder && let Some(args) = args_of_declaring_trait(assoc, &traits) {
            predicates.push(Binder(PredicateKind::Projection { assoc, args, ty }));
        }
    }

    for def in bounds.auto_traits {
        predicates.push(TraitRef::new(def, [self_ty]).into());
    }
    predicates
}

fn args_of_declaring_trait(assoc: DefId, bounds: &[Predicate]) -> Option<GenericArgs> {
    bounds.iter().find_map(|bound| {
        let PredicateKind::Trait(TraitRef { def, args }) = bound.0 else { return None };
        (Some(def) == assoc.parent()).then_some(args)
    })
}

/// Whether a trait, or a member of one, can only be used when `Self` is `Sized`.
pub fn requires_sized_self(cx: &Cx, def: DefId) -> bool {
    let self_ty = cx.generics_of(def).identity().type_at(0);
    let sized = TraitRef::new(cx.lang_item(LangItem::Sized), [self_ty]);
    elaborate(cx, cx.predicates_of(def)).contains(&sized.into())
}
