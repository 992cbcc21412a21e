//! Checks expressions and patterns: chiefly, where `let` and `..` may stand.
//!
//! A parent that allows one steps over it, so the walk itself meets only those that are misplaced.

use base::{Edition, Span, with_stack};
use syntax::ast::*;
use syntax::visit::{self, Visitor};

use super::{Target, Validator};

impl Validator<'_> {
    /// An expression that may have attributes: a whole statement, or one of a list.
    pub(super) fn check_element(&mut self, expr: &Expr) {
        let is_closure = matches!(expr.kind, ExprKind::Closure(_));
        self.check_attributes(
            &expr.attributes,
            if is_closure { Target::Closure } else { Target::Statement },
        );
        with_stack(|| self.check_expr(expr));
    }

    fn check_list(&mut self, elements: &[Expr]) {
        for element in elements {
            self.check_element(element);
        }
    }

    fn check_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Tuple(elements) | ExprKind::Array(elements) => {
                return self.check_list(elements);
            }
            ExprKind::Call(callee, args) => {
                self.visit_expr(callee);
                return self.check_list(args);
            }
            ExprKind::MethodCall { receiver, method, args } => {
                self.check_element(receiver);
                self.visit_path_segment(method);
                return self.check_list(args);
            }
            ExprKind::Struct { fields, .. } => {
                for field in fields {
                    self.check_attributes(&field.attributes, Target::FieldUse);
                }
            }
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
                self.syntax_error(
                    expr.span,
                    "`let` is a test only in a condition, alone or joined by `&&`",
                );
            }
            ExprKind::Break(None, Some(value))
                if starts_with_label(value) && expr.span.expansion().is_none() =>
            {
                let message =
                    "this label could be the target of the `break`, so it needs parentheses";
                self.syntax_error(value.span, message);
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
            self.syntax_error(test, "joining a `let` with `&&` needs edition 2024");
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
        self.check_attributes(&local.attributes, Target::Statement);
        if local.is_super {
            self.library_only(span, "`super let`");
        }
        if let (Some(value), Some(_)) = (&local.value, &local.otherwise)
            && let ExprKind::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), .. } = value.kind
        {
            let message = format!("before `else`, a `{}` needs parentheses around it", op.symbol());
            self.syntax_error(value.span, message);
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
            PatKind::Struct { fields, .. } => {
                for field in fields {
                    self.check_attributes(&field.attributes, Target::FieldUse);
                }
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
                self.syntax_error(inner.span, "after `&`, a range needs parentheses around it");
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

/// As `'a: loop {}` does.
fn starts_with_label(expr: &Expr) -> bool {
    let (ExprKind::Loop { label, .. }
    | ExprKind::While { label, .. }
    | ExprKind::For { label, .. }
    | ExprKind::Block { label, .. }) = &expr.kind
    else {
        return false;
    };
    label.is_some()
}

/// `..` or `name @ ..`
fn is_rest_of_slice(pat: &Pat) -> bool {
    match &pat.kind {
        PatKind::Binding { subpattern: Some(inner), .. } => inner.kind == PatKind::Rest,
        kind => *kind == PatKind::Rest,
    }
}
