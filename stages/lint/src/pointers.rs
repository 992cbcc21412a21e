//! Uses of a raw pointer that are undefined behaviour, as can be seen from where it was made.
//!
//! ```text
//! *ptr::null::<u8>()                          deref_nullptr
//! slice::from_raw_parts(ptr::null(), 0)       invalid_null_arguments
//! *(shared as *const u8 as *mut u8) = 1       invalid_reference_casting
//! ```

use hir::{Expr, ExprKind, LangItem, Literal, UnOp};
use types::*;

use crate::typed_body::TypedBody;
use crate::warnings::unsafety;

pub(crate) fn check<'a>(body: &mut TypedBody<'a>, expr: &'a Expr) {
    if let ExprKind::AddrOf { raw: true, place, .. } = &expr.kind {
        body.only_pointed_to.push(place.id);
    }
    if let Some((place, access)) = place_used_by(expr)
        && let Some(pointer) = raw_pointer_under(body, place)
    {
        check_cast_pointer(body, expr, pointer, access);
    }
    check_null_place(body, expr);
    if let ExprKind::Call(callee, args) = &expr.kind {
        check_call(body, expr, callee, args);
    }
}

/// The place that `expr` borrows or assigns to, and whether it may change it.
fn place_used_by(expr: &Expr) -> Option<(&Expr, Mutability)> {
    if let ExprKind::AddrOf { raw: false, mutability, place } = &expr.kind {
        return Some((place, *mutability));
    }
    let (ExprKind::Assign(place, _) | ExprKind::AssignOp(_, place, _)) = &expr.kind else {
        return None;
    };
    Some((place, Mutability::Mut))
}

/// The `p` of `*p`, if it is a raw pointer.
pub(crate) fn raw_pointer_under<'a>(body: &TypedBody, place: &'a Expr) -> Option<&'a Expr> {
    let ExprKind::Unary(UnOp::Deref, pointer) = &place.kind else { return None };
    matches!(body.type_of(pointer).kind(), TyKind::RawPtr(..)).then_some(pointer)
}

fn check_null_place<'a>(body: &mut TypedBody<'a>, place: &'a Expr) {
    let Some(mut pointer) = raw_pointer_under(body, place) else { return };
    while let ExprKind::Cast(operand, _) = &pointer.kind {
        pointer = operand;
    }

    // `&raw const *null` reads nothing, and nor does a read of no bytes.
    let is_harmless =
        || body.only_pointed_to.contains(&place.id) || body.size_of(body.type_of(place)) == Some(0);
    if is_null(body, pointer) && !is_harmless() {
        body.lints.push(unsafety::null_followed(place.id));
    }
}

/// `0`, `null()` or `null_mut()`.
fn is_null(body: &TypedBody, pointer: &Expr) -> bool {
    if let ExprKind::Call(callee, _) = &pointer.kind {
        return body
            .free_function(callee)
            .is_some_and(|function| matches!(function.name, "null" | "null_mut"));
    }
    matches!(pointer.kind, ExprKind::Literal(Literal::Int(0, _)))
}

fn check_call<'a>(body: &mut TypedBody<'a>, call: &Expr, callee: &Expr, args: &'a [Expr]) {
    let is_pointer =
        |arg: &&Expr| matches!(body.results.adjusted_type_of(arg.id).kind(), TyKind::RawPtr(..));
    let Some(first) = args.first().filter(is_pointer) else { return };
    let Some(function) = body.free_function(callee) else { return };

    // How many of the first arguments are followed, and whether that is so if they point to no bytes.
    let (followed, even_if_empty) = match function.name {
        "write" | "write_unaligned" | "write_volatile" => {
            check_cast_pointer(body, call, first, Mutability::Mut);
            (usize::from(function.name != "write_volatile"), false)
        }
        "read" | "read_unaligned" | "replace" | "write_bytes" => (1, false),
        "copy" | "copy_nonoverlapping" | "swap" | "swap_nonoverlapping" => (2, false),
        "from_raw_parts" | "from_raw_parts_mut" => (1, true),
        _ => return,
    };

    for arg in args.iter().take(followed) {
        let is_empty = || body.type_of(arg).pointee().and_then(|ty| body.size_of(ty)) == Some(0);
        if is_null(body, before_casts(body, arg)) && (even_if_empty || !is_empty()) {
            body.lints.push(unsafety::null_argument(call.id, function.name, arg.id));
        }
    }
}

/// Goes back through everything that changes only the type of a pointer.
fn before_casts<'a>(body: &TypedBody<'a>, pointer: &'a Expr) -> &'a Expr {
    let pointer = body.source_of(pointer);
    cast_operand(body, pointer).map_or(pointer, |operand| before_casts(body, operand))
}

/// The `p` of `p as *mut T`, of `p.cast()`, or of a call such as `from_ref(p)`.
fn cast_operand<'a>(body: &TypedBody<'a>, pointer: &'a Expr) -> Option<&'a Expr> {
    if let ExprKind::Cast(operand, _) = &pointer.kind {
        return Some(operand);
    }
    if let ExprKind::MethodCall { receiver, .. } = &pointer.kind {
        let method = body.library_function(pointer)?;
        return matches!(method.name, "cast" | "cast_mut" | "cast_const").then_some(receiver);
    }

    let ExprKind::Call(callee, args) = &pointer.kind else { return None };
    let is_cast =
        matches!(body.library_function(callee)?.name, "from_ref" | "raw_get" | "transmute");
    let gives_pointer = matches!(body.type_of(pointer).kind(), TyKind::RawPtr(..));
    if is_cast && gives_pointer { args.first() } else { None }
}

/// `usage` borrows or writes what `pointer` points to. Looks at the reference that it was made from.
fn check_cast_pointer<'a>(
    body: &mut TypedBody<'a>,
    usage: &Expr,
    pointer: &'a Expr,
    access: Mutability,
) {
    let reference = before_casts(body, pointer);
    let TyKind::Ref(_, granted, original) = body.type_of(reference).kind() else { return };
    let Some(accessed) = body.type_of(pointer).pointee() else { return };

    if access > granted && !is_through_cell(body, pointer, original) {
        body.lints.push(unsafety::changes_shared(usage.id, reference.id, original));
    } else if let Some((needed, there)) = overrun(body, reference, accessed) {
        body.lints.push(unsafety::overrun(usage.id, reference.id, accessed, needed, there));
    }
}

/// What is in a cell may be changed, by the pointer that the cell gives.
fn is_through_cell<'a>(body: &TypedBody<'a>, pointer: &'a Expr, original: Ty) -> bool {
    if original.has_params() || body.cx.implements(body.env, original, LangItem::Freeze) {
        return false;
    }
    let mut found = false;
    body.source_of(pointer).walk(&mut |part| {
        found |= body.library_function(part).is_some_and(|function| function.name == "raw_get");
    });
    found
}

/// The two sizes, if `reference` borrows a whole value that is smaller than an `accessed`.
fn overrun<'a>(body: &TypedBody<'a>, reference: &'a Expr, accessed: Ty) -> Option<(u64, u64)> {
    let ExprKind::AddrOf { place, .. } = &reference.kind else { return None };
    // A part of something may have its neighbours after it.
    if let ExprKind::Field(..) | ExprKind::Index(..) | ExprKind::Unary(UnOp::Deref, _) = place.kind
    {
        return None;
    }
    let whole = body.type_of(place);
    let needed = body.size_of(accessed)?;
    let there = body.size_of(whole)?;
    (needed > there && whole.pointee().is_none()).then_some((needed, there))
}
