//! When an expression of type `!` means that the code after it never runs, and what type it has then.
//!
//! ```text
//! let _ = *pointer_to_never;        names a place, and reads nothing: the code goes on
//! let x = *pointer_to_never;        reads a `!`, which cannot exist: the code diverges
//! match todo!() { Some(_) => .. }   the value never comes, so it may have any type
//! ```

use hir::{Expr, ExprKind, Pat, PatKind};
use types::Ty;

use crate::checker::{Checker, Expect};

/// Whether matching a pattern looks at the value.
pub(crate) fn reads(pat: &Pat) -> bool {
    match &pat.kind {
        PatKind::Wild => false,
        PatKind::Or(alternatives) => alternatives.iter().all(reads),
        PatKind::Binding { .. }
        | PatKind::Value(_)
        | PatKind::Range { .. }
        | PatKind::Ref(..)
        | PatKind::Tuple { .. }
        | PatKind::TupleStruct { .. }
        | PatKind::Struct { .. }
        | PatKind::Slice { .. }
        | PatKind::Error => true,
    }
}

/// Whether it is a block whose last line has no `;`.
pub(crate) fn has_tail(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Block(block) if block.tail.is_some())
}

impl<'a> Checker<'a> {
    /// Finds and records the type of an expression. The expectation helps, but is not enforced.
    pub fn check_expr(&mut self, expr: &'a Expr, expect: Expect) -> Ty {
        let ty = self.check_unread(expr, expect);
        self.diverges |= ty.is_never();
        ty
    }

    /// The same for an expression that, if it is a place, is only named, borrowed or written.
    pub fn check_unread(&mut self, expr: &'a Expr, expect: Expect) -> Ty {
        let diverged_before = std::mem::take(&mut self.diverges);
        let ty = self.check_and_record(expr, expect);
        self.diverges |= diverged_before || (ty.is_never() && !expr.is_place());
        ty
    }

    /// Coerces a `!` to a type that is left for later code to decide.
    pub fn loosen(&mut self, expr: &Expr, ty: Ty) -> Ty {
        if !ty.is_never() {
            return ty;
        }
        let any = self.new_var();
        self.coerce(expr, ty, any);
        any
    }

    /// A block's last line is always coerced, so `&{ return }` may be a reference to anything.
    pub fn loosen_diverging_block(&mut self, expr: &Expr, ty: Ty) -> Ty {
        if has_tail(expr) { self.loosen(expr, ty) } else { ty }
    }
}
