//! The lint `never_loops`: a loop whose body cannot run twice.

use base::{Diagnostic, HashSet, HirId};
use hir::*;
use query::{Cx, Providers};

pub fn provide(providers: &mut Providers) {
    providers.wrap::<lint::lint_body>(|cx, owner, ()| {
        cx.hir_body(owner).inspect(|body| check(cx, &body.value));
    });
}

fn report(cx: &Cx, the_loop: &Expr) {
    cx.emit(Diagnostic::lint("never_loops", the_loop.id, "this loop never repeats"));
}

fn check(cx: &Cx, body: &Expr) {
    Flow { cx, broken: HashSet::default(), continued: HashSet::default() }.ends(body);
}

/// The targets of the jumps that have been reached.
struct Flow<'a> {
    cx: &'a Cx,
    broken: HashSet<HirId>,
    continued: HashSet<HirId>,
}

impl Flow<'_> {
    /// Whether control can come out at the end of the expression.
    fn ends(&mut self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Loop { body, .. } => {
                if !self.ends(body) && !self.continued.contains(&expr.id) {
                    report(self.cx, expr);
                }
                self.broken.contains(&expr.id)
            }
            ExprKind::Break { target, value } => {
                if self.all_end(value.as_deref()) {
                    self.broken.insert(*target);
                }
                false
            }
            ExprKind::Continue { target } => {
                self.continued.insert(*target);
                false
            }
            ExprKind::Return(value) => {
                self.all_end(value.as_deref());
                false
            }
            ExprKind::If { condition, then, otherwise, .. } => {
                self.ends(condition) && (self.ends(then) | self.all_end(otherwise.as_deref()))
            }
            ExprKind::Match(value, arms, _) => {
                self.ends(value)
                    && arms
                        .iter()
                        .filter(|arm| self.all_end(arm.guard.iter().chain([&arm.body])))
                        .count()
                        > 0
            }
            ExprKind::Binary(BinOp::And | BinOp::Or, left, right) => {
                self.ends(left) && self.may_run(right)
            }
            ExprKind::Closure(closure) => self.may_run(&closure.body),
            ExprKind::Block(block) => {
                let ends = block.statements.iter().all(|statement| match &statement.kind {
                    StmtKind::Semi(expr) | StmtKind::Expr(expr) => self.ends(expr),
                    StmtKind::Let(local) => {
                        self.all_end(&local.init)
                            && local.otherwise.iter().all(|it| self.may_run(it))
                    }
                });
                ends && self.all_end(&block.tail) || self.broken.contains(&expr.id)
            }
            _ => self.all_end(expr.children()),
        }
    }

    fn all_end<'hir>(&mut self, exprs: impl IntoIterator<Item = &'hir Expr>) -> bool {
        exprs.into_iter().all(|expr| self.ends(expr))
    }

    /// Visits an expression that control can also go round.
    fn may_run(&mut self, expr: &Expr) -> bool {
        self.ends(expr);
        true
    }
}
