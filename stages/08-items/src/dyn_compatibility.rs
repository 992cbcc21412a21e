//! Which traits can be used with `dyn`.
//!
//! A trait object needs a vtable: one entry for each method, that works for any `Self`. A generic
//! method would need many entries, and one that takes or returns `Self` would need to know its size.
//!
//! To a caller `Self` is the `dyn`, and to the method it is the type behind that. So any other type
//! that is worked out from `Self` would be two types as well.

use base::DefId;
use hir::{AssocItem, DefKind, HirLookups, LangItem};
use query::Cx;
use types::*;

pub(super) fn why_not_dyn_compatible(cx: &Cx, principal: DefId) -> Option<String> {
    if traits::requires_sized_self(cx, principal) {
        return Some("it requires `Self: Sized`".to_owned());
    }
    let traits = cx.supertrait_defs(principal);
    let in_header = traits.iter().find_map(|def| why_not_header(cx, def));
    in_header.or_else(|| traits.iter().find_map(|def| why_not_members(cx, def)))
}

fn why_not_header(cx: &Cx, def: DefId) -> Option<String> {
    let passes_self = |bound: &TraitRef, fixed: &[TraitRef]| {
        bound.args.types().skip(1).any(|arg| depends_on_self(arg, fixed))
    };
    let mut supertraits = cx.super_predicates_of(def).iter().filter_map(Predicate::as_trait);
    if let Some(bound) = supertraits.find(|bound| passes_self(bound, &[])) {
        return Some(format!("its supertrait `{}` uses the type `Self`", bound.trait_name()));
    }

    let fixed = fixed_by_object(cx, def);
    let mut clauses = cx.predicates_of(def).iter().filter_map(Predicate::as_trait);
    let bound = clauses.find(|bound| bound.def != def && passes_self(bound, &fixed))?;
    Some(format!("its bound `{bound}` uses the type `Self`"))
}

fn why_not_members(cx: &Cx, def: DefId) -> Option<String> {
    let (declaration, fixed) = (cx.item(def), fixed_by_object(cx, def));
    let mut members = declaration.members().iter().filter(|it| cx.is_dispatchable(it.def));
    members.find_map(|&member| {
        let why = why_not_member(cx, member, &fixed)?;
        Some(format!("`{}` {why}", member.def.name()))
    })
}

fn why_not_member(cx: &Cx, member: AssocItem, fixed: &[TraitRef]) -> Option<&'static str> {
    let generics = cx.generics_of(member.def);
    let uses_self = |ty| depends_on_self(ty, fixed);
    match member.kind {
        DefKind::AssocConst => Some("is a constant"),
        DefKind::AssocTy if generics.own_params().is_empty() => {
            let bounds = cx.item_bounds(member.def).iter().filter_map(Predicate::as_trait);
            let mut args = bounds.flat_map(|bound| bound.args.types().skip(1));
            args.any(uses_self).then_some("has a bound that uses the type `Self`")
        }
        DefKind::AssocTy => Some("is generic"),
        _ if generics.own_params().iter().any(|param| !param.is_lifetime()) => Some("is generic"),
        _ if !member.has_self => Some("has no `self`"),
        _ if !is_one_pointer(cx, cx.fn_sig(member.def).inputs[0]) => {
            Some("takes `self` behind more than one pointer")
        }
        _ if bounds_self(cx, member.def, fixed) => {
            Some("has a `where` clause that uses the type `Self`")
        }
        _ => cx.fn_sig(member.def).types().skip(1).any(uses_self).then_some("uses the type `Self`"),
    }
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

/// Such a bound could hold for the `dyn`, and not for the type behind it. `Self: Send` cannot, and
/// nor can one about a lifetime.
fn bounds_self(cx: &Cx, method: DefId, fixed: &[TraitRef]) -> bool {
    let inherited = method.parent().map_or(0, |of_trait| cx.predicates_of(of_trait).len());
    cx.predicates_of(method).iter().skip(inherited).any(|bound| match bound.erased() {
        PredicateKind::Trait(bound) if cx.is_auto_trait(bound.def) && is_self(bound.self_ty()) => {
            false
        }
        PredicateKind::Trait(bound) => depends_on_self(bound.args, fixed),
        PredicateKind::Projection { assoc, args, ty } => {
            depends_on_self(Ty::new(TyKind::Projection(assoc, args)), fixed)
                || depends_on_self(ty, fixed)
        }
        PredicateKind::TypeOutlives(..) | PredicateKind::RegionOutlives(..) => false,
    })
}

/// The trait and its supertraits, as `Self` has them. An object's type says what their associated
/// types are.
fn fixed_by_object(cx: &Cx, def: DefId) -> Vec<TraitRef> {
    let itself = TraitRef { def, args: cx.generics_of(def).identity() };
    let implied =
        traits::elaborate(cx, [itself.into()]).into_iter().filter_map(Predicate::as_trait);
    implied.filter(|bound| is_self(bound.self_ty())).map(Foldable::erase_all_regions).collect()
}

fn is_self(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::Param(Param { index: 0, .. }))
}

/// An associated type of one of the `fixed` traits does not count.
fn depends_on_self(value: impl Foldable, fixed: &[TraitRef]) -> bool {
    let mut search = SearchForSelf { fixed, found: false };
    value.fold(&mut search);
    search.found
}

struct SearchForSelf<'a> {
    fixed: &'a [TraitRef],
    found: bool,
}

impl Folder for SearchForSelf<'_> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        if let TyKind::Projection(assoc, args) = ty.kind() {
            let args = args.erase_all_regions();
            if self.fixed.iter().any(|it| Some(it.def) == assoc.parent() && it.args == args) {
                return ty;
            }
        }
        self.found |= is_self(ty) || matches!(ty.kind(), TyKind::Opaque(..));
        ty.fold_parts(self)
    }
}
