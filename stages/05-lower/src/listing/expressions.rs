//! Prints expressions. HIR has no parentheses, so they are put back where precedence needs them.

use base::{Class, HirId, Printer, Symbol};
use hir::{BinOp, Expr, ExprKind, Literal, Mutability, StmtKind};

use super::Lister;
use super::types::{const_arg, mutable, word};

/// How tightly an expression holds together. The binary operators lie between these.
const LOOSEST: u8 = 0;
const CAST: u8 = 10;
const PREFIX: u8 = 11;
const POSTFIX: u8 = 12;

impl Lister<'_> {
    pub(super) fn expr(&self, out: &mut Printer, expr: &Expr) {
        out.at(expr.id, |out| self.expr_kind(out, expr));
    }

    fn expr_kind(&self, out: &mut Printer, expr: &Expr) {
        match &expr.kind {
            ExprKind::Literal(value) => literal(out, value),
            ExprKind::Path(path) => self.qpath(out, path, "::"),
            ExprKind::Tuple(elements) if elements.len() == 1 => self.list(out, "(", elements, ",)"),
            ExprKind::Tuple(elements) => self.list(out, "(", elements, ")"),
            ExprKind::Array(elements) => self.list(out, "[", elements, "]"),
            ExprKind::Repeat(value, count) => {
                self.expr(out.plain("["), value);
                const_arg(out.plain("; "), count);
                out.plain("]");
            }
            ExprKind::Struct { path, fields, base } => {
                self.qpath(out, path, "::");
                self.field_inits(out, fields, base.as_deref());
            }

            ExprKind::Call(callee, args) => {
                // `(a.f)()` needs its parentheses, or it would be a method call.
                let is_field = matches!(callee.kind, ExprKind::Field(..));
                self.operand(out, callee, POSTFIX + u8::from(is_field));
                self.list(out, "(", args, ")");
            }
            ExprKind::MethodCall { receiver, method, args, .. } => {
                self.operand(out, receiver, POSTFIX);
                self.segment(out.plain("."), method, hir::Res::Error, "::");
                self.list(out, "(", args, ")");
            }
            ExprKind::Field(value, name) => {
                self.operand(out, value, POSTFIX);
                out.plain(".").name(name);
            }
            ExprKind::Index(value, index) => {
                self.operand(out, value, POSTFIX);
                self.list(out, "[", std::slice::from_ref(index), "]");
            }

            ExprKind::Unary(op, operand) => self.operand(out.plain(op.as_str()), operand, PREFIX),
            ExprKind::Binary(op, left, right) => self.binary(out, *op, left, right),
            ExprKind::Assign(place, value) => self.assignment(out, place, "", value),
            ExprKind::AssignOp(op, place, value) => self.assignment(out, place, op.as_str(), value),
            ExprKind::AddrOf { raw, mutability, place } => {
                match (raw, mutability) {
                    (true, Mutability::Not) => out.plain("&").keyword("raw const "),
                    (true, Mutability::Mut) => out.plain("&").keyword("raw mut "),
                    (false, _) => mutable(out.plain("&"), *mutability),
                };
                self.operand(out, place, PREFIX);
            }
            ExprKind::Cast(value, ty) => {
                self.operand(out, value, CAST);
                self.ty(out.keyword(" as "), ty);
            }

            ExprKind::Block(block) => self.block(out, block),
            ExprKind::If { condition, then, otherwise, .. } => {
                self.expr(out.keyword("if "), condition);
                self.expr(out.plain(" "), then);
                if let Some(otherwise) = otherwise {
                    self.expr(out.keyword(" else "), otherwise);
                }
            }
            ExprKind::Let(pat, value) => {
                self.pat(out.keyword("let "), pat);
                self.operand(out.plain(" = "), value, strength(BinOp::Eq));
            }
            ExprKind::Match(scrutinee, arms, _) => {
                self.expr(out.keyword("match "), scrutinee);
                out.plain(" {").newline();
                out.indented(|out| {
                    for arm in arms {
                        self.arm(out, arm);
                    }
                });
                out.plain("}");
            }
            ExprKind::Loop { label, body } => {
                self.expr(labelled(out, *label).keyword("loop "), body)
            }
            ExprKind::Break { target, value } => {
                self.jump(out, "break", *target);
                if let Some(value) = value {
                    self.expr(out.plain(" "), value);
                }
            }
            ExprKind::Continue { target } => self.jump(out, "continue", *target),
            ExprKind::Return(value) => {
                out.keyword("return");
                if let Some(value) = value {
                    self.expr(out.plain(" "), value);
                }
            }
            ExprKind::Closure(closure) => self.closure(out, closure),
            ExprKind::Yield => word(out, Class::Keyword, "yield"),
            ExprKind::TaskContext => word(out, Class::Name, "{context}"),
            ExprKind::ConstBlock(_, value) => self.expr(out.keyword("const "), value),
            // Shown by nothing but its anchor: Rust has no way to write it.
            ExprKind::DropTemps(inner) => self.expr(out.plain(""), inner),
            ExprKind::Error => word(out, Class::Comment, "{error}"),
        }
    }

    /// In parentheses, unless it binds at least as tightly as `needed`.
    fn operand(&self, out: &mut Printer, expr: &Expr, needed: u8) {
        if precedence(expr) >= needed {
            self.expr(out, expr);
        } else {
            self.list(out, "(", std::slice::from_ref(expr), ")");
        }
    }

    fn list(&self, out: &mut Printer, open: &str, exprs: &[Expr], close: &str) {
        out.plain(open).separated(", ", exprs, |out, expr| self.expr(out, expr)).plain(close);
    }

    fn field_inits(&self, out: &mut Printer, fields: &[hir::FieldInit], base: Option<&Expr>) {
        out.plain(" { ").separated(", ", fields, |out, field| {
            out.at(field.id, |out| self.expr(out.name(field.name).plain(": "), &field.value));
        });
        if let Some(base) = base {
            self.expr(out.plain(if fields.is_empty() { ".." } else { ", .." }), base);
        }
        out.plain(" }");
    }

    /// Operators group to the left, except for comparisons, which do not group at all.
    fn binary(&self, out: &mut Printer, op: BinOp, left: &Expr, right: &Expr) {
        self.operand(out, left, strength(op) + u8::from(op.is_comparison()));
        out.plain(format_args!(" {} ", op.as_str()));
        self.operand(out, right, strength(op) + 1);
    }

    fn assignment(&self, out: &mut Printer, place: &Expr, op: &str, value: &Expr) {
        self.operand(out, place, LOOSEST + 1);
        self.expr(out.plain(format_args!(" {op}= ")), value);
    }

    /// A jump knows its target by id, so the label is looked for in the body.
    fn jump(&self, out: &mut Printer, keyword: &str, target: HirId) {
        out.keyword(keyword);
        let Some(body) = self.body else { return };
        body.value.walk(&mut |expr| {
            if expr.id == target
                && let Some(label) = label_of(expr)
            {
                out.plain(" ").label(label);
            }
        });
    }

    fn closure(&self, out: &mut Printer, closure: &hir::Closure) {
        if closure.asyncness().is_some() {
            out.keyword("async ");
        }
        if closure.is_move {
            out.keyword("move ");
        }
        if closure.is_future() {
            self.expr(out, &closure.body);
            return;
        }

        let params = closure.params.iter().zip(&closure.decl.inputs);
        out.plain("|").separated(", ", params, |out, (pat, ty)| {
            self.pat(out, pat);
            if ty.kind != hir::TyKind::Infer {
                self.ty(out.plain(": "), ty);
            }
        });
        out.plain("|");
        if closure.decl.output.kind != hir::TyKind::Infer {
            self.ty(out.plain(" -> "), &closure.decl.output);
        }
        self.expr(out.plain(" "), &closure.body);
    }

    fn arm(&self, out: &mut Printer, arm: &hir::Arm) {
        out.at(arm.id, |out| {
            self.pat(out, &arm.pat);
            if let Some(guard) = &arm.guard {
                self.expr(out.keyword(" if "), guard);
            }
            self.expr(out.plain(" => "), &arm.body);
            out.plain(",").newline();
        });
    }

    fn block(&self, out: &mut Printer, block: &hir::Block) {
        labelled(out, block.label);
        if block.is_unsafe {
            out.keyword("unsafe ");
        }
        if block.statements.is_empty() && block.tail.is_none() {
            word(out, Class::Plain, "{}");
            return;
        }

        out.plain("{").newline();
        out.indented(|out| {
            for stmt in &block.statements {
                out.at(stmt.id, |out| self.statement(out, &stmt.kind));
                out.newline();
            }
            if let Some(tail) = &block.tail {
                self.expr(out, tail);
                out.newline();
            }
        });
        out.plain("}");
    }

    fn statement(&self, out: &mut Printer, statement: &StmtKind) {
        match statement {
            StmtKind::Expr(expr) => self.expr(out, expr),
            StmtKind::Semi(expr) => {
                self.expr(out, expr);
                out.plain(";");
            }
            StmtKind::Let(local) => self.local(out, local),
        }
    }

    fn local(&self, out: &mut Printer, local: &hir::Let) {
        out.keyword(if local.is_super { "super let " } else { "let " });
        self.pat(out, &local.pat);
        if let Some(ty) = &local.ty {
            self.ty(out.plain(": "), ty);
        }
        if let Some(init) = &local.init {
            self.expr(out.plain(" = "), init);
        }
        if let Some(block) = &local.otherwise {
            self.expr(out.keyword(" else "), block);
        }
        out.plain(";");
    }
}

pub fn literal(out: &mut Printer, literal: &Literal) {
    out.literal(match literal {
        Literal::Bool(value) => value.to_string(),
        Literal::Char(value) => format!("{value:?}"),
        Literal::Int(value, suffix) => format!("{value}{}", suffix.map_or("", hir::IntTy::name)),
        Literal::Float(digits, suffix) => {
            format!("{digits}{}", suffix.map_or("", |it| hir::Primitive::Float(it).name()))
        }
        Literal::Str(text) => format!("{text:?}"),
        Literal::ByteStr(bytes) => format!("b\"{}\"", bytes.escape_ascii()),
        Literal::CStr(bytes) => format!("c\"{}\"", bytes[..bytes.len() - 1].escape_ascii()),
    });
}

fn label_of(expr: &Expr) -> Option<Symbol> {
    if let ExprKind::Loop { label, .. } = expr.kind {
        return label;
    }
    let ExprKind::Block(block) = &expr.kind else { return None };
    block.label
}

fn labelled(out: &mut Printer, label: Option<Symbol>) -> &mut Printer {
    match label {
        Some(label) => out.label(label).plain(": "),
        None => out,
    }
}

fn precedence(expr: &Expr) -> u8 {
    use ExprKind::*;
    match &expr.kind {
        Assign(..) | AssignOp(..) | Break { .. } | Return(_) | Closure(_) => LOOSEST,
        Binary(op, ..) => strength(*op),
        Let(..) => strength(BinOp::Eq),
        Cast(..) => CAST,
        Unary(..) | AddrOf { .. } => PREFIX,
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
        | Block(_)
        | If { .. }
        | Match(..)
        | Loop { .. }
        | Continue { .. }
        | ConstBlock(..)
        | DropTemps(_)
        | Yield
        | TaskContext
        | Error => POSTFIX,
    }
}

fn strength(op: BinOp) -> u8 {
    use BinOp::*;
    match op {
        Or => 1,
        And => 2,
        Eq | Ne | Lt | Le | Gt | Ge => 3,
        BitOr => 4,
        BitXor => 5,
        BitAnd => 6,
        Shl | Shr => 7,
        Add | Sub => 8,
        Mul | Div | Rem => 9,
    }
}
