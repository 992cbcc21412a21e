//! The few operations that are wrong because of how their operand lies in memory.

use base::{DefId, Diagnostic};
use hir::{HirQueries, LangItem};
use query::Cx;
use types::thir::*;
use types::*;

pub(super) fn check(cx: &Cx, owner: DefId, body: &Body) {
    let env = cx.typing_env(owner);
    body.value.walk(&mut |expr| match &expr.kind {
        ExprKind::RawBorrow(_, place) if is_in_temporary(place) => {
            cx.emit(Diagnostic::coded("E0745", place.origin, "a temporary has no address to take"));
        }
        ExprKind::Call(callee, args) => {
            let is_unsized =
                |arg: &&Expr| arg.is_place() && !cx.implements(env, arg.ty, LangItem::Sized);
            for arg in args.iter().filter(is_unsized) {
                let message = format!("a `{}` has no known size, and cannot be moved", arg.ty);
                cx.emit(Diagnostic::coded("E0161", arg.origin, message));
            }
            if let TyKind::Str | TyKind::Slice(_) | TyKind::Dyn(..) = expr.ty.kind() {
                let message = format!("a `{}` has no known size, and cannot be returned", expr.ty);
                cx.emit(Diagnostic::coded("E0161", expr.origin, message));
            }
            check_transmute(cx, env, callee);
        }
        _ => {}
    });
}

fn is_in_temporary(place: &Expr) -> bool {
    match &place.kind {
        ExprKind::Field(base, _) | ExprKind::Index(base, _) => is_in_temporary(base),
        _ => !place.is_place(),
    }
}

/// Sizes that depend on a parameter are compared when the function is instantiated.
fn check_transmute(cx: &Cx, env: TypingEnv, callee: &Expr) {
    let TyKind::FnDef(def, args) = callee.ty.kind() else { return };
    if def.name() != "transmute"
        || args.has_aliases()
        || !cx.owned_item(def).is_some_and(|it| it.attributes.intrinsic)
    {
        return;
    }
    let [from, to] = [0, 1].map(|index| args.type_at(index));
    let (Ok(from_layout), Ok(to_layout)) =
        (cx.layout_of(env.revealed(), from), cx.layout_of(env.revealed(), to))
    else {
        return;
    };
    if from_layout.size != to_layout.size {
        let code = if matches!(from.kind(), TyKind::FnDef(..)) { "E0591" } else { "E0512" };
        let error =
            Diagnostic::coded(code, callee.origin, "`transmute` needs two types of one size");
        cx.emit(error.note(format!(
            "`{from}` takes {} bytes, and `{to}` takes {}",
            from_layout.size, to_layout.size
        )));
    }
}
