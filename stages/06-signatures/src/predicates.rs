//! Collects what an item requires of its parameters, and what it promises.

use base::{DefId, IndexSet, Symbol};
use hir::{Bound, DefKind, HirLookups, ItemKind, LangItem, QPath, Res, WherePredicate};
use query::Cx;
use types::*;

use crate::TypeLowering;

pub fn predicates_of(cx: &Cx, def: DefId) -> List<Predicate> {
    let item = cx.item(cx.owner_of(def));
    let generics = cx.generics_of(def);
    let mut predicates = IndexSet::default();
    if let Some(container) = cx.container_of(item.def) {
        predicates.extend(cx.predicates_of(container.def));
    }
    if item.as_trait().is_some() {
        predicates.insert(TraitRef { def, args: generics.identity() }.into());
    }
    for param in generics.own_params().iter().filter(|param| param.def != def) {
        if let Some(ty) = param.as_arg().as_type() {
            predicates.extend(implicit_sized(cx, ty, bounds_on(&item, param)));
        }
    }
    let mut lowering = TypeLowering::for_signature(cx, item.def);
    for predicate in &item.generics.predicates {
        predicates.extend(lowering.lower_where_predicate(predicate));
    }
    List::new(predicates)
}

pub fn super_predicates_of(cx: &Cx, def: DefId) -> List<Predicate> {
    let item = cx.item(def);
    let self_param = cx.generics_of(def).params[0];
    let self_ty = self_param.as_arg().as_type().expect("`Self` is a type");
    let bounds: Vec<Bound> = bounds_on(&item, &self_param).cloned().collect();
    List::new(TypeLowering::for_signature(cx, def).lower_bounds(self_ty, &bounds))
}

pub fn item_bounds(cx: &Cx, def: DefId) -> List<Predicate> {
    let item = cx.item(def);
    let args = cx.generics_of(def).identity();
    let (scope, ty, bounds) = match &item.kind {
        ItemKind::Type { bounds, .. } => (def, TyKind::Projection(def, args), bounds),
        ItemKind::Opaque(bounds) => {
            (function_returning(cx, def), TyKind::Opaque(def, args), bounds)
        }
        _ => return List::empty(),
    };
    let written = TypeLowering::for_signature(cx, scope).lower_bounds(Ty::new(ty), bounds);
    // `trait T where Self::Item: Copy` is another way to write `type Item: Copy`.
    let is_about_it = |it: &Predicate| match it.0 {
        PredicateKind::Trait(TraitRef { args, .. }) | PredicateKind::Projection { args, .. } => {
            args.type_at(0).kind() == ty
        }
        _ => false,
    };
    let of_trait = cx.container_of(def).filter(|it| it.as_trait().is_some());
    let in_header =
        of_trait.into_iter().flat_map(|it| cx.predicates_of(it.def)).filter(is_about_it);
    let sized = implicit_sized(cx, Ty::new(ty), bounds.iter());
    sized.into_iter().chain(written).chain(in_header).collect()
}

pub(crate) fn function_returning(cx: &Cx, opaque: DefId) -> DefId {
    let function = opaque.ancestors().find(|&def| cx.item(cx.owner_of(def)).as_fn().is_some());
    function.expect("an opaque type lies in a function's signature")
}

pub fn supertrait_defs(cx: &Cx, def: DefId) -> List<DefId> {
    let item = cx.item(def);
    let direct = trait_bounds_on(&item, &cx.generics_of(def).params[0]);
    let indirect = direct.into_iter().flat_map(|(supertrait, _)| cx.supertrait_defs(supertrait));
    List::new([def].into_iter().chain(indirect).collect::<IndexSet<_>>())
}

pub fn bounds_naming(cx: &Cx, (def, index, name): (DefId, u32, Symbol)) -> List<Predicate> {
    let item = cx.item(cx.owner_of(def));
    let generics = cx.generics_of(def);
    let Some(param) = generics.params.get(index as usize) else { return List::empty() };
    let self_ty = param.as_arg().as_type().expect("only a type has associated types");
    let mut found = Vec::new();
    if let Some(container) = cx.container_of(item.def)
        && (index as usize) < generics.parent_count
    {
        found.extend(cx.bounds_naming(container.def, index, name));
    }
    if param.def == def {
        found.push(TraitRef { def, args: generics.identity() }.into());
    }
    let mut lowering = TypeLowering::for_signature(cx, item.def);
    for (of_trait, bound) in trait_bounds_on(&item, param) {
        if cx.supertrait_defs(of_trait).iter().any(|def| cx.item(def).member(name, true).is_some())
        {
            let trait_ref = lowering.lower_trait_ref(&bound.path, self_ty, bound.id);
            found.extend(trait_ref.map(Predicate::from));
        }
    }
    List::new(found)
}

/// Every type is required to be `Sized` unless its bounds say `?Sized`.
fn implicit_sized<'hir>(
    cx: &Cx,
    ty: Ty,
    mut bounds: impl Iterator<Item = &'hir Bound>,
) -> Option<Predicate> {
    let relaxed = bounds.any(|bound| *bound == Bound::MaybeSized);
    (!relaxed).then(|| TraitRef::new(cx.lang_item(LangItem::Sized), [ty]).into())
}

/// The bounds that `item` writes on exactly this parameter. Supertraits are bounds on `Self`.
pub(crate) fn bounds_on<'hir>(
    item: &'hir hir::Item,
    param: &GenericParam,
) -> impl Iterator<Item = &'hir Bound> {
    let names_param = |ty: &hir::Ty| {
        let hir::TyKind::Path(QPath::Resolved(None, path)) = &ty.kind else { return false };
        matches!(path.res, Res::Def(DefKind::TyParam, def) | Res::SelfParam(def) if def == param.def)
    };
    let supertraits = item.as_trait().filter(|_| param.def == item.def).map(|t| &t.supertraits);
    let clauses = item.generics.predicates.iter().filter_map(move |predicate| match predicate {
        WherePredicate::Type { ty, bounds, .. } if names_param(ty) => Some(bounds),
        _ => None,
    });
    supertraits.into_iter().chain(clauses).flatten()
}

fn trait_bounds_on<'hir>(
    item: &'hir hir::Item,
    param: &GenericParam,
) -> Vec<(DefId, &'hir hir::TraitBound)> {
    let with_trait = |bound: &'hir Bound| match bound {
        Bound::Trait(bound) => Some((bound.path.res.as_trait()?, bound)),
        Bound::MaybeSized | Bound::Outlives(_) | Bound::Use(_) => None,
    };
    bounds_on(item, param).filter_map(with_trait).collect()
}
