//! The lifetimes in items, apart from their bodies.
//!
//! Generic code is checked against a trait, and runs with an impl. So an impl must ask no more of
//! lifetimes than its trait does: a method may not want `&'static str` where the trait said `&str`.

use base::{DefId, Diagnostic, HirId};
use hir::{DefKind, HirLookups, ItemKind};
use query::Cx;
use types::*;

use crate::regions::{Constraints, Unmet, unmet};

pub(crate) fn check_item_lifetimes(cx: &Cx, def: DefId) {
    let item = cx.item(def);
    match &item.kind {
        ItemKind::Adt(adt) => {
            check_parameters_are_used(cx, &item);
            check_fields(cx, def, adt);
        }
        ItemKind::Impl(block) => {
            let Some(header) = cx.impl_trait_ref(def).filter(|it| !it.has_error()) else { return };
            check_header(cx, def, header);
            for member in &block.items {
                let declared =
                    cx.item(header.def).member(member.def.name(), member.kind == DefKind::AssocTy);
                if let Some(declared) = declared.filter(|it| it.kind == member.kind) {
                    compare_member(cx, member.def, declared.def, header);
                }
            }
        }
        ItemKind::Fn(_) => check_bounds(cx, def),
        ItemKind::Trait(_) => crate::lending::check_trait(cx, &item),
        _ => {}
    }
}

/// The types of the parameters may be assumed to exist. Those in a `where` clause may not.
fn check_bounds(cx: &Cx, function: DefId) {
    let mut in_bounds = Vec::new();
    cx.predicates_of(function)
        .walk(|ty| in_bounds.extend(ty.free_regions().contains(&Region::Static).then_some(ty)));
    if in_bounds.is_empty() {
        return;
    }
    let mut constraints = Constraints::new(cx, HirId::of_owner(function).into());
    constraints.assume(cx.predicates_of(function));
    constraints.assume_from_container(function);
    constraints.assume_signature(cx.fn_sig(function));
    in_bounds.into_iter().for_each(|ty| constraints.require_well_formed(ty));
    report(&constraints, "E0491", "a reference here would outlive what it points to");
}

/// Nothing would say how a parameter that no field uses should pass subtyping on.
fn check_parameters_are_used(cx: &Cx, item: &hir::Item) {
    let constrained = cx.predicates_of(item.def).iter().filter_map(|it| match it.0 {
        PredicateKind::Projection { ty, .. } => Some(ty),
        _ => None,
    });
    let constrained: List<Ty> = constrained.collect();
    let (generics, variances) = (cx.generics_of(item.def), cx.variances_of(item.def));
    for ((param, written), &variance) in
        generics.params.iter().zip(&item.generics.params).zip(variances.iter())
    {
        let mut is_constrained = constrained
            .free_regions()
            .into_iter()
            .any(|it| GenericArg::Lifetime(it) == param.as_arg());
        constrained.walk(|ty| is_constrained |= param.as_arg() == ty.into());
        if variance == Variance::Bivariant && !is_constrained {
            let error =
                Diagnostic::coded("E0392", written.id, format!("no field uses `{}`", param.name));
            cx.emit(error.help("remove it, or add a field of type `PhantomData` that uses it"));
        }
    }
}

fn check_fields(cx: &Cx, def: DefId, written: &hir::Adt) {
    let mut constraints = Constraints::new(cx, HirId::of_owner(def).into());
    constraints.assume(cx.predicates_of(def).iter().chain(cx.outlives_of(def)));
    let adt = cx.adt_def(def);
    let fields = adt.variants.iter().flat_map(|variant| &variant.fields);
    for (field, written) in fields.zip(written.variants.iter().flat_map(|variant| &variant.fields))
    {
        constraints.cause.origin = written.ty.id.into();
        constraints.require_well_formed(field.ty);
        field.ty.walk(|part| {
            if let TyKind::Projection(def, args) = part.kind() {
                constraints.prove_bounds(def, args);
            }
            if let TyKind::Dyn(bounds, region) = part.kind()
                && let Some(principal) = bounds.principal_for(Ty::never())
            {
                let implied = traits::elaborate(cx, [principal.into()])
                    .into_iter()
                    .filter_map(Predicate::as_outlives);
                implied.for_each(|(_, shorter)| constraints.add(region, shorter));
            }
        });
    }
    report(&constraints, "E0478", "a lifetime here is shorter than this type requires");
}

fn check_header(cx: &Cx, block: DefId, header: TraitRef) {
    let mut constraints = Constraints::new(cx, HirId::of_owner(block).into());
    constraints.assume(cx.predicates_of(block));
    constraints.assume_impl_header(block);
    let required =
        cx.predicates_of(header.def).iter().skip(1).chain(cx.super_predicates_of(header.def));
    constraints.prove(required.map(|it| it.substitute(header.args)));
    report(&constraints, "E0478", "a lifetime here is shorter than the trait requires");
    if let TyKind::Adt(def, args) = header.self_ty().kind()
        && cx.is_lang_item(header.def, hir::LangItem::Copy)
        && unmet(&constraints).is_empty()
    {
        let adt = cx.adt_def(def);
        let fields = adt.variants.iter().flat_map(|variant| &variant.fields);
        constraints
            .prove(fields.map(|it| TraitRef::new(header.def, [it.ty.substitute(args)]).into()));
        report(&constraints, "E0204", "a field is `Copy` only for some of these lifetimes");
    }
}

fn compare_member(cx: &Cx, member: DefId, declared: DefId, header: TraitRef) {
    let at = HirId::of_owner(member);
    let (ours, theirs) = (cx.generics_of(member), cx.generics_of(declared));
    let early = |generics: &Generics| {
        generics
            .own_params()
            .iter()
            .filter(|it| {
                it.kind == GenericParamKind::Lifetime { late_bound: false } && !it.implicit
            })
            .count()
    };
    if early(&ours) != early(&theirs) {
        let message = format!(
            "the lifetimes of `{}`, or their bounds, are not those in the trait",
            member.name()
        );
        return cx.emit(
            Diagnostic::coded("E0195", at, message).label(HirId::of_owner(declared), "the trait's"),
        );
    }

    // The caller chooses the lifetimes of the trait's member, and the impl's must then be found.
    let mut constraints = Constraints::new(cx, at.into());
    let is_type = matches!(cx.item(member).kind, ItemKind::Type { .. });
    let shared = ours.own_params().iter().filter(|it| is_type || !it.is_lifetime());
    let types: Vec<GenericArg> = shared.map(GenericParam::as_arg).collect();
    let own = traits::member_args(cx, declared, List::empty(), &types);
    let own = constraints.renumber(own);
    constraints.free.per_call = own.free_regions();
    let trait_args: GenericArgs = header.args.iter().chain(own).collect();
    let block_args = ours.identity().prefix(ours.parent_count);
    let impl_args = constraints.renumber(traits::member_args(cx, member, block_args, &types));
    if trait_args.has_error() || impl_args.has_error() {
        return;
    }
    let block = member.parent().expect("a member has a parent");
    let promised = cx
        .predicates_of(declared)
        .substitute(trait_args)
        .iter()
        .skip(cx.predicates_of(header.def).len());
    constraints.assume(cx.predicates_of(block).iter().chain(promised));
    constraints.assume_impl_header(block);

    let signature = |def, args| match cx.item(def).kind {
        ItemKind::Fn(_) => cx.fn_sig(def).substitute(args),
        _ => FnSig::new([], cx.type_of(def).substitute(args)),
    };
    let found = constraints.normalize(signature(member, impl_args));
    if is_type {
        constraints.require_well_formed(found.output);
        report(&constraints, "E0491", "a reference here would outlive what it points to");
        let known = unmet(&constraints).len();
        constraints.prove(cx.item_bounds(declared).substitute(trait_args));
        if known == 0 {
            report(&constraints, "E0477", "this type does not live as long as the trait requires");
        }
        return check_no_stricter(&mut constraints, member, impl_args);
    }
    let expected = constraints.assume_signature(signature(declared, trait_args));
    constraints.relate_signatures(found, expected, Variance::Covariant);
    if !unmet(&constraints).is_empty() {
        let message = "the lifetimes in this signature do not fit the trait's";
        // rustc has no code for a result that borrows from the wrong argument.
        let borrows = found.output.free_regions().iter().any(|it| matches!(it, Region::Var(_)));
        if borrows && unmet(&constraints).iter().all(|it| it.shorter != Region::Static) {
            return cx.emit(Diagnostic::error(at, message));
        }
        return report(&constraints, "E0308", message);
    }
    constraints.require_opaque_bounds(declared, expected.output, found.output);
    if !unmet(&constraints).is_empty() {
        return report(&constraints, "E0477", "the result does not live as long as the trait says");
    } else if !constraints.uncaptured.is_empty() {
        let message = "the result holds on to a lifetime that the trait's `use<..>` leaves out";
        return cx.emit(Diagnostic::error(at, message));
    }
    check_no_stricter(&mut constraints, member, impl_args);
}

/// The member's own bounds must follow from what the trait promises.
fn check_no_stricter(constraints: &mut Constraints, member: DefId, args: GenericArgs) {
    let cx = constraints.cx;
    let of_impl = cx.predicates_of(member.parent().expect("a member has a parent")).len();
    let known = unmet(constraints).len();
    constraints.prove(cx.predicates_of(member).substitute(args).iter().skip(of_impl));
    if let Some(Unmet { longer, shorter, .. }) = unmet(constraints).first().filter(|_| known == 0) {
        let message =
            format!("`{}` requires `{longer}: {shorter}`, which the trait does not", member.name());
        cx.emit(Diagnostic::coded("E0276", HirId::of_owner(member), message));
    }
}

fn report(constraints: &Constraints, code: &str, message: &str) {
    for unmet in unmet(constraints) {
        constraints.cx.emit(match unmet.longer {
            GenericArg::Type(_) => unmet.of_type(),
            _ => Diagnostic::coded(code, unmet.cause.origin, message),
        });
    }
}
