//! Lowers expressions, blocks and statements. Most keep their shape; the rest go to `sugar`.

use base::{HirId, Span, Symbol};
use hir::{BinOp, Expr, ExprKind, Mutability, Stmt, StmtKind, UnOp};
use syntax::ast::{self, ExprKind as Ast};

use crate::constants::{lower_literal, with_constant_argument};
use crate::errors::expressions as errors;
use crate::futures::await_keyword;
use crate::items::Parent;
use crate::jumps::{Enclosing, TargetKind};
use crate::owners::{Lowerer, mutability};

impl Lowerer<'_> {
    pub fn lower_expr(&mut self, expr: &ast::Expr) -> Expr {
        let id = match focus(expr) {
            Some(focus) => self.focused_id(expr.span, focus),
            None => self.id(expr.span),
        };
        Expr { id, kind: base::with_stack(|| self.lower_expr_kind(expr, id)) }
    }

    pub fn boxed(&mut self, expr: &ast::Expr) -> Box<Expr> {
        Box::new(self.lower_expr(expr))
    }

    fn lower_all(&mut self, exprs: &[ast::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.lower_expr(expr)).collect()
    }

    fn lower_expr_kind(&mut self, expr: &ast::Expr, id: HirId) -> ExprKind {
        match &expr.kind {
            Ast::Paren(named) if ast::Attribute::find(&expr.attributes, "symbol").is_some() => {
                self.lower_symbol(named, id)
            }
            // The shape of the tree already says what the parentheses did.
            Ast::Paren(inner) => base::with_stack(|| self.lower_expr_kind(inner, id)),
            Ast::Literal(literal) => ExprKind::Literal(lower_literal(literal)),
            Ast::Path(path) => ExprKind::Path(self.lower_path(path)),
            Ast::Tuple(elements) => ExprKind::Tuple(self.lower_all(elements)),
            Ast::Array(elements) => ExprKind::Array(self.lower_all(elements)),
            Ast::Repeat(value, count) => ExprKind::Repeat(
                self.boxed(value),
                self.lower_const_arg(&count.value, hir::AnonConstRole::ArrayLength),
            ),
            Ast::Struct { path, fields, rest } => self.lower_struct_expr(path, fields, rest),

            // Calls and operators stay: what each means depends on types.
            Ast::Call(callee, args)
                if self.names.wants_constant_last(callee)
                    && let [others @ .., last] = &args[..] =>
            {
                ExprKind::Call(
                    self.boxed(&with_constant_argument(callee, last)),
                    self.lower_all(others),
                )
            }
            Ast::Call(callee, args) => ExprKind::Call(self.boxed(callee), self.lower_all(args)),
            Ast::MethodCall { receiver, method, args } => ExprKind::MethodCall {
                receiver: self.boxed(receiver),
                method: Box::new(self.lower_segment(method, None)),
                args: self.lower_all(args),
                edition: self.edition_at(method.ident.span),
            },
            Ast::Field(value, name) => ExprKind::Field(self.boxed(value), name.name),
            Ast::Index(value, index) => ExprKind::Index(self.boxed(value), self.boxed(index)),
            Ast::Unary(op, operand) => ExprKind::Unary(unary_op(*op), self.boxed(operand)),
            Ast::Borrow(written, place) => self.lower_borrow(false, mutability(*written), place),
            Ast::RawBorrow(written, place) => self.lower_borrow(true, mutability(*written), place),
            Ast::Binary { op, left, right, .. } => {
                ExprKind::Binary(binary_op(*op), self.boxed(left), self.boxed(right))
            }
            Ast::Assign { op: Some(op), left, right, .. } => {
                ExprKind::AssignOp(binary_op(*op), self.boxed(left), self.boxed(right))
            }
            Ast::Assign { op: None, left, right, .. } => {
                self.lower_assign(id, expr.span, left, right)
            }
            Ast::Cast(value, ty) => ExprKind::Cast(self.boxed(value), Box::new(self.lower_ty(ty))),
            Ast::Range { start, end, inclusive } => {
                self.lower_range(id, expr.span, start.as_deref(), end.as_deref(), *inclusive)
            }

            // Control flow.
            Ast::Try(operand) => self.lower_try(id, expr.span, operand),
            Ast::Let(pat, value) => ExprKind::Let(Box::new(self.lower_pat(pat)), self.boxed(value)),
            Ast::If { condition, then, otherwise } => {
                self.lower_if(id, expr.span, condition, then, otherwise.as_deref())
            }
            Ast::Match(scrutinee, arms) => ExprKind::Match(
                self.boxed(scrutinee),
                arms.iter().map(|arm| self.lower_arm(arm)).collect(),
                hir::MatchSource::Match,
            ),
            Ast::Loop { label, body } => {
                let body =
                    self.in_target(expr, id, TargetKind::Loop, |this| this.lower_block(body));
                ExprKind::Loop { label: label_name(label), body: Box::new(body) }
            }
            Ast::While { label, condition, body } => {
                self.lower_while(expr, id, label_name(label), condition, body)
            }
            Ast::For { label, pat, iterable, body } => {
                self.lower_for(expr, id, label_name(label), pat, iterable, body)
            }
            Ast::Block { label: None, block } => self.lower_block_kind(None, block),
            Ast::Block { label, block } => self.in_target(expr, id, TargetKind::Block, |this| {
                this.lower_block_kind(label_name(label), block)
            }),
            Ast::ConstBlock(constant) => self.lower_const_block(expr, &constant.value),
            Ast::Closure(closure) => self.lower_closure(expr, closure),
            Ast::Async { is_move, block } => self.lower_async_block(expr.span, *is_move, block),
            Ast::Await(operand) => self.lower_await(id, expr.span, operand),
            Ast::Break(label, value) => self.lower_break(expr.span, *label, value.as_deref()),
            Ast::Continue(label) => self.lower_continue(expr.span, *label),
            Ast::Return(value) => ExprKind::Return(value.as_ref().map(|value| self.boxed(value))),

            Ast::Underscore => {
                self.cx.emit(errors::underscore_as_value(expr.span));
                ExprKind::Error
            }
            // An earlier stage has reported these.
            Ast::MacroCall(_) | Ast::Refused(_) | Ast::Error => ExprKind::Error,
        }
    }

    fn lower_if(
        &mut self,
        id: HirId,
        span: Span,
        condition: &ast::Expr,
        then: &ast::Block,
        otherwise: Option<&ast::Expr>,
    ) -> ExprKind {
        self.explain_if_let(id, condition, otherwise.is_some());
        ExprKind::If {
            condition: self.boxed(condition),
            then: Box::new(self.lower_block(then)),
            otherwise: otherwise.map(|otherwise| self.boxed(otherwise)),
            edition: self.edition_at(span),
        }
    }

    fn lower_const_block(&mut self, expr: &ast::Expr, block: &ast::Expr) -> ExprKind {
        let (def, value) =
            self.in_nested_body("{const}", Enclosing::Nothing, expr.span, None, |this| {
                this.boxed(block)
            });
        ExprKind::ConstBlock(def, value)
    }

    fn lower_borrow(&mut self, raw: bool, mutability: Mutability, place: &ast::Expr) -> ExprKind {
        ExprKind::AddrOf { raw, mutability, place: self.boxed(place) }
    }

    /// A `sym` operand of `asm!`, which is about to be cast to a pointer.
    fn lower_symbol(&mut self, named: &ast::Expr, id: HirId) -> ExprKind {
        let path = match &named.kind {
            // A macro's `$name:expr` comes in parentheses.
            Ast::Paren(inner) => return self.lower_symbol(inner, id),
            Ast::Path(path) => self.names.paths[&path.id],
            _ => {
                self.cx.emit(errors::symbol_is_no_path(named.span));
                return ExprKind::Error;
            }
        };
        if let hir::Res::Def(hir::DefKind::Static, _) = path.res {
            self.lower_borrow(true, Mutability::Not, named)
        } else {
            self.lower_expr_kind(named, id)
        }
    }

    fn lower_struct_expr(
        &mut self,
        path: &ast::Path,
        fields: &[ast::FieldInit],
        rest: &ast::StructRest,
    ) -> ExprKind {
        let path = Box::new(self.lower_path(path));
        let lower_field = |field: &ast::FieldInit| hir::FieldInit {
            id: self.focused_id(field.span, field.name.span),
            name: field.name.name,
            value: self.lower_expr(&field.value),
        };
        let fields = fields.iter().map(lower_field).collect();
        let base = match rest {
            ast::StructRest::None => None,
            ast::StructRest::Base(base) => Some(self.boxed(base)),
            ast::StructRest::Ignored(span) => {
                self.cx.emit(errors::dots_without_base(*span));
                return ExprKind::Error;
            }
        };
        ExprKind::Struct { path, fields, base }
    }

    fn lower_arm(&mut self, arm: &ast::Arm) -> hir::Arm {
        hir::Arm {
            id: self.id(arm.span),
            pat: self.lower_pat(&arm.pat),
            guard: arm.guard.as_ref().map(|guard| self.lower_expr(guard)),
            body: self.lower_expr(&arm.body),
        }
    }

    fn lower_closure(&mut self, expr: &ast::Expr, closure: &ast::Closure) -> ExprKind {
        let inputs = closure.params.iter().map(|param| self.lower_ty(&param.ty)).collect();
        let decl = self.closure_decl(inputs, closure.output.as_deref(), closure.head_span);

        let lower_inside = |this: &mut Self| {
            let params = closure.params.iter().map(|param| this.lower_pat(&param.pat)).collect();
            (params, this.lower_expr(&closure.body))
        };
        let name = if closure.is_async { hir::Asyncness::Closure.def_name() } else { "{closure}" };
        let (def, (params, body)) =
            self.in_nested_body(name, Enclosing::Closure, expr.span, focus(expr), lower_inside);
        let is_move = closure.is_move;
        let edition = self.edition_at(expr.span);
        ExprKind::Closure(Box::new(hir::Closure { def, is_move, edition, decl, params, body }))
    }

    /// A result that is not written is left to be inferred, and is placed at `head`.
    pub fn closure_decl(
        &mut self,
        inputs: Vec<hir::Ty>,
        output: Option<&ast::Ty>,
        head: Span,
    ) -> hir::FnDecl {
        let output = match output {
            Some(output) => self.lower_result_ty(output),
            None => hir::Ty { id: self.id(head), kind: hir::TyKind::Infer },
        };
        hir::FnDecl { inputs, output, is_unsafe: false, abi: hir::Abi::Rust, variadic: false }
    }

    /// A closure or a `const` block has a `DefId`, since it gets its own MIR. It is no owner,
    /// since its types are inferred together with those around it.
    pub fn in_nested_body<R>(
        &mut self,
        description: &str,
        enclosing: Enclosing,
        span: Span,
        head: Option<Span>,
        lower: impl FnOnce(&mut Self) -> R,
    ) -> (base::DefId, R) {
        let def = self.new_def(self.owner.innermost, description);
        self.locate(def, span, head);
        let outer = std::mem::replace(&mut self.owner.innermost, def);
        let result = self.enclosed_by(enclosing, lower);
        self.owner.innermost = outer;
        (def, result)
    }

    pub fn lower_block(&mut self, block: &ast::Block) -> Expr {
        Expr { id: self.id(block.span), kind: self.lower_block_kind(None, block) }
    }

    fn lower_block_kind(&mut self, label: Option<Symbol>, block: &ast::Block) -> ExprKind {
        let traits_in_scope =
            self.names.traits_in_scope.get(&block.id).cloned().unwrap_or_default();
        let outer_traits = self.traits_in_scope.len();
        self.traits_in_scope.extend(&traits_in_scope);

        // A last expression with no semicolon is the value of the block.
        let (stmts, tail) = match block.stmts.split_last() {
            Some((ast::Stmt { kind: ast::StmtKind::Expr(tail), .. }, stmts)) => (stmts, Some(tail)),
            _ => (&block.stmts[..], None),
        };
        let mut statements = Vec::with_capacity(stmts.len());
        statements.extend(stmts.iter().filter_map(|stmt| self.lower_stmt(stmt)));
        let tail = tail.map(|tail| self.lower_expr(tail));
        self.traits_in_scope.truncate(outer_traits);

        let is_unsafe = block.is_unsafe;
        let edition = self.edition_at(block.span);
        let block = hir::Block { label, is_unsafe, edition, traits_in_scope, statements, tail };
        ExprKind::Block(Box::new(block))
    }

    fn lower_stmt(&mut self, stmt: &ast::Stmt) -> Option<Stmt> {
        let kind = match &stmt.kind {
            ast::StmtKind::Let(local) => StmtKind::Let(Box::new(hir::Let {
                is_super: local.is_super,
                pat: self.lower_pat(&local.pat),
                ty: local.ty.as_ref().map(|ty| self.lower_ty(ty)),
                init: local.value.as_ref().map(|value| self.lower_expr(value)),
                otherwise: local.otherwise.as_ref().map(|block| self.lower_block(block)),
            })),
            ast::StmtKind::Expr(expr) => StmtKind::Expr(self.lower_expr(expr)),
            ast::StmtKind::Semi(expr) => StmtKind::Semi(self.lower_expr(expr)),
            // An item is an owner of its own, and leaves no statement.
            ast::StmtKind::Item(item) => {
                self.lower_item(item, Parent::ModuleOrBlock);
                return None;
            }
            ast::StmtKind::MacroCall { .. } => return None,
        };
        Some(Stmt { id: self.id(stmt.span), kind })
    }
}

/// The part of an expression that a message about its name or its operator points at.
fn focus(mut expr: &ast::Expr) -> Option<Span> {
    while let Ast::Paren(inner) = &expr.kind {
        expr = inner;
    }
    match &expr.kind {
        Ast::Path(path) => Some(path.segments.last()?.ident.span),
        Ast::Struct { path, .. } => Some(path.segments.last()?.ident.span),
        Ast::MethodCall { method, .. } => Some(method.ident.span),
        Ast::Field(_, name) => Some(name.span),
        Ast::Binary { op_span, .. } | Ast::Assign { op_span, .. } => Some(*op_span),
        // The brackets, if they were written together with what is before them.
        Ast::Index(base, _)
            if base.span.context == expr.span.context && expr.span.contains(base.span) =>
        {
            Some(Span { start: base.span.end, ..expr.span })
        }
        Ast::Closure(closure) => Some(closure.head_span),
        Ast::Async { .. } => Some(expr.span.part(0, "async".len())),
        Ast::Await(_) => Some(await_keyword(expr.span)),
        Ast::Try(_) => Some(expr.span.last_byte()),
        Ast::Literal(_)
        | Ast::Paren(_)
        | Ast::Tuple(_)
        | Ast::Array(_)
        | Ast::Repeat(..)
        | Ast::Call(..)
        | Ast::Index(..)
        | Ast::Unary(..)
        | Ast::Borrow(..)
        | Ast::RawBorrow(..)
        | Ast::Cast(..)
        | Ast::Range { .. }
        | Ast::Let(..)
        | Ast::If { .. }
        | Ast::Match(..)
        | Ast::Loop { .. }
        | Ast::While { .. }
        | Ast::For { .. }
        | Ast::Block { .. }
        | Ast::ConstBlock(_)
        | Ast::Break(..)
        | Ast::Continue(_)
        | Ast::Return(_)
        | Ast::Underscore
        | Ast::MacroCall(_)
        | Ast::Refused(_)
        | Ast::Error => None,
    }
}

fn label_name(label: &Option<ast::Lifetime>) -> Option<Symbol> {
    label.map(|label| label.ident.name)
}

fn unary_op(op: ast::UnaryOp) -> UnOp {
    match op {
        ast::UnaryOp::Deref => UnOp::Deref,
        ast::UnaryOp::Not => UnOp::Not,
        ast::UnaryOp::Neg => UnOp::Neg,
    }
}

fn binary_op(op: ast::BinaryOp) -> BinOp {
    macro_rules! same_names {
        ($($name:ident)*) => { match op { $(ast::BinaryOp::$name => BinOp::$name,)* } };
    }
    same_names!(Add Sub Mul Div Rem And Or BitAnd BitOr BitXor Shl Shr Eq Ne Lt Le Gt Ge)
}
