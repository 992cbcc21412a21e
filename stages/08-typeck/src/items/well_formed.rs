//! Checks that the types and bounds that someone wrote could exist at all.

use base::{DefId, Diagnostic, HirId};
use hir::{HirLookups, ItemKind, LangItem};
use query::Cx;
use traits::InferCx;
use types::*;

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
    generics.predicates.iter().any(|written| {
        matches!(written, hir::WherePredicate::Type { bound_lifetimes, .. } if !bound_lifetimes.is_empty())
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

/// A trait object needs a vtable: one entry for each method, that works for any `Self`.
fn why_not_dyn_compatible(cx: &Cx, principal: DefId) -> Option<String> {
    if traits::requires_sized_self(cx, principal) {
        return Some("it requires `Self: Sized`".to_owned());
    }
    let supertraits =
        cx.supertrait_defs(principal).iter().flat_map(|def| cx.super_predicates_of(def));
    if let Some(bound) = supertraits
        .filter_map(Predicate::as_trait)
        .find(|it| it.args.types().skip(1).any(mentions_self))
    {
        return Some(format!("its supertrait `{}` uses the type `Self`", bound.trait_name()));
    }
    let members =
        cx.supertrait_defs(principal).iter().flat_map(|def| cx.item(def).members().to_vec());
    members.filter(|member| cx.is_dispatchable(member.def)).find_map(|member| {
        let generics = cx.generics_of(member.def);
        let is_generic = generics.own_params().iter().any(|param| !param.is_lifetime());
        let why = match member.kind {
            hir::DefKind::AssocConst => "is a constant",
            hir::DefKind::AssocTy if generics.own_params().is_empty() => {
                let bounds = cx.item_bounds(member.def).iter().filter_map(Predicate::as_trait);
                let mut args = bounds.flat_map(|bound| bound.args.types().skip(1));
                args.any(mentions_self).then_some("has a bound that uses the type `Self`")?
            }
            _ if is_generic || member.kind == hir::DefKind::AssocTy => "is generic",
            _ if !member.has_self => "has no `self`",
            _ if !is_one_pointer(cx, cx.fn_sig(member.def).inputs[0]) => {
                "takes `self` behind more than one pointer"
            }
            _ if bounds_self(cx, member.def) => "has a `where` clause that uses the type `Self`",
            _ => {
                let sig = cx.fn_sig(member.def);
                sig.inputs
                    .iter()
                    .skip(1)
                    .chain([sig.output])
                    .any(mentions_self)
                    .then_some("uses the type `Self`")?
            }
        };
        Some(format!("`{}` {why}", member.def.name()))
    })
}

/// The caller must find the vtable in the receiver itself, and not behind it.
fn is_one_pointer(cx: &Cx, receiver: Ty) -> bool {
    match receiver.kind() {
        TyKind::Adt(def, args) if cx.is_lang_item(def, LangItem::Pin) => {
            is_one_pointer(cx, args.type_at(0))
        }
        TyKind::Adt(_, args) => args.types().all(|it| matches!(it.kind(), TyKind::Param(_))),
        TyKind::Ref(_, _, pointee) => matches!(pointee.kind(), TyKind::Param(_)),
        _ => true,
    }
}

/// Such a bound could hold for the `dyn`, and not for the type behind it. That of an auto trait
/// cannot.
fn bounds_self(cx: &Cx, method: DefId) -> bool {
    let inherited = method.parent().map_or(0, |of_trait| cx.predicates_of(of_trait).len());
    let own = cx.predicates_of(method).iter().skip(inherited).filter_map(Predicate::as_trait);
    let is_auto = |def| cx.item(def).as_trait().is_some_and(|it| it.is_auto);
    own.filter(|bound| !is_auto(bound.def)).any(|bound| bound.args.types().any(mentions_self))
}

/// `Self::Item` does not count: the object's type says what that is.
fn mentions_self(ty: Ty) -> bool {
    struct Search(bool);
    impl Folder for Search {
        fn fold_ty(&mut self, ty: Ty) -> Ty {
            self.0 |=
                matches!(ty.kind(), TyKind::Param(Param { index: 0, .. }) | TyKind::Opaque(..));
            if matches!(ty.kind(), TyKind::Projection(..)) { ty } else { ty.fold_parts(self) }
        }
    }
    let mut search = Search(false);
    ty.fold(&mut search);
    search.0
}
