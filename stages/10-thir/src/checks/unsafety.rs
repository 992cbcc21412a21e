//! Finds the operations that the compiler cannot prove safe, outside `unsafe`.
//!
//! There are five: calling an `unsafe fn`, following a raw pointer, using a `static mut` or a C
//! variable, and reading a union's field. `unsafe` turns off no other check.

use base::{DefId, Diagnostic, HashSet, HirId, Origin};
use hir::{HirLookups, ItemKind};
use query::{Cx, InputQueries};
use types::thir::*;
use types::*;

pub(super) fn check(cx: &Cx, owner: DefId, thir: &Thir, unsafe_blocks: &HashSet<HirId>) {
    let is_unsafe_fn = cx.item(owner).as_fn().is_some_and(|function| function.decl.is_unsafe);
    // Inside an `unsafe fn` a missing block is only a lint, and the library is not linted.
    if !is_unsafe_fn || owner.krate() != DefId::library() {
        Checker { cx, owner, thir, unsafe_blocks, is_unsafe_fn }.body(owner);
    }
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
        if let Some(body) = self.thir.bodies.get(&def) {
            body.params.iter().for_each(|param| self.pattern(param));
            self.expr(&body.value);
        }
    }

    fn expr(&self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Block(..) if self.unsafe_blocks.contains(&expr.origin.node) => return,
            ExprKind::RawBorrow(_, place) => return self.pointed_to(place),
            ExprKind::Assign(place, value) => {
                self.unread(place);
                return self.expr(value);
            }
            // What it captures is used inside it, where there may be an `unsafe` block.
            ExprKind::Closure(def, _) => return self.body(*def),
            ExprKind::Const(id) if id.def != self.owner => self.body(id.def),
            _ => {}
        }
        if let Some(what) = self.danger(expr) {
            self.report(expr.origin.node.into(), what);
        }
        expr.patterns().into_iter().for_each(|pat| self.pattern(pat));
        base::with_stack(|| expr.children().into_iter().for_each(|child| self.expr(child)));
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
        match &place.kind {
            ExprKind::Field(base, _) => self.unread(base),
            _ => self.expr(place),
        }
    }

    fn danger(&self, expr: &Expr) -> Option<&'static str> {
        match &expr.kind {
            ExprKind::Call(callee, _) => {
                let is_unsafe = match callee.ty.kind() {
                    TyKind::FnDef(def, _) => self.cx.fn_sig(def).is_unsafe && !self.is_excused(def),
                    TyKind::FnPtr(sig) => sig.0.is_unsafe,
                    _ => false,
                };
                is_unsafe.then_some("calling an unsafe function")
            }
            ExprKind::Deref(pointer) => {
                matches!(pointer.ty.kind(), TyKind::RawPtr(..)).then_some("following a raw pointer")
            }
            ExprKind::Static(def) => match self.cx.item(*def).kind {
                ItemKind::Static { mutability: Mutability::Mut, .. } => {
                    Some("using a `static mut`")
                }
                ItemKind::Static { foreign: true, is_safe: false, .. } => {
                    Some("using a C variable")
                }
                _ => None,
            },
            ExprKind::Field(base, _) => self.is_union(base.ty).then_some("reading a union's field"),
            _ => None,
        }
    }

    fn pattern(&self, pat: &Pat) {
        let children = pat.children();
        let reads = children.iter().any(|child| child.kind != PatKind::Wild);
        if reads && self.is_union(pat.ty) && matches!(pat.kind, PatKind::Fields { .. }) {
            return self.report(pat.id.into(), "reading a union's field");
        }
        children.into_iter().for_each(|child| self.pattern(child));
    }

    fn is_excused(&self, function: DefId) -> bool {
        self.cx.item(function).attributes.unsafe_since_2024
            && self.cx.options().edition < base::Edition::E2024
    }

    fn is_union(&self, ty: Ty) -> bool {
        matches!(ty.kind(), TyKind::Adt(def, _) if self.cx.adt_def(def).kind == AdtKind::Union)
    }

    fn report(&self, at: Origin, what: &str) {
        if self.is_unsafe_fn {
            let message = format!("{what} is unsafe, even inside an `unsafe fn`");
            let lint = Diagnostic::lint("unsafe_op_in_unsafe_fn", at, message);
            self.cx.emit(lint.help("put it in an `unsafe` block"));
            return;
        }
        let error = Diagnostic::coded("E0133", at, format!("{what} needs an `unsafe` block"));
        self.cx.emit(error.note("the compiler cannot check that this is sound, so you must"));
    }
}
