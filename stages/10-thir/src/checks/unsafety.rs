//! Finds the operations that the compiler cannot prove safe, outside `unsafe`.
//!
//! There are five: calling an `unsafe fn`, following a raw pointer, using a `static mut` or a C
//! variable, and reading a union's field. `unsafe` turns off no other check.

use base::{DefId, Edition, HashSet, HirId};
use hir::{HirLookups, ItemKind};
use query::Cx;
use types::thir::*;
use types::*;

use crate::errors;

#[derive(Clone, Copy)]
pub(crate) enum Danger {
    Call,
    RawPointer,
    MutableStatic,
    ForeignStatic,
    UnionField,
}

pub(super) fn check(cx: &Cx, owner: DefId, thir: &Thir, unsafe_blocks: &HashSet<HirId>) {
    let is_unsafe_fn = cx.item(owner).as_fn().is_some_and(|function| function.decl.is_unsafe);
    // Inside an `unsafe fn` a missing block is only a lint, and the library is not linted.
    if !is_unsafe_fn || owner.krate() != DefId::library() {
        Checker { cx, owner, thir, unsafe_blocks, is_unsafe_fn }.body(owner);
    }
}

/// Checks a part of a body as if no `unsafe` were around it.
pub(super) fn check_as_safe(
    cx: &Cx,
    owner: DefId,
    thir: &Thir,
    unsafe_blocks: &HashSet<HirId>,
    part: &Expr,
) {
    Checker { cx, owner, thir, unsafe_blocks, is_unsafe_fn: false }.expr(part);
}

struct Checker<'a> {
    cx: &'a Cx,
    owner: DefId,
    thir: &'a Thir,
    unsafe_blocks: &'a HashSet<HirId>,
    is_unsafe_fn: bool,
}

impl Checker<'_> {
    fn body(&self, def: DefId) {
        let Some(body) = self.thir.bodies.get(&def) else { return };
        for param in &body.params {
            self.pattern(param);
        }
        self.expr(&body.value);
    }

    fn expr(&self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Block(..) if self.unsafe_blocks.contains(&expr.origin.node) => {}
            ExprKind::RawBorrow(_, place) => self.pointed_to(place),
            ExprKind::Assign(place, value) => {
                self.unread(place);
                self.expr(value);
            }
            // What it captures is used inside it, where there may be an `unsafe` block.
            ExprKind::Closure(def, _) => self.body(*def),
            // A `const` block is inside the same `unsafe` blocks as the code around it.
            ExprKind::Const(id) if id.def != self.owner => self.body(id.def),
            _ => self.operation_and_parts(expr),
        }
    }

    fn operation_and_parts(&self, expr: &Expr) {
        if let Some(danger) = self.danger(expr) {
            self.report(expr.origin.node, danger);
        }
        for pat in expr.patterns() {
            self.pattern(pat);
        }
        for child in expr.children() {
            base::with_stack(|| self.expr(child));
        }
    }

    /// `&raw const *p` is just `p`. And a static, or a union's field, has an address whatever it holds.
    fn pointed_to(&self, place: &Expr) {
        match &place.kind {
            ExprKind::Static(_) => {}
            ExprKind::Deref(pointer) => self.expr(pointer),
            _ => self.expr(self.without_union_fields(place)),
        }
    }

    fn without_union_fields<'thir>(&self, mut place: &'thir Expr) -> &'thir Expr {
        while let ExprKind::Field(base, _) = &place.kind
            && self.is_union(base.ty)
        {
            place = base;
        }
        place
    }

    /// A union's field can be written whatever the union holds.
    fn unread(&self, place: &Expr) {
        if let ExprKind::Field(base, _) = &place.kind {
            self.unread(base)
        } else {
            self.expr(place)
        }
    }

    fn danger(&self, expr: &Expr) -> Option<Danger> {
        match &expr.kind {
            ExprKind::Call(callee, _) if self.is_unsafe_to_call(callee.ty, expr) => {
                Some(Danger::Call)
            }
            ExprKind::Deref(pointer) if matches!(pointer.ty.kind(), TyKind::RawPtr(..)) => {
                Some(Danger::RawPointer)
            }
            ExprKind::Static(def) => self.danger_of_static(*def),
            ExprKind::Field(base, _) if self.is_union(base.ty) => Some(Danger::UnionField),
            _ => None,
        }
    }

    fn is_unsafe_to_call(&self, callee: Ty, call: &Expr) -> bool {
        if let TyKind::FnDef(def, _) = callee.kind() {
            return self.cx.fn_sig(def).is_unsafe && !self.is_excused(def, call);
        }
        matches!(callee.kind(), TyKind::FnPtr(Binder(sig)) if sig.is_unsafe)
    }

    fn danger_of_static(&self, def: DefId) -> Option<Danger> {
        let ItemKind::Static { mutability, foreign, is_safe, .. } = self.cx.item(def).kind else {
            base::bug!("`{def}` should be a static")
        };
        if mutability == Mutability::Mut {
            return Some(Danger::MutableStatic);
        }
        (foreign && !is_safe).then_some(Danger::ForeignStatic)
    }

    fn pattern(&self, pat: &Pat) {
        let children = pat.children();
        let reads = children.iter().any(|child| child.kind != PatKind::Wild);
        if reads && self.is_union(pat.ty) && matches!(pat.kind, PatKind::Fields { .. }) {
            self.report(pat.id, Danger::UnionField);
            return;
        }
        for child in children {
            self.pattern(child);
        }
    }

    fn is_excused(&self, function: DefId, call: &Expr) -> bool {
        let callee = self.cx.item(function);
        // `env::set_var` became unsafe in edition 2024, and older code goes on compiling.
        if callee.attributes.unsafe_since_2024 {
            return self.cx.edition_at(call.origin.into()) < Edition::E2024;
        }
        callee.is_safe_inside(&self.cx.item(self.owner))
    }

    fn is_union(&self, ty: Ty) -> bool {
        matches!(ty.kind(), TyKind::Adt(def, _) if self.cx.adt_def(def).kind == AdtKind::Union)
    }

    fn report(&self, at: HirId, danger: Danger) {
        if self.is_unsafe_fn {
            self.cx.emit(errors::unsafe_in_unsafe_fn(at, danger));
        } else {
            self.cx.emit(errors::needs_unsafe(at, danger));
        }
    }
}
