//! Parses what a macro matched, where the macro's body puts it.
//!
//! ```text
//! $e * 2   with   $e = 1 + 1          ⟦1 + 1⟧ * 2   =>   Binary(*, Binary(+, 1, 1), 2)
//! ```
//!
//! The fragment arrives as one terminal, and its tokens are parsed by a run of their own. So its
//! neighbours cannot take a part of it, as they would with the macros of C.

use base::with_stack;
use syntax::ast::*;
use syntax::token::{Delimiter, Group};

use super::{Builder, Purpose, block, item, unnamed};
use crate::errors::parsed as errors;
use crate::measure::start_terminal;
use crate::{Parsed, parse};

impl Builder<'_> {
    /// `None` if the fragment has an error, or if nobody will look at the tree.
    fn reparse(&self, fragment: &Group) -> Option<Parsed> {
        let Delimiter::Invisible(specifier) = fragment.delimiter else { return None };
        if self.purpose == Purpose::Measure {
            return None;
        }
        let start = start_terminal(specifier).unwrap_or("start expr");
        let (parsed, errors) = with_stack(|| parse(self.cx, start, &fragment.trees, fragment.span));
        for error in errors {
            self.report(error);
        }
        parsed
    }

    pub fn expr_fragment(&self, fragment: &Group) -> Box<Expr> {
        match self.reparse(fragment) {
            Some(Parsed::Expr(expr)) => expr,
            _ => Expr::new(ExprKind::Error, fragment.span),
        }
    }

    /// `$e(x)` with `$e = a.b` calls a field, so it must not come out as the method call `a.b(x)`.
    pub fn operand_fragment(&self, fragment: &Group) -> Box<Expr> {
        let expr = self.expr_fragment(fragment);
        let span = expr.span;
        if matches!(expr.kind, ExprKind::Field(..)) {
            Expr::new(ExprKind::Paren(expr), span)
        } else {
            expr
        }
    }

    /// The `$e` of the pattern `-$e`.
    pub fn literal_fragment(&self, fragment: &Group) -> Box<Expr> {
        let expr = self.expr_fragment(fragment);
        if matches!(expr.kind, ExprKind::Literal(_) | ExprKind::Refused(_) | ExprKind::Error) {
            return expr;
        }
        self.refuse(errors::negated_non_literal(expr.span));
        Expr::new(ExprKind::Error, expr.span)
    }

    pub fn ty_fragment(&self, fragment: &Group) -> Box<Ty> {
        match self.reparse(fragment) {
            Some(Parsed::Ty(ty)) => ty,
            _ => Ty::new(TyKind::Error, fragment.span),
        }
    }

    pub fn pat_fragment(&self, fragment: &Group) -> Box<Pat> {
        match self.reparse(fragment) {
            Some(Parsed::Pat(pat)) => pat,
            _ => Pat::new(PatKind::Error, fragment.span),
        }
    }

    pub fn block_fragment(&self, fragment: &Group) -> Box<Block> {
        match self.reparse(fragment) {
            Some(Parsed::Block(block)) => block,
            _ => block(Vec::new(), fragment.span),
        }
    }

    /// A `$p:path`, or a `$t:ty` that names the trait of an impl.
    pub fn path_fragment(&self, fragment: &Group) -> Path {
        match self.reparse(fragment) {
            Some(Parsed::Path(path)) => return path,
            Some(Parsed::Ty(ty)) => match ty.kind {
                TyKind::Path(path) => return path,
                _ => self.refuse(errors::type_as_trait(ty.span)),
            },
            _ => {}
        }
        Path::from_ident(Ident::new("_", fragment.span))
    }

    pub fn stmt_fragment(&self, fragment: &Group) -> StmtKind {
        if let Some(Parsed::Stmts(mut stmts)) = self.reparse(fragment)
            && let Some(stmt) = stmts.pop()
        {
            return stmt.kind;
        }
        StmtKind::Expr(Expr::new(ExprKind::Error, fragment.span))
    }

    pub fn item_fragment(&self, fragment: &Group) -> Box<Item> {
        if let Some(Parsed::Item(item)) = self.reparse(fragment) {
            return item;
        }
        let abi = Ident::new("C", fragment.span);
        let nothing = ItemKind::ExternBlock { is_unsafe: true, abi, items: Vec::new() };
        item(Visibility::Inherited, unnamed(nothing), fragment.span)
    }
}
