//! Rewrites an assignment to several places as a `let` and plain assignments.
//!
//! ```text
//! (a, b) = (b, a)      =>      { let (part0, part1) = (b, a); a = part0; b = part1; }
//! ```
//!
//! The left side was parsed as an expression, since the parser had not yet seen the `=`. Here it
//! is read again as a pattern, with a new variable wherever it has a place.

use base::{HirId, Span};
use hir::{DefKind, Desugaring, ExprKind, Mutability, Pat, PatKind, Res, Stmt, StmtKind};
use syntax::ast::{self, ExprKind as Ast};

use crate::errors::expressions as errors;
use crate::owners::Lowerer;
use crate::sugar::Sugar;

impl Lowerer<'_> {
    pub fn lower_assign(
        &mut self,
        id: HirId,
        span: Span,
        left: &ast::Expr,
        right: &ast::Expr,
    ) -> ExprKind {
        if !self.is_pattern(left) {
            return ExprKind::Assign(self.boxed(left), self.boxed(right));
        }
        self.cx.journal().applied(id, || {
            let left = self.quote(left.span);
            format!("`{left}` is no place, so a `let` takes the value apart first")
        });
        let at = self.sugar(id, Desugaring::DestructuringAssignment, span);

        // The assignments are found along with the pattern, so the `let` is put before them afterwards.
        let mut statements = Vec::new();
        let pat = self.destructure(left, &mut statements);
        let init = Some(self.lower_expr(right));
        let local = hir::Let { is_super: false, pat, ty: None, init, otherwise: None };
        statements.insert(0, Stmt { id: self.made_id(at), kind: StmtKind::Let(Box::new(local)) });
        self.plain_block(at, statements, None)
    }

    /// Whether the left side has a shape to take apart. Anything else is a place.
    fn is_pattern(&self, expr: &ast::Expr) -> bool {
        match &expr.kind {
            Ast::Underscore | Ast::Tuple(_) | Ast::Array(_) | Ast::Struct { .. } => true,
            Ast::Paren(inner) => is_rest(inner) || base::with_stack(|| self.is_pattern(inner)),
            // `Some(a) = ..` is a pattern, and `f(a) = ..` is not.
            Ast::Call(callee, _) => self.constructor(callee).is_some(),
            Ast::Path(_) => self.constructor(expr).is_some(),
            Ast::Literal(_)
            | Ast::Repeat(..)
            | Ast::MethodCall { .. }
            | Ast::Field(..)
            | Ast::Index(..)
            | Ast::Unary(..)
            | Ast::Borrow(..)
            | Ast::RawBorrow(..)
            | Ast::Binary { .. }
            | Ast::Assign { .. }
            | Ast::Cast(..)
            | Ast::Range { .. }
            | Ast::Try(_)
            | Ast::Let(..)
            | Ast::If { .. }
            | Ast::Match(..)
            | Ast::Loop { .. }
            | Ast::While { .. }
            | Ast::For { .. }
            | Ast::Block { .. }
            | Ast::ConstBlock(_)
            | Ast::Closure(_)
            | Ast::Break(..)
            | Ast::Continue(_)
            | Ast::Return(_)
            | Ast::Async { .. }
            | Ast::Await(_)
            | Ast::MacroCall(_)
            | Ast::Refused(_)
            | Ast::Error => false,
        }
    }

    /// The path that `expr` is, if it names a struct or a variant.
    fn constructor<'e>(&self, expr: &'e ast::Expr) -> Option<&'e ast::Path> {
        let Ast::Path(path) = &expr.kind else { return None };
        let partial = self.names.paths[&path.id];
        let is_constructor = match partial.res {
            Res::SelfAlias(_) | Res::Def(DefKind::TypeAlias, _) => true,
            Res::Def(DefKind::Struct | DefKind::Variant, _) => partial.unresolved == 0,
            _ => false,
        };
        is_constructor.then_some(path)
    }

    /// The pattern that `expr` looks like. Adds an assignment for each place in it.
    fn destructure(&mut self, expr: &ast::Expr, assignments: &mut Vec<Stmt>) -> Pat {
        if !self.is_pattern(expr) {
            let at = Sugar(Desugaring::DestructuringAssignment, expr.span);
            let name = format!("part{}", assignments.len());
            let (pat, part) = self.variable(at, &name, Mutability::Not);
            let place = self.boxed(expr);
            let assign = self.made(at, ExprKind::Assign(place, Box::new(part)));
            assignments.push(Stmt { id: self.made_id(at), kind: StmtKind::Semi(assign) });
            return pat;
        }

        let id = self.id(expr.span);
        Pat { id, kind: base::with_stack(|| self.destructure_shape(expr, assignments)) }
    }

    fn destructure_shape(&mut self, expr: &ast::Expr, assignments: &mut Vec<Stmt>) -> PatKind {
        match &expr.kind {
            // `(..)` is parsed as a range in parentheses.
            Ast::Paren(inner) if is_rest(inner) => {
                PatKind::Tuple { elements: vec![], rest: Some(0) }
            }
            Ast::Paren(inner) => base::with_stack(|| self.destructure_shape(inner, assignments)),
            Ast::Tuple(elements) => {
                let (elements, rest) = self.destructure_elements(elements, assignments);
                PatKind::Tuple { elements, rest }
            }
            Ast::Array(elements) => self.destructure_array(elements, expr.span, assignments),
            Ast::Call(callee, args) => self.destructure_call(callee, args, assignments),
            Ast::Struct { path, fields, rest } => {
                self.destructure_struct(path, fields, rest, assignments)
            }
            Ast::Path(path) => {
                let path = self.lower_path(path);
                self.path_pattern(path, expr.span)
            }
            Ast::Underscore => PatKind::Wild,
            Ast::Literal(_)
            | Ast::Repeat(..)
            | Ast::MethodCall { .. }
            | Ast::Field(..)
            | Ast::Index(..)
            | Ast::Unary(..)
            | Ast::Borrow(..)
            | Ast::RawBorrow(..)
            | Ast::Binary { .. }
            | Ast::Assign { .. }
            | Ast::Cast(..)
            | Ast::Range { .. }
            | Ast::Try(_)
            | Ast::Let(..)
            | Ast::If { .. }
            | Ast::Match(..)
            | Ast::Loop { .. }
            | Ast::While { .. }
            | Ast::For { .. }
            | Ast::Block { .. }
            | Ast::ConstBlock(_)
            | Ast::Closure(_)
            | Ast::Break(..)
            | Ast::Continue(_)
            | Ast::Return(_)
            | Ast::Async { .. }
            | Ast::Await(_)
            | Ast::MacroCall(_)
            | Ast::Refused(_)
            | Ast::Error => base::bug!("this expression should look like a pattern"),
        }
    }

    /// `[first, .., last] = array`
    fn destructure_array(
        &mut self,
        elements: &[ast::Expr],
        span: Span,
        assignments: &mut Vec<Stmt>,
    ) -> PatKind {
        let (mut before, rest) = self.destructure_elements(elements, assignments);
        let Some(position) = rest else {
            return PatKind::Slice { before, rest: None, after: Vec::new() };
        };
        let after = before.split_off(position);
        let rest = Pat { id: self.id(span), kind: PatKind::Wild };
        PatKind::Slice { before, rest: Some(Box::new(rest)), after }
    }

    /// `Pair(a, b) = pair`
    fn destructure_call(
        &mut self,
        callee: &ast::Expr,
        args: &[ast::Expr],
        assignments: &mut Vec<Stmt>,
    ) -> PatKind {
        let path = self.constructor(callee).expect("only a constructor's call is a pattern");
        let path = Box::new(self.lower_path(path));
        let (elements, rest) = self.destructure_elements(args, assignments);
        PatKind::TupleStruct { path, elements, rest }
    }

    /// `Point { x: a, .. } = point`
    fn destructure_struct(
        &mut self,
        path: &ast::Path,
        fields: &[ast::FieldInit],
        rest: &ast::StructRest,
        assignments: &mut Vec<Stmt>,
    ) -> PatKind {
        if let ast::StructRest::Base(base) = rest {
            self.cx.emit(errors::base_in_assignment(base.span));
        }

        let path = Box::new(self.lower_path(path));
        let field = |field: &ast::FieldInit| hir::FieldPat {
            id: self.focused_id(field.span, field.name.span),
            name: field.name.name,
            pat: self.destructure(&field.value, assignments),
        };
        let fields = fields.iter().map(field).collect();
        PatKind::Struct { path, fields, has_rest: *rest != ast::StructRest::None }
    }

    /// The elements without `..`, and how many of them came before it.
    fn destructure_elements(
        &mut self,
        elements: &[ast::Expr],
        assignments: &mut Vec<Stmt>,
    ) -> (Vec<Pat>, Option<usize>) {
        if let Some(second) = elements.iter().filter(|it| is_rest(it)).nth(1) {
            self.cx.emit(errors::second_rest(second.span));
        }
        let places = elements.iter().filter(|it| !is_rest(it));
        let pats = places.map(|it| self.destructure(it, assignments)).collect();
        (pats, elements.iter().position(is_rest))
    }
}

fn is_rest(expr: &ast::Expr) -> bool {
    matches!(expr.kind, Ast::Range { start: None, end: None, .. })
}
