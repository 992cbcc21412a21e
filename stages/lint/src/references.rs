//! References to memory that something else may be using, which no borrow checker watches.
//!
//! ```text
//! COUNTS.len()             static_mut_refs: borrows a `static mut`
//! (*pointer).len()         dangerous_implicit_autorefs: borrows all of `*pointer`, unseen
//! ```

use base::DefId;
use hir::{BindingMode, DefKind, Expr, ExprKind, HirLookups, ItemKind, Pat, PatKind, QPath, Res};
use types::*;

use crate::pointers::raw_pointer_under;
use crate::typed_body::{TypedBody, library_type};
use crate::warnings::unsafety;

pub(crate) fn check(body: &mut TypedBody, expr: &Expr) {
    if let ExprKind::AddrOf { raw: false, place, .. } = &expr.kind {
        check_static(body, place);
    }

    // These may borrow with no `&` written.
    if let ExprKind::Field(base, _) | ExprKind::Index(base, _) = &expr.kind {
        check_autoref(body, base);
    }
    if let ExprKind::MethodCall { receiver, .. } = &expr.kind {
        if takes_self_by_reference(body, expr) {
            check_static(body, receiver);
        }
        if looks_like_pointer_method(body, expr) {
            check_autoref(body, receiver);
        }
    }
}

/// `let ref counts = COUNTS;` borrows too.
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
    body.lints.push(unsafety::static_mut_borrowed(borrowed.id, def.name()));
}

/// The `static mut` that `place` is, or is a field of.
fn mutable_static_under(body: &TypedBody, mut place: &Expr) -> Option<DefId> {
    while let ExprKind::Field(base, _) = &place.kind {
        place = base;
    }
    let ExprKind::Path(QPath::Resolved(_, path)) = &place.kind else { return None };
    let Res::Def(DefKind::Static, def) = path.res else { return None };
    let is_mutable =
        matches!(body.cx.item(def).kind, ItemKind::Static { mutability: Mutability::Mut, .. });
    is_mutable.then_some(def)
}

/// The methods of slices and strings that one would expect to need only an address and a length.
fn looks_like_pointer_method(body: &TypedBody, call: &Expr) -> bool {
    let Some(method) = body.library_function(call) else { return false };
    let is_about_extent = matches!(
        method.name,
        "len" | "is_empty" | "get" | "get_mut" | "get_unchecked" | "get_unchecked_mut"
    );
    if !is_about_extent {
        return false;
    }

    let Some(block) = method.def.parent() else { return false };
    if body.cx.item(block).as_impl().is_none() {
        return false;
    }
    let self_ty = body.cx.type_of(block);
    matches!(self_ty.kind(), TyKind::Slice(_) | TyKind::Str)
        || library_type(self_ty) == Some("String")
}

/// Reports a borrow of `place` that type checking added, if `place` is behind a raw pointer.
fn check_autoref(body: &mut TypedBody, place: &Expr) {
    let borrows =
        |step: &Adjustment| matches!(step.kind, Adjust::Borrow { .. } | Adjust::OverloadedDeref(_));
    let steps = body.results.adjustments_of(place.id);
    let last_step_borrows =
        steps.iter().rfind(|step| step.kind != Adjust::Deref).is_some_and(borrows);
    if last_step_borrows && lies_behind_raw_pointer(body, place) {
        body.lints.push(unsafety::unseen_borrow(place.id));
    }
}

fn lies_behind_raw_pointer(body: &TypedBody, mut place: &Expr) -> bool {
    while let ExprKind::Field(base, _) | ExprKind::Index(base, _) = &place.kind {
        place = base;
    }
    raw_pointer_under(body, place).is_some()
}
