//! Prints expressions, statements and patterns.
//!
//! A macro can build a tree that no text without parentheses would parse to, such as a product
//! whose left side is a sum. So an operand that binds more loosely than its place allows gets some.

use syntax::ast::*;

use super::Source;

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
        _ => POSTFIX,
    }
}

impl Source {
    pub(super) fn block(&mut self, block: &Block) -> &mut Self {
        self.at(block.span, |this| {
            _ = this.keyword_if(block.is_unsafe, "unsafe ").braced(&block.stmts, Self::stmt)
        })
    }

    pub(super) fn stmt(&mut self, stmt: &Stmt) {
        self.at(stmt.span, |this| match &stmt.kind {
            StmtKind::Let(local) => {
                this.keyword_if(local.is_super, "super ").keyword("let ").pat(&local.pat);
                this.optional(": ", local.ty.as_deref(), Self::ty);
                this.optional(" = ", local.value.as_deref(), Self::expr);
                this.optional(" else ", local.otherwise.as_deref(), |this, block| {
                    _ = this.block(block)
                })
                .plain(";");
            }
            StmtKind::Item(item) => this.item(item),
            StmtKind::Expr(expr) => this.expr(expr),
            StmtKind::Semi(expr) => _ = this.operand(expr, OPEN_ENDED).plain(";"),
            StmtKind::MacroCall { call, has_semicolon, .. } => {
                this.macro_call(call).plain(if *has_semicolon { ";" } else { "" });
            }
        });
    }

    pub(super) fn expr(&mut self, expr: &Expr) {
        self.at(expr.span, |this| _ = this.expr_kind(&expr.kind, precedence(expr)));
    }

    fn operand(&mut self, expr: &Expr, at_least: Precedence) -> &mut Self {
        if precedence(expr) < at_least {
            return self.plain("(").whole(expr).plain(")");
        }
        self.whole(expr)
    }

    fn whole(&mut self, expr: &Expr) -> &mut Self {
        self.expr(expr);
        self
    }

    fn arguments(&mut self, args: &[Expr]) -> &mut Self {
        self.plain("(").separated(", ", args, Self::expr).plain(")")
    }

    fn label(&mut self, label: &Option<Lifetime>) -> &mut Self {
        self.optional("", label.as_ref(), |this, label| _ = this.name(label.ident).plain(": "))
    }

    fn jump(&mut self, keyword: &str, label: Option<Lifetime>, value: Option<&Expr>) -> &mut Self {
        self.keyword(keyword)
            .optional(" ", label.as_ref(), |this, label| _ = this.name(label.ident));
        self.optional(" ", value, Self::expr)
    }

    fn range(&mut self, start: Option<&Expr>, inclusive: bool, end: Option<&Expr>) -> &mut Self {
        let bound = |this: &mut Self, expr: &Expr| _ = this.operand(expr, RANGE + 1);
        self.optional("", start, bound)
            .plain(if inclusive { "..=" } else { ".." })
            .optional("", end, bound)
    }

    fn expr_kind(&mut self, kind: &ExprKind, own: Precedence) -> &mut Self {
        match kind {
            ExprKind::Literal(literal) => {
                self.out.literal(literal);
                self
            }
            ExprKind::Path(path) => self.path(path, "::<"),
            ExprKind::Paren(inner) => self.plain("(").whole(inner).plain(")"),
            ExprKind::Tuple(elements) => self.tuple(elements, Self::expr),
            ExprKind::Array(elements) => {
                self.plain("[").separated(", ", elements, Self::expr).plain("]")
            }
            ExprKind::Repeat(value, count) => {
                self.plain("[").whole(value).plain("; ").whole(&count.value).plain("]")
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
                self.operand(value, POSTFIX).plain("[").whole(index).plain("]")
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
                .whole(right),
            ExprKind::Cast(value, ty) => {
                self.operand(value, CAST).keyword(" as ").optional("", Some(&**ty), Self::ty)
            }
            ExprKind::Range { start, end, inclusive } => {
                self.range(start.as_deref(), *inclusive, end.as_deref())
            }
            ExprKind::Let(pat, value) => {
                self.keyword("let ").whole_pat(pat).plain(" = ").operand(value, LET + 1)
            }
            ExprKind::If { condition, then, otherwise } => {
                self.keyword("if ").whole(condition).plain(" ").block(then);
                self.keyword_if(otherwise.is_some(), " else ").optional(
                    "",
                    otherwise.as_deref(),
                    Self::expr,
                )
            }
            ExprKind::Match(scrutinee, arms) => {
                self.keyword("match ").whole(scrutinee).plain(" ").braced(arms, Self::arm)
            }
            ExprKind::Loop { label, body } => self.label(label).keyword("loop ").block(body),
            ExprKind::While { label, condition, body } => {
                self.label(label).keyword("while ").whole(condition).plain(" ").block(body)
            }
            ExprKind::For { label, pat, iterable, body } => self
                .label(label)
                .keyword("for ")
                .whole_pat(pat)
                .keyword(" in ")
                .whole(iterable)
                .plain(" ")
                .block(body),
            ExprKind::Block { label, block } => self.label(label).block(block),
            ExprKind::ConstBlock(constant) => self.keyword("const ").whole(&constant.value),
            ExprKind::Async(block) => self.keyword("async ").block(block),
            ExprKind::Closure(closure) => {
                self.keyword_if(closure.is_async, "async ").keyword_if(closure.is_move, "move ");
                self.plain("|").separated(", ", &closure.params, Self::param).plain("|");
                self.optional(" -> ", closure.output.as_deref(), Self::ty)
                    .plain(" ")
                    .whole(&closure.body)
            }
            ExprKind::Break(label, value) => self.jump("break", *label, value.as_deref()),
            ExprKind::Continue(label) => self.jump("continue", *label, None),
            ExprKind::Return(value) => self.jump("return", None, value.as_deref()),
            ExprKind::Underscore => self.plain("_"),
            ExprKind::MacroCall(call) => self.macro_call(call),
            ExprKind::Refused(_) | ExprKind::Error => self.plain("{error}"),
        }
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
            StructRest::Base(base) => self.plain(dots).whole(base).plain(" }"),
            StructRest::Ignored(_) => self.plain(dots).plain(" }"),
        }
    }

    fn field_name(&mut self, name: Ident, is_shorthand: bool) -> &mut Self {
        if is_shorthand { self } else { self.name(name).plain(": ") }
    }

    fn arm(&mut self, arm: &Arm) {
        self.at(arm.span, |this| {
            this.whole_pat(&arm.pat).keyword_if(arm.guard.is_some(), " if ");
            this.optional("", arm.guard.as_deref(), Self::expr)
                .plain(" => ")
                .whole(&arm.body)
                .plain(",");
        });
    }

    pub(super) fn pat(&mut self, pat: &Pat) {
        self.whole_pat(pat);
    }

    fn whole_pat(&mut self, pat: &Pat) -> &mut Self {
        self.at(pat.span, |this| _ = this.pat_kind(&pat.kind))
    }

    fn pat_kind(&mut self, kind: &PatKind) -> &mut Self {
        match kind {
            PatKind::Wildcard => self.plain("_"),
            PatKind::Rest => self.plain(".."),
            PatKind::Binding { mode, name, subpattern } => self
                .keyword(mode.prefix())
                .name(*name)
                .optional(" @ ", subpattern.as_deref(), Self::pat),
            PatKind::Literal(literal) => self.whole(literal),
            PatKind::Range { start, end, inclusive } => {
                self.range(start.as_deref(), *inclusive, end.as_deref())
            }
            PatKind::Path(path) => self.path(path, "::<"),
            PatKind::TupleStruct(path, fields) => {
                self.path(path, "::<").plain("(").separated(", ", fields, Self::pat).plain(")")
            }
            PatKind::Struct { path, fields, has_rest } => {
                self.path(path, "::<").plain(" { ");
                self.separated(", ", fields, |this, field| {
                    this.field_name(field.name, field.is_shorthand).pat(&field.pat)
                });
                let dots = if fields.is_empty() { ".." } else { ", .." };
                self.plain(if *has_rest { dots } else { "" }).plain(" }")
            }
            PatKind::Tuple(elements) => self.tuple(elements, Self::pat),
            PatKind::Slice(elements) => {
                self.plain("[").separated(", ", elements, Self::pat).plain("]")
            }
            PatKind::Reference(mutability, inner) => {
                self.plain("&").mutability(*mutability).whole_pat(inner)
            }
            PatKind::Or(cases) => self.separated(" | ", cases, Self::pat),
            PatKind::Paren(inner) => self.plain("(").whole_pat(inner).plain(")"),
            PatKind::MacroCall(call) => self.macro_call(call),
            PatKind::Refused(_) | PatKind::Error => self.plain("{error}"),
        }
    }
}
