//! Code that may run at compile time can call only `const fn`.
//!
//! The interpreter could run much more. But then whether a constant compiles would depend on the
//! *bodies* of the functions that it calls, and any change to one could break its users.

use base::{DefId, Diagnostic};
use hir::{HirLookups, HirQueries, ItemKind, LangItem};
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
        expr.patterns().into_iter().for_each(|pat| check_pattern(cx, pat));
        let error = match &expr.kind {
            ExprKind::Call(callee, _) => match callee.ty.kind() {
                TyKind::FnDef(def, args) if let Some(error) = formatting(def, args, expr) => error,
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
            ExprKind::Borrow { mutability, place, .. } => {
                return check_borrow(cx, def, *mutability, place);
            }
            _ => return,
        };
        cx.emit(error.here("this may run at compile time"));
    });
}

/// A string is matched by calling `==`, which is no `const fn`.
fn check_pattern(cx: &Cx, pat: &Pat) {
    if let PatKind::Text(_) = pat.kind {
        let error = Diagnostic::coded("E0658", pat.id, "a `str` cannot be matched at compile time");
        cx.emit(error.help("match `as_bytes()` against byte strings"));
    }
    pat.children().into_iter().for_each(|child| check_pattern(cx, child));
}

/// Every use of a constant shares what it points to, so that must never change.
fn check_borrow(cx: &Cx, def: DefId, mutability: Mutability, place: &Expr) {
    let value = std::iter::successors(Some(place), |place| match &place.kind {
        ExprKind::Field(base, _) | ExprKind::Index(base, _) => Some(base),
        _ => None,
    });
    let Some(value) = value.last().filter(|it| it.extent == Extent::Forever && !it.is_place())
    else {
        return;
    };
    let kind = cx.owned_item(def).map(|item| item.kind.clone());
    let code = match (kind, mutability) {
        (Some(ItemKind::Static { mutability: Mutability::Mut, .. }), _) => return,
        (_, Mutability::Mut) => "E0764",
        _ if may_hold_cell(cx, cx.typing_env(cx.owner_of(def)), value) => "E0492",
        _ => return,
    };
    let error = Diagnostic::coded(
        code,
        place.origin,
        "this temporary would last for ever, and could be changed",
    );
    cx.emit(error.help("give it a `static` of its own"));
}

/// It is the value that counts, and not its type: `None` holds no cell.
fn may_hold_cell(cx: &Cx, env: TypingEnv, value: &Expr) -> bool {
    let is_cell = matches!(value.ty.kind(), TyKind::Adt(def, _) if cx.is_lang_item(def, LangItem::UnsafeCell));
    match &value.kind {
        _ if cx.implements(env, value.ty, LangItem::Freeze) => false,
        ExprKind::Adt { .. } | ExprKind::Tuple(_) | ExprKind::Array(_) | ExprKind::Scope(_)
            if !is_cell =>
        {
            value.children().into_iter().any(|part| may_hold_cell(cx, env, part))
        }
        _ => true,
    }
}

fn is_pointer(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::RawPtr(..) | TyKind::FnPtr(_))
}

fn is_const_fn(cx: &Cx, def: DefId) -> bool {
    cx.owned_item(def).is_some_and(|item| item.as_fn().is_some_and(|function| function.is_const))
}

fn is_constructor(cx: &Cx, def: DefId) -> bool {
    matches!(cx.item(cx.owner_of(def)).kind, ItemKind::Adt(_))
}

/// The error for a call that a formatting macro wrote, unless it is `panic!("{}", text)`.
fn formatting(callee: DefId, args: GenericArgs, call: &Expr) -> Option<Diagnostic> {
    if callee.krate() != DefId::library() {
        return None;
    }
    let is_text = |ty: Ty| matches!(ty.kind(), TyKind::Ref(_, _, to) if to.kind() == TyKind::Str);
    match (callee.parent()?.name().as_str(), callee.name().as_str()) {
        ("rt", "arguments" | "folded") => {
            Some(Diagnostic::coded("E0015", call.origin, "a constant cannot format arguments"))
        }
        ("panicking", "panic_display") if !is_text(args.type_at(0)) => {
            Some(Diagnostic::error(call.origin, "in a constant, a panic can show only a `&str`"))
        }
        _ => None,
    }
}
