//! Gives a type a trait that it lacks.
//!
//! ```text
//! struct Point;                   =>      #[derive(Debug)] struct Point;
//! fn show<T>(value: T)            =>      fn show<T: std::fmt::Display>(value: T)
//! ```

use base::{DefId, HirId, IndexSet, Suggestion, Symbol};
use hir::editing::{add_bound, add_derives, add_where_clause, is_from_library, name_for};
use hir::{Bound, HirLookups, LangItem, Res, WherePredicate};
use query::Cx;
use types::*;

use super::Speller;
use crate::{Certainty, InferCx, errors};

const DERIVABLE: [&str; 9] =
    ["Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];

/// A derive for a type of this crate, or a bound for a type parameter of `user`.
pub fn supply_trait(infer: &mut InferCx, user: DefId, goal: TraitRef) -> Option<Suggestion> {
    supply_traits(infer, user, &[goal])
}

/// The same for several goals about one type.
pub fn supply_traits(infer: &mut InferCx, user: DefId, goals: &[TraitRef]) -> Option<Suggestion> {
    let cx = infer.cx;
    let ty = goals.first()?.self_ty();
    if let TyKind::Adt(def, args) = ty.kind() {
        // No derive gives a `PartialEq<Other>`.
        let is_with_itself =
            goals.iter().flat_map(|goal| goal.args.types()).all(|other| other == ty);
        let wanted = goals.iter().map(|goal| goal.def).collect();
        return if cx.is_local(def) && is_with_itself {
            derive(infer, def, args, wanted)
        } else {
            None
        };
    }

    // A bound that could not be resolved may be the very one.
    if has_unresolved_bound(&cx.item(user)) {
        return None;
    }
    let bounds: Option<Vec<String>> =
        goals.iter().map(|&goal| spell_bound(cx, user, goal)).collect();
    let bounds = bounds?.join(" + ");
    match ty.kind() {
        TyKind::Param(param) if param.name != "Self" => bound_parameter(cx, user, param, &bounds),
        TyKind::Param(_) | TyKind::Projection(..) if !ty.has_infer() => {
            Some(errors::add_where_clause(add_where_clause(cx, user, &format!("{ty}: {bounds}"))?))
        }
        _ => None,
    }
}

fn has_unresolved_bound(item: &hir::Item) -> bool {
    let is_unresolved =
        |bound: &Bound| matches!(bound, Bound::Trait(it) if it.path.res == Res::Error);
    item.generics.predicates.iter().any(|predicate| match predicate {
        WherePredicate::Type { bounds, .. } => bounds.iter().any(is_unresolved),
        WherePredicate::Lifetime { .. } => false,
    })
}

/// `T: Debug`, or for a trait with a parameter `T: PartialEq<T>`.
pub fn with_itself(cx: &Cx, of_trait: DefId, ty: Ty) -> TraitRef {
    TraitRef::new(of_trait, vec![ty; cx.generics_of(of_trait).params.len()])
}

/// Derives the `lacking` traits, and those of their supertraits that the type lacks too.
fn derive(
    infer: &mut InferCx,
    adt: DefId,
    args: GenericArgs,
    mut lacking: IndexSet<DefId>,
) -> Option<Suggestion> {
    let cx = infer.cx;
    let mut next = 0;
    while let Some(&of_trait) = lacking.get_index(next) {
        let is_lacking = |&def: &DefId| is_derivable(def) && !has_impl(cx, adt, def);
        lacking.extend(cx.supertrait_defs(of_trait).iter().filter(is_lacking));
        next += 1;
    }
    if !lacking.iter().all(|&of_trait| can_derive(infer, adt, args, of_trait)) {
        return None;
    }

    let is_needed = |name: &&str| lacking.iter().any(|def| def.name() == *name);
    let names = DERIVABLE.into_iter().filter(is_needed).collect::<Vec<_>>().join(", ");
    let item = cx.span_of(HirId::of_owner(adt).into())?;
    Some(errors::derive(&names, adt, add_derives(cx, item, &names)?))
}

/// A derive works field by field, so each must have the trait, or be able to derive it next.
fn can_derive(infer: &mut InferCx, adt: DefId, args: GenericArgs, of_trait: DefId) -> bool {
    let cx = infer.cx;
    let definition = cx.adt_def(adt);
    let is_ruled_out = definition.kind == AdtKind::Union
        || (definition.is_enum() && of_trait.name() == "Default")
        || (cx.destructor(adt).is_some() && of_trait.name() == "Copy");
    if is_ruled_out || !is_derivable(of_trait) || has_impl(cx, adt, of_trait) {
        return false;
    }

    let could_derive = |ty: Ty| matches!(ty.kind(), TyKind::Adt(def, _) if cx.is_local(def));
    let mut fields = definition.variants.iter().flat_map(|variant| &variant.fields);
    fields.all(|field| {
        let ty = field.ty.substitute(args).erase_all_regions();
        (ty.any_part(could_derive) && of_trait.name() != "Copy")
            || infer.evaluate_trait(with_itself(cx, of_trait, ty)) != Certainty::No
    })
}

fn is_derivable(of_trait: DefId) -> bool {
    DERIVABLE.iter().any(|name| is_from_library(of_trait, name))
}

/// Whether the type has any impl of the trait, even one whose conditions do not hold.
fn has_impl(cx: &Cx, adt: DefId, of_trait: DefId) -> bool {
    let head = cx.type_of(adt).head();
    cx.impls_of(Some(of_trait)).with_head(head).iter().next().is_some()
}

/// What follows the `:` in a bound that would meet `goal`.
fn spell_bound(cx: &Cx, user: DefId, goal: TraitRef) -> Option<String> {
    if cx.is_lang_item(goal.def, LangItem::Sized) || errors::is_for_call(cx, goal) {
        return None;
    }

    let mut arguments = Vec::new();
    if goal.args.types().any(|ty| ty != goal.self_ty()) {
        arguments.push(Speller { cx, user, gap: None }.list(goal.args.types().skip(1))?);
    }
    // The result of `a + b` is nearly always meant to be of the same type.
    if !cx.is_local(goal.def) && cx.item(goal.def).member(Symbol::new("Output"), true).is_some() {
        arguments.push(format!("Output = {}", Speller { cx, user, gap: None }.ty(goal.self_ty())?));
    }

    let mut bound = name_for(cx, goal.def, user)?;
    if !arguments.is_empty() {
        bound += &format!("<{}>", arguments.join(", "));
    }
    Some(bound)
}

/// `T: 'static`, where the type `longer` in `user` must outlive `shorter`.
pub fn bound_by_lifetime(
    cx: &Cx,
    user: DefId,
    longer: GenericArg,
    shorter: Region,
) -> Option<Suggestion> {
    let TyKind::Param(param) = longer.as_type()?.kind() else { return None };
    if !shorter.has_name() {
        return None;
    }
    bound_parameter(cx, user, param, &shorter.to_string())
}

/// `where Self: Sized` for each function of a trait that takes no `self`, so that it can be `dyn`.
pub fn keep_out_of_vtable(cx: &Cx, of_trait: DefId) -> Option<Suggestion> {
    if !cx.is_local(of_trait) {
        return None;
    }
    let mut edits = Vec::new();
    for member in cx.item(of_trait).members() {
        if member.kind == hir::DefKind::AssocFn
            && !member.has_self
            && cx.is_dispatchable(member.def)
        {
            edits.push(add_where_clause(cx, member.def, "Self: Sized")?);
        }
    }
    (!edits.is_empty()).then(|| errors::keep_out_of_vtable(edits))
}

fn bound_parameter(cx: &Cx, user: DefId, param: Param, bound: &str) -> Option<Suggestion> {
    let declared = *cx.generics_of(user).params.get(param.index as usize)?;
    Some(errors::add_bound(declared, bound, add_bound(cx, declared.def, bound)?))
}
