//! `if`, `match`, loops, and the jumps out of them.
//!
//! Along the way the checker tracks whether code *diverges*: an `if` does if its condition does, or
//! both of its branches, and a `loop` does unless a `break` leaves it.

use base::HirId;
use hir::{Arm, BindingMode, Expr, Pat, PatKind};
use types::*;

use crate::branches::Branches;
use crate::checker::{Checker, Expect};
use crate::divergence::has_tail;
use crate::divergence::reads;
use crate::errors;

/// A loop or a labelled block, and the values that leave it.
pub(crate) struct Breakable {
    id: HirId,
    /// Lent out while one of the values is being added.
    values: Option<Branches>,
    is_left: bool,
}

impl<'a> Checker<'a> {
    /// Unlike the first arm of a `match`, the first `break` decides an expected type that is unknown.
    pub fn break_values(&mut self, expect: Expect) -> Branches {
        match expect {
            Expect::Type(ty) => Branches::new(ty),
            Expect::Nothing | Expect::Hint(_) | Expect::Cast(_) => self.new_branches(expect),
        }
    }

    pub fn push_breakable(&mut self, id: HirId, values: Branches) {
        self.breakables.push(Breakable { id, values: Some(values), is_left: false });
    }

    /// The values of the innermost loop or block, and whether a `break` leaves it.
    pub fn pop_breakable(&mut self) -> (Branches, bool) {
        let breakable = self.breakables.pop().expect("pushed on the way in");
        (breakable.values.expect("returned after each `break`"), breakable.is_left)
    }

    /// Checks the value that some patterns will be matched against.
    pub fn check_scrutinee(&mut self, scrutinee: &'a Expr, patterns: &[&Pat]) -> Ty {
        let is_read = !scrutinee.is_place() || patterns.iter().all(|pat| reads(pat));
        let ty = self.check_unread(scrutinee, Expect::Nothing);
        self.diverges |= is_read && ty.is_never();
        match explicit_ref_binding(patterns.iter().copied()) {
            Some(Mutability::Mut) => self.use_mutably(scrutinee),
            None if is_read && !patterns.is_empty() => return self.loosen(scrutinee, ty),
            Some(Mutability::Not) | None => {}
        }
        ty
    }

    pub fn check_if(
        &mut self,
        expr: &Expr,
        condition: &'a Expr,
        then: &'a Expr,
        otherwise: Option<&'a Expr>,
        expect: Expect,
    ) -> Ty {
        self.check_coerced(condition, Ty::bool());
        let condition_diverges = self.diverges;

        let expect = self.expectation_for_branches(expect);
        let mut branches = self.new_branches(expect);
        let then_diverges = self.check_branch(&mut branches, then, expect);
        let else_diverges = match otherwise {
            Some(otherwise) => self.check_branch(&mut branches, otherwise, expect),
            // No `else` is the same as `else {}`.
            None if self.add_unit_branch(&mut branches) => false,
            None => {
                let ty = self.infer.resolve(branches.ty);
                return self
                    .error(errors::missing_else(ty, expr.id).fixes(self.add_else(expr, ty)));
            }
        };

        self.diverges = condition_diverges || (then_diverges && else_diverges);
        branches.finish()
    }

    pub fn check_match(&mut self, scrutinee: &'a Expr, arms: &'a [Arm], expect: Expect) -> Ty {
        let patterns: base::Few<&Pat> = arms.iter().map(|arm| &arm.pat).collect();
        let ty = self.check_scrutinee(scrutinee, &patterns);
        let scrutinee_diverges = self.diverges;
        // Every pattern may say something of the scrutinee that the first body needs.
        for arm in arms {
            self.check_pattern(&arm.pat, ty);
        }

        let expect = self.expectation_for_branches(expect);
        // A `match` that stands as a statement is blamed as a whole if its arms agree on a value.
        let is_statement = self.hint(expect).is_some_and(Ty::is_unit);
        let mut branches = self.new_branches(if is_statement { Expect::Nothing } else { expect });
        let mut all_diverge = true;
        for arm in arms {
            if let Some(guard) = &arm.guard {
                self.check_coerced(guard, Ty::bool());
            }
            all_diverge &= self.check_branch(&mut branches, &arm.body, expect);
        }
        // Of the labels of an `asm!`, `{ return; }` counts as diverging and `{ return }` as a `()`.
        if self.is_label_taken(scrutinee) && arms.iter().any(|arm| has_tail(&arm.body)) {
            all_diverge = false;
        }
        self.diverges = scrutinee_diverges || all_diverge;
        branches.finish()
    }

    /// Whether this is the `assembly(..).0` that an `asm!` with labels matches on.
    fn is_label_taken(&self, scrutinee: &Expr) -> bool {
        let hir::ExprKind::Field(outputs, ..) = &scrutinee.kind else { return false };
        let hir::ExprKind::Call(callee, _) = &outputs.kind else { return false };
        self.is_assembly(self.results.type_of(callee.id))
    }

    /// Returns whether the branch diverges.
    fn check_branch(&mut self, branches: &mut Branches, branch: &'a Expr, expect: Expect) -> bool {
        self.diverges = false;
        let found = self.check_expr(branch, expect);
        self.add_branch(branches, branch, found);
        self.diverges
    }

    pub fn check_loop(&mut self, expr: &Expr, body: &'a Expr, expect: Expect) -> Ty {
        let values = self.break_values(expect);
        self.push_breakable(expr.id, values);
        self.check_coerced(body, Ty::unit());
        let (values, is_left) = self.pop_breakable();
        self.diverges = !is_left;
        values.finish()
    }

    pub fn check_break(&mut self, expr: &Expr, target: HirId, value: Option<&'a Expr>) -> Ty {
        let Some(level) = self.breakables.iter().rposition(|breakable| breakable.id == target)
        else {
            return Ty::error();
        };
        let so_far = self.breakables[level].values.as_ref().map(|values| values.ty);
        let expect = so_far.map_or(Expect::Nothing, Expect::Type);
        // The value may hold a `break` of its own, so it is checked before the list is taken out.
        let checked = value.map(|value| (value, self.check_expr(value, expect)));

        let mut values = self.breakables[level].values.take().expect("not lent out while checking");
        if let Some((value, found)) = checked {
            self.add_branch(&mut values, value, found);
        } else if !self.add_unit_branch(&mut values) {
            self.report_mismatch(Ty::unit(), values.ty, expr.id);
        }
        self.breakables[level].values = Some(values);
        self.breakables[level].is_left = true;
        Ty::never()
    }

    pub fn check_return(&mut self, expr: &Expr, value: Option<&'a Expr>) -> Ty {
        if self.returns.is_none() {
            return self.error(errors::return_outside_function(expr.id));
        }
        match value {
            Some(value) => self.check_returned(value),
            None => self.check_bare_return(expr),
        }
        Ty::never()
    }

    fn check_bare_return(&mut self, expr: &Expr) {
        let mut returns = self.returns.take().expect("inside a function");
        if !self.add_unit_branch(&mut returns) {
            let ty = self.infer.resolve(returns.ty);
            self.error(
                errors::return_without_value(ty, expr.id).fixes(self.give_a_value(expr, ty)),
            );
        }
        self.returns = Some(returns);
    }

    /// Checks a function's body, or the operand of a `return`.
    pub fn check_returned(&mut self, value: &'a Expr) {
        let expected = self.returns.as_ref().expect("inside a function").ty;
        let found = self.check_expr(value, Expect::Type(expected));
        let mut returns = self.returns.take().expect("inside a function");
        self.add_branch(&mut returns, value, found);
        self.returns = Some(returns);
    }
}

/// The strongest `ref` or `ref mut` that is written in the patterns.
pub(crate) fn explicit_ref_binding<'hir>(
    patterns: impl IntoIterator<Item = &'hir Pat>,
) -> Option<Mutability> {
    let mut strongest = None;
    for pattern in patterns {
        pattern.walk(&mut |pat| {
            if let PatKind::Binding { mode: BindingMode::Ref(mutability), .. } = pat.kind {
                strongest = strongest.max(Some(mutability));
            }
        });
    }
    strongest
}
