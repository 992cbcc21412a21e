//! Mends a future that stands where its output was meant, and an `.await` of what is no future.
//!
//! ```text
//! let n: u32 = fetch();       =>      let n: u32 = fetch().await;
//! count.await                 =>      count
//! ```

use base::{Edit, HirId, Suggestion};
use hir::{Asyncness, Expr, ExprKind, HirLookups, LangItem, MatchSource};
use types::*;

use crate::checker::Checker;
use crate::errors::help;

impl<'a> Checker<'a> {
    /// Awaits `value`, a `ty`, if that is a future whose output `would_do`.
    pub(super) fn add_await(
        &mut self,
        value: &Expr,
        ty: Ty,
        would_do: impl FnOnce(&mut Self, Ty) -> bool,
    ) -> Option<Suggestion> {
        let output = self.output_of_future(ty, value.id)?;
        if !would_do(self, output) {
            return None;
        }
        if !self.may_await_at(value) {
            return Some(help::future_outside_async(output));
        }
        Some(help::add_await(output, self.written().postfix(value, ".await")?))
    }

    fn output_of_future(&mut self, ty: Ty, at: HirId) -> Option<Ty> {
        if ty.is_unknown() || ty.is_scalar() || !self.surely_has(ty, LangItem::Future) {
            return None;
        }
        let assoc = self.cx.lang_member(LangItem::Future, "Output");
        let projection = Ty::new(TyKind::Projection(assoc, GenericArgs::of_types([ty])));
        let output = self.infer.probe(|infer| {
            let output = infer.normalize(projection, &at.into());
            infer.resolve(output)
        });
        (!output.has_infer() && !output.has_error()).then_some(output)
    }

    fn may_await_at(&self, expr: &Expr) -> bool {
        let innermost = self.written().ancestors(expr).find_map(|outer| match &outer.kind {
            ExprKind::Closure(closure) => Some(closure),
            _ => None,
        });
        innermost.is_some_and(|closure| closure.asyncness().is_some())
    }

    /// The `.await` that lowering made `made` for is of a `ty`, which is no future.
    pub(super) fn mend_await(&mut self, made: &'a Expr, ty: Ty) -> Option<Suggestion> {
        let written = self.written();
        let (whole, operand) =
            written.ancestors(made).find_map(|it| Some((it, awaited_by(it)?)))?;
        if let TyKind::FnDef(..) | TyKind::Closure(..) = ty.kind() {
            let sig = self.cx.bound_sig(ty)?.0.erase_all_regions();
            self.output_of_future(sig.output, operand.id)?;
            return self.call_it(operand, sig);
        }
        // A reference to a future, say, was meant to be awaited.
        if self.output_of_future(super::behind_references(ty), operand.id).is_some() {
            return None;
        }
        Some(help::remove_await(Edit::suffix(written.span(whole)?, written.span(operand)?, "")))
    }

    /// The block of the function as it was written, which in an `async fn` is inside a future.
    pub(super) fn written_block(&self) -> &'a Expr {
        let mut expr = &self.body.value;
        while self.is_in_async_fn() {
            expr = match &expr.kind {
                ExprKind::DropTemps(block) => return block,
                ExprKind::Closure(future) => &future.body,
                ExprKind::Block(block) => block.tail.as_ref().expect("lowering gave it a tail"),
                _ => break,
            };
        }
        &self.body.value
    }

    pub(super) fn is_in_async_fn(&self) -> bool {
        self.cx.item(self.owner).as_fn().is_some_and(|function| function.is_async)
    }
}

/// Whether `expr` is a closure or an `async` block. The future of an `async fn` is not written.
pub(super) fn is_written_closure(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Closure(it) if it.asyncness() != Some(Asyncness::Function))
}

/// The `operand` of `operand.await`.
fn awaited_by(expr: &Expr) -> Option<&Expr> {
    let ExprKind::Match(converted, arms, MatchSource::Await) = &expr.kind else { return None };
    match (&converted.kind, &arms[..]) {
        (ExprKind::Call(_, arguments), [_]) => arguments.first(),
        _ => None,
    }
}
