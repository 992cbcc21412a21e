//! Collects what an item requires of its parameters, and what it promises.
//!
//! ```text
//! fn sort<T: Ord>(list: &mut [T])       predicates_of          T: Sized, T: Ord
//! trait Ord: Eq + PartialOrd            super_predicates_of    Self: Eq, Self: PartialOrd<Self>
//! type Digit: Copy;                     item_bounds            Self::Digit: Sized, Self::Digit: Copy
//! ```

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

    // Three kinds are not written as bounds: `Self: Trait` inside a trait, `T: Sized`, and the type
    // of a const parameter.
    if item.as_trait().is_some() {
        predicates.insert(TraitRef { def, args: generics.identity() }.into());
    }
    for param in generics.own_params() {
        let is_self = param.def == def;
        if let Some(ty) = param.as_arg().as_type()
            && !is_self
            && !is_relaxed(bounds_on(&item, param))
        {
            predicates.insert(sized(cx, ty));
        } else if let GenericArg::Const(constant) = param.as_arg() {
            predicates.insert(Binder(PredicateKind::ConstHasType(constant, cx.type_of(param.def))));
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
    let (scope, ty, bounds) = if let ItemKind::Type { bounds, .. } = &item.kind {
        (def, Ty::new(TyKind::Projection(def, args)), bounds)
    } else if let ItemKind::Opaque(bounds, _) = &item.kind {
        (cx.function_returning(def), Ty::new(TyKind::Opaque(def, args)), bounds)
    } else {
        return List::empty();
    };

    let mut promised = Vec::new();
    if !is_relaxed(bounds) {
        promised.push(sized(cx, ty));
    }
    promised.extend(TypeLowering::for_signature(cx, scope).lower_bounds(ty, bounds));

    // `trait T where Self::Item: Copy` is another way to write `type Item: Copy`.
    if let Some(container) = cx.container_of(def)
        && container.as_trait().is_some()
    {
        let in_header = cx.predicates_of(container.def);
        promised.extend(in_header.iter().filter(|&bound| is_trait_bound_on(ty, bound)));
    }
    List::new(promised)
}

fn is_trait_bound_on(ty: Ty, predicate: Predicate) -> bool {
    match predicate.0 {
        PredicateKind::Trait(TraitRef { args, .. }) | PredicateKind::Projection { args, .. } => {
            args.type_at(0) == ty
        }
        PredicateKind::TypeOutlives(..)
        | PredicateKind::RegionOutlives(..)
        | PredicateKind::ConstHasType(..) => false,
    }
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

    // The bound may be written on the impl or trait, or be the `Self: Trait` that nobody writes.
    let mut found = Vec::new();
    if let Some(container) = cx.container_of(item.def)
        && (index as usize) < generics.parent_count
    {
        found.extend(cx.bounds_naming(container.def, index, name));
    }
    if param.def == def {
        found.push(TraitRef { def, args: generics.identity() }.into());
    }

    // Only these are lowered. Another may hold the very `T::Name` that is being looked for.
    let declares_name = |of_trait| cx.item(of_trait).member(name, true).is_some();
    let mut lowering = TypeLowering::for_signature(cx, item.def);
    for (of_trait, bound) in trait_bounds_on(&item, param) {
        if cx.supertrait_defs(of_trait).iter().any(declares_name)
            && let Some(trait_ref) = lowering.lower_trait_ref(&bound.path, self_ty, bound.id)
        {
            found.push(trait_ref.into());
        }
    }
    List::new(found)
}

/// Every type is required to be `Sized` unless its bounds say `?Sized`.
fn is_relaxed<'hir>(bounds: impl IntoIterator<Item = &'hir Bound>) -> bool {
    bounds.into_iter().any(|bound| *bound == Bound::MaybeSized)
}

fn sized(cx: &Cx, ty: Ty) -> Predicate {
    TraitRef::new(cx.lang_item(LangItem::Sized), [ty]).into()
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
    let supertraits = match item.as_trait() {
        Some(declaration) if param.def == item.def => &declaration.supertraits[..],
        Some(_) | None => &[],
    };
    let clauses = item.generics.predicates.iter().flat_map(move |predicate| match predicate {
        WherePredicate::Type { ty, bounds, .. } if names_param(ty) => &bounds[..],
        WherePredicate::Type { .. } | WherePredicate::Lifetime { .. } => &[],
    });
    supertraits.iter().chain(clauses)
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
