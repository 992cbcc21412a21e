//! Finds the values whose types cannot exist, once some mistake has been made.
//!
//! ```text
//! words.map(shout)            given `fn shout(text: str)`, nothing could call this function
//! pairs.len()                 if `pairs` was inferred to be a `Vec<(str, u8)>`, there is no such value
//! ```
//!
//! A type that is inferred is built from types that were checked where they are written, so only a
//! mistake can lead to such a value. Any other body is spared this walk.

use base::HirId;
use hir::{Expr, ExprKind, HirLookups, HirQueries, StmtKind};
use traits::well_formed;
use types::*;

use crate::checker::Checker;

impl Checker<'_> {
    pub fn refuse_impossible_types(&mut self, body: &hir::Body) {
        if self.results.has_errors || self.takes_mistyped_constant() {
            body.value.walk(&mut |expr| self.refuse_impossible_parts(expr));
        }
    }

    /// `fn width<const W: u8>(row: Row<W>)` is wrong, though its body need have no error of its own.
    fn takes_mistyped_constant(&mut self) -> bool {
        let is_constant = |assumed: Predicate| matches!(assumed.0, PredicateKind::ConstHasType(..));
        if !self.infer.env.assumptions.iter().any(is_constant)
            || self.cx.item(self.owner).as_fn().is_none()
        {
            return false;
        }
        let inputs = Ty::tuple(self.cx.fn_sig(self.owner).inputs);
        let conditions = well_formed::conditions_of_shape(self.cx, inputs);
        conditions
            .into_iter()
            .filter(|&it| is_constant(it))
            .any(|it| !self.cx.holds(self.infer.env, it))
    }

    fn refuse_impossible_parts(&mut self, expr: &Expr) {
        if let ExprKind::Path(_) = expr.kind {
            // A function that is called on the spot has had its arguments checked.
            if !self.call_parts.contains_key(&expr.id) {
                for input in self.inputs_of(expr.id) {
                    self.require_sized_input(input, expr.id);
                }
                self.solve();
            }
        } else if let ExprKind::Call(callee, args) = &expr.kind {
            for (arg, input) in args.iter().zip(self.inputs_of(callee.id)) {
                self.require_to_exist(input, arg.id);
            }
        } else if let ExprKind::MethodCall { receiver, args, .. } = &expr.kind {
            let passed = [&**receiver].into_iter().chain(args);
            for (value, input) in passed.zip(self.inputs_of(expr.id)) {
                self.require_to_exist(input, value.id);
            }
        } else if let ExprKind::Index(operand, _) = &expr.kind {
            self.require_type_of(operand.id);
        } else {
            for pat in patterns_with_declared_types(expr) {
                self.require_type_of(pat);
            }
        }
    }

    fn require_type_of(&mut self, node: HirId) {
        if let Some(&ty) = self.results.types.get(node) {
            self.require_to_exist(ty, node);
        }
    }

    /// The inputs of the function that a path or a method call names. None, if it names no function.
    fn inputs_of(&mut self, node: HirId) -> List<Ty> {
        let Some(&(def, args)) = self.results.resolutions.get(node) else { return List::empty() };
        if self.cx.owned_item(def).is_none_or(|item| item.as_fn().is_none()) {
            return List::empty();
        }
        self.infer.resolve(self.cx.fn_sig(def).inputs.substitute(args))
    }

    fn require_to_exist(&mut self, ty: Ty, at: HirId) {
        let ty = self.infer.resolve(ty);
        // What a closure captures is checked where the closure uses it.
        if ty.has_error() || matches!(ty.kind(), TyKind::Closure(..)) {
            return;
        }
        for condition in well_formed::conditions_of_shape(self.cx, ty) {
            self.infer.require_predicate(condition, &at.into());
        }
        // The value is to blame as a whole, even if it is a call.
        for unsolved in self.infer.solve_pending() {
            self.results.has_errors = true;
            traits::errors::report_unsolved_at(&mut self.infer, &unsolved, at.into(), None);
        }
    }
}

/// The parameters of a closure, and the `let`s of a block that have a type, which may hold a `_`.
fn patterns_with_declared_types(expr: &Expr) -> Vec<HirId> {
    let mut patterns = Vec::new();
    if let ExprKind::Closure(closure) = &expr.kind {
        patterns.extend(closure.params.iter().map(|param| param.id));
    } else if let ExprKind::Block(block) = &expr.kind {
        for statement in &block.statements {
            if let StmtKind::Let(local) = &statement.kind
                && local.ty.is_some()
            {
                patterns.push(local.pat.id);
            }
        }
    }
    patterns
}
