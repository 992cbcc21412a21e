//! Blocks, and the statements in them.
//!
//! A block has the type of its tail. With no tail that is `()`, unless the block *diverges*:
//! `{ return 1; }` never gives a value, so it may stand for any type.

use base::HirId;
use hir::{Block, Expr, HirLookups, HirQueries, Pat, StmtKind};
use traits::Decider;
use types::*;

use crate::checker::{Checker, Expect};
use crate::control_flow::explicit_ref_binding;
use crate::divergence::reads;
use crate::errors;

impl<'a> Checker<'a> {
    pub fn check_block(&mut self, expr: &Expr, block: &'a Block, expect: Expect) -> Ty {
        let values = if block.label.is_some() {
            self.break_values(expect)
        } else {
            self.new_branches(expect)
        };
        self.push_breakable(expr.id, values);

        // A `use` of a trait counts in the whole of its block.
        let outer_traits = self.traits_in_scope.len();
        self.traits_in_scope.extend(&block.traits_in_scope);
        self.check_statements(block);
        let tail = block.tail.as_ref().map(|tail| (tail, self.check_expr(tail, expect)));
        self.traits_in_scope.truncate(outer_traits);

        // The tail is one more value, beside those of any `break 'label`.
        let (mut values, is_left) = self.pop_breakable();
        match tail {
            Some((_, ty)) if ty.is_never() && !is_left => return ty,
            Some((tail, ty)) => self.add_branch(&mut values, tail, ty),
            None => {
                if !self.diverges && !self.add_unit_branch(&mut values) {
                    self.report_missing_tail(expr, block, values.ty);
                }
            }
        }
        self.diverges &= !is_left;
        values.finish()
    }

    /// Checks all of a block but its tail, and warns of the first line that cannot be reached.
    fn check_statements(&mut self, block: &'a Block) {
        let mut has_warned = false;
        for statement in &block.statements {
            self.warn_if_unreachable(statement.id, &mut has_warned);
            let outer = self.infer.decide_as(Decider::Code(statement.id));
            match &statement.kind {
                StmtKind::Let(local) => self.check_let(statement.id, local),
                StmtKind::Semi(inner) => {
                    self.check_expr(inner, Expect::Nothing);
                }
                // An `if` or a `match` needs no `;`, as long as it gives `()`.
                StmtKind::Expr(inner) => self.check_coerced(inner, Ty::unit()),
            }
            self.infer.decide_as(outer);
        }
        if let Some(tail) = &block.tail {
            self.warn_if_unreachable(tail.id, &mut has_warned);
        }
    }

    fn warn_if_unreachable(&self, at: HirId, has_warned: &mut bool) {
        if self.diverges && !*has_warned {
            self.cx.emit(errors::unreachable_code(at));
            *has_warned = true;
        }
    }

    fn report_missing_tail(&mut self, expr: &Expr, block: &Block, expected: Ty) {
        // If the block is a function's body, it is the signature that asks for a value.
        let is_body = self.cx.hir_body(self.owner).is_some_and(|body| body.value.id == expr.id);
        let at = match self.cx.item(self.owner).as_fn() {
            Some(function) if is_body => function.decl.output.id,
            Some(_) | None => expr.id,
        };

        let expected = self.infer.resolve(expected);
        let discarded = self.last_statement_giving(block, expected);
        let fix = self.mend_missing_tail(expr, block, expected, discarded);
        self.error(errors::missing_tail(expected, at, discarded).fixes(fix));
    }

    /// The last statement, if it would be the right tail without its `;`.
    fn last_statement_giving(&mut self, block: &Block, expected: Ty) -> Option<HirId> {
        let last = block.statements.last()?;
        let StmtKind::Semi(value) = &last.kind else { return None };
        self.infer.can_unify(self.results.type_of(value.id), expected).then_some(last.id)
    }

    fn check_let(&mut self, statement: HirId, local: &'a hir::Let) {
        let written = local.ty.as_ref().map(|ty| (self.lower_as_written(ty), ty.id));
        let ty = match written {
            Some((written, at)) => self.normalize(written, at),
            None => self.new_var(),
        };
        if let Some(init) = &local.init {
            self.check_initializer(init, &local.pat, ty);
        }
        self.check_pattern(&local.pat, ty);
        if local.init.as_ref().is_some_and(|init| self.results.type_of(init.id).has_error()) {
            self.poison_variables(&local.pat);
        }

        if let Some((written, _)) = written {
            self.annotate(statement, written);
            self.annotate_variables(&local.pat, written);
        }
        self.explain_variable(local, ty, written.map(|(written, _)| written));

        // The `else` of a `let` must diverge, but the code after the `let` is still reached.
        if let Some(otherwise) = &local.otherwise {
            let diverges = self.diverges;
            self.check_coerced(otherwise, Ty::never());
            self.diverges = diverges;
        }
    }

    /// The value is wrong, and the written type may be why. So the variables' uses are let be.
    fn poison_variables(&mut self, pat: &Pat) {
        pat.walk(&mut |part| {
            if let hir::PatKind::Binding { variable, .. } = part.kind {
                self.results.variables.insert(variable, Ty::error());
            }
        });
    }

    /// Checks the `init` of `let pat: ty = init`.
    fn check_initializer(&mut self, init: &'a Expr, pat: &Pat, ty: Ty) {
        if explicit_ref_binding([pat]).is_some() {
            // `let ref x = place` must borrow that very place, not a coerced copy of it.
            let found = self.check_scrutinee(init, &[pat]);
            self.demand(found, ty, init.id);
        } else if init.is_place() && !reads(pat) {
            // `let _ = place` reads nothing, so a place of type `!` cannot stand for another type.
            let found = self.check_unread(init, Expect::Type(ty));
            if found.is_never() {
                self.demand(found, ty, init.id);
            } else {
                self.coerce(init, found, ty);
            }
        } else {
            self.check_coerced(init, ty);
        }
    }
}
