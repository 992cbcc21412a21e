//! Blocks and their statements: `let`, assignments, and expressions whose value is thrown away.

use base::Origin;
use hir::BindingMode;
use mir::*;
use types::thir::{Expr, ExprKind, Extent, Let, PatKind, Stmt};
use types::{Foldable, TraitQueries, Ty};

use crate::builder::{Builder, closing};
use crate::control_flow::Failure;
use crate::scopes::ScopeKind;

impl Builder<'_> {
    pub fn block_into(
        &mut self,
        destination: Place,
        block: &Expr,
        statements: &[Stmt],
        tail: Option<&Expr>,
    ) {
        let end = closing(block.origin);
        let depth = self.push_scope(ScopeKind::Block(block.origin.node), end);
        for statement in statements {
            match statement {
                Stmt::Let(local) => self.let_statement(local, end),
                Stmt::Expr(expr) => {
                    self.in_scope(ScopeKind::Temporaries, closing(expr.origin), |this| {
                        this.for_effect(expr)
                    });
                }
            }
        }
        match tail {
            Some(tail) => self.evaluate_into(destination, tail),
            None => self.assign_unit(end, destination),
        }

        // Each `let` has left a scope open.
        while self.scopes.len() > depth {
            self.pop_scope();
        }
    }

    /// Opens a scope that the block will close.
    fn let_statement(&mut self, local: &Let, end_of_block: Origin) {
        let failure = local.otherwise.as_ref().map(|otherwise| self.else_block(otherwise));
        self.push_scope(ScopeKind::Let(local.id), end_of_block);
        // To a debugger, the `x` on the right of `let x = x + 1` must still be the old one.
        let before = self.source_scope;
        self.enter_source_scope(local.id.into());
        self.declare(&local.pat);
        let after = std::mem::replace(&mut self.source_scope, before);

        let depth = self.depth_of(local.extent);
        // The temporaries of a `super let` belong to the statement around its block.
        let is_super = local.extent != Extent::Let(local.id);
        let kind = if is_super { ScopeKind::Plain } else { ScopeKind::Temporaries };
        self.in_scope(kind, closing(local.id.into()), |this| {
            this.initialize(local, depth, failure)
        });
        self.source_scope = after;

        // With no value, the written type is still one that must be able to exist.
        if local.init.is_none() && self.is_annotated(local.id) {
            let nowhere = self.temporary(local.pat.ty, local.id.into());
            self.ascribe_if_annotated(local.id, nowhere.into());
        }
    }

    /// Gives the variables of a `let` their memory and their values, in the scope at `depth`.
    fn initialize(&mut self, local: &Let, depth: Option<usize>, failure: Option<Failure>) {
        let Some(init) = &local.init else {
            for binding in local.pat.bindings() {
                self.begin_life(self.variables[&binding.variable].local, depth, None);
            }
            return;
        };
        // With a plain name there is nothing to match, and the value can be made in its place.
        if let PatKind::Binding(binding, None) = local.pat.kind
            && let BindingMode::Value(_) = binding.mode
        {
            self.begin_life(self.variables[&binding.variable].local, depth, Some(init));
            return;
        }

        let place = self.initializer(init, local.pat.ty);
        self.ascribe_if_annotated(local.id, place);
        self.bind_or_else(place, &local.pat, depth, failure);
    }

    /// Makes a local live until the scope at `depth` ends. Its drop is scheduled only once it has
    /// been given `value`, so that a panic on the way does not drop it.
    pub fn begin_life(&mut self, local: Local, depth: Option<usize>, value: Option<&Expr>) {
        self.begin_storage(depth, local);
        if let Some(value) = value {
            self.evaluate_into(local.into(), value);
        }
        if let Some(depth) = depth {
            self.schedule_drop(depth, local);
        }
    }

    /// The place that a `let` takes apart. If the value is of the function's own `impl Trait`, and
    /// the `let` names the type behind that, it is first moved to a place of the named type.
    fn initializer(&mut self, init: &Expr, expected: Ty) -> Place {
        if !init.ty.has_aliases() || init.ty.erase_all_regions() == expected.erase_all_regions() {
            return self.scrutinee(init);
        }
        let moved = ExprKind::Block(Vec::new(), Some(Box::new(init.clone())));
        self.scrutinee(&Expr { ty: expected, kind: moved, ..*init })
    }

    /// Built first, since it runs outside the scope of the `let`.
    fn else_block(&mut self, otherwise: &Expr) -> Failure {
        let current = self.block;
        let target = self.new_block();
        self.block = target;
        self.for_effect(otherwise);
        self.block = current;
        Failure { depth: self.scopes.len(), target }
    }

    /// Evaluates an expression, and drops its value at the end of the innermost scope.
    pub fn for_effect(&mut self, expr: &Expr) {
        let origin = expr.origin;
        match &expr.kind {
            ExprKind::Break(..) | ExprKind::Continue(_) | ExprKind::Return(_) => self.jump(expr),
            ExprKind::Assign(place, value) => {
                self.in_scope(ScopeKind::Plain, closing(origin), |this| {
                    this.assignment(origin, place, value)
                });
            }
            ExprKind::AssignOp(op, place, value) => {
                let value = self.operand(value);
                let place = self.place(place);
                let result = self.binary(origin, *op, Operand::Copy(place), value);
                self.assign(origin, place, result);
            }
            _ => self.discard(expr),
        }
    }

    fn discard(&mut self, expr: &Expr) {
        if expr.ty.is_unit() {
            let unit =
                self.discarded_unit.unwrap_or_else(|| self.temporary(expr.ty, expr.origin).into());
            self.discarded_unit = Some(unit);
            self.evaluate_into(unit, expr);
        } else if let ExprKind::Const(_) = expr.kind {
            // As an operand, a constant would never be put anywhere, and so never dropped.
            self.place(expr);
        } else {
            self.operand(expr);
        }
    }

    /// The right side is evaluated first, then the left, and then the old value is dropped.
    fn assignment(&mut self, origin: Origin, target: &Expr, value: &Expr) {
        let value = Rvalue::Use(self.operand(value));
        let place = self.place(target);
        self.give_up_operands();

        if self.cx.needs_drop(self.env, target.ty) {
            self.explain(origin, |code| {
                format!("`{code}` must first drop any `{}` that is there already", target.ty)
            });
            let unwind = self.unwind_by_assigning(origin, place, value.clone());
            self.continue_after(origin, |target| TerminatorKind::Drop { place, target, unwind });
        }
        self.assign(origin, place, value);
    }

    /// The new value is stored even if the old one's destructor panics. Otherwise the place would
    /// be left holding a dropped value, which its owner would drop again.
    fn unwind_by_assigning(&mut self, origin: Origin, place: Place, value: Rvalue) -> UnwindAction {
        let unwind = self.unwind();
        let target = self.cleanup_block(unwind);
        let cleanup = self.add_block(origin, TerminatorKind::Goto { target }, true);

        let current = std::mem::replace(&mut self.block, cleanup);
        self.assign(origin, place, value);
        self.block = current;
        UnwindAction::Cleanup(cleanup)
    }
}
