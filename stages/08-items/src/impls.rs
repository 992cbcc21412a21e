//! Checks that an impl gives its trait what the trait asks for.
//!
//! Generic code is checked against the trait alone, and then runs with the impl. That is only safe
//! if the impl has every member, with the declared types, and asks nothing more of its callers.

use base::{DefId, Diagnostic, HirId};
use hir::{AssocItem, DefKind, HirLookups};
use traits::{Certainty, InferCx};
use types::*;

pub(super) fn check_impl(infer: &mut InferCx, item: &hir::Item, block: &hir::Impl) {
    let cx = infer.cx;
    let Some(trait_ref) =
        cx.impl_trait_ref(item.def).filter(|header| !block.negative && !header.has_error())
    else {
        return;
    };
    let (declaration, at) = (cx.item(trait_ref.def), HirId::of_owner(item.def));
    let trait_name = trait_ref.def.name();
    let is_unsafe_trait = declaration.as_trait().is_some_and(|declaration| declaration.is_unsafe);
    if block.is_unsafe != is_unsafe_trait {
        let (code, verb) = if is_unsafe_trait { ("E0200", "must") } else { ("E0199", "must not") };
        cx.emit(Diagnostic::coded(
            code,
            at,
            format!("an impl of `{trait_name}` {verb} be `unsafe`"),
        ));
    }
    let own_bound = Predicate::from(TraitRef {
        def: trait_ref.def,
        args: cx.generics_of(trait_ref.def).identity(),
    });
    for predicate in
        cx.predicates_of(trait_ref.def).iter().chain(cx.super_predicates_of(trait_ref.def))
    {
        if predicate != own_bound {
            infer.require_predicate(predicate.substitute(trait_ref.args), &block.self_ty.id.into());
        }
    }
    super::special_traits::check_special_trait(cx, item.def, trait_ref);
    check_members(cx, item, trait_ref);
}

/// The impl must have each member that the trait leaves open, and none that the trait lacks.
fn check_members(cx: &query::Cx, item: &hir::Item, trait_ref: TraitRef) {
    let (declaration, at) = (cx.item(trait_ref.def), HirId::of_owner(item.def));
    let trait_name = trait_ref.def.name();
    let is_type = |member: &AssocItem| member.kind == DefKind::AssocTy;
    let is_unsized =
        matches!(trait_ref.self_ty().kind(), TyKind::Str | TyKind::Slice(_) | TyKind::Dyn(..));
    let is_missing = |declared: &&AssocItem| {
        !declared.has_value
            && item.member(declared.def.name(), is_type(declared)).is_none()
            && !(is_unsized && traits::requires_sized_self(cx, declared.def))
    };
    let missing: Vec<String> = declaration
        .members()
        .iter()
        .filter(is_missing)
        .map(|m| format!("`{}`", m.def.name()))
        .collect();
    if !missing.is_empty() {
        cx.emit(Diagnostic::coded(
            "E0046",
            at,
            format!("this impl of `{trait_name}` lacks {}", missing.join(", ")),
        ));
    }
    for member in item.members() {
        match declaration
            .member(member.def.name(), is_type(member))
            .filter(|declared| declared.kind == member.kind)
        {
            Some(declared) => compare_member(cx, *member, declared, trait_ref),
            None => {
                let is_other_kind =
                    declaration.members().iter().any(|it| it.def.name() == member.def.name());
                let code = match member.kind {
                    DefKind::AssocConst if is_other_kind => "E0323",
                    DefKind::AssocFn if is_other_kind => "E0324",
                    _ if is_other_kind => "E0325",
                    DefKind::AssocTy => "E0437",
                    DefKind::AssocConst => "E0438",
                    _ => "E0407",
                };
                let message = format!(
                    "`{trait_name}` has no {} `{}`",
                    member.kind.describe(),
                    member.def.name()
                );
                cx.emit(Diagnostic::coded(code, HirId::of_owner(member.def), message));
            }
        }
    }
}

fn compare_member(cx: &query::Cx, member: AssocItem, declared: AssocItem, trait_ref: TraitRef) {
    let (at, name) = (HirId::of_owner(member.def), member.def.name());
    let error =
        |code: &str, what: String| cx.emit(Diagnostic::coded(code, at, format!("`{name}` {what}")));
    let own_args = |def: DefId| -> Vec<GenericArg> {
        cx.generics_of(def)
            .own_params()
            .iter()
            .filter(|p| !p.is_lifetime())
            .map(GenericParam::as_arg)
            .collect()
    };
    if member.has_self != declared.has_self {
        let (code, verb) = if member.has_self { ("E0185", "must not") } else { ("E0186", "must") };
        return error(code, format!("{verb} take `self`, to match the trait"));
    }
    if own_args(member.def).len() != own_args(declared.def).len() {
        return error(
            "E0049",
            format!(
                "must have {} generic parameters, as in the trait",
                own_args(declared.def).len()
            ),
        );
    }

    // A type parameter has no type of its own here, and a constant has one.
    let kinds = |def: DefId| -> Vec<Option<Ty>> {
        let params =
            cx.generics_of(def).own_params().to_vec().into_iter().filter(|it| !it.is_lifetime());
        params.map(|it| (it.kind == GenericParamKind::Const).then(|| cx.type_of(it.def))).collect()
    };
    if kinds(member.def) != kinds(declared.def) {
        return error("E0053", "must have the same kinds of parameter as in the trait".to_owned());
    }
    let hidden = |def| {
        cx.generics_of(def).own_params().iter().filter(|p| p.implicit && !p.is_lifetime()).count()
    };
    if hidden(member.def) != hidden(declared.def) {
        return error("E0643", "must use `impl Trait` exactly where the trait does".to_owned());
    }

    // The trait's member, written in terms of the impl's parameters.
    let args = traits::member_args(cx, declared.def, trait_ref.args, &own_args(member.def));
    let block = member.def.parent().expect("a member has a parent");
    let promised = cx
        .predicates_of(declared.def)
        .substitute(args)
        .iter()
        .skip(cx.predicates_of(trait_ref.def).len());
    let mut infer =
        InferCx::new(cx, traits::env_assuming(cx, cx.predicates_of(block).iter().chain(promised)));
    for bound in cx.predicates_of(member.def) {
        let certainty = infer.evaluate(|infer| {
            infer.require_predicate(bound, &at.into());
            true
        });
        if certainty == Certainty::No {
            let message =
                format!("`{}` requires `{bound}`, which the trait does not", member.def.name());
            let at = where_written(&cx.item(member.def).generics, bound).unwrap_or(at);
            return cx.emit(Diagnostic::coded("E0276", at, message));
        }
    }
    match member.kind {
        DefKind::AssocTy => {
            cx.item_bounds(declared.def)
                .iter()
                .for_each(|bound| infer.require_predicate(bound.substitute(args), &at.into()));
        }
        DefKind::AssocConst => {
            let expected = cx.type_of(declared.def).substitute(args);
            if !same_type(&mut infer, cx.type_of(member.def), expected, at) {
                error("E0326", format!("must have the type `{expected}`, as in the trait"));
            }
        }
        _ => {
            let (found, expected) =
                (cx.fn_sig(member.def), cx.fn_sig(declared.def).substitute(args));
            let as_pointer = |sig: FnSig| {
                Ty::new(TyKind::FnPtr(Binder(FnSig {
                    is_unsafe: sig.is_unsafe || expected.is_unsafe,
                    ..sig
                })))
            };
            let expected_pointer = as_pointer(expected).fold(&mut OpenOpaques {
                infer: &mut infer,
                of: declared.def,
                at,
            });
            if found.inputs.len() != expected.inputs.len() {
                error(
                    "E0050",
                    format!("must have {} parameters, as in the trait", expected.inputs.len()),
                );
            } else if !same_type(&mut infer, as_pointer(found), expected_pointer, at) {
                return cx.emit(wrong_signature(&mut infer, member.def, expected));
            }
        }
    }
    for unsolved in infer.solve_pending() {
        traits::report_unsolved(&mut infer, &unsolved);
    }
}

/// Points at the first type that differs.
fn wrong_signature(infer: &mut InferCx, method: DefId, expected: FnSig) -> Diagnostic {
    let (item, found) = (infer.cx.item(method), infer.cx.fn_sig(method));
    let decl = &item.as_fn().expect("it has a signature").decl;
    let types = |sig: FnSig| sig.inputs.iter().chain([sig.output]);
    let mut parts = decl.inputs.iter().chain([&decl.output]).zip(types(found).zip(types(expected)));
    let message =
        format!("`{}` does not have the signature that the trait gives it", method.name());
    match parts.find(|&(written, (a, b))| !same_type(infer, a, b, written.id)) {
        Some((written, (_, wanted))) => Diagnostic::coded("E0053", written.id, message)
            .here(format!("the trait has `{wanted}`")),
        None => Diagnostic::coded("E0053", HirId::of_owner(method), message)
            .here(format!("the trait has `{expected}`")),
    }
}

fn same_type(infer: &mut InferCx, a: Ty, b: Ty, at: HirId) -> bool {
    let (a, b) = (infer.normalize(a, &at.into()), infer.normalize(b, &at.into()));
    infer.unify(a, b).is_ok()
}

/// Where a trait's method returns `impl Trait`, an impl may return any type with those bounds.
struct OpenOpaques<'i, 'cx> {
    infer: &'i mut InferCx<'cx>,
    of: DefId,
    at: HirId,
}

impl Folder for OpenOpaques<'_, '_> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        let TyKind::Opaque(def, args) = ty.kind() else { return ty.fold_parts(self) };
        if !def.is_within(self.of) {
            return ty;
        }
        if let Some(&var) = self.infer.hidden_types.get(&def) {
            return var;
        }
        let var = self.infer.new_var(InferKind::Any);
        self.infer.hidden_types.insert(def, var);
        for bound in self.infer.cx.item_bounds(def) {
            let bound = bound.substitute(args).fold(self);
            self.infer.require_predicate(bound, &self.at.into());
        }
        var
    }
}

/// The last bound in `generics` that names the trait of `predicate`.
pub(super) fn where_written(generics: &hir::Generics, predicate: Predicate) -> Option<HirId> {
    let wanted = predicate.as_trait()?.def;
    let bounds = generics.predicates.iter().flat_map(|written| match written {
        hir::WherePredicate::Type { bounds, .. } => &bounds[..],
        hir::WherePredicate::Lifetime { .. } => &[],
    });
    bounds.rev().find_map(|bound| match bound {
        hir::Bound::Trait(bound) if bound.path.res.as_trait() == Some(wanted) => Some(bound.id),
        _ => None,
    })
}
