//! References to memory that something else may be using, which no borrow checker watches.
//!
//! ```text
//! COUNTS.len()             static_mut_refs: borrows a `static mut`
//! (*pointer).len()         dangerous_implicit_autorefs: borrows all of `*pointer`, unseen
//! ```

use base::{DefId, Diagnostic};
use hir::{
    BindingMode, DefKind, Expr, ExprKind, HirLookups, ItemKind, Pat, PatKind, QPath, Res, UnOp,
};
use types::*;

use crate::pointers::raw_pointer_under;
use crate::typed_body::{TypedBody, library_type};

pub(crate) fn check(body: &mut TypedBody, expr: &Expr) {
    match &expr.kind {
        ExprKind::AddrOf { raw: false, place, .. } => check_static(body, place),
        ExprKind::MethodCall { receiver, .. } => {
            if takes_self_by_reference(body, expr) {
                check_static(body, receiver);
            }
            if looks_like_pointer_method(body, expr) {
                check_autoref(body, receiver);
            }
        }
        ExprKind::Field(base, _) | ExprKind::Index(base, _) => check_autoref(body, base),
        _ => {}
    }
}

pub(crate) fn check_let(body: &mut TypedBody, pat: &Pat, init: &Expr) {
    if let PatKind::Binding { mode: BindingMode::Ref(_), .. } = pat.kind {
        check_static(body, init);
    }
}

fn takes_self_by_reference(body: &TypedBody, call: &Expr) -> bool {
    let Some(&(method, _)) = body.results.resolutions.get(call.id) else { return false };
    matches!(body.cx.fn_sig(method).inputs[0].kind(), TyKind::Ref(..))
}

fn check_static(body: &mut TypedBody, borrowed: &Expr) {
    let Some(def) = mutable_static_under(body, borrowed) else { return };
    let message = format!("this borrows `{}`, which any code may change meanwhile", def.name());
    let lint = Diagnostic::lint("static_mut_refs", borrowed.id, message);
    body.lints.push(lint.help("use `&raw`, or a plain `static` that holds an atomic or a `Mutex`"));
}

fn mutable_static_under(body: &TypedBody, place: &Expr) -> Option<DefId> {
    match &place.kind {
        ExprKind::Field(base, _) => mutable_static_under(body, base),
        ExprKind::Path(QPath::Resolved(
            _,
            hir::Path { res: Res::Def(DefKind::Static, def), .. },
        )) => {
            let item = body.cx.item(*def);
            matches!(item.kind, ItemKind::Static { mutability: Mutability::Mut, .. })
                .then_some(*def)
        }
        _ => None,
    }
}

/// The methods of slices and strings that one would expect to need only an address and a length.
fn looks_like_pointer_method(body: &TypedBody, call: &Expr) -> bool {
    let Some(method) = body.library_function(call) else { return false };
    let is_about_extent = matches!(
        method.name,
        "len" | "is_empty" | "get" | "get_mut" | "get_unchecked" | "get_unchecked_mut"
    );
    let Some(block) = method.def.parent().filter(|_| is_about_extent) else { return false };
    if body.cx.item(block).as_impl().is_none() {
        return false;
    }
    let self_ty = body.cx.type_of(block);
    matches!(self_ty.kind(), TyKind::Slice(_) | TyKind::Str)
        || library_type(self_ty) == Some("String")
}

fn check_autoref(body: &mut TypedBody, place: &Expr) {
    let borrows =
        |step: &Adjustment| matches!(step.kind, Adjust::Borrow { .. } | Adjust::OverloadedDeref(_));
    let steps = body.results.adjustments_of(place.id);
    let last_step_borrows =
        steps.iter().rfind(|step| step.kind != Adjust::Deref).is_some_and(borrows);
    if !last_step_borrows || !lies_behind_raw_pointer(body, place) {
        return;
    }
    let message = "this makes a reference to what a raw pointer points to, and does not say so";
    let lint = Diagnostic::lint("dangerous_implicit_autorefs", place.id, message);
    body.lints
        .push(lint.help("if nothing else uses that memory meanwhile, write the `&` or `&mut`"));
}

fn lies_behind_raw_pointer(body: &TypedBody, place: &Expr) -> bool {
    match &place.kind {
        ExprKind::Field(base, _) | ExprKind::Index(base, _) => lies_behind_raw_pointer(body, base),
        ExprKind::Unary(UnOp::Deref, _) => raw_pointer_under(body, place).is_some(),
        _ => false,
    }
}
