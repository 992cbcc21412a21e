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

pub(crate) fn check<'a>(body: &mut TypedBody<'a>, expr: &'a Expr) {
    let lint = match &expr.kind {
        ExprKind::Path(_) => body.library_function(expr).and_then(|it| mutable_transmute(it, expr)),
        ExprKind::Call(callee, args) if let [only] = &args[..] => check_call(body, callee, only),
        ExprKind::MethodCall { receiver, args, .. } => atomic_method(body, expr, receiver, args),
        _ => None,
    };
    body.lints.extend(lint);
}

fn check_call<'a>(body: &TypedBody<'a>, callee: &Expr, arg: &'a Expr) -> Option<Diagnostic> {
    let function = body.library_function(callee)?;
    match function.name {
        "discriminant" => discriminant_of_other(body, function.args.types().next()?, arg),
        "drop" => undropped(body, callee, arg),
        "fence" | "compiler_fence" => refuse_ordering(body, arg, "a fence", &["Relaxed"]),
        "from_utf8_unchecked" | "from_utf8_unchecked_mut" => invalid_text(body, callee, arg),
        _ => None,
    }
}

fn mutable_transmute(function: LibraryFunction, path: &Expr) -> Option<Diagnostic> {
    if function.name != "transmute" {
        return None;
    }
    let (from, to) = (function.args.type_at(0), function.args.type_at(1));
    let (TyKind::Ref(_, Mutability::Not, _), TyKind::Ref(_, Mutability::Mut, _)) =
        (from.kind(), to.kind())
    else {
        return None;
    };
    let message = format!("to make a `{to}` of a `{from}` is undefined behaviour");
    let lint = Diagnostic::lint("mutable_transmutes", path.id, message);
    Some(lint.help("what must change behind a `&` belongs in a `Cell` or an `UnsafeCell`"))
}

fn discriminant_of_other(body: &TypedBody, ty: Ty, arg: &Expr) -> Option<Diagnostic> {
    let is_enum = matches!(ty.kind(), TyKind::Adt(def, _) if body.cx.adt_def(def).is_enum());
    if is_enum || ty.has_params() {
        return None;
    }
    let message = format!("a `{ty}` is no enum, so its discriminant means nothing");
    Some(Diagnostic::lint("enum_intrinsics_non_enums", arg.id, message))
}

fn undropped(body: &TypedBody, callee: &Expr, arg: &Expr) -> Option<Diagnostic> {
    let ty = body.type_of(arg);
    if library_type(ty) != Some("ManuallyDrop") || body.cx.implements(body.env, ty, LangItem::Copy)
    {
        return None;
    }
    let message = "dropping a `ManuallyDrop` does not drop what is inside it";
    let lint = Diagnostic::lint("undropped_manually_drops", callee.id, message);
    Some(lint.help("take the value out first, with `ManuallyDrop::into_inner`"))
}

fn atomic_method(
    body: &TypedBody,
    call: &Expr,
    receiver: &Expr,
    args: &[Expr],
) -> Option<Diagnostic> {
    const WRITING: &[&str] = &["Release", "AcqRel"];
    const READING: &[&str] = &["Acquire", "AcqRel"];
    let (ordering, what, refused) = match (body.library_function(call)?.name, args) {
        ("load", [ordering]) => (ordering, "a load", WRITING),
        ("store", [_, ordering]) => (ordering, "a store", READING),
        ("compare_exchange" | "compare_exchange_weak", [_, _, _, on_failure])
        | ("fetch_update" | "try_update" | "update", [_, on_failure, _]) => {
            (on_failure, "an exchange that fails only loads, so it", WRITING)
        }
        _ => return None,
    };
    let atomic = body.results.adjusted_type_of(receiver.id).pointee()?;
    if !library_type(atomic)?.starts_with("Atomic") {
        return None;
    }
    refuse_ordering(body, ordering, what, refused)
}

fn refuse_ordering(
    body: &TypedBody,
    ordering: &Expr,
    what: &str,
    refused: &[&str],
) -> Option<Diagnostic> {
    let name = body.library_function(ordering)?.name;
    if !refused.contains(&name) {
        return None;
    }
    let message = format!("{what} cannot be `{name}`, and would panic");
    Some(Diagnostic::lint("invalid_atomic_ordering", ordering.id, message))
}

fn invalid_text<'a>(body: &TypedBody<'a>, callee: &Expr, arg: &'a Expr) -> Option<Diagnostic> {
    let valid = str::from_utf8(&known_bytes(body, arg)?).err()?.valid_up_to();
    let message =
        format!("these bytes are not UTF-8 from position {valid} on, and a `str` must be");
    Some(Diagnostic::lint("invalid_from_utf8_unchecked", callee.id, message))
}

/// The bytes of an expression that is, or borrows, a literal.
fn known_bytes<'a>(body: &TypedBody<'a>, expr: &'a Expr) -> Option<Vec<u8>> {
    match &body.source_of(expr).kind {
        ExprKind::AddrOf { place, .. } => known_bytes(body, place),
        ExprKind::Path(QPath::Resolved(_, path))
            if let Res::Def(DefKind::Const | DefKind::Static, def) = path.res
                && body.cx.is_local(def) =>
        {
            literal_bytes(&body.cx.hir_body(def)?.value)
        }
        _ => literal_bytes(body.source_of(expr)),
    }
}

fn literal_bytes(expr: &Expr) -> Option<Vec<u8>> {
    let byte = |element: &Expr| match element.kind {
        ExprKind::Literal(Literal::Int(value, _)) => Some(value as u8),
        _ => None,
    };
    match &expr.kind {
        ExprKind::Literal(Literal::ByteStr(bytes)) => Some(bytes.clone()),
        ExprKind::Array(elements) => elements.iter().map(byte).collect(),
        ExprKind::AddrOf { place, .. } => literal_bytes(place),
        _ => None,
    }
}
