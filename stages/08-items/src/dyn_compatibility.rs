//! Which traits can be used with `dyn`.
//!
//! A trait object needs a vtable: one entry for each method, that works for any `Self`. A generic
//! method would need many entries, and one that takes or returns `Self` would need to know its size.

use base::DefId;
use hir::{HirLookups, LangItem};
use query::Cx;
use types::*;

pub(super) fn why_not_dyn_compatible(cx: &Cx, principal: DefId) -> Option<String> {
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
