//! The rules for generic parameters: their types, their defaults, and that an alias uses them.

use base::{DefId, Diagnostic};
use hir::{GenericParamKind, HirLookups, ItemKind};
use query::Cx;
use types::*;

use crate::check::Check;

pub(super) fn check_parameters(check: &mut Check, item: &hir::Item) {
    let cx = check.cx;
    let generics = cx.generics_of(item.def);
    for written in &item.generics.params {
        let Some(param) = generics.params.iter().find(|it| it.def == written.def) else { continue };
        match &written.kind {
            GenericParamKind::Const { ty, .. } => check_constant_type(cx, param.def, ty),
            GenericParamKind::Type { default: Some(default) } => {
                check_default(check, item, param, default)
            }
            GenericParamKind::Type { default: None } | GenericParamKind::Lifetime => {}
        }
        if let (ItemKind::Type { .. }, Some(ty)) = (&item.kind, param.as_arg().as_type())
            && cx.container_of(item.def).is_none()
        {
            let mut is_used = false;
            cx.type_of(item.def).walk(|part| is_used |= part == ty || part.has_error());
            if !is_used {
                let message = format!("this alias does not use `{}`", param.name);
                cx.emit(Diagnostic::coded("E0091", written.id, message));
            }
        }
    }
}

/// Two types are the same if their arguments are equal, so equality must be plain to see.
fn check_constant_type(cx: &Cx, param: DefId, written: &hir::Ty) {
    let ty = cx.normalize(cx.typing_env(param), cx.type_of(param));
    if !matches!(ty.kind(), TyKind::Int(_) | TyKind::Bool | TyKind::Char) && !ty.has_error() {
        let error = Diagnostic::error(written.id, format!("a const parameter cannot be a `{ty}`"));
        cx.emit(error.note("it is an integer, a `bool` or a `char`"));
    }
}

/// A default must meet those of its parameter's bounds that speak of no other parameter.
fn check_default(check: &mut Check, item: &hir::Item, param: &GenericParam, written: &hir::Ty) {
    let cx = check.cx;
    if matches!(item.kind, ItemKind::Fn(_) | ItemKind::Impl(_)) {
        let message = "only a parameter of a type or a trait can have a default";
        return cx.emit(Diagnostic::lint("invalid_type_param_default", written.id, message));
    }
    if cx.type_of(param.def).is_global() {
        check.require_well_formed(cx.type_of(param.def), written.id);
    }
    let default = GenericArg::Type(cx.type_of(param.def));
    let identity = cx.generics_of(item.def).identity();
    let args =
        identity.iter().map(|arg| if arg == param.as_arg() { default } else { arg }).collect();
    for bound in cx.predicates_of(item.def).iter().filter(|bound| bound.has_params()) {
        let bound = bound.substitute(args);
        if !bound.has_params() && !bound.has_regions() {
            check.require(bound, written.id);
        }
    }
}
