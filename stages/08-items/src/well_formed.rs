//! Checks that the types and bounds that someone wrote could exist at all.

use base::HirId;
use hir::{HirLookups, ItemKind, LangItem};
use traits::{InferCx, require_constrained, require_well_formed};
use types::*;

/// `T: Trait<U>` makes sense only if `T` and `U` meet the bounds that `Trait` itself has.
pub(super) fn check_bounds(infer: &mut InferCx, item: &hir::Item) {
    let (cx, at) = (infer.cx, HirId::of_owner(item.def));
    let container = cx.container_of(item.def);
    if container.is_none() && matches!(item.kind, ItemKind::Type { .. }) {
        return;
    }
    let inherited = container.map_or(0, |container| cx.predicates_of(container.def).len());
    let promised = match item.kind {
        ItemKind::Type { ty: None, .. } => cx.item_bounds(item.def),
        ItemKind::Trait(_) => cx.super_predicates_of(item.def),
        _ => List::empty(),
    };
    for predicate in cx.predicates_of(item.def).iter().skip(inherited).chain(promised) {
        let at = super::impls::where_written(&item.generics, predicate).unwrap_or(at);
        if let PredicateKind::Projection { args, ty, .. } = predicate.0 {
            require_constrained(cx, args, ty, "E0582", at);
        }
        let Some(bound) = predicate.as_trait().filter(|it| it.def != item.def) else { continue };
        // With no parameter in it, a bound is simply true or false. An idle `for<..>` excuses it.
        if !predicate.has_params() && !predicate.has_regions() && !has_binder(&item.generics) {
            infer.require_predicate(predicate, &at.into());
        }
        bound.args.types().for_each(|ty| require_well_formed(infer, ty, at));
        if !cx.is_lang_item(bound.def, LangItem::Sized) {
            infer.require_bounds(bound.def, bound.args, &at.into());
        }
    }
}

fn has_binder(generics: &hir::Generics) -> bool {
    generics.predicates.iter().any(|written| match written {
        hir::WherePredicate::Type { bound_lifetimes, .. } => !bound_lifetimes.is_empty(),
        hir::WherePredicate::Lifetime { .. } => false,
    })
}
