//! Uses of a raw pointer that are undefined behaviour, as can be seen from where it was made.
//!
//! ```text
//! *ptr::null::<u8>()                          deref_nullptr
//! slice::from_raw_parts(ptr::null(), 0)       invalid_null_arguments
//! *(shared as *const u8 as *mut u8) = 1       invalid_reference_casting
//! ```

use base::Diagnostic;
use hir::{Expr, ExprKind, LangItem, Literal, UnOp};
use types::*;

use crate::typed_body::TypedBody;

pub(crate) fn check<'a>(body: &mut TypedBody<'a>, expr: &'a Expr) {
    match &expr.kind {
        ExprKind::AddrOf { raw: true, place, .. } => body.only_pointed_to.push(place.id),
        ExprKind::AddrOf { mutability, place, .. } => {
            if let Some(pointer) = raw_pointer_under(body, place) {
                check_cast_pointer(body, expr, pointer, *mutability);
            }
        }
        ExprKind::Assign(place, _) | ExprKind::AssignOp(_, place, _) => {
            if let Some(pointer) = raw_pointer_under(body, place) {
                check_cast_pointer(body, expr, pointer, Mutability::Mut);
            }
        }
        ExprKind::Unary(UnOp::Deref, _) => check_null_place(body, expr),
        ExprKind::Call(callee, args) => check_call(body, expr, callee, args),
        _ => {}
    }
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
    let is_harmless =
        || body.only_pointed_to.contains(&place.id) || body.size_of(body.type_of(place)) == Some(0);
    if is_null(body, pointer) && !is_harmless() {
        let message = "this follows a null pointer, which is undefined behaviour";
        body.lints.push(Diagnostic::lint("deref_nullptr", place.id, message));
    }
}

fn is_null(body: &TypedBody, pointer: &Expr) -> bool {
    match &pointer.kind {
        ExprKind::Literal(Literal::Int(0, _)) => true,
        ExprKind::Call(callee, _) => {
            body.free_function(callee).is_some_and(|it| matches!(it.name, "null" | "null_mut"))
        }
        _ => false,
    }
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
            let message = format!("`{}` must not be given a null pointer", function.name);
            let lint = Diagnostic::lint("invalid_null_arguments", call.id, message);
            body.lints.push(lint.label(arg.id, "this is null"));
        }
    }
}

/// Goes back through everything that changes only the type of a pointer.
fn before_casts<'a>(body: &TypedBody<'a>, pointer: &'a Expr) -> &'a Expr {
    let pointer = body.source_of(pointer);
    let operand = match &pointer.kind {
        ExprKind::Cast(operand, _) => Some(&**operand),
        ExprKind::MethodCall { receiver, .. } => {
            let name = body.library_function(pointer).map(|method| method.name);
            matches!(name, Some("cast" | "cast_mut" | "cast_const")).then_some(&**receiver)
        }
        ExprKind::Call(callee, args) => {
            let name = body.library_function(callee).map(|function| function.name);
            let is_cast = matches!(name, Some("from_ref" | "raw_get" | "transmute"));
            let gives_pointer = matches!(body.type_of(pointer).kind(), TyKind::RawPtr(..));
            args.first().filter(|_| is_cast && gives_pointer)
        }
        _ => None,
    };
    operand.map_or(pointer, |operand| before_casts(body, operand))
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

    let message = if access > granted && !is_through_cell(body, pointer, original) {
        format!("this may change a `{original}` that is behind a `&`")
    } else if let Some((needed, there)) = overrun(body, reference, accessed) {
        format!("a `{accessed}` takes {needed} bytes, and the value that is there only {there}")
    } else {
        return;
    };
    let lint = Diagnostic::lint("invalid_reference_casting", usage.id, message);
    body.lints.push(
        lint.label(reference.id, "the pointer is made from this")
            .note("that is undefined behaviour"),
    );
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
    let (needed, there) = (body.size_of(accessed)?, body.size_of(whole)?);
    (needed > there && whole.pointee().is_none()).then_some((needed, there))
}
