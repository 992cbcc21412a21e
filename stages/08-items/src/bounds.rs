//! Checks that the bounds which an item writes make sense.
//!
//! ```text
//! trait Table<K: Ord> {}
//! fn keys<K, T: Table<K>>(table: T)                error: `Table<K>` needs `K: Ord`
//! ```
//!
//! A bound is assumed inside the item, and with it all that its impl relied on. So the types in it
//! must exist, and meet the trait's own bounds.

use base::{DefId, HirId};
use hir::{HirLookups, ItemKind, LangItem};
use query::Cx;
use types::*;

use crate::check::{Check, has_errors};
use crate::errors;

pub(crate) fn check_bounds(check: &mut Check, item: &hir::Item) {
    let cx = check.cx;
    let container = cx.container_of(item.def);
    // The bounds of a type alias are not enforced.
    if container.is_none() && matches!(item.kind, ItemKind::Type { .. }) {
        return;
    }
    let inherited = container.map_or(0, |container| cx.predicates_of(container.def).len());
    let required = cx.predicates_of(item.def).iter().skip(inherited);
    let promised = match item.kind {
        ItemKind::Type { ty: None, .. } => cx.item_bounds(item.def),
        ItemKind::Trait(_) => cx.super_predicates_of(item.def),
        _ => List::empty(),
    };

    if let Some(bound) = bound_with_a_twin(check, required.clone()) {
        let at = where_written(&item.generics, bound).unwrap_or(HirId::of_owner(item.def));
        cx.emit(errors::bounds_differ_in_lifetimes(bound, at));
        return;
    }
    for bound in required.chain(promised) {
        let at = where_written(&item.generics, bound).unwrap_or(HirId::of_owner(item.def));
        require_sense(check, bound, at);

        // With no parameter in it, a bound is simply true or false. An idle `for<..>` excuses it.
        if bound.is_global() && !bound.has_bound_regions() && !has_binder(&item.generics) {
            check.require(bound, at);
        }
    }
}

/// A generic caller relies on the bounds of an `impl Trait` in a trait, which no body has proven.
pub(crate) fn check_opaque(cx: &Cx, opaque: DefId) {
    let at = HirId::of_owner(opaque);
    if cx.item_bounds(opaque).has_erased_regions() && !has_errors(cx) {
        cx.emit(errors::opaque_captures_bound_lifetime(at));
        return;
    }
    let function = traits::function_returning(cx, opaque);
    if cx.container_of(function).is_some_and(|container| container.as_trait().is_some()) {
        let mut check = Check::inside(cx, function);
        for bound in cx.item_bounds(opaque) {
            require_sense(&mut check, bound, at);
        }
        check.report();
    }
}

/// What speaks of a lifetime of the bound's own `for<..>` is left to those who choose it.
fn require_sense(check: &mut Check, bound: Predicate, at: HirId) {
    let cx = check.cx;
    let types: Vec<Ty> = match bound.0 {
        PredicateKind::Trait(bound) => bound.args.types().collect(),
        PredicateKind::Projection { assoc, args, ty } => {
            vec![Ty::new(TyKind::Projection(assoc, args)), ty]
        }
        PredicateKind::TypeOutlives(ty, _) => vec![ty],
        PredicateKind::RegionOutlives(..) => Vec::new(),
    };
    for ty in types {
        traits::well_formed::check_objects(cx, ty, at);
        check.constraints.at(at).require_well_formed(ty);
    }

    if let PredicateKind::Trait(TraitRef { def, args }) = bound.0
        && !cx.is_lang_item(def, LangItem::Sized)
    {
        let of_trait = cx.predicates_of(def).substitute(args).iter();
        check.constraints.at(at).prove(of_trait.filter(|it| !it.has_escaping_regions()));
    }
}

/// Type checking erases lifetimes, so it could not choose between `T: Read<'a>` and `T: Read<'b>`.
fn bound_with_a_twin(
    check: &Check,
    required: impl Iterator<Item = Predicate>,
) -> Option<Predicate> {
    let subject = |bound: Predicate| bound.as_trait().map(Foldable::erase_regions);
    let has_twin = |&bound: &Predicate| {
        let mut assumed = check.constraints.infer.env.assumptions.iter();
        let is_twin = |other: Predicate| {
            other.canonical() != bound.canonical() && subject(other) == subject(bound)
        };
        assumed.clone().any(|it| it == bound) && assumed.any(is_twin)
    };
    let with_lifetimes = required.filter(|bound| bound.has_regions());
    let mut own = traits::elaborate(check.cx, with_lifetimes);
    let needs_a_choice = |it: TraitRef| !check.cx.is_lang_item(it.def, LangItem::Sized);
    own.retain(|&bound| {
        subject(bound).is_some_and(needs_a_choice) && !bound.0.has_escaping_regions()
    });
    own.into_iter().find(has_twin)
}

fn has_binder(generics: &hir::Generics) -> bool {
    generics.predicates.iter().any(|written| match written {
        hir::WherePredicate::Type { bound_lifetimes, .. } => !bound_lifetimes.is_empty(),
        hir::WherePredicate::Lifetime { .. } => false,
    })
}

/// The last bound in `generics` that names the trait of `predicate`.
pub(crate) fn where_written(generics: &hir::Generics, predicate: Predicate) -> Option<HirId> {
    let wanted = predicate.as_trait()?.def;
    let bounds = generics.predicates.iter().flat_map(|written| match written {
        hir::WherePredicate::Type { bounds, .. } => &bounds[..],
        hir::WherePredicate::Lifetime { .. } => &[],
    });
    bounds.rev().find_map(|bound| match bound {
        hir::Bound::Trait(bound) if bound.path.res.as_trait() == Some(wanted) => Some(bound.id),
        _ => None,
    })
}
