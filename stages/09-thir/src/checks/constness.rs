//! Code that may run at compile time can call only `const fn`.
//!
//! The interpreter could run much more. But then whether a constant compiles would depend on the
//! *bodies* of the functions that it calls, and any change to one could break its users.

use base::{DefId, Diagnostic};
use hir::{HirLookups, HirQueries};
use query::Cx;
use types::thir::*;
use types::*;

pub(super) fn check(cx: &Cx, def: DefId, body: &Body) {
    // The library's panics are `const`, and evaluation stops before it would enter one.
    let is_checked = body.kind == BodyKind::Constant || is_const_fn(cx, def);
    if !is_checked || def.krate() == DefId::library() {
        return;
    }
    body.value.walk(&mut |expr| {
        let error = match &expr.kind {
            ExprKind::Call(callee, _) => match callee.ty.kind() {
                TyKind::FnDef(def, _) if is_const_fn(cx, def) || is_constructor(cx, def) => return,
                TyKind::FnDef(def, args) => {
                    let message = format!("`{}` is not a `const fn`", item_path(cx, def, args));
                    Diagnostic::coded("E0015", expr.origin.node, message)
                }
                _ => Diagnostic::coded(
                    "E0015",
                    expr.origin,
                    "a function pointer is not a `const fn`",
                ),
            },
            ExprKind::Cast(source) if is_pointer(source.ty) && expr.ty.is_integral() => {
                Diagnostic::error(
                    expr.origin,
                    "a pointer has no address until the program is linked",
                )
            }
            ExprKind::Binary(_, left, _) if is_pointer(left.ty) => Diagnostic::coded(
                "E0658",
                expr.origin,
                "pointers cannot be compared before linking",
            ),
            _ => return,
        };
        cx.emit(error.here("this may run at compile time"));
    });
}

fn is_pointer(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::RawPtr(..) | TyKind::FnPtr(_))
}

fn is_const_fn(cx: &Cx, def: DefId) -> bool {
    cx.owned_item(def).is_some_and(|item| item.as_fn().is_some_and(|function| function.is_const))
}

fn is_constructor(cx: &Cx, def: DefId) -> bool {
    matches!(cx.item(cx.owner_of(def)).kind, hir::ItemKind::Adt(_))
}
