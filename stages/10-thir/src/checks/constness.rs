//! Code that may run at compile time can call only `const fn`.
//!
//! The interpreter could run much more. But then whether a constant compiles would depend on the
//! *bodies* of the functions that it calls, and any change to one could break its users.

use base::{DefId, Diagnostic};
use hir::{HirLookups, HirQueries, ItemKind, LangItem};
use query::Cx;
use types::thir::*;
use types::*;

use crate::errors;

pub(super) fn check(cx: &Cx, thir: &Thir, def: DefId, body: &Body) {
    // The library's panics are `const`, and evaluation stops before it would enter one.
    let is_checked = body.kind == BodyKind::Constant || is_const_fn(cx, def);
    if !is_checked || def.krate() == DefId::library() {
        return;
    }
    check_expr(cx, thir, def, &body.value);
}

fn check_expr(cx: &Cx, thir: &Thir, def: DefId, expr: &Expr) {
    for pat in expr.patterns() {
        check_pattern(cx, pat);
    }
    if let Err(error) = check_operation(cx, thir, def, expr) {
        cx.emit(error);
    }
    for child in expr.children() {
        base::with_stack(|| check_expr(cx, thir, def, child));
        if never_finishes(expr, child) {
            break;
        }
    }
}

/// Whether `child` is a statement of `block` such as `loop {}`. What follows can never run, and so
/// may do anything.
fn never_finishes(block: &Expr, child: &Expr) -> bool {
    let ExprKind::Block(statements, _) = &block.kind else { return false };
    let mut inner = child;
    while let ExprKind::Scope(inside) | ExprKind::NeverToAny(inside) = &inner.kind {
        inner = inside;
    }
    let is_it =
        |statement: &Stmt| matches!(statement, Stmt::Expr(it) if std::ptr::eq::<Expr>(it, child));
    inner.ty.is_never() && !inner.is_place() && statements.iter().any(is_it)
}

type Checked = Result<(), Diagnostic>;

/// Checks what `expr` itself does, and not its parts.
fn check_operation(cx: &Cx, thir: &Thir, def: DefId, expr: &Expr) -> Checked {
    match &expr.kind {
        ExprKind::Call(callee, _) => check_call(cx, expr, callee.ty),
        ExprKind::Borrow { mutability, place, .. } => {
            check_borrow(cx, thir, def, *mutability, place)
        }
        ExprKind::Cast(source) if source.ty.is_address() && expr.ty.is_integral() => {
            Err(errors::address_in_constant(expr.origin))
        }
        ExprKind::Binary(_, left, _) if left.ty.is_address() => {
            Err(errors::pointers_compared_in_constant(expr.origin))
        }
        ExprKind::Closure(..) if matches!(expr.ty.kind(), TyKind::Coroutine(..)) => {
            Err(errors::async_block_in_constant(expr.origin))
        }
        // An overloaded operator is a call by now, so all the rest is built in.
        _ => Ok(()),
    }
}

fn check_call(cx: &Cx, call: &Expr, callee: Ty) -> Checked {
    let TyKind::FnDef(def, args) = callee.kind() else {
        return Err(errors::call_of_pointer(call.origin));
    };
    check_formatting(def, args, call)?;
    if is_const_fn(cx, def) || is_constructor(cx, def) {
        return Ok(());
    }
    Err(errors::call_of_non_const(call.origin.node, item_path(cx, def, args)))
}

/// Refuses the calls that a formatting macro writes, but for that of `panic!("{}", text)`.
fn check_formatting(callee: DefId, args: GenericArgs, call: &Expr) -> Checked {
    let Some(module) = callee.parent() else { return Ok(()) };
    if callee.krate() != DefId::library() {
        return Ok(());
    }
    let is_text = |ty: Ty| matches!(ty.kind(), TyKind::Ref(_, _, to) if to.kind() == TyKind::Str);
    match (module.name().as_str(), callee.name().as_str()) {
        ("rt", "arguments" | "folded") => Err(errors::formatting_in_constant(call.origin)),
        ("panicking", "panic_display" | "panic_with") if !is_text(args.type_at(0)) => {
            Err(errors::panic_without_text(call.origin))
        }
        _ => Ok(()),
    }
}

/// A string is matched by calling `==`, which is no `const fn`.
fn check_pattern(cx: &Cx, pat: &Pat) {
    if let PatKind::Text(_) = pat.kind {
        cx.emit(errors::text_matched_in_constant(pat.id));
    }
    for child in pat.children() {
        check_pattern(cx, child);
    }
}

/// Every use of a constant shares what it points to, so that must never change.
fn check_borrow(cx: &Cx, thir: &Thir, def: DefId, mutability: Mutability, place: &Expr) -> Checked {
    let value = place.without_projections();
    let is_lasting_temporary = value.extent == Extent::Forever && !value.is_place();
    if !is_lasting_temporary || is_mutable_static(cx, def) {
        return Ok(());
    }
    let env = cx.typing_env(cx.owner_of(def));
    // A cell elsewhere in the value is out of reach of a borrowed field that can have none.
    let reaches_cell =
        !cx.implements(env, place.ty, LangItem::Freeze) && may_hold_cell(cx, env, thir, value);
    if mutability == Mutability::Mut || reaches_cell {
        return Err(errors::changeable_for_ever(place.origin, mutability));
    }
    Ok(())
}

/// It is the value that counts, and not its type: `None` holds no cell.
fn may_hold_cell(cx: &Cx, env: TypingEnv, thir: &Thir, value: &Expr) -> bool {
    if cx.implements(env, value.ty, LangItem::Freeze) {
        return false;
    }
    let in_part = |part: &Expr| may_hold_cell(cx, env, thir, part);
    match &value.kind {
        ExprKind::Adt { .. } if is_cell_or_union(cx, value.ty) => true,
        ExprKind::Adt { .. }
        | ExprKind::Tuple(_)
        | ExprKind::Array(_)
        | ExprKind::Repeat(..)
        | ExprKind::Field(..)
        | ExprKind::If { .. }
        | ExprKind::NeverToAny(_)
        | ExprKind::Scope(_) => value.children().into_iter().any(in_part),
        ExprKind::Match(_, arms) => arms.iter().any(|arm| in_part(&arm.body)),
        ExprKind::Block(_, Some(tail)) => has_break_with_value(value) || in_part(tail),
        ExprKind::Const(id) => match thir.bodies.get(&id.def) {
            Some(block) if id.def != cx.owner_of(id.def) => in_part(&block.value),
            // It is the very constant that is being checked.
            Some(_) => true,
            None => !cx.has_frozen_value(id.def),
        },
        // Of a value that is not built in plain sight, only the type is known.
        _ => true,
    }
}

fn has_break_with_value(block: &Expr) -> bool {
    let mut has_one = false;
    block.walk(&mut |part| has_one |= matches!(part.kind, ExprKind::Break(_, Some(_))));
    has_one
}

fn is_mutable_static(cx: &Cx, def: DefId) -> bool {
    let item = cx.owned_item(def);
    item.is_some_and(|item| {
        matches!(item.kind, ItemKind::Static { mutability: Mutability::Mut, .. })
    })
}

fn is_const_fn(cx: &Cx, def: DefId) -> bool {
    cx.owned_item(def).is_some_and(|item| item.as_fn().is_some_and(|function| function.is_const))
}

fn is_constructor(cx: &Cx, def: DefId) -> bool {
    matches!(cx.item(cx.owner_of(def)).kind, ItemKind::Adt(_))
}
