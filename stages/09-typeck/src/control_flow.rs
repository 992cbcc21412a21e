//! Blocks, `let`, `if`, `match`, loops, and the jumps out of them.
//!
//! Along the way the checker tracks whether code *diverges*. That is why `{ return 1; }` may stand
//! for any type, although it has no tail.

use base::{Diagnostic, HirId, Outcome};
use hir::{Arm, BindingMode, Block, Expr, HirLookups, HirQueries, Pat, PatKind, StmtKind};
use types::*;

use crate::branches::Branches;
use crate::checker::{Checker, Expect};
use crate::divergence::reads;

/// A loop or a labelled block, and the values that leave it.
pub(crate) struct Breakable {
    id: HirId,
    /// Lent out while one of the values is being added.
    values: Option<Branches>,
    is_left: bool,
}

impl<'a> Checker<'a> {
    pub fn check_block(&mut self, expr: &Expr, block: &'a Block, expect: Expect) -> Ty {
        let outer_traits = self.traits_in_scope.len();
        self.traits_in_scope.extend(&block.traits_in_scope);
        let values = Some(if block.label.is_some() {
            self.break_values(expect)
        } else {
            self.new_branches(expect)
        });
        self.breakables.push(Breakable { id: expr.id, values, is_left: false });
        let mut is_reported = false;
        for statement in &block.statements {
            self.warn_if_unreachable(statement.id, &mut is_reported);
            match &statement.kind {
                StmtKind::Let(local) => self.check_let(statement.id, local),
                StmtKind::Semi(inner) => drop(self.check_expr(inner, Expect::Nothing)),
                StmtKind::Expr(inner) => self.check_coerced(inner, Ty::unit()),
            }
        }
        block.tail.iter().for_each(|tail| self.warn_if_unreachable(tail.id, &mut is_reported));
        let tail = block.tail.as_ref().map(|tail| (tail, self.check_expr(tail, expect)));
        self.traits_in_scope.truncate(outer_traits);
        let (mut values, is_left) = self.pop_breakable();
        match tail {
            Some((_, ty)) if ty.is_never() && !is_left => return ty,
            Some((tail, ty)) => self.add_branch(&mut values, tail, ty),
            None if self.diverges || self.add_unit_branch(&mut values) => {}
            None => self.report_missing_tail(expr, block, values.ty),
        }
        self.diverges &= !is_left;
        values.finish()
    }

    /// Only the first of a run of unreachable statements is reported.
    fn warn_if_unreachable(&self, at: HirId, is_reported: &mut bool) {
        if self.diverges && !std::mem::replace(is_reported, true) {
            let message = "this can never run, because the code before it never finishes";
            self.cx.emit(Diagnostic::lint("unreachable_code", at, message));
        }
    }

    fn report_missing_tail(&mut self, expr: &Expr, block: &Block, expected: Ty) {
        let expected = self.infer.resolve(expected);
        // It is a function's signature that asks for a value.
        let is_body = self.cx.hir_body(self.owner).is_some_and(|body| body.value.id == expr.id);
        let written =
            self.cx.item(self.owner).as_fn().filter(|_| is_body).map(|it| it.decl.output.id);
        let mut error = crate::errors::mismatch(Ty::unit(), expected, written.unwrap_or(expr.id));
        if let Some(last) = block.statements.last()
            && let StmtKind::Semi(value) = &last.kind
            && self.infer.can_unify(self.results.type_of(value.id), expected)
        {
            error = error
                .label(last.id.part(base::Part::ClosingBrace), "this `;` throws the value away");
        }
        self.error(error);
    }

    /// Unlike the first arm of a `match`, the first `break` decides a type that is expected and unknown.
    fn break_values(&mut self, expect: Expect) -> Branches {
        match expect {
            Expect::Type(ty) => Branches::new(ty),
            Expect::Nothing | Expect::Hint(_) | Expect::Cast(_) => self.new_branches(expect),
        }
    }

    fn pop_breakable(&mut self) -> (Branches, bool) {
        let breakable = self.breakables.pop().expect("pushed on the way in");
        (breakable.values.expect("returned after each `break`"), breakable.is_left)
    }

    fn check_let(&mut self, statement: HirId, local: &'a hir::Let) {
        let written = local.ty.as_ref().map(|ty| (self.lower_as_written(ty), ty.id));
        let ty = match written {
            Some((written, at)) => self.normalize(written, at),
            None => self.new_var(),
        };
        match &local.init {
            // `let ref x = place` must borrow that very place, not a coerced copy of it.
            Some(init) if explicit_ref_binding([&local.pat]).is_some() => {
                let found = self.check_scrutinee(init, &[&local.pat]);
                self.demand(found, ty, init.id);
            }
            // Nothing is read, so a place of type `!` cannot stand for another type.
            Some(init) if init.is_place() && !reads(&local.pat) => {
                let found = self.check_unread(init, Expect::Type(ty));
                if found.is_never() {
                    self.demand(found, ty, init.id);
                } else {
                    self.coerce(init, found, ty);
                }
            }
            Some(init) => self.check_coerced(init, ty),
            None => {}
        }
        self.check_pattern(&local.pat, ty);
        if let Some((written, _)) = written {
            self.annotate(statement, written);
            self.annotate_variables(&local.pat, written);
        }
        if let PatKind::Binding { name, .. } = local.pat.kind {
            let (so_far, is_written) = (self.infer.resolve(ty), local.ty.is_some());
            self.infer.explain(local.pat.id, Outcome::Applied, move |infer| {
                let source = match infer
                    .decided_at(so_far)
                    .and_then(|at| crate::listing::quoted(infer.cx, at))
                {
                    Some(code) => {
                        format!("but here it was only `{so_far}`: {code} decided the rest")
                    }
                    None if so_far.has_infer() => {
                        format!("but here it was only `{so_far}`, and no use decided the rest")
                    }
                    None if is_written => "as its annotation says".to_owned(),
                    None => "the type of its initialiser".to_owned(),
                };
                format!("`{name}` is `{}`, {source}", infer.resolve(ty))
            });
        }
        if let Some(otherwise) = &local.otherwise {
            let diverges = self.diverges;
            self.check_coerced(otherwise, Ty::never());
            self.diverges = diverges;
        }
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
        let mut all_diverge = self.check_branch(&mut branches, then, expect);
        match otherwise {
            Some(otherwise) => all_diverge &= self.check_branch(&mut branches, otherwise, expect),
            None if self.add_unit_branch(&mut branches) => all_diverge = false,
            None => {
                let message = format!(
                    "this `if` needs an `else` to give a `{}`",
                    self.infer.resolve(branches.ty)
                );
                return self.error(Diagnostic::coded("E0317", expr.id, message));
            }
        }
        self.diverges = condition_diverges || all_diverge;
        branches.finish()
    }

    pub fn check_match(&mut self, scrutinee: &'a Expr, arms: &'a [Arm], expect: Expect) -> Ty {
        let patterns: base::Few<&Pat> = arms.iter().map(|arm| &arm.pat).collect();
        let ty = self.check_scrutinee(scrutinee, &patterns);
        let scrutinee_diverges = self.diverges;
        arms.iter().for_each(|arm| self.check_pattern(&arm.pat, ty));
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
        self.diverges = scrutinee_diverges || all_diverge;
        branches.finish()
    }

    /// Returns whether the branch diverges.
    fn check_branch(&mut self, branches: &mut Branches, branch: &'a Expr, expect: Expect) -> bool {
        self.diverges = false;
        let found = self.check_expr(branch, expect);
        self.add_branch(branches, branch, found);
        self.diverges
    }

    pub fn check_loop(&mut self, expr: &Expr, body: &'a Expr, expect: Expect) -> Ty {
        let values = Some(self.break_values(expect));
        self.breakables.push(Breakable { id: expr.id, values, is_left: false });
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
        let value = value.map(|value| {
            (value, self.check_expr(value, so_far.map_or(Expect::Nothing, Expect::Type)))
        });
        let mut values = self.breakables[level].values.take().expect("not lent out while checking");
        self.add_value(&mut values, value, expr.id);
        self.breakables[level].values = Some(values);
        self.breakables[level].is_left = true;
        Ty::never()
    }

    pub fn check_return(&mut self, expr: &Expr, value: Option<&'a Expr>) -> Ty {
        match (value, self.returns.take()) {
            (_, None) => {
                return self.error(Diagnostic::coded(
                    "E0572",
                    expr.id,
                    "`return` outside a function",
                ));
            }
            (Some(value), returns) => {
                self.returns = returns;
                self.check_returned(value);
            }
            (None, Some(mut returns)) => {
                if !self.add_unit_branch(&mut returns) {
                    let message =
                        format!("this `return` must give a `{}`", self.infer.resolve(returns.ty));
                    self.error(Diagnostic::coded("E0069", expr.id, message));
                }
                self.returns = Some(returns);
            }
        }
        Ty::never()
    }

    /// Checks a function's body, or the operand of a `return`.
    pub fn check_returned(&mut self, value: &'a Expr) {
        let expected = self.returns.as_ref().expect("inside a function").ty;
        let found = self.check_expr(value, Expect::Type(expected));
        let mut returns = self.returns.take().expect("inside a function");
        self.add_branch(&mut returns, value, found);
        self.returns = Some(returns);
    }

    fn add_value(&mut self, values: &mut Branches, value: Option<(&Expr, Ty)>, at: HirId) {
        match value {
            Some((value, found)) => self.add_branch(values, value, found),
            None if self.add_unit_branch(values) => {}
            None => self.report_mismatch(Ty::unit(), values.ty, at),
        }
    }
}

/// The strongest `ref` or `ref mut` that is written in the patterns.
fn explicit_ref_binding<'hir>(patterns: impl IntoIterator<Item = &'hir Pat>) -> Option<Mutability> {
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
