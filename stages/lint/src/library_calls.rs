//! Calls of the library that are wrong whatever else the program does.
//!
//! ```text
//! flag.load(Release)                  invalid_atomic_ordering
//! discriminant(&&colour)              enum_intrinsics_non_enums
//! drop(ManuallyDrop::new(file))       undropped_manually_drops
//! from_utf8_unchecked(b"\xff")        invalid_from_utf8_unchecked
//! transmute::<&u8, &mut u8>           mutable_transmutes
//! ```

use base::Diagnostic;
use hir::{DefKind, Expr, ExprKind, HirQueries, LangItem, Literal, QPath, Res};
use types::*;

use crate::typed_body::{LibraryFunction, TypedBody, library_type};
use crate::warnings::mistakes::{self, AtomicAccess};
use crate::warnings::unsafety;

pub(crate) fn check<'a>(body: &mut TypedBody<'a>, expr: &'a Expr) {
    if let ExprKind::Path(_) = expr.kind
        && let Some(function) = body.library_function(expr)
    {
        body.lints.extend(mutable_transmute(function, expr));
    }
    if let ExprKind::Call(callee, args) = &expr.kind
        && let [only] = &args[..]
    {
        body.lints.extend(check_call(body, callee, only));
    }
    if let ExprKind::MethodCall { receiver, args, .. } = &expr.kind {
        body.lints.extend(atomic_method(body, expr, receiver, args));
    }
}

fn check_call<'a>(body: &TypedBody<'a>, callee: &Expr, arg: &'a Expr) -> Option<Diagnostic> {
    let function = body.library_function(callee)?;
    match function.name {
        "discriminant" => discriminant_of_other(body, function.args.types().next()?, arg),
        "drop" => undropped(body, callee, arg),
        "fence" | "compiler_fence" => refuse_ordering(body, arg, AtomicAccess::Fence),
        "from_utf8_unchecked" | "from_utf8_unchecked_mut" => invalid_text(body, callee, arg),
        _ => None,
    }
}

fn mutable_transmute(function: LibraryFunction, path: &Expr) -> Option<Diagnostic> {
    if function.name != "transmute" {
        return None;
    }
    let from = function.args.type_at(0);
    let to = function.args.type_at(1);
    let is_from_shared = matches!(from.kind(), TyKind::Ref(_, Mutability::Not, _));
    let is_to_mutable = matches!(to.kind(), TyKind::Ref(_, Mutability::Mut, _));
    (is_from_shared && is_to_mutable).then(|| unsafety::mutable_transmute(path.id, from, to))
}

fn discriminant_of_other(body: &TypedBody, ty: Ty, arg: &Expr) -> Option<Diagnostic> {
    let is_enum = matches!(ty.kind(), TyKind::Adt(def, _) if body.cx.adt_def(def).is_enum());
    if is_enum || ty.has_params() {
        return None;
    }
    Some(mistakes::discriminant_of_non_enum(arg.id, ty))
}

fn undropped(body: &TypedBody, callee: &Expr, arg: &Expr) -> Option<Diagnostic> {
    let ty = body.type_of(arg);
    if library_type(ty) != Some("ManuallyDrop") || body.cx.implements(body.env, ty, LangItem::Copy)
    {
        return None;
    }
    Some(mistakes::undropped(callee.id))
}

fn atomic_method(
    body: &TypedBody,
    call: &Expr,
    receiver: &Expr,
    args: &[Expr],
) -> Option<Diagnostic> {
    let (ordering, access) = match (body.library_function(call)?.name, args) {
        ("load", [ordering]) => (ordering, AtomicAccess::Load),
        ("store", [_, ordering]) => (ordering, AtomicAccess::Store),
        ("compare_exchange" | "compare_exchange_weak", [_, _, _, on_failure])
        | ("fetch_update" | "try_update" | "update", [_, on_failure, _]) => {
            (on_failure, AtomicAccess::FailedExchange)
        }
        _ => return None,
    };

    // Other types of the library have methods of these names.
    let atomic = body.results.adjusted_type_of(receiver.id).pointee()?;
    if !library_type(atomic)?.starts_with("Atomic") {
        return None;
    }
    refuse_ordering(body, ordering, access)
}

/// Only a write can release, and only a read can acquire. A fence must do one or the other.
fn refuse_ordering(body: &TypedBody, ordering: &Expr, access: AtomicAccess) -> Option<Diagnostic> {
    let name = body.library_function(ordering)?.name;
    let is_refused = match access {
        AtomicAccess::Load | AtomicAccess::FailedExchange => matches!(name, "Release" | "AcqRel"),
        AtomicAccess::Store => matches!(name, "Acquire" | "AcqRel"),
        AtomicAccess::Fence => name == "Relaxed",
    };
    is_refused.then(|| mistakes::atomic_ordering(ordering.id, access, name))
}

fn invalid_text<'a>(body: &TypedBody<'a>, callee: &Expr, arg: &'a Expr) -> Option<Diagnostic> {
    let valid = str::from_utf8(&known_bytes(body, arg)?).err()?.valid_up_to();
    Some(unsafety::not_utf8(callee.id, valid))
}

/// The bytes of an expression that is, or borrows, a literal.
fn known_bytes<'a>(body: &TypedBody<'a>, expr: &'a Expr) -> Option<Vec<u8>> {
    let source = body.source_of(expr);
    if let ExprKind::AddrOf { place, .. } = &source.kind {
        return known_bytes(body, place);
    }
    if let ExprKind::Path(QPath::Resolved(_, path)) = &source.kind
        && let Res::Def(DefKind::Const | DefKind::Static, def) = path.res
        && body.cx.is_local(def)
    {
        return literal_bytes(&body.cx.hir_body(def)?.value);
    }
    literal_bytes(source)
}

/// `b"ab"` or `[97, 98]`, behind any number of `&`.
fn literal_bytes(mut expr: &Expr) -> Option<Vec<u8>> {
    while let ExprKind::AddrOf { place, .. } = &expr.kind {
        expr = place;
    }
    if let ExprKind::Literal(Literal::ByteStr(bytes)) = &expr.kind {
        return Some(bytes.clone());
    }

    let ExprKind::Array(elements) = &expr.kind else { return None };
    let byte = |element: &Expr| {
        let ExprKind::Literal(Literal::Int(value, _)) = element.kind else { return None };
        Some(value as u8)
    };
    elements.iter().map(byte).collect()
}
