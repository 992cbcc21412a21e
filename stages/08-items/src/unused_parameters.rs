//! Every parameter of a type or an impl must be decided by something.
//!
//! ```text
//! struct Id<T>(u32);                         nothing says how `T` passes subtyping on
//! impl<T> Default for Names { .. }           nothing says which `T` is meant
//! impl<T, I: Iterator<Item = T>> Sum for Total<I> { .. }        `I` decides `T`
//! ```

use base::{DefId, HirId};
use hir::HirLookups;
use query::Cx;
use traits::well_formed::is_damaged;
use types::*;

use crate::errors;

pub(crate) fn check_adt(cx: &Cx, item: &hir::Item) {
    let variances = cx.variances_of(item.def);
    let params = cx.generics_of(item.def).identity().iter().zip(variances.iter());
    let in_fields = params.filter(|(_, variance)| **variance != Variance::Bivariant);

    for (param, at) in undecided(cx, item, in_fields.map(|(param, _)| param).collect()) {
        // No parameter may have these names, and no field could use one that does.
        if param.name != "'static" && param.name != "'_" {
            cx.emit(errors::unused_by_fields(param.name, at));
        }
    }
}

/// A lifetime matters only if a type that the impl gives to its trait uses it.
pub(crate) fn check_impl(cx: &Cx, block: DefId, header: GenericArgs) {
    if is_damaged(cx, header) {
        return;
    }
    let item = cx.item(block);
    let given = item.members().iter().flat_map(|&member| types_given_by(cx, block, member));
    let in_types: Vec<Region> = given.flat_map(Ty::free_regions).collect();

    for (param, at) in undecided(cx, &item, header.decided_parts()) {
        let matters = match param.as_arg() {
            GenericArg::Lifetime(region) => in_types.contains(&region),
            GenericArg::Type(_) | GenericArg::Const(_) => true,
        };
        if matters {
            cx.emit(errors::undecided_by_header(param.name, at));
        }
    }
}

/// An associated type, or what a method returns in place of the trait's `impl Trait`s.
fn types_given_by(cx: &Cx, block: DefId, member: hir::AssocItem) -> Vec<Ty> {
    if member.kind == hir::DefKind::AssocTy {
        return vec![cx.type_of(member.def)];
    }
    let of_trait = cx.impl_trait_ref(block).map(|header| cx.item(header.def));
    let declared = of_trait.and_then(|of_trait| of_trait.member(member.def.name(), false));

    let mut given = Vec::new();
    if let Some(declared) = declared.filter(|it| it.kind == hir::DefKind::AssocFn) {
        cx.fn_sig(declared.def).output.walk(|part| {
            if let TyKind::Opaque(opaque, _) = part.kind() {
                given.push(cx.refined_type(member.def, opaque));
            }
        });
    }
    given
}

/// The parameters that are not among `decided`, and that no bound on those decides either.
fn undecided(
    cx: &Cx,
    item: &hir::Item,
    mut decided: Vec<GenericArg>,
) -> Vec<(GenericParam, HirId)> {
    let generics = cx.generics_of(item.def);
    let mut equations = equations_of(cx, item);

    // `I: Iterator<Item = T>` decides `T` once `I` is decided, and `T` may then decide others.
    let is_known = |args: GenericArgs, decided: &[GenericArg]| {
        let mut mentioned = generics.identity().iter().filter(|&param| mentions(args, param));
        mentioned.all(|param| decided.contains(&param))
    };
    while let Some(next) = equations.iter().position(|&(args, _)| is_known(args, &decided)) {
        let (_, ty) = equations.swap_remove(next);
        decided.extend(ty.decided_parts());
    }

    let params = generics.params.iter().zip(&item.generics.params);
    let left = params.filter(|(param, _)| !decided.contains(&param.as_arg()));
    left.map(|(&param, written)| (param, written.id)).collect()
}

/// The arguments and the type of each bound `<A as Trait>::Name == Type` that an item can learn from.
fn equations_of(cx: &Cx, item: &hir::Item) -> Vec<(GenericArgs, Ty)> {
    let header = item.as_impl().and_then(|_| cx.impl_trait_ref(item.def));
    let mut equations = Vec::new();
    for bound in cx.predicates_of(item.def) {
        let PredicateKind::Projection { assoc, args, ty } = bound.erased() else { continue };
        // An impl cannot learn a parameter from an associated type that it defines itself.
        let is_own = header.is_some_and(|header| {
            assoc.parent() == Some(header.def) && args.starts_with(&header.args)
        });
        if !is_own {
            equations.push((args, ty));
        }
    }
    equations
}

/// Whether `param` is anywhere in `args`, inside a projection too.
fn mentions(args: GenericArgs, param: GenericArg) -> bool {
    let is_in_projection = |part: Ty| matches!(part.kind(), TyKind::Projection(_, inner) if inner.decided_parts().contains(&param));
    args.decided_parts().contains(&param) || args.any_part(is_in_projection)
}
