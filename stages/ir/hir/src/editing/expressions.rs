//! Edits that put something around an expression, with parentheses where they are needed.

use base::{Edit, Span};

use super::{Written, text_at};
use crate::{Desugaring, Expr, ExprKind, MatchSource};

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    /// `a + b`
    Loose,
    /// `*a`
    Prefix,
    /// `a.b()`
    Postfix,
}

impl Written<'_> {
    /// The text that stands for just this expression, if there is any that can be edited.
    pub fn span(&self, expr: &Expr) -> Option<Span> {
        let source = self.source(expr.id);
        let is_made_up = source.desugaring.is_some() && source.sugar.is_none();
        if is_made_up || self.is_in_unknown_macro(expr) {
            return None;
        }

        // The call `vec![1]` stands for the whole of its expansion, and for no part of that.
        let span = source.span.source_call_site();
        let is_from_this_call = |outer: &Expr| {
            let outer = self.source(outer.id).span;
            outer.expansion().is_some() && outer.source_call_site() == span
        };
        let is_part = self.ancestors(expr).any(is_from_this_call);
        (!is_part && !self.is_in_format_string(expr, span)).then_some(span)
    }

    /// `name` to `Some(name)`.
    pub fn wrap(&self, expr: &Expr, before: &str, after: &str) -> Option<Vec<Edit>> {
        let span = self.span(expr)?;
        let field = if self.is_shorthand(expr) {
            format!("{}: ", text_at(self.cx, span))
        } else {
            String::new()
        };
        let edits = [Edit::before(span, field + before), Edit::after(span, after)];
        Some(edits.into_iter().filter(|edit| !edit.text.is_empty()).collect())
    }

    /// `name` to `&name`.
    pub fn prefix(&self, expr: &Expr, operator: &str) -> Option<Vec<Edit>> {
        let (open, close) = self.parentheses(expr, Precedence::Prefix);
        if self.is_followed_by_postfix(expr) {
            self.wrap(expr, &format!("({operator}{open}"), &format!("{close})"))
        } else {
            self.wrap(expr, &format!("{operator}{open}"), close)
        }
    }

    /// `name` to `name.clone()`.
    pub fn postfix(&self, expr: &Expr, operation: &str) -> Option<Vec<Edit>> {
        let (open, close) = self.parentheses(expr, Precedence::Postfix);
        self.wrap(expr, open, &format!("{close}{operation}"))
    }

    /// Puts `operator` in place of the one that `expr` applies to `operand`: `&name` to `&mut name`.
    pub fn replace_prefix(&self, expr: &Expr, operand: &Expr, operator: &str) -> Option<Vec<Edit>> {
        let whole = self.span(expr)?;
        let start = whole.start + u32::from(self.is_parenthesized(expr));
        let old = Span { start, end: self.span(operand)?.start, ..whole };
        let is_plain = matches!(text_at(self.cx, old).trim(), "&" | "&mut" | "*");
        is_plain.then(|| vec![Edit::replace(old, operator)])
    }

    fn parentheses(&self, expr: &Expr, needed: Precedence) -> (&'static str, &'static str) {
        if self.precedence(expr) < needed { ("(", ")") } else { ("", "") }
    }

    fn precedence(&self, expr: &Expr) -> Precedence {
        use ExprKind::*;
        let source = self.source(expr.id);
        if source.span.expansion().is_some() || self.is_parenthesized(expr) {
            return Precedence::Postfix;
        }
        if source.sugar == Some(Desugaring::Range) {
            return Precedence::Loose;
        }
        match expr.kind {
            Literal(_)
            | Path(_)
            | Tuple(_)
            | Array(_)
            | Repeat(..)
            | Struct { .. }
            | Call(..)
            | MethodCall { .. }
            | Field(..)
            | Index(..)
            | Error
            | Yield
            | TaskContext
            | Match(_, _, MatchSource::QuestionMark | MatchSource::Await) => Precedence::Postfix,
            Unary(..)
            | AddrOf { .. }
            | Block(_)
            | ConstBlock(..)
            | If { .. }
            | Match(..)
            | Loop { .. } => Precedence::Prefix,
            Binary(..)
            | Assign(..)
            | AssignOp(..)
            | Cast(..)
            | Let(..)
            | Closure(_)
            | Break { .. }
            | Continue { .. }
            | Return(_)
            | DropTemps(_) => Precedence::Loose,
        }
    }

    /// Lowering drops parentheses, but leaves them in the span. In `(a) + b` they are those of `a`.
    fn is_parenthesized(&self, expr: &Expr) -> bool {
        let span = self.source(expr.id).span;
        let starts_later = |inner: &&Expr| self.source(inner.id).span.start != span.start;
        text_at(self.cx, span).starts_with('(') && expr.children().iter().all(starts_later)
    }

    /// The `a` of `a.b`, `a.b()`, `a[0]`, `a()` or `a?`.
    fn is_followed_by_postfix(&self, expr: &Expr) -> bool {
        let Some(parent) = self.parent(expr) else { return false };
        let is_first = matches!(
            &parent.kind,
            ExprKind::MethodCall { receiver: first, .. }
            | ExprKind::Field(first, _)
            | ExprKind::Index(first, _)
            | ExprKind::Call(first, _) if first.id == expr.id
        );
        is_first || self.source(parent.id).desugaring == Some(Desugaring::QuestionMark)
    }

    /// The `name` of `User { name }`.
    fn is_shorthand(&self, expr: &Expr) -> bool {
        let Some(ExprKind::Struct { fields, .. }) = self.parent(expr).map(|it| &it.kind) else {
            return false;
        };
        let span = self.source(expr.id).span;
        let is_range = |field| self.source(field).desugaring.is_some();
        fields.iter().any(|field| !is_range(field.id) && self.source(field.id).focus == Some(span))
    }

    /// The `name` of `println!("{name}")`, where nothing but a name can stand.
    fn is_in_format_string(&self, expr: &Expr, span: Span) -> bool {
        let is_argument =
            self.parent(expr).is_some_and(|it| self.source(it.id).span.expansion().is_some());
        let text = text_at(self.cx, Span { end: span.end + 1, ..span });
        let is_whole_string = text.starts_with(['"', 'r']) && text.contains('"');
        let is_name = matches!(expr.kind, ExprKind::Path(_));
        is_argument && is_name && (is_whole_string || text.ends_with(['}', ':', '$']))
    }
}
