//! Expressions evaluated into a destination: branches, loops, jumps and calls.
//!
//! Passing the destination down, rather than a result up, lets each arm of an `if` write straight
//! to where the value is wanted.

use base::{HirId, Origin};
use hir::BinOp::{And, Or};
use mir::*;
use types::thir::{Expr, ExprKind};
use types::{SignatureQueries, Ty, TyKind};

use crate::builder::{Builder, closing};
use crate::scopes::ScopeKind;

/// A loop or a block, and where `break` and `continue` go.
#[derive(Clone, Copy)]
pub(crate) struct Breakable {
    id: HirId,
    /// How many scopes were open around it.
    depth: usize,
    destination: Place,
    start: BasicBlock,
    /// Made when the first `break` needs it.
    after: Option<BasicBlock>,
}

/// Where to go when a condition or a pattern fails, and the outermost scope to leave on the way.
#[derive(Clone, Copy)]
pub(crate) struct Failure {
    pub depth: usize,
    pub target: BasicBlock,
}

impl Builder<'_> {
    pub fn evaluate_into(&mut self, destination: Place, expr: &Expr) {
        base::with_stack(|| self.dispatch(destination, expr));
    }

    fn dispatch(&mut self, destination: Place, expr: &Expr) {
        let (origin, end) = (expr.origin, closing(expr.origin));
        match &expr.kind {
            ExprKind::Scope(inner) => {
                self.in_scope(ScopeKind::Temporaries, end, |this| {
                    this.evaluate_into(destination, inner)
                });
            }
            ExprKind::Block(statements, tail) => self.breakable(expr, destination, |this| {
                this.block_into(destination, expr, statements, tail.as_deref());
            }),
            ExprKind::If { condition, then, otherwise, is_scope } => {
                let kind = if *is_scope { ScopeKind::Temporaries } else { ScopeKind::Plain };
                self.branch(kind, condition, then.origin, |this, holds| match (holds, otherwise) {
                    (true, _) => this.evaluate_into(destination, then),
                    (false, Some(otherwise)) => this.evaluate_into(destination, otherwise),
                    (false, None) => this.assign_unit(end, destination),
                });
            }
            ExprKind::Binary(And | Or, ..) | ExprKind::Let(..) => {
                self.branch(ScopeKind::Plain, expr, origin, |this, holds| {
                    let value = Operand::scalar(Ty::bool(), holds.into());
                    this.assign(origin, destination, Rvalue::Use(value));
                });
            }
            ExprKind::Match(scrutinee, arms) => {
                self.match_into(destination, origin, scrutinee, arms)
            }
            ExprKind::Loop(body) => self.loop_into(destination, expr, body),
            ExprKind::Call(callee, args) => self.in_scope(ScopeKind::Plain, end, |this| {
                let (callee, args) = (this.callee(callee), this.operands(args));
                this.give_up_operands();
                this.call(origin, destination, callee, args);
            }),
            ExprKind::NeverToAny(source) => {
                self.for_effect(source);
                self.continue_after(origin, |_| TerminatorKind::Unreachable);
            }
            ExprKind::Break(..) | ExprKind::Continue(_) | ExprKind::Return(_) => self.jump(expr),
            ExprKind::Assign(..) | ExprKind::AssignOp(..) => {
                self.for_effect(expr);
                self.assign_unit(origin, destination);
            }
            _ => self.in_scope(ScopeKind::Plain, end, |this| {
                let value = this.value(expr);
                // `[value; 0]` evaluates the value, and then has nowhere to put it.
                if !matches!(value, Rvalue::Repeat(_, length) if length.as_usize() == Some(0)) {
                    this.give_up_operands();
                }
                this.assign(origin, destination, without_moves_into_nothing(value));
            }),
        }
    }

    /// `()` has one value and no bytes, so a temporary that nobody reads is not even written.
    pub fn assign_unit(&mut self, origin: Origin, destination: Place) {
        if destination.ty(&self.body.locals).is_unit() && Some(destination) != self.discarded_unit {
            self.assign(origin, destination, Rvalue::Use(Operand::zero_sized(Ty::unit())));
        }
    }

    pub fn call(
        &mut self,
        origin: Origin,
        destination: Place,
        callee: Operand,
        args: Vec<Operand>,
    ) {
        let returns = match destination.ty(&self.body.locals).kind() {
            TyKind::Adt(def, _) => {
                let adt = self.cx.adt_def(def);
                !adt.variants.is_empty() || adt.may_grow_for(self.body.def)
            }
            kind => kind != TyKind::Never,
        };
        let unwind = self.unwind();
        self.continue_after(origin, |next| {
            let target = returns.then_some(next);
            TerminatorKind::Call { callee, args, destination, target, unwind }
        });
    }

    /// Builds `arm(true)` where the condition holds, `arm(false)` where it does not, and joins them.
    fn branch(
        &mut self,
        kind: ScopeKind,
        condition: &Expr,
        then: Origin,
        mut arm: impl FnMut(&mut Self, bool),
    ) {
        let (otherwise, join, end) = (self.new_block(), self.new_block(), closing(then));
        self.in_scope(kind, end, |this| {
            let depth = this.innermost();
            this.condition(condition, Failure { depth, target: otherwise });
            arm(this, true);
        });
        self.goto(end, join);
        self.block = otherwise;
        arm(self, false);
        self.goto(end, join);
        self.block = join;
    }

    /// Goes on if the condition holds. `&&` and `||` become jumps, and never a `bool`.
    pub fn condition(&mut self, condition: &Expr, failure: Failure) {
        let origin = condition.origin;
        match &condition.kind {
            ExprKind::Binary(And, left, right) => {
                base::with_stack(|| self.condition(left, failure));
                self.condition(right, failure);
            }
            ExprKind::Binary(Or, left, right) => {
                let (target, holds) = (self.new_block(), self.new_block());
                base::with_stack(|| {
                    self.condition(left, Failure { depth: self.scopes.len(), target })
                });
                self.goto(origin, holds);
                self.block = target;
                self.condition(right, failure);
                self.goto(origin, holds);
                self.block = holds;
            }
            // In `!(a && b)`, the borrow checker must see that `b` has run where the whole fails.
            _ if let Some(operand) = negated_chain(condition) => {
                let target = self.new_block();
                self.condition(operand, Failure { depth: self.scopes.len(), target });
                let otherwise = self.exit_path(failure.depth, failure.target);
                self.goto(origin, otherwise);
                self.block = target;
            }
            ExprKind::Let(pat, scrutinee) => {
                let place = self.scrutinee(scrutinee);
                self.enter_source_scope(origin);
                self.declare(pat);
                self.bind_or_else(place, pat, Some(failure.depth), Some(failure));
            }
            _ => {
                let value = self.operand(condition);
                let otherwise = self.exit_path(failure.depth, failure.target);
                self.continue_after(origin, |then| TerminatorKind::branch(value, then, otherwise));
            }
        }
    }

    fn breakable(&mut self, expr: &Expr, destination: Place, build: impl FnOnce(&mut Self)) {
        let (id, depth, start) = (expr.origin.node, self.scopes.len(), self.block);
        self.breakables.push(Breakable { id, depth, destination, start, after: None });
        build(self);
        if let Some(after) = self.breakables.pop().and_then(|breakable| breakable.after) {
            self.goto(closing(expr.origin), after);
            self.block = after;
        }
    }

    fn loop_into(&mut self, destination: Place, expr: &Expr, body: &Expr) {
        self.continue_after(expr.origin, |target| TerminatorKind::Goto { target });
        self.has_branched = true;
        let start = self.block;
        self.breakable(expr, destination, |this| {
            this.for_effect(body);
            this.goto(closing(expr.origin), start);
        });
    }

    pub fn jump(&mut self, expr: &Expr) {
        let find = |this: &Self, id: HirId| {
            this.breakables
                .iter()
                .rposition(|breakable| breakable.id == id)
                .expect("it encloses this")
        };
        let (depth, target, result) = match &expr.kind {
            ExprKind::Continue(id) => {
                let Breakable { depth, start, .. } = self.breakables[find(self, *id)];
                (depth, start, None)
            }
            ExprKind::Break(id, value) => {
                let level = find(self, *id);
                let Breakable { depth, destination, after, .. } = self.breakables[level];
                let after = after.unwrap_or_else(|| self.new_block());
                self.breakables[level].after = Some(after);
                (depth, after, Some((destination, value)))
            }
            ExprKind::Return(value) => (0, self.return_block, Some((RETURN_PLACE.into(), value))),
            _ => base::bug!("only `break`, `continue` and `return` jump"),
        };
        match result {
            Some((destination, Some(value))) => self.evaluate_into(destination, value),
            Some((destination, None)) => self.assign_unit(expr.origin, destination),
            None => {}
        }
        self.exit(expr.origin, depth, target);
    }
}

fn without_moves_into_nothing(value: Rvalue) -> Rvalue {
    match value {
        Rvalue::Repeat(Operand::Move(element), length) if length.as_usize() == Some(0) => {
            Rvalue::Repeat(Operand::Copy(element), length)
        }
        _ => value,
    }
}

/// The `a && b` of `!(a && b)`, or the same with `||`.
fn negated_chain(condition: &Expr) -> Option<&Expr> {
    let ExprKind::Scope(inner) = &condition.kind else { return None };
    let ExprKind::Unary(hir::UnOp::Not, operand) = &inner.kind else { return None };
    matches!(operand.kind, ExprKind::Binary(And | Or, ..)).then_some(operand)
}
