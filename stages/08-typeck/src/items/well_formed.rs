//! Checks that the types and bounds that someone wrote could exist at all.

use base::{Diagnostic, HirId};
use hir::{HirLookups, ItemKind, LangItem};
use query::Cx;
use traits::InferCx;
use types::*;

use super::dyn_compatibility::why_not_dyn_compatible;
use super::require_marker;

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

/// In `for<'a> fn() -> &'a u8`, nothing would say what `'a` is.
fn require_constrained(cx: &Cx, inputs: impl Foldable, output: Ty, code: &str, at: HirId) {
    struct WithoutProjections;
    impl Folder for WithoutProjections {
        fn fold_ty(&mut self, ty: Ty) -> Ty {
            if matches!(ty.kind(), TyKind::Projection(..)) {
                Ty::unit()
            } else {
                ty.fold_parts(self)
            }
        }
    }
    let known = inputs.fold(&mut WithoutProjections).free_regions();
    let is_unknown =
        |it: &Region| matches!(it, Region::Bound { depth: 0, .. }) && !known.contains(it);
    if output.fold(&mut WithoutProjections).free_regions().iter().any(is_unknown) {
        cx.emit(Diagnostic::coded(
            code,
            at,
            "a lifetime of this `for<..>` is in the result, and in no input",
        ));
    }
}

/// Requires that every part of a type is one that can exist: `Vec<str>` cannot.
pub(crate) fn require_well_formed(infer: &mut InferCx, ty: Ty, at: HirId) {
    ty.walk(|part| match part.erase_regions().kind() {
        TyKind::FnPtr(Binder(sig)) => {
            require_constrained(infer.cx, sig.inputs, sig.output, "E0581", at)
        }
        TyKind::Tuple(elements) => {
            elements
                .iter()
                .rev()
                .skip(1)
                .for_each(|it| require_marker(infer, it, LangItem::Sized, at));
        }
        TyKind::Adt(def, args) | TyKind::Projection(def, args) if !args.is_empty() => {
            infer.require_bounds(def, args, &at.into());
        }
        TyKind::Array(element, _) | TyKind::Slice(element) => {
            require_marker(infer, element, LangItem::Sized, at)
        }
        TyKind::Dyn(bounds, _) => {
            if let Some(principal) = bounds.0.principal
                && let Some(why) = why_not_dyn_compatible(infer.cx, principal)
            {
                let error = Diagnostic::coded(
                    "E0038",
                    at,
                    format!("`{}` cannot be used with `dyn`", principal.name()),
                );
                infer.cx.emit(error.note(why));
            }
        }
        _ => {}
    });
}
