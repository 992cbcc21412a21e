//! Checks expressions and patterns: chiefly, where `let` and `..` may stand.
//!
//! A parent that allows one steps over it, so the walk itself meets only those that are misplaced.

use base::{Edition, Span, with_stack};
use syntax::ast::*;
use syntax::visit::{self, Visitor};

use super::Validator;

impl Validator<'_> {
    pub(super) fn check_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::If { condition, then, otherwise } => {
                self.check_condition(condition);
                self.visit_block(then);
                return otherwise.iter().for_each(|otherwise| self.visit_expr(otherwise));
            }
            ExprKind::While { label, condition, body } => {
                label.iter().for_each(|label| self.visit_label(label));
                self.check_condition(condition);
                return self.visit_block(body);
            }
            ExprKind::Let(..) => {
                self.error(
                    expr.span,
                    "`let` is a test only in a condition, alone or joined by `&&`",
                );
            }
            ExprKind::Async(_) => self.unsupported(expr.span, "`async` blocks"),
            ExprKind::Await(_) => self.unsupported(expr.span, "`.await`"),
            ExprKind::Closure(closure) if closure.is_async => {
                self.unsupported(closure.head_span, "`async` closures");
            }
            _ => {}
        }
        visit::walk_expr(self, expr);
    }

    fn check_condition(&mut self, condition: &Expr) {
        let is_chain = matches!(condition.kind, ExprKind::Binary { .. });
        if let Some(test) = self.check_conjuncts(condition)
            && is_chain
            && self.edition_at(test) < Edition::E2024
        {
            self.error(test, "joining a `let` with `&&` needs edition 2024");
        }
    }

    /// Checks the operands of a chain of `&&`, and returns the span of the first that is a `let`.
    pub(super) fn check_conjuncts(&mut self, condition: &Expr) -> Option<Span> {
        match &condition.kind {
            ExprKind::Binary { op: BinaryOp::And, left, right, .. } => {
                with_stack(|| self.check_conjuncts(left)).or(self.check_conjuncts(right))
            }
            ExprKind::Let(..) => {
                visit::walk_expr(self, condition);
                Some(condition.span)
            }
            _ => {
                self.visit_expr(condition);
                None
            }
        }
    }

    pub(super) fn check_let(&self, local: &Let, span: Span) {
        self.check_attributes(&local.attributes);
        if local.is_super {
            self.library_only(span, "`super let`");
        }
        if matches!(local.pat.kind, PatKind::Or(_)) && span.expansion().is_none() {
            self.error(local.pat.span, "after `let`, alternatives need parentheses around them");
        }
    }

    pub(super) fn check_pat(&mut self, pat: &Pat) {
        match &pat.kind {
            PatKind::Tuple(elements) | PatKind::TupleStruct(_, elements) => {
                if let PatKind::TupleStruct(path, _) = &pat.kind {
                    self.visit_path(path);
                }
                return self.check_elements(elements, |element| element.kind == PatKind::Rest);
            }
            PatKind::Slice(elements) => return self.check_elements(elements, is_rest_of_slice),
            PatKind::Rest => self.error(
                pat.span,
                "`..` stands for the rest of a tuple or a slice, and this is neither",
            ),
            PatKind::Reference(_, inner)
                if matches!(inner.kind, PatKind::Range { .. })
                    && pat.span.expansion().is_none() =>
            {
                self.error(inner.span, "after `&`, a range needs parentheses around it");
            }
            _ => {}
        }
        visit::walk_pat(self, pat);
    }

    fn check_elements(&mut self, elements: &[Pat], is_rest: fn(&Pat) -> bool) {
        for second in elements.iter().filter(|element| is_rest(element)).skip(1) {
            self.error(second.span, "with a second `..`, nobody could say how much each one takes");
        }
        elements
            .iter()
            .filter(|element| !is_rest(element))
            .for_each(|element| self.visit_pat(element));
    }
}

/// `..` or `name @ ..`
fn is_rest_of_slice(pat: &Pat) -> bool {
    match &pat.kind {
        PatKind::Binding { subpattern: Some(inner), .. } => inner.kind == PatKind::Rest,
        kind => *kind == PatKind::Rest,
    }
}
