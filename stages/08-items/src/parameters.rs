//! The rules for generic parameters: their types, their defaults, and that an alias uses them.

use base::{DefId, HirId};
use hir::{GenericParamKind, HirLookups, ItemKind};
use query::Cx;
use types::*;

use crate::check::Check;
use crate::errors;

pub(super) fn check_parameters(check: &mut Check, item: &hir::Item) {
    let cx = check.cx;
    let generics = cx.generics_of(item.def);
    for written in &item.generics.params {
        let Some(param) = generics.params.iter().find(|it| it.def == written.def) else { continue };
        match &written.kind {
            GenericParamKind::Const { ty, default } => {
                check_constant_type(cx, param.def, ty);
                if let Some(default) = default {
                    check_constant_default(check, item, param, default);
                }
            }
            GenericParamKind::Type { default: Some(default) } => {
                check_default(check, item, param, default)
            }
            GenericParamKind::Type { default: None } | GenericParamKind::Lifetime => {}
        }
        if matches!(item.kind, ItemKind::Type { .. }) && cx.container_of(item.def).is_none() {
            check_alias_uses(cx, item.def, param, written.id);
        }
    }
}

/// An alias is replaced by its type, after which nothing could decide an unused parameter.
fn check_alias_uses(cx: &Cx, alias: DefId, param: &GenericParam, at: HirId) {
    let Some(param_ty) = param.as_arg().as_type() else { return };
    if !cx.type_of(alias).any_part(|part| part == param_ty || part.has_error()) {
        cx.emit(errors::unused_by_alias(param.name, at));
    }
}

/// Two types are the same if their arguments are equal, so equality must be plain to see.
fn check_constant_type(cx: &Cx, param: DefId, written: &hir::Ty) {
    let ty = cx.normalize(cx.typing_env(param), cx.type_of(param));
    if !matches!(ty.kind(), TyKind::Int(_) | TyKind::Bool | TyKind::Char) && !ty.has_error() {
        cx.emit(errors::bad_const_parameter_type(ty, written.id));
    }
}

/// In `struct Grid<const W: u8, const H: usize = W>`, the default has the wrong type.
fn check_constant_default(
    check: &mut Check,
    item: &hir::Item,
    param: &GenericParam,
    written: &hir::ConstArg,
) {
    let cx = check.cx;
    let hir::ConstArgKind::Param(def) = written.kind else { return };
    let generics = cx.generics_of(item.def);
    if let Some(other) = generics.params.iter().find(|other| other.def == def)
        && let GenericArg::Const(default) = other.as_arg()
    {
        let has_type = PredicateKind::ConstHasType(default, cx.type_of(param.def));
        check.require(Binder(has_type), written.id);
    }
}

/// A default must meet those of its parameter's bounds that speak of no other parameter.
fn check_default(check: &mut Check, item: &hir::Item, param: &GenericParam, written: &hir::Ty) {
    let cx = check.cx;
    if matches!(item.kind, ItemKind::Fn(_) | ItemKind::Impl(_)) {
        cx.emit(errors::default_not_allowed(written.id));
        return;
    }
    let default = cx.type_of(param.def);
    if default.is_global() {
        check.require_well_formed(default, written.id);
    }

    // `struct Set<T: Ord = f64>` needs `f64: Ord`.
    let identity = cx.generics_of(item.def).identity();
    let args = identity
        .iter()
        .map(|arg| if arg == param.as_arg() { default.into() } else { arg })
        .collect();
    for bound in cx.predicates_of(item.def).iter().filter(|bound| bound.has_params()) {
        let bound = bound.substitute(args);
        if !bound.has_params() && !bound.has_regions() {
            check.require(bound, written.id);
        }
    }
}
