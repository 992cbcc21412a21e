//! Finds what a function returns, for an edit of its return type that must change those values too.
//!
//! ```text
//! fn pick() -> &u8 { if done { return &a; } match n { 0 => &b, _ => &c } }      &a, &b, &c
//! ```

use base::Span;
use syntax::ast::{self, Block, Expr, ExprKind, Item, ItemKind, StmtKind};
use syntax::visit::{self, Visitor};

/// The values that are returned by the function whose return type starts where `output` does.
pub fn returned_values(krate: &ast::Crate, output: Span) -> Vec<&Expr> {
    let mut search = Search { output, is_inside: false, values: Vec::new() };
    search.visit_items(&krate.items);
    search.values
}

struct Search<'ast> {
    output: Span,
    /// Whether a `return` here is one of the function that is sought.
    is_inside: bool,
    values: Vec<&'ast Expr>,
}

impl<'ast> Visitor<'ast> for Search<'ast> {
    fn visit_item(&mut self, item: &'ast Item) {
        let was_inside = std::mem::replace(&mut self.is_inside, false);
        if let ItemKind::Fn(function) = &item.kind
            && let (Some(output), Some(body)) = (&function.output, &function.body)
            && (output.span.file, output.span.start) == (self.output.file, self.output.start)
        {
            self.is_inside = true;
            self.add_tail(body);
        }
        base::with_stack(|| visit::walk_item(self, item));
        self.is_inside = was_inside;
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        if let ExprKind::Return(Some(value)) = &expr.kind
            && self.is_inside
        {
            self.add(value);
        }
        if !matches!(expr.kind, ExprKind::Closure(_) | ExprKind::Async { .. }) {
            base::with_stack(|| visit::walk_expr(self, expr));
        }
    }
}

impl<'ast> Search<'ast> {
    fn add(&mut self, value: &'ast Expr) {
        if let ExprKind::Block { block, .. } = &value.kind {
            self.add_tail(block);
        } else if let ExprKind::If { then, otherwise: Some(otherwise), .. } = &value.kind {
            self.add_tail(then);
            base::with_stack(|| self.add(otherwise));
        } else if let ExprKind::Match(_, arms) = &value.kind {
            for arm in arms {
                self.add(&arm.body);
            }
        } else if !matches!(value.kind, ExprKind::Return(_)) {
            self.values.push(value);
        }
    }

    fn add_tail(&mut self, block: &'ast Block) {
        if let Some(StmtKind::Expr(tail)) = block.stmts.last().map(|last| &last.kind) {
            base::with_stack(|| self.add(tail));
        }
    }
}
