//! Lowers literals, and the expressions that stand inside types.
//!
//! The `2 * N` in `[u8; 2 * N]` must be checked and run before the type that holds it is known,
//! so it cannot be part of any function's body. It becomes an owner of its own: an *anonymous
//! constant*. A literal or a lone name needs no running, and is kept as it is.

use base::{DefId, Symbol};
use hir::{AnonConstRole, ConstArg, ConstArgKind, DefKind, Literal, Primitive, Res};
use syntax::ast::{self, ExprKind};

use crate::elision::Elision;
use crate::owners::Lowerer;

impl Lowerer<'_> {
    pub fn lower_const_arg(&mut self, value: &ast::Expr, role: AnonConstRole) -> ConstArg {
        let id = self.id(value.span);
        let kind = self.simple_const(value).unwrap_or_else(|| {
            self.cx.journal().applied(id, || {
                let value = self.quote(value.span);
                format!("`{value}` has to be computed, so it is a body of its own")
            });
            ConstArgKind::Item(self.lower_anon_const(value, role))
        });
        ConstArg { id, kind }
    }

    /// `_`, a literal, a negated integer or a lone name.
    fn simple_const(&self, value: &ast::Expr) -> Option<ConstArgKind> {
        if is_underscore(value) {
            return Some(ConstArgKind::Infer);
        }
        if let ExprKind::Literal(literal) = &value.kind {
            return Some(ConstArgKind::Literal { literal: lower_literal(literal), negated: false });
        }
        if let ExprKind::Unary(ast::UnaryOp::Neg, operand) = &value.kind
            && let ExprKind::Literal(literal @ ast::Literal::Integer(..)) = &operand.kind
        {
            return Some(ConstArgKind::Literal { literal: lower_literal(literal), negated: true });
        }

        let path = value.as_lone_path().filter(|path| path.as_ident().is_some())?;
        match self.names.paths[&path.id].res {
            Res::Def(DefKind::ConstParam, def) => Some(ConstArgKind::Param(def)),
            Res::Def(DefKind::Const, def) => Some(ConstArgKind::Item(def)),
            _ => None,
        }
    }

    pub fn lower_anon_const(&mut self, value: &ast::Expr, role: AnonConstRole) -> DefId {
        let def = self.new_def(self.owner.def, "{constant}");
        self.lower_owner(def, value.span, None, |this| {
            this.lower_initializer(value);
            this.bare_item(hir::ItemKind::AnonConst(role))
        });
        def
    }

    /// Makes `value` the body of the current owner, a constant or a static.
    pub fn lower_initializer(&mut self, value: &ast::Expr) {
        let value = self.with_elision(Elision::Inferred, |this| this.lower_expr(value));
        self.set_body(Vec::new(), value);
    }
}

/// `function::<constant>`
pub fn with_constant_argument(function: &ast::Expr, constant: &ast::Expr) -> ast::Expr {
    let mut function = function.clone();
    let value = Box::new(constant.clone());
    let args = vec![ast::GenericArg::Const(ast::AnonConst { id: constant.id, value })];
    if let ExprKind::Path(path) = &mut function.kind
        && let Some(name) = path.segments.last_mut()
    {
        name.args = Some(Box::new(ast::GenericArgs::Angled { args, span: constant.span }));
    }
    function
}

pub fn lower_literal(literal: &ast::Literal) -> Literal {
    let suffix_type = |suffix: &Option<Symbol>| Primitive::named((*suffix)?.as_str());
    match literal {
        ast::Literal::Bool(value) => Literal::Bool(*value),
        ast::Literal::Char(value) => Literal::Char(*value),
        ast::Literal::Byte(value) => Literal::Int((*value).into(), Some(hir::IntTy::U8)),
        ast::Literal::Integer(value, suffix) => match suffix_type(suffix) {
            Some(Primitive::Int(int)) => Literal::Int(*value, Some(int)),
            _ => Literal::Int(*value, None),
        },
        ast::Literal::Float(digits, suffix) => match suffix_type(suffix) {
            Some(Primitive::Float(float)) => Literal::Float(*digits, Some(float)),
            _ => Literal::Float(*digits, None),
        },
        ast::Literal::Str(text) => Literal::Str(*text),
        ast::Literal::ByteStr(bytes) => Literal::ByteStr(bytes.clone()),
        ast::Literal::CStr(bytes) => Literal::CStr(bytes.clone()),
    }
}

fn is_underscore(mut expr: &ast::Expr) -> bool {
    while let ExprKind::Paren(inner) = &expr.kind {
        expr = inner;
    }
    expr.kind == ExprKind::Underscore
}
