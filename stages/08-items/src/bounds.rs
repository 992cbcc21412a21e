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
use traits::well_formed::has_errors;
use types::*;

use crate::check::Check;
use crate::errors;

pub(crate) fn check_bounds(check: &mut Check, item: &hir::Item) {
    let cx = check.cx;
    // The bounds of a type alias are not enforced.
    if matches!(item.kind, ItemKind::Type { .. }) && cx.container_of(item.def).is_none() {
        return;
    }
    let required = own_bounds(cx, item.def);
    // After a mistake in one bound, the others may lack what it was meant to give.
    if required.iter().any(|bound| bound.has_error()) {
        return;
    }
    if let Some(bound) = bound_with_a_twin(check, required) {
        cx.emit(errors::bounds_differ_in_lifetimes(bound, where_written(cx, item, bound)));
        return;
    }

    for bound in required.iter().copied().chain(promised_bounds(cx, item)) {
        let at = where_written(cx, item, bound);
        require_sense(check, bound, at);

        // With no parameter in it, a bound is simply true or false. An idle `for<..>` excuses it.
        if bound.is_global() && !bound.has_bound_regions() && !has_binder(&item.generics) {
            check.require(bound, at);
        }
    }
}

/// What an item requires, without what the trait or the impl around it does.
pub(crate) fn own_bounds(cx: &Cx, item: DefId) -> &'static [Predicate] {
    let inherited =
        cx.container_of(item).map_or(0, |container| cx.predicates_of(container.def).len());
    cx.predicates_of(item).as_slice().get(inherited..).unwrap_or_default()
}

/// The supertraits of a trait, and the bounds on one of its associated types.
fn promised_bounds(cx: &Cx, item: &hir::Item) -> List<Predicate> {
    if let ItemKind::Type { ty: None, .. } = item.kind {
        cx.item_bounds(item.def)
    } else if item.as_trait().is_some() {
        cx.super_predicates_of(item.def)
    } else {
        List::empty()
    }
}

/// A generic caller relies on the bounds of an `impl Trait` in a trait, which no body has proven.
pub(crate) fn check_opaque(cx: &Cx, opaque: DefId) {
    let at = HirId::of_owner(opaque);
    if cx.item_bounds(opaque).has_erased_regions() && !has_errors(cx) {
        cx.emit(errors::opaque_captures_bound_lifetime(at));
        return;
    }
    let function = cx.function_returning(opaque);
    if cx.container_of(function).is_some_and(|container| container.as_trait().is_some()) {
        let mut check = Check::inside(cx, function);
        for bound in cx.item_bounds(opaque) {
            require_sense(&mut check, bound, at);
        }
        check.report();
    }
}

/// The types in a bound must exist, and meet the bounds of its trait.
///
/// What speaks of a lifetime of the bound's own `for<..>` is left to those who choose it.
fn require_sense(check: &mut Check, bound: Predicate, at: HirId) {
    let cx = check.cx;
    let types: Vec<Ty> = match bound.0 {
        PredicateKind::Trait(bound) => bound.args.types().collect(),
        PredicateKind::Projection { assoc, args, ty } => {
            vec![Ty::new(TyKind::Projection(assoc, args)), ty]
        }
        PredicateKind::TypeOutlives(ty, _) => vec![ty],
        PredicateKind::RegionOutlives(..) | PredicateKind::ConstHasType(..) => Vec::new(),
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
fn bound_with_a_twin(check: &Check, required: &[Predicate]) -> Option<Predicate> {
    let assumed = check.constraints.infer.env.assumptions;
    let without_lifetimes = |bound: Predicate| bound.as_trait().map(Foldable::erase_regions);
    let with_lifetimes = required.iter().copied().filter(|bound| bound.has_regions());

    for bound in traits::elaborate(check.cx, with_lifetimes) {
        let Some(erased) = without_lifetimes(bound) else { continue };
        // A size is the same for every lifetime, and a `for<'a>` serves for all of them.
        if check.cx.is_lang_item(erased.def, LangItem::Sized) || bound.0.has_escaping_regions() {
            continue;
        }
        let is_twin = |other: Predicate| {
            other.canonical() != bound.canonical() && without_lifetimes(other) == Some(erased)
        };
        if assumed.contains(&bound) && assumed.iter().any(is_twin) {
            return Some(bound);
        }
    }
    None
}

fn has_binder(generics: &hir::Generics) -> bool {
    generics.predicates.iter().any(|written| match written {
        hir::WherePredicate::Type { bound_lifetimes, .. } => !bound_lifetimes.is_empty(),
        hir::WherePredicate::Lifetime { .. } => false,
    })
}

/// The last bound of `item` that could have given `predicate`, or else the item itself.
pub(crate) fn where_written(cx: &Cx, item: &hir::Item, predicate: Predicate) -> HirId {
    let could_give = |written: DefId| match predicate.0 {
        PredicateKind::Trait(wanted) => wanted.def == written,
        // The `Output` of `Fn() -> u8` belongs to a supertrait.
        PredicateKind::Projection { assoc, .. } => {
            assoc.parent().is_some_and(|of| cx.supertrait_defs(written).contains(&of))
        }
        PredicateKind::TypeOutlives(..)
        | PredicateKind::RegionOutlives(..)
        | PredicateKind::ConstHasType(..) => false,
    };

    let mut found = HirId::of_owner(item.def);
    for clause in &item.generics.predicates {
        let hir::WherePredicate::Type { bounds, .. } = clause else { continue };
        for bound in bounds {
            if let hir::Bound::Trait(bound) = bound
                && bound.path.res.as_trait().is_some_and(could_give)
            {
                found = bound.id;
            }
        }
    }
    found
}
