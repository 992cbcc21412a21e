//! Mends a block that gives a value where none is wanted, or none where one is.
//!
//! ```text
//! for n in all { seen.insert(n) }     a `;`
//! if n < 0 { -1 } 1                   a `return`
//! fn run() -> Result<(), E> { }       an `Ok(())`
//! ```

use base::{Edit, HirId, Span, Suggestion};
use hir::editing::text_at;
use hir::{Block, Desugaring, Expr, ExprKind, HirLookups, MatchSource, StmtKind};
use types::*;

use super::closures::branch_values;
use super::contents;
use super::futures::is_written_closure;
use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    /// `expr` is a `found`, where `()` is expected.
    pub(super) fn mend_unwanted_value(&mut self, expr: &Expr, found: Ty) -> Vec<Suggestion> {
        let ways = [
            self.add_return_type(expr, found),
            self.add_return(expr, found),
            self.keep_value_of_earlier_branch(expr, found),
            self.add_semicolon(expr),
        ];
        ways.into_iter().flatten().collect()
    }

    fn add_return(&mut self, expr: &Expr, found: Ty) -> Option<Suggestion> {
        let result = self.infer.resolve(self.returns.as_ref()?.ty);
        if !self.is_tail(expr) || result.is_unknown() || !self.can_coerce(found, result, expr.id) {
            return None;
        }
        self.written().wrap(expr, "return ", ";").map(help::add_return)
    }

    /// Only a call is worth making for its effects alone, or a `match` that may hold some.
    fn add_semicolon(&self, expr: &Expr) -> Option<Suggestion> {
        let is_call = matches!(expr.kind, ExprKind::Call(..) | ExprKind::MethodCall { .. });
        let is_match = matches!(expr.kind, ExprKind::Match(..));
        if !(is_match || is_call && self.is_tail(expr)) {
            return None;
        }
        self.written().wrap(expr, "", ";").map(help::add_semicolon)
    }

    /// `block` has no tail, and should give an `expected`. The statement `discarded` has that type.
    pub fn mend_missing_tail(
        &mut self,
        expr: &Expr,
        block: &Block,
        expected: Ty,
        discarded: Option<HirId>,
    ) -> Option<Suggestion> {
        if let Some(statement) = discarded {
            return self.keep_value_of(statement, expected);
        }
        if contents(expected, "Result").is_some_and(Ty::is_unit) {
            return self.add_tail(expr, block, "Ok(())").map(help::end_with_ok);
        }

        // The value may have been made, and only not given.
        let locals = block.statements.iter().rev().filter_map(|statement| match &statement.kind {
            StmtKind::Let(local) => Some(&local.pat),
            StmtKind::Semi(_) | StmtKind::Expr(_) => None,
        });
        let variable = locals.chain(&self.body.params).find_map(|pat| {
            let hir::PatKind::Binding { name, variable, .. } = pat.kind else { return None };
            let ty = *self.results.variables.get(variable)?;
            self.infer.can_unify(ty, expected).then_some(name)
        })?;
        Some(help::end_with_variable(variable, self.add_tail(expr, block, variable.as_str())?))
    }

    /// Removes the `;` of the last `statement` of a block, if its value is an `expected`.
    pub(super) fn keep_value_of(&mut self, statement: HirId, expected: Ty) -> Option<Suggestion> {
        let written = self.written();
        let value = written.expressions().find_map(|expr| match last_statement(expr)? {
            hir::Stmt { id, kind: StmtKind::Semi(value) } if *id == statement => Some(value),
            _ => None,
        })?;
        let ty = self.type_so_far(value.id)?;
        let semicolon = written.span(value)?.last_byte().part(1, 1);
        let would_do = !ty.is_unit()
            && self.infer.can_unify(ty, expected)
            && text_at(self.cx, semicolon) == ";";
        would_do.then(|| help::remove_semicolon(Edit::remove(semicolon)))
    }

    /// The branch `expr` gives a `found`, and an earlier one would have, but for its `;`.
    fn keep_value_of_earlier_branch(&mut self, expr: &Expr, found: Ty) -> Option<Suggestion> {
        let is_choice =
            |outer: &&Expr| matches!(outer.kind, ExprKind::If { .. } | ExprKind::Match(..));
        let choice = self.written().ancestors(expr).find(is_choice)?;
        let mut branches =
            branch_values(choice).into_iter().take_while(|branch| branch.id != expr.id);
        branches.find_map(|branch| self.keep_value_of(last_statement(branch)?.id, found))
    }

    /// A `()` has reached `at`, perhaps from a closure before it in the same chain of calls.
    pub(super) fn keep_value_of_closure(&mut self, at: &Expr) -> Option<Suggestion> {
        let mut last_statements = Vec::new();
        at.walk(&mut |expr| {
            if let ExprKind::Closure(closure) = &expr.kind {
                last_statements.extend(last_statement(&closure.body));
            }
        });
        let anything = self.new_var();
        last_statements.into_iter().find_map(|statement| self.keep_value_of(statement.id, anything))
    }

    /// `jump` is a bare `return` or `break`, which should give an `expected`.
    pub fn give_a_value(&self, jump: &Expr, expected: Ty) -> Option<Suggestion> {
        let at = self.written().span(jump)?;
        if contents(expected, "Result").is_some_and(Ty::is_unit) {
            return Some(help::end_with_ok(Edit::after(at, " Ok(())")));
        }
        Some(help::give_a_value(Edit::after(at, " todo!()")))
    }

    /// `expr` is a loop or an `if` that ends its block, and gives `()` for an `expected`.
    pub fn continue_after_loop(&self, expr: &Expr, expected: Ty) -> Option<Suggestion> {
        // Lowering has put the loop inside nodes of its own.
        let written = self.written();
        let whole = [expr]
            .into_iter()
            .chain(written.ancestors(expr))
            .find(|it| written.span(it).is_some())?;
        let is_loop = matches!(
            written.source(whole.id).sugar,
            Some(Desugaring::ForLoop | Desugaring::WhileLoop)
        );
        let is_if = matches!(whole.kind, ExprKind::If { otherwise: None, .. });
        if !(is_loop || is_if) || !self.is_tail(whole) {
            return None;
        }

        let end = written.span(whole)?.last_byte();
        if contents(expected, "Result").is_some_and(Ty::is_unit) {
            return Some(help::end_with_ok(Edit::after(end, "\nOk(())")));
        }
        is_loop.then(|| help::give_a_value_after_loop(Edit::after(end, "\ntodo!()")))
    }

    /// `expr` is an `if` with no `else`, and should give an `expected`.
    pub fn add_else(&self, expr: &Expr, expected: Ty) -> Option<Suggestion> {
        let otherwise =
            || Some(help::add_else(Edit::after(self.written().span(expr)?, " else { todo!() }")));
        self.continue_after_loop(expr, expected).or_else(otherwise)
    }

    /// Adds `tail` after the last statement of a block that has no tail.
    pub(super) fn add_tail(&self, expr: &Expr, block: &Block, tail: &str) -> Option<Edit> {
        if block.tail.is_some() {
            return None;
        }
        let whole = self.written().span(expr)?;
        let text = text_at(self.cx, whole);
        let inside = text.strip_suffix('}')?.trim_end();
        let end = Span { end: whole.start + inside.len() as u32, ..whole };
        Some(Edit::after(end, format!("\n{tail}")))
    }

    pub(super) fn is_tail(&self, expr: &Expr) -> bool {
        let parent = self.written().parent(expr);
        parent.is_some_and(
            |parent| matches!(&parent.kind, ExprKind::Block(block) if ends_with(block, expr)),
        )
    }

    pub(super) fn is_in_closure(&self, expr: &Expr) -> bool {
        self.written().ancestors(expr).any(is_written_closure)
    }

    /// Whether the value of `expr` is what the function returns.
    pub(super) fn is_result(&self, expr: &Expr) -> bool {
        if self.is_in_closure(expr) {
            return false;
        }
        let mut inner = expr;
        let whole = self.written_block();
        for outer in self.written().ancestors(expr) {
            if inner.id == whole.id {
                break;
            }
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

/// The last statement of `expr`, if that is a block with no tail.
fn last_statement(expr: &Expr) -> Option<&hir::Stmt> {
    let ExprKind::Block(block) = &expr.kind else { return None };
    block.statements.last().filter(|_| block.tail.is_none())
}
