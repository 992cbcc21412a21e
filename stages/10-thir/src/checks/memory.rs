//! The few operations that are wrong because of how their operand lies in memory.
//!
//! Most are about size. A `str` can be a place, but never a value: no local could hold it.

use base::{DefId, HashMap, Part};
use query::Cx;
use types::thir::*;
use types::*;

use super::transmute;
use crate::errors;

pub(super) fn check(cx: &Cx, owner: DefId, thir: &Thir, body: &Body) {
    let transmutes_wait = transmute::must_wait_for_mir(thir);
    let mut sizes = Sizes { cx, env: cx.typing_env(owner), known: HashMap::default() };
    if matches!(body.kind, BodyKind::Closure { .. }) && sizes.is_unsized(body.value.ty) {
        cx.emit(errors::size_needed(body.value.ty, body.value.origin));
        return;
    }

    let mut last_callee = None;
    body.value.walk(&mut |expr| {
        match &expr.kind {
            ExprKind::RawBorrow(_, place) if !place.without_projections().is_place() => {
                cx.emit(errors::address_of_temporary(place.origin));
            }
            ExprKind::Call(callee, args) => {
                last_callee = Some(&raw const **callee);
                sizes.check_call(expr, callee, args);
            }
            ExprKind::Function => {
                if !transmutes_wait {
                    transmute::check(cx, sizes.env, expr);
                }
                // The walk comes to a callee right after its call, which has checked the values.
                if last_callee != Some(&raw const *expr) {
                    sizes.check_signature(expr);
                }
            }
            // Each use of a constant makes a value, even if that is only to be borrowed.
            ExprKind::Const(_) if expr.ty.is_never_sized() => {
                cx.emit(errors::unsized_move(expr.ty, expr.origin));
            }
            _ => sizes.check_parts(expr),
        }
    });
}

struct Sizes<'a> {
    cx: &'a Cx,
    env: TypingEnv,
    known: HashMap<Ty, bool>,
}

impl Sizes<'_> {
    fn is_unsized(&mut self, ty: Ty) -> bool {
        let Sizes { cx, env, .. } = *self;
        let is_open = |ty: Ty| {
            ty.is_never_sized() || matches!(ty.kind(), TyKind::Param(_) | TyKind::Projection(..))
        };
        if !is_open(ty) && !matches!(ty.kind(), TyKind::Adt(..) | TyKind::Tuple(_)) {
            return false;
        }
        *self
            .known
            .entry(ty)
            .or_insert_with(|| !cx.is_sized(env, ty) && is_open(cx.struct_tail(env, ty)))
    }

    fn check_call(&mut self, call: &Expr, callee: &Expr, args: &[Expr]) {
        for arg in args {
            self.check_moved(arg);
        }
        if !self.is_unsized(call.ty) {
            return;
        }
        let is_named = callee.kind == ExprKind::Function && call.origin.part != Part::Name;
        if is_named {
            self.cx.emit(errors::size_needed(call.ty, callee.origin));
        } else {
            self.cx.emit(errors::unsized_result(call.ty, call.origin));
        }
    }

    /// A function is a value only if it could be called.
    fn check_signature(&mut self, function: &Expr) {
        let Some(sig) = self.cx.callable_sig(self.env, function.ty) else { return };
        if let Some(ty) = sig.inputs.iter().chain([sig.output]).find(|&ty| self.is_unsized(ty)) {
            self.cx.emit(errors::size_needed(ty, function.origin));
        }
    }

    /// Finds the places whose values `expr` takes. Type checking has asked `Sized` of the others.
    fn check_parts(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Tuple(_) | ExprKind::Repeat(..) => {
                for part in expr.children() {
                    if self.is_unsized(part.ty) {
                        self.cx.emit(errors::size_needed(part.ty, part.origin));
                    }
                }
            }
            // `*text;` moves the value, only to throw it away.
            ExprKind::Block(statements, tail) => {
                for statement in statements {
                    if let Stmt::Expr(discarded) = statement {
                        self.check_moved(discarded);
                    }
                }
                if let Some(tail) = tail {
                    self.check_moved(tail);
                }
            }
            ExprKind::Array(_)
            | ExprKind::Scope(_)
            | ExprKind::Break(..)
            | ExprKind::TaskContext
            | ExprKind::Yield
            | ExprKind::Closure(..) => {
                for part in expr.children() {
                    self.check_moved(part);
                }
            }
            _ => {}
        }
    }

    fn check_moved(&mut self, value: &Expr) {
        if !value.is_place() || !self.is_unsized(value.ty) {
            return;
        }
        self.cx.emit(errors::unsized_move(value.ty, value.origin));

        // A size would not be enough, and the borrow checker will not get this body to say so.
        if let Some(pointer) = self.borrowing_pointer(value) {
            self.cx.emit(errors::unsized_move_is_not_owned(value.ty, pointer, value.origin));
        }
    }

    /// The type of the last pointer on the way to a place that does not own what it points to.
    fn borrowing_pointer(&self, place: &Expr) -> Option<Ty> {
        let ExprKind::Deref(pointer) = &place.without_projections().kind else { return None };
        let is_box = self.cx.boxed_ty(pointer.ty).is_some();
        if is_box { self.borrowing_pointer(pointer) } else { Some(pointer.ty) }
    }
}
