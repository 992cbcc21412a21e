//! Prints expressions, statements and patterns.
//!
//! A macro can build a tree that no text without parentheses would parse to, such as a product
//! whose left side is a sum. So an operand that binds more loosely than its place allows gets some.

use super::Source;
use crate::ast::*;

/// How tightly an expression holds together. The higher, the tighter.
type Precedence = u8;

const OPEN_ENDED: Precedence = 0;
const RANGE: Precedence = 1;
const LET: Precedence = 4;
const CAST: Precedence = 12;
const PREFIX: Precedence = 13;
const POSTFIX: Precedence = 14;

fn precedence(expr: &Expr) -> Precedence {
    use BinaryOp::*;
    match &expr.kind {
        ExprKind::Closure(_)
        | ExprKind::Return(_)
        | ExprKind::Break(..)
        | ExprKind::Assign { .. } => OPEN_ENDED,
        ExprKind::Range { .. } => RANGE,
        ExprKind::Let(..) => LET,
        ExprKind::Binary { op, .. } => match op {
            Or => 2,
            And => 3,
            Eq | Ne | Lt | Le | Gt | Ge => 5,
            BitOr => 6,
            BitXor => 7,
            BitAnd => 8,
            Shl | Shr => 9,
            Add | Sub => 10,
            Mul | Div | Rem => 11,
        },
        ExprKind::Cast(..) => CAST,
        ExprKind::Unary(..) | ExprKind::Borrow(..) | ExprKind::RawBorrow(..) => PREFIX,
        ExprKind::Literal(_)
        | ExprKind::Path(_)
        | ExprKind::Paren(_)
        | ExprKind::Tuple(_)
        | ExprKind::Array(_)
        | ExprKind::Repeat(..)
        | ExprKind::Struct { .. }
        | ExprKind::Call(..)
        | ExprKind::MethodCall { .. }
        | ExprKind::Field(..)
        | ExprKind::Index(..)
        | ExprKind::Try(_)
        | ExprKind::If { .. }
        | ExprKind::Match(..)
        | ExprKind::Loop { .. }
        | ExprKind::While { .. }
        | ExprKind::For { .. }
        | ExprKind::Block { .. }
        | ExprKind::ConstBlock(_)
        | ExprKind::Continue(_)
        | ExprKind::Underscore
        | ExprKind::Async { .. }
        | ExprKind::Await(_)
        | ExprKind::MacroCall(_)
        | ExprKind::Refused(_)
        | ExprKind::Error => POSTFIX,
    }
}

impl Source {
    pub(super) fn block(&mut self, block: &Block) -> &mut Self {
        self.at(block.span, |this| {
            this.keyword_if(block.is_unsafe, "unsafe ").braced(&block.stmts, Self::stmt)
        })
    }

    pub(super) fn stmt(&mut self, stmt: &Stmt) -> &mut Self {
        self.at(stmt.span, |this| match &stmt.kind {
            StmtKind::Let(local) => this.let_stmt(local),
            StmtKind::Item(item) => this.item(item),
            StmtKind::Expr(expr) => this.expr(expr),
            StmtKind::Semi(expr) => this.expr(expr).plain(";"),
            StmtKind::MacroCall { call, has_semicolon, .. } => {
                this.macro_call(call).plain_if(*has_semicolon, ";")
            }
        })
    }

    fn let_stmt(&mut self, local: &Let) -> &mut Self {
        self.keyword_if(local.is_super, "super ").keyword("let ").pat(&local.pat);
        self.optional(": ", local.ty.as_deref(), Self::ty);
        self.optional(" = ", local.value.as_deref(), Self::expr);
        self.optional(" else ", local.otherwise.as_deref(), Self::block).plain(";")
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> &mut Self {
        self.at(expr.span, |this| this.expr_kind(&expr.kind, precedence(expr)))
    }

    /// An expression in a place that needs a precedence of `at_least`.
    fn operand(&mut self, expr: &Expr, at_least: Precedence) -> &mut Self {
        if precedence(expr) < at_least {
            return self.plain("(").expr(expr).plain(")");
        }
        self.expr(expr)
    }

    fn arguments(&mut self, args: &[Expr]) -> &mut Self {
        self.plain("(").separated(", ", args, Self::expr).plain(")")
    }

    fn label(&mut self, label: &Option<Lifetime>) -> &mut Self {
        self.optional("", label.as_ref(), |this, label| this.name(label.ident).plain(": "))
    }

    fn jump(&mut self, keyword: &str, label: Option<Lifetime>, value: Option<&Expr>) -> &mut Self {
        self.keyword(keyword).optional(" ", label.as_ref(), |this, label| this.name(label.ident));
        self.optional(" ", value, Self::expr)
    }

    fn range(&mut self, start: Option<&Expr>, inclusive: bool, end: Option<&Expr>) -> &mut Self {
        let dots = if inclusive { "..=" } else { ".." };
        self.optional("", start, Self::range_end).plain(dots).optional("", end, Self::range_end)
    }

    fn range_end(&mut self, end: &Expr) -> &mut Self {
        self.operand(end, RANGE + 1)
    }

    /// `own` is the precedence of the expression itself.
    fn expr_kind(&mut self, kind: &ExprKind, own: Precedence) -> &mut Self {
        match kind {
            ExprKind::Literal(literal) => self.literal(literal),
            ExprKind::Path(path) => self.path(path, "::<"),
            ExprKind::Paren(inner) => self.plain("(").expr(inner).plain(")"),
            ExprKind::Tuple(elements) => self.tuple(elements, Self::expr),
            ExprKind::Array(elements) => {
                self.plain("[").separated(", ", elements, Self::expr).plain("]")
            }
            ExprKind::Repeat(value, count) => {
                self.plain("[").expr(value).plain("; ").expr(&count.value).plain("]")
            }
            ExprKind::Struct { path, fields, rest } => self.struct_literal(path, fields, rest),
            ExprKind::Call(callee, args) => self.operand(callee, POSTFIX).arguments(args),
            ExprKind::MethodCall { receiver, method, args } => {
                self.operand(receiver, POSTFIX).plain(".").segment(method, "::<");
                self.arguments(args)
            }
            ExprKind::Field(value, name) => {
                // `2.3` would be read as a float.
                let dot = if matches!(value.kind, ExprKind::Literal(_)) { " ." } else { "." };
                self.operand(value, POSTFIX).plain(dot).name(*name)
            }
            ExprKind::Index(value, index) => {
                self.operand(value, POSTFIX).plain("[").expr(index).plain("]")
            }
            ExprKind::Try(value) => self.operand(value, POSTFIX).plain("?"),
            ExprKind::Await(value) => self.operand(value, POSTFIX).plain(".").keyword("await"),
            ExprKind::Unary(op, value) => self.plain(op.symbol()).operand(value, PREFIX),
            ExprKind::Borrow(mutability, value) => {
                self.plain("&").mutability(*mutability).operand(value, PREFIX)
            }
            ExprKind::RawBorrow(mutability, value) => {
                self.plain("&").keyword("raw ").constness(*mutability).operand(value, PREFIX)
            }
            ExprKind::Binary { op, left, right, .. } => {
                self.operand(left, own).plain(format!(" {} ", op.symbol())).operand(right, own + 1)
            }
            ExprKind::Assign { op, left, right, .. } => self
                .operand(left, own + 1)
                .plain(format!(" {}= ", op.map_or("", BinaryOp::symbol)))
                .expr(right),
            ExprKind::Cast(value, ty) => self.operand(value, CAST).keyword(" as ").ty(ty),
            ExprKind::Range { start, end, inclusive } => {
                self.range(start.as_deref(), *inclusive, end.as_deref())
            }
            ExprKind::Let(pat, value) => {
                self.keyword("let ").pat(pat).plain(" = ").operand(value, LET + 1)
            }
            ExprKind::If { condition, then, otherwise } => {
                self.keyword("if ").expr(condition).plain(" ").block(then);
                self.after_keyword(" else ", otherwise.as_deref())
            }
            ExprKind::Match(scrutinee, arms) => {
                self.keyword("match ").expr(scrutinee).plain(" ").braced(arms, Self::arm)
            }
            ExprKind::Loop { label, body } => self.label(label).keyword("loop ").block(body),
            ExprKind::While { label, condition, body } => {
                self.label(label).keyword("while ").expr(condition).plain(" ").block(body)
            }
            ExprKind::For { label, pat, iterable, body } => self
                .label(label)
                .keyword("for ")
                .pat(pat)
                .keyword(" in ")
                .expr(iterable)
                .plain(" ")
                .block(body),
            ExprKind::Block { label, block } => self.label(label).block(block),
            ExprKind::ConstBlock(constant) => self.keyword("const ").expr(&constant.value),
            ExprKind::Async { is_move, block } => {
                self.keyword("async ").keyword_if(*is_move, "move ").block(block)
            }
            ExprKind::Closure(closure) => self.closure(closure),
            ExprKind::Break(label, value) => self.jump("break", *label, value.as_deref()),
            ExprKind::Continue(label) => self.jump("continue", *label, None),
            ExprKind::Return(value) => self.jump("return", None, value.as_deref()),
            ExprKind::Underscore => self.plain("_"),
            ExprKind::MacroCall(call) => self.macro_call(call),
            ExprKind::Refused(_) | ExprKind::Error => self.plain("{error}"),
        }
    }

    /// Prints the keyword and the expression, if there is one.
    fn after_keyword(&mut self, keyword: &str, expr: Option<&Expr>) -> &mut Self {
        match expr {
            Some(expr) => self.keyword(keyword).expr(expr),
            None => self,
        }
    }

    fn closure(&mut self, closure: &Closure) -> &mut Self {
        self.keyword_if(closure.is_async, "async ").keyword_if(closure.is_move, "move ");
        self.plain("|").separated(", ", &closure.params, Self::param).plain("|");
        self.optional(" -> ", closure.output.as_deref(), Self::ty);
        self.plain(" ").expr(&closure.body)
    }

    fn struct_literal(
        &mut self,
        path: &Path,
        fields: &[FieldInit],
        rest: &StructRest,
    ) -> &mut Self {
        self.path(path, "::<").plain(" { ");
        self.separated(", ", fields, |this, field| {
            this.field_name(field.name, field.is_shorthand).expr(&field.value)
        });
        let dots = if fields.is_empty() { ".." } else { ", .." };
        match rest {
            StructRest::None => self.plain(" }"),
            StructRest::Base(base) => self.plain(dots).expr(base).plain(" }"),
            StructRest::Ignored(_) => self.plain(dots).plain(" }"),
        }
    }

    fn field_name(&mut self, name: Ident, is_shorthand: bool) -> &mut Self {
        if is_shorthand { self } else { self.name(name).plain(": ") }
    }

    fn arm(&mut self, arm: &Arm) -> &mut Self {
        self.at(arm.span, |this| {
            this.pat(&arm.pat).after_keyword(" if ", arm.guard.as_deref());
            this.plain(" => ").expr(&arm.body).plain(",")
        })
    }

    pub(super) fn pat(&mut self, pat: &Pat) -> &mut Self {
        self.at(pat.span, |this| this.pat_kind(&pat.kind))
    }

    fn pat_kind(&mut self, kind: &PatKind) -> &mut Self {
        match kind {
            PatKind::Wildcard => self.plain("_"),
            PatKind::Rest => self.plain(".."),
            PatKind::Binding { mode, name, subpattern } => self
                .keyword(mode.prefix())
                .name(*name)
                .optional(" @ ", subpattern.as_deref(), Self::pat),
            PatKind::Literal(literal) => self.expr(literal),
            PatKind::Range { start, end, inclusive } => {
                self.range(start.as_deref(), *inclusive, end.as_deref())
            }
            PatKind::Path(path) => self.path(path, "::<"),
            PatKind::TupleStruct(path, fields) => {
                self.path(path, "::<").plain("(").separated(", ", fields, Self::pat).plain(")")
            }
            PatKind::Struct { path, fields, has_rest } => {
                self.struct_pattern(path, fields, *has_rest)
            }
            PatKind::Tuple(elements) => self.tuple(elements, Self::pat),
            PatKind::Slice(elements) => {
                self.plain("[").separated(", ", elements, Self::pat).plain("]")
            }
            PatKind::Reference(mutability, inner) => {
                self.plain("&").mutability(*mutability).pat(inner)
            }
            PatKind::Or(cases) => self.separated(" | ", cases, Self::pat),
            PatKind::Paren(inner) => self.plain("(").pat(inner).plain(")"),
            PatKind::MacroCall(call) => self.macro_call(call),
            PatKind::Refused(_) | PatKind::Error => self.plain("{error}"),
        }
    }

    fn struct_pattern(&mut self, path: &Path, fields: &[FieldPat], has_rest: bool) -> &mut Self {
        self.path(path, "::<").plain(" { ");
        self.separated(", ", fields, |this, field| {
            this.field_name(field.name, field.is_shorthand).pat(&field.pat)
        });
        let dots = if fields.is_empty() { ".." } else { ", .." };
        self.plain_if(has_rest, dots).plain(" }")
    }
}
