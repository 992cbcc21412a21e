//! The lint `needless_parens`: parentheses that the grammar does not ask for.

use base::Diagnostic;
use query::{Cx, Providers};
use syntax::ast::*;
use syntax::visit::{self, Visitor};

pub fn provide(providers: &mut Providers) {
    providers.wrap::<syntax::parse_file>(|cx, _, file| {
        Checker { cx }.visit_items(&file.items);
        file
    });
}

struct Checker<'a> {
    cx: &'a Cx,
}

impl Checker<'_> {
    fn report(&self, parens: &Expr) {
        self.cx.emit(Diagnostic::lint("needless_parens", parens.span, "these parentheses can go"));
    }

    fn check(&self, expr: &Expr, is_before_brace: bool) {
        if let ExprKind::Paren(inner) = &expr.kind
            && !(is_before_brace && exposes_struct(inner))
        {
            self.report(expr);
        }
    }
}

impl<'ast> Visitor<'ast> for Checker<'_> {
    fn visit_expr(&mut self, expr: &'ast Expr) {
        match &expr.kind {
            ExprKind::If { condition: head, .. }
            | ExprKind::While { condition: head, .. }
            | ExprKind::Match(head, _) => self.check(head, true),
            ExprKind::Return(Some(value)) => self.check(value, false),
            ExprKind::Call(_, args) | ExprKind::MethodCall { args, .. } => {
                for arg in args {
                    self.check(arg, false);
                }
            }
            _ => {}
        }
        visit::walk_expr(self, expr);
    }

    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        if let StmtKind::Let(local) = &stmt.kind
            && let (Some(value), None) = (&local.value, &local.otherwise)
        {
            self.check(value, false);
        }
        visit::walk_stmt(self, stmt);
    }
}

fn exposes_struct(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Struct { .. } => true,
        ExprKind::Binary { left, right, .. } => exposes_struct(left) || exposes_struct(right),
        ExprKind::Unary(_, inner)
        | ExprKind::Borrow(_, inner)
        | ExprKind::Field(inner, _)
        | ExprKind::MethodCall { receiver: inner, .. } => exposes_struct(inner),
        _ => false,
    }
}
