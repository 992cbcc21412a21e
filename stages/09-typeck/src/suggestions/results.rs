//! Mends a block that gives a value where none is wanted, or none where one is.
//!
//! ```text
//! fn add(a: u8) { a + 1 }             a return type
//! for n in all { seen.insert(n) }     a `;`
//! if n < 0 { -1 } 1                   a `return`
//! fn run() -> Result<(), E> { }       an `Ok(())`
//! ```

use base::{Edit, HirId, Span, Suggestion};
use hir::editing::text_at;
use hir::{Block, Expr, ExprKind, HirLookups, HirQueries, MatchSource, StmtKind};
use types::*;

use super::{contents, is_string};
use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    /// `expr` is a `found`, where `()` is expected.
    pub(super) fn mend_unwanted_value(&mut self, expr: &Expr, found: Ty) -> Vec<Suggestion> {
        let ways = [
            self.add_return_type(expr, found),
            self.add_return(expr, found),
            self.add_semicolon(expr),
        ];
        ways.into_iter().flatten().collect()
    }

    fn add_return_type(&self, expr: &Expr, found: Ty) -> Option<Suggestion> {
        let is_main = self.cx.entry_point() == Some(self.owner);
        if is_main || !self.is_result(expr) {
            return None;
        }
        let is_text = matches!(expr.kind, ExprKind::Literal(hir::Literal::Str(_)));
        let ty = if is_text { "&'static str".to_owned() } else { self.spell(found, None)? };
        Some(help::add_return_type(Edit::after(self.end_of_parameters()?, format!(" -> {ty}"))))
    }

    fn add_return(&mut self, expr: &Expr, found: Ty) -> Option<Suggestion> {
        let result = self.infer.resolve(self.returns.as_ref()?.ty);
        if !self.is_tail(expr) || result.is_unknown() || !self.can_coerce(found, result, expr.id) {
            return None;
        }
        self.written().wrap(expr, "return ", ";").map(help::add_return)
    }

    /// Only a call is worth making for its effects alone.
    fn add_semicolon(&self, expr: &Expr) -> Option<Suggestion> {
        let is_call = matches!(expr.kind, ExprKind::Call(..) | ExprKind::MethodCall { .. });
        if !is_call || !self.is_tail(expr) {
            return None;
        }
        self.written().wrap(expr, "", ";").map(help::add_semicolon)
    }

    /// `block` has no tail, and should give an `expected`. The statement `discarded` has that type.
    pub fn mend_missing_tail(
        &self,
        expr: &Expr,
        block: &Block,
        expected: Ty,
        discarded: Option<HirId>,
    ) -> Option<Suggestion> {
        if discarded.is_none() {
            let needs_only_ok = contents(expected, "Result")?.is_unit();
            return self.final_ok(expr, block).filter(|_| needs_only_ok).map(help::end_with_ok);
        }
        let StmtKind::Semi(value) = &block.statements.last()?.kind else { return None };
        let value = self.written().span(value)?;
        let semicolon = Span { start: value.end, end: value.end + 1, ..value };
        (text_at(self.cx, semicolon) == ";")
            .then(|| help::remove_semicolon(Edit::remove(semicolon)))
    }

    /// A `?` at `at` would return `failure`, from a function that has no return type.
    pub(super) fn return_a_result(&mut self, failure: Ty, at: &Expr) -> Option<Suggestion> {
        let TyKind::Adt(_, args) = failure.kind() else { return None };
        contents(failure, "Result")?;
        let error = args.type_at(1);
        let is_error = TraitRef::new(self.library_trait("Error")?, [error]);
        if !(is_string(error) || self.may_hold(is_error)) || self.is_in_closure(at) {
            return None;
        }

        let ExprKind::Block(block) = &self.body.value.kind else { return None };
        let result = " -> Result<(), Box<dyn std::error::Error>>";
        let signature = Edit::after(self.end_of_parameters()?, result);
        Some(help::return_a_result([signature, self.final_ok(&self.body.value, block)?]))
    }

    /// Adds `Ok(())` after the last statement of a block that has no tail.
    fn final_ok(&self, expr: &Expr, block: &Block) -> Option<Edit> {
        if block.tail.is_some() {
            return None;
        }
        let whole = self.written().span(expr)?;
        let text = text_at(self.cx, whole);
        let inside = text.strip_suffix('}')?.trim_end();
        let end = Span { end: whole.start + inside.len() as u32, ..whole };
        Some(Edit::after(end, "\nOk(())"))
    }

    /// The `)` after which a return type would go, if the function has none and may get one.
    fn end_of_parameters(&self) -> Option<Span> {
        // Lowering puts the `()` that nobody wrote at the last byte of the signature.
        let output = self.cx.item(self.owner).as_fn()?.decl.output.id;
        let span = self.cx.span_of(output.into())?;
        (text_at(self.cx, span) == ")" && self.may_change_signature()).then_some(span)
    }

    fn is_tail(&self, expr: &Expr) -> bool {
        let parent = self.written().parent(expr);
        parent.is_some_and(
            |parent| matches!(&parent.kind, ExprKind::Block(block) if ends_with(block, expr)),
        )
    }

    fn is_in_closure(&self, expr: &Expr) -> bool {
        self.written().ancestors(expr).any(|outer| matches!(outer.kind, ExprKind::Closure(_)))
    }

    /// Whether the value of `expr` is what the function returns.
    pub(super) fn is_result(&self, expr: &Expr) -> bool {
        if self.is_in_closure(expr) {
            return false;
        }
        let mut inner = expr;
        for outer in self.written().ancestors(expr) {
            let passes_it_on = match &outer.kind {
                ExprKind::Return(_) => return true,
                ExprKind::Block(block) => ends_with(block, inner),
                ExprKind::If { condition, otherwise: Some(_), .. } => condition.id != inner.id,
                ExprKind::Match(_, arms, MatchSource::Match) => {
                    arms.iter().any(|arm| arm.body.id == inner.id)
                }
                _ => false,
            };
            if !passes_it_on {
                return false;
            }
            inner = outer;
        }
        self.cx.item(self.owner).as_fn().is_some()
    }
}

pub(super) fn ends_with(block: &Block, expr: &Expr) -> bool {
    block.tail.as_ref().is_some_and(|tail| tail.id == expr.id)
}
