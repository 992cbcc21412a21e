//! Checks expressions and patterns: chiefly, where `let` and `..` may stand.
//!
//! A parent that allows one steps over it, so the walk itself meets only those that are misplaced.

use base::{Edition, Span, with_stack};
use syntax::ast::*;
use syntax::visit::{self, Visitor};

use super::{Target, Validator};
use crate::errors::bodies as errors;

impl Validator<'_> {
    /// An expression that may have attributes: a whole statement, or one of a list.
    pub(super) fn check_element(&mut self, expr: &Expr) {
        let is_closure = matches!(expr.kind, ExprKind::Closure(_) | ExprKind::Async { .. });
        let target = if is_closure { Target::Closure } else { Target::Statement };
        self.check_attributes(&expr.attributes, target);
        with_stack(|| self.check_expr(expr));
    }

    fn check_list(&mut self, elements: &[Expr]) {
        for element in elements {
            self.check_element(element);
        }
    }

    fn check_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            // These have children that may have attributes, or be a `let`.
            ExprKind::Tuple(elements) | ExprKind::Array(elements) => self.check_list(elements),
            ExprKind::Call(callee, args) => {
                self.visit_expr(callee);
                self.check_list(args);
            }
            ExprKind::MethodCall { receiver, method, args } => {
                self.check_element(receiver);
                self.visit_path_segment(method);
                self.check_list(args);
            }
            ExprKind::If { condition, then, otherwise } => {
                self.check_condition(condition);
                self.visit_block(then);
                if let Some(otherwise) = otherwise {
                    self.visit_expr(otherwise);
                }
            }
            ExprKind::While { label, condition, body } => {
                if let Some(label) = label {
                    self.visit_label(label);
                }
                self.check_condition(condition);
                self.visit_block(body);
            }

            _ => {
                self.check_node(expr);
                visit::walk_expr(self, expr);
            }
        }
    }

    /// Checks the expression itself, and not its children.
    fn check_node(&self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Struct { fields, .. } => {
                for field in fields {
                    self.check_attributes(&field.attributes, Target::FieldUse);
                }
            }
            ExprKind::Let(..) => self.syntax_error(errors::let_outside_condition(expr.span)),
            ExprKind::Break(None, Some(value))
                if starts_with_label(value) && expr.span.expansion().is_none() =>
            {
                self.syntax_error(errors::label_after_break(value.span));
            }

            // Nothing is asked of these.
            ExprKind::Literal(_)
            | ExprKind::Path(_)
            | ExprKind::Paren(_)
            | ExprKind::Tuple(_)
            | ExprKind::Array(_)
            | ExprKind::Repeat(..)
            | ExprKind::Call(..)
            | ExprKind::MethodCall { .. }
            | ExprKind::Field(..)
            | ExprKind::Index(..)
            | ExprKind::Unary(..)
            | ExprKind::Borrow(..)
            | ExprKind::RawBorrow(..)
            | ExprKind::Binary { .. }
            | ExprKind::Assign { .. }
            | ExprKind::Cast(..)
            | ExprKind::Range { .. }
            | ExprKind::Try(_)
            | ExprKind::If { .. }
            | ExprKind::Match(..)
            | ExprKind::Loop { .. }
            | ExprKind::While { .. }
            | ExprKind::For { .. }
            | ExprKind::Block { .. }
            | ExprKind::ConstBlock(_)
            | ExprKind::Closure(_)
            | ExprKind::Async { .. }
            | ExprKind::Await(_)
            | ExprKind::Break(..)
            | ExprKind::Continue(_)
            | ExprKind::Return(_)
            | ExprKind::Underscore
            | ExprKind::MacroCall(_)
            | ExprKind::Refused(_)
            | ExprKind::Error => {}
        }
    }

    fn check_condition(&mut self, condition: &Expr) {
        let is_chain = matches!(condition.kind, ExprKind::Binary { .. });
        if let Some(test) = self.check_conjuncts(condition)
            && is_chain
            && self.edition_at(test) < Edition::E2024
        {
            self.syntax_error(errors::let_chain_before_2024(test));
        }
    }

    /// Checks the operands of a chain of `&&`, and returns the span of the first that is a `let`.
    pub(super) fn check_conjuncts(&mut self, condition: &Expr) -> Option<Span> {
        if let ExprKind::Binary { op: BinaryOp::And, left, right, .. } = &condition.kind {
            let in_left = with_stack(|| self.check_conjuncts(left));
            let in_right = self.check_conjuncts(right);
            in_left.or(in_right)
        } else if let ExprKind::Let(..) = condition.kind {
            visit::walk_expr(self, condition);
            Some(condition.span)
        } else {
            self.visit_expr(condition);
            None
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
            self.syntax_error(errors::lazy_operator_before_else(op.symbol(), value.span));
        }
    }

    pub(super) fn check_pat(&mut self, pat: &Pat) {
        match &pat.kind {
            // These may have one `..` among their elements.
            PatKind::Tuple(elements) => self.check_elements(elements, is_rest_of_tuple),
            PatKind::TupleStruct(path, elements) => {
                self.visit_path(path);
                self.check_elements(elements, is_rest_of_tuple);
            }
            PatKind::Slice(elements) => self.check_elements(elements, is_rest_of_slice),

            PatKind::Rest => self.report(errors::misplaced_rest(pat.span)),
            PatKind::Struct { fields, .. } => {
                for field in fields {
                    self.check_attributes(&field.attributes, Target::FieldUse);
                }
                visit::walk_pat(self, pat);
            }
            PatKind::Reference(_, inner) => {
                // A macro's `&$p` is not ambiguous, since `$p` is in one piece.
                if matches!(inner.kind, PatKind::Range { .. }) && pat.span.expansion().is_none() {
                    self.syntax_error(errors::range_after_ampersand(inner.span));
                }
                self.visit_pat(inner);
            }
            PatKind::Wildcard
            | PatKind::Binding { .. }
            | PatKind::Literal(_)
            | PatKind::Range { .. }
            | PatKind::Path(_)
            | PatKind::Or(_)
            | PatKind::Paren(_)
            | PatKind::MacroCall(_)
            | PatKind::Refused(_)
            | PatKind::Error => visit::walk_pat(self, pat),
        }
    }

    fn check_elements(&mut self, elements: &[Pat], is_rest: fn(&Pat) -> bool) {
        for second in elements.iter().filter(|element| is_rest(element)).skip(1) {
            self.report(errors::second_rest(second.span));
        }
        for element in elements.iter().filter(|element| !is_rest(element)) {
            self.visit_pat(element);
        }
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

fn is_rest_of_tuple(pat: &Pat) -> bool {
    pat.kind == PatKind::Rest
}

/// `..` or `name @ ..`
fn is_rest_of_slice(pat: &Pat) -> bool {
    match &pat.kind {
        PatKind::Binding { subpattern: Some(inner), .. } => inner.kind == PatKind::Rest,
        kind => *kind == PatKind::Rest,
    }
}
