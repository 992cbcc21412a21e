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
        use ExprKind::*;
        let origin = expr.origin;
        match &expr.kind {
            Scope(inner) => self.in_scope(ScopeKind::Temporaries, closing(origin), |this| {
                this.evaluate_into(destination, inner);
            }),
            Block(statements, tail) => self.breakable(expr, destination, |this| {
                this.block_into(destination, expr, statements, tail.as_deref());
            }),
            If { .. } => self.if_into(destination, expr),
            Binary(And | Or, ..) | Let(..) => self.condition_into(destination, expr),
            Match(scrutinee, arms) => self.match_into(destination, origin, scrutinee, arms),
            Loop(body) => self.loop_into(destination, expr, body),
            Call(callee, args) => self.call_into(destination, origin, callee, args),
            NeverToAny(source) => {
                self.for_effect(source);
                self.continue_after(origin, |_| TerminatorKind::Unreachable);
            }
            Break(..) | Continue(_) | Return(_) => self.jump(expr),
            Yield => {
                self.suspend(origin);
                self.assign_unit(origin, destination);
            }
            Assign(..) | AssignOp(..) => {
                self.for_effect(expr);
                self.assign_unit(origin, destination);
            }

            // One statement can compute each of these, once its operands are ready.
            Variable(..)
            | Static(_)
            | Field(..)
            | Index(..)
            | Deref(_)
            | TaskContext
            | Scalar(_)
            | Function
            | Bytes(_)
            | ConstParam(_)
            | Const(_)
            | Borrow { .. }
            | RawBorrow(..)
            | Tuple(_)
            | Array(_)
            | Repeat(..)
            | Adt { .. }
            | Closure(..)
            | Unary(..)
            | Binary(..)
            | Cast(_)
            | Coerce(..) => self.value_into(destination, expr),
        }
    }

    fn if_into(&mut self, destination: Place, expr: &Expr) {
        let ExprKind::If { condition, then, otherwise, is_scope } = &expr.kind else {
            base::bug!("this should be an `if`")
        };
        let kind = if *is_scope { ScopeKind::Temporaries } else { ScopeKind::Plain };
        self.branch(kind, condition, then.origin, |this, holds| match (holds, otherwise) {
            (true, _) => this.evaluate_into(destination, then),
            (false, Some(otherwise)) => this.evaluate_into(destination, otherwise),
            (false, None) => this.assign_unit(closing(expr.origin), destination),
        });
    }

    /// `a && b` as a value is `if a && b { true } else { false }`.
    fn condition_into(&mut self, destination: Place, condition: &Expr) {
        self.branch(ScopeKind::Plain, condition, condition.origin, |this, holds| {
            let value = Operand::scalar(Ty::bool(), holds.into());
            this.assign(condition.origin, destination, Rvalue::Use(value));
        });
    }

    fn call_into(&mut self, destination: Place, origin: Origin, callee: &Expr, args: &[Expr]) {
        self.in_scope(ScopeKind::Plain, closing(origin), |this| {
            let callee = this.callee(callee);
            let args = this.operands(args);
            this.give_up_operands();
            this.call(origin, destination, callee, args);
        });
    }

    fn value_into(&mut self, destination: Place, expr: &Expr) {
        self.in_scope(ScopeKind::Plain, closing(expr.origin), |this| {
            let mut value = this.value(expr);
            // `[value; 0]` evaluates the value, and then has nowhere to put it. So it stays with
            // this scope, which drops it.
            if let Rvalue::Repeat(element, length) = &mut value
                && length.as_usize() == Some(0)
            {
                *element = element.copied();
            } else {
                this.give_up_operands();
            }
            this.assign(expr.origin, destination, value);
        });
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
        let returns = self.has_values(destination.ty(&self.body.locals));
        let unwind = self.unwind();
        self.continue_after(origin, |next| {
            let target = returns.then_some(next);
            TerminatorKind::Call { callee, args, destination, target, unwind }
        });
    }

    /// A function cannot return if its result is `!`, or an enum with no variants.
    fn has_values(&self, ty: Ty) -> bool {
        let TyKind::Adt(def, _) = ty.kind() else { return ty.kind() != TyKind::Never };
        let adt = self.cx.adt_def(def);
        !adt.variants.is_empty() || adt.may_grow_for(self.body.def)
    }

    /// Builds `arm(true)` where the condition holds, `arm(false)` where it does not, and joins them.
    fn branch(
        &mut self,
        kind: ScopeKind,
        condition: &Expr,
        then: Origin,
        mut arm: impl FnMut(&mut Self, bool),
    ) {
        let otherwise = self.new_block();
        let join = self.new_block();
        let end = closing(then);

        // The variables of an `if let` are in scope in the first arm only.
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
        if let ExprKind::Binary(And, left, right) = &condition.kind {
            base::with_stack(|| self.condition(left, failure));
            self.condition(right, failure);
        } else if let ExprKind::Binary(Or, left, right) = &condition.kind {
            // If the left side fails, no scope is left: the right side is tried.
            let try_right = self.new_block();
            let holds = self.new_block();
            let depth = self.scopes.len();
            base::with_stack(|| self.condition(left, Failure { depth, target: try_right }));
            self.goto(origin, holds);

            self.block = try_right;
            self.condition(right, failure);
            self.goto(origin, holds);
            self.block = holds;
        } else if let Some(operand) = negated_chain(condition) {
            // In `!(a && b)`, the borrow checker must see that `b` has run where the whole fails.
            let holds = self.new_block();
            self.condition(operand, Failure { depth: self.scopes.len(), target: holds });
            self.exit(origin, failure.depth, failure.target);
            self.block = holds;
        } else if let ExprKind::Let(pat, scrutinee) = &condition.kind {
            let place = self.scrutinee(scrutinee);
            self.enter_source_scope(origin);
            self.declare(pat);
            self.bind_or_else(place, pat, Some(failure.depth), Some(failure));
        } else {
            let value = self.operand(condition);
            let otherwise = self.exit_path(failure.depth, failure.target);
            self.continue_after(origin, |then| TerminatorKind::branch(value, then, otherwise));
        }
    }

    /// Builds a loop or a block, inside which a `break` may name `expr`.
    fn breakable(&mut self, expr: &Expr, destination: Place, build: impl FnOnce(&mut Self)) {
        self.breakables.push(Breakable {
            id: expr.origin.node,
            depth: self.scopes.len(),
            destination,
            start: self.block,
            after: None,
        });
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

    /// `break`, `continue` and `return` each give a value if they have one, and then leave scopes.
    pub fn jump(&mut self, expr: &Expr) {
        let (depth, target) = match &expr.kind {
            ExprKind::Continue(id) => {
                let Breakable { depth, start, .. } = self.breakables[self.level_of(*id)];
                (depth, start)
            }
            ExprKind::Break(id, value) => {
                let level = self.level_of(*id);
                let Breakable { depth, destination, after, .. } = self.breakables[level];
                let after = after.unwrap_or_else(|| self.new_block());
                self.breakables[level].after = Some(after);
                self.result_into(destination, expr.origin, value.as_deref());
                (depth, after)
            }
            ExprKind::Return(value) => {
                self.result_into(RETURN_PLACE.into(), expr.origin, value.as_deref());
                (0, self.return_block)
            }
            _ => base::bug!("only `break`, `continue` and `return` jump"),
        };
        self.exit(expr.origin, depth, target);
    }

    /// Where the loop or block `id` is in `breakables`.
    fn level_of(&self, id: HirId) -> usize {
        self.breakables.iter().rposition(|breakable| breakable.id == id).expect("it encloses this")
    }

    /// A `break` or a `return` with no value gives `()`.
    fn result_into(&mut self, destination: Place, origin: Origin, value: Option<&Expr>) {
        match value {
            Some(value) => self.evaluate_into(destination, value),
            None => self.assign_unit(origin, destination),
        }
    }
}

/// The `a && b` of `!(a && b)`, or the same with `||`.
fn negated_chain(condition: &Expr) -> Option<&Expr> {
    let ExprKind::Scope(inner) = &condition.kind else { return None };
    let ExprKind::Unary(hir::UnOp::Not, operand) = &inner.kind else { return None };
    matches!(operand.kind, ExprKind::Binary(And | Or, ..)).then_some(operand)
}
