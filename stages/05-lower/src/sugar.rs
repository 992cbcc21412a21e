//! Rewrites `while`, `for`, `?` and ranges with `loop`, `match` and calls to the library.
//!
//! The library's items are named as lang items and the new variables by their ids, so no name in
//! the program can capture them or be captured by them.

use base::{HirId, Span, Symbol};
use hir::{BindingMode, Desugaring, Expr, ExprKind, LangItem, MatchSource, Mutability};
use hir::{Pat, PatKind, QPath, Res, Stmt, StmtKind};
use syntax::ast;

use crate::jumps::{Enclosing, TargetKind};
use crate::owners::Lowerer;

/// Where made-up nodes will say that they come from.
#[derive(Clone, Copy)]
pub struct Sugar(pub Desugaring, pub Span);

impl Lowerer<'_> {
    /// ```text
    /// while condition { body }      =>      loop { if condition { body } else { break } }
    /// ```
    pub fn lower_while(
        &mut self,
        expr: &ast::Expr,
        id: HirId,
        label: Option<Symbol>,
        condition: &ast::Expr,
        body: &ast::Block,
    ) -> ExprKind {
        self.cx.journal().applied(id, || {
            let condition = self.quote(condition.span);
            format!("`while` is a `loop` that first tests `{condition}`, and breaks if that fails")
        });
        let at = self.sugar(id, Desugaring::WhileLoop, expr.span);
        let head = Sugar(Desugaring::WhileLoop, condition.span);

        let (condition, then) = self.in_target(expr, id, TargetKind::WhileOrFor, |this| {
            let condition =
                this.enclosed_by(Enclosing::WhileCondition, |this| this.boxed(condition));
            (condition, Box::new(this.lower_block(body)))
        });

        let leave = self.made(head, ExprKind::Break { target: id, value: None });
        let otherwise = Some(Box::new(self.block_of(head, leave)));
        let edition = self.edition_at(expr.span);
        let test = self.made(at, ExprKind::If { condition, then, otherwise, edition });
        ExprKind::Loop { label, body: Box::new(self.block_of(at, test)) }
    }

    /// ```text
    /// for pat in iterable { body }      =>      match IntoIterator::into_iter(iterable) {
    ///                                               mut iter => loop {
    ///                                                   match Iterator::next(&mut iter) {
    ///                                                       None => break,
    ///                                                       Some(pat) => { body }
    ///                                                   }
    ///                                               }
    ///                                           }
    /// ```
    /// The outer `match` is no `let`, so that the temporaries of `iterable` last for the whole loop.
    pub fn lower_for(
        &mut self,
        expr: &ast::Expr,
        id: HirId,
        label: Option<Symbol>,
        pat: &ast::Pat,
        iterable: &ast::Expr,
        body: &ast::Block,
    ) -> ExprKind {
        self.cx.journal().applied(id, || {
            let iterable = self.quote(iterable.span);
            format!(
                "`for` turns `{iterable}` into an iterator, and calls `next` until it gets `None`"
            )
        });
        let at = self.sugar(id, Desugaring::ForLoop, expr.span);
        let head = Sugar(Desugaring::ForLoop, iterable.span);

        // `IntoIterator::into_iter(iterable)`, and the `mut iter` that will hold it.
        let iterable = self.lower_expr(iterable);
        let iterator = self.call(head, LangItem::IntoIter, vec![iterable]);
        let (iter_pat, iter) = self.variable(head, "iter", Mutability::Mut);

        // `Iterator::next(&mut iter)`
        let borrow = self.mutable_borrow(head, iter);
        let next = self.call(head, LangItem::Next, vec![borrow]);

        // The two arms. The loop gets its id first, since a `break` in either must name it.
        let loop_id = self.made_id(at);
        let none = self.unit_variant_pat(head, LangItem::None);
        let leave = self.made(head, ExprKind::Break { target: loop_id, value: None });
        let item = self.lower_pat(pat);
        let some = self.variant_pat(Sugar(Desugaring::ForLoop, pat.span), LangItem::Some, item);
        let body =
            self.in_target(expr, loop_id, TargetKind::WhileOrFor, |this| this.lower_block(body));
        let arms = vec![self.arm(head, none, leave), self.arm(at, some, body)];
        let step = self.made(at, ExprKind::Match(Box::new(next), arms, MatchSource::ForLoop));

        // The `loop`, and the outer `match`.
        let body = Box::new(self.block_of(at, step));
        let repeat = Expr { id: loop_id, kind: ExprKind::Loop { label, body } };
        let arms = vec![self.arm(at, iter_pat, repeat)];
        let whole = self.made(at, ExprKind::Match(Box::new(iterator), arms, MatchSource::ForLoop));
        ExprKind::DropTemps(Box::new(whole))
    }

    /// ```text
    /// operand?      =>      match Try::branch(operand) {
    ///                           Continue(value) => value,
    ///                           Break(residual) => return FromResidual::from_residual(residual),
    ///                       }
    /// ```
    pub fn lower_try(&mut self, id: HirId, span: Span, operand: &ast::Expr) -> ExprKind {
        self.cx.journal().applied(id, || {
            let operand = self.quote(operand.span);
            format!(
                "`?` goes on with the value in `{operand}`, or converts its failure and returns"
            )
        });
        let at = self.sugar(id, Desugaring::QuestionMark, span);
        let mark = Sugar(Desugaring::QuestionMark, span.last_byte());
        let operand = self.lower_expr(operand);
        let branch = self.call(at, LangItem::Branch, vec![operand]);

        // The patterns of the two arms, and the `return`.
        let (value_pat, value) = self.variable(at, "value", Mutability::Not);
        let go_on = self.variant_pat(mark, LangItem::Continue, value_pat);
        let (residual_pat, residual) = self.variable(mark, "residual", Mutability::Not);
        let stop = self.variant_pat(mark, LangItem::Break, residual_pat);
        let converted = self.call(mark, LangItem::FromResidual, vec![residual]);
        let leave = self.made(mark, ExprKind::Return(Some(Box::new(converted))));

        let arms = vec![self.arm(mark, go_on, value), self.arm(mark, stop, leave)];
        ExprKind::Match(Box::new(branch), arms, MatchSource::QuestionMark)
    }

    /// ```text
    /// a..b      =>      Range { start: a, end: b }
    /// ```
    pub fn lower_range(
        &mut self,
        id: HirId,
        span: Span,
        start: Option<&ast::Expr>,
        end: Option<&ast::Expr>,
        inclusive: bool,
    ) -> ExprKind {
        self.cx.journal().applied(id, || {
            let kind = match (start, end) {
                (None, None) => "RangeFull",
                (Some(_), None) => "RangeFrom",
                (None, Some(_)) => "RangeTo",
                (Some(_), Some(_)) => "Range",
            };
            let suffix = if inclusive { "Inclusive" } else { "" };
            format!("`{}` makes an ordinary struct, `std::ops::{kind}{suffix}`", self.quote(span))
        });
        let at = self.sugar(id, Desugaring::Range, span);

        let item = match (start, end, inclusive) {
            (None, None, _) => return ExprKind::Path(QPath::Lang(LangItem::RangeFull)),
            // It has a third field, a private one, to tell `0..=0` before its one step and after.
            (Some(start), Some(end), true) => {
                let new = self.made(at, ExprKind::Path(QPath::Lang(LangItem::RangeInclusiveNew)));
                let ends = vec![self.lower_expr(start), self.lower_expr(end)];
                return ExprKind::Call(Box::new(new), ends);
            }
            (Some(_), Some(_), false) => LangItem::Range,
            (Some(_), None, _) => LangItem::RangeFrom,
            (None, Some(_), false) => LangItem::RangeTo,
            (None, Some(_), true) => LangItem::RangeToInclusive,
        };

        let mut fields = Vec::new();
        for (name, value) in [("start", start), ("end", end)] {
            let Some(value) = value else { continue };
            let id = self.desugared_id(value.span, Desugaring::Range);
            fields.push(hir::FieldInit {
                id,
                name: Symbol::new(name),
                value: self.lower_expr(value),
            });
        }
        ExprKind::Struct { path: Box::new(QPath::Lang(item)), fields, base: None }
    }

    /// `if let` could be rewritten as a `match`, but a chain of them would need its `else` in
    /// several places. So it stays, with the `let` as a condition.
    pub fn explain_if_let(&self, id: HirId, condition: &ast::Expr, has_else: bool) {
        let ast::ExprKind::Let(pat, value) = &condition.kind else { return };
        self.cx.journal().declined(id, || {
            let pat = self.quote(pat.span);
            let value = self.quote(value.span);
            let otherwise = if has_else { "{ .. }" } else { "{}" };
            format!(
                "this stands for `match {value} {{ {pat} => {{ .. }} _ => {otherwise} }}`, \
                 and stays an `if` so that a `let` can be one of several conditions"
            )
        });
    }

    /// Notes that the node `id` was written as sugar, and says where its parts will come from.
    pub fn sugar(&mut self, id: HirId, desugaring: Desugaring, span: Span) -> Sugar {
        self.owner.nodes[id.index as usize].sugar = Some(desugaring);
        Sugar(desugaring, span)
    }

    /// The id of a node that the programmer did not write.
    pub fn made_id(&mut self, Sugar(desugaring, span): Sugar) -> HirId {
        self.desugared_id(span, desugaring)
    }

    /// An expression that the programmer did not write.
    pub fn made(&mut self, at: Sugar, kind: ExprKind) -> Expr {
        Expr { id: self.made_id(at), kind }
    }

    /// A new variable: the pattern that binds it, and one use of it.
    pub fn variable(&mut self, at: Sugar, name: &str, mutability: Mutability) -> (Pat, Expr) {
        let id = self.made_id(at);
        let name = Symbol::new(name);
        let mode = BindingMode::Value(mutability);
        let pat = Pat { id, kind: PatKind::Binding { name, variable: id, mode, subpattern: None } };
        let path = self.one_word_path(Res::Local(id), name, at.1);
        (pat, self.made(at, ExprKind::Path(path)))
    }

    /// `{ statements tail }`
    pub fn plain_block(&self, at: Sugar, statements: Vec<Stmt>, tail: Option<Expr>) -> ExprKind {
        ExprKind::Block(Box::new(hir::Block {
            label: None,
            is_unsafe: false,
            edition: self.edition_at(at.1),
            traits_in_scope: Vec::new(),
            statements,
            tail,
        }))
    }

    /// `{ only }`
    fn block_of(&mut self, at: Sugar, only: Expr) -> Expr {
        let statement = self.statement(at, StmtKind::Expr(only));
        let block = self.plain_block(at, vec![statement], None);
        self.made(at, block)
    }

    pub fn statement(&mut self, at: Sugar, kind: StmtKind) -> Stmt {
        Stmt { id: self.made_id(at), kind }
    }

    /// `&mut place`
    pub fn mutable_borrow(&mut self, at: Sugar, place: Expr) -> Expr {
        let place = Box::new(place);
        self.made(at, ExprKind::AddrOf { raw: false, mutability: Mutability::Mut, place })
    }

    /// `Variant`
    pub fn unit_variant_pat(&mut self, at: Sugar, variant: LangItem) -> Pat {
        let path = self.made(at, ExprKind::Path(QPath::Lang(variant)));
        Pat { id: self.made_id(at), kind: PatKind::Value(Box::new(path)) }
    }

    /// `function(args)`
    pub fn call(&mut self, at: Sugar, function: LangItem, args: Vec<Expr>) -> Expr {
        let callee = self.made(at, ExprKind::Path(QPath::Lang(function)));
        self.made(at, ExprKind::Call(Box::new(callee), args))
    }

    /// `Variant(field)`
    pub fn variant_pat(&mut self, at: Sugar, variant: LangItem, field: Pat) -> Pat {
        let path = Box::new(QPath::Lang(variant));
        let kind = PatKind::TupleStruct { path, elements: vec![field], rest: None };
        Pat { id: self.made_id(at), kind }
    }

    /// `pat => body`
    pub fn arm(&mut self, at: Sugar, pat: Pat, body: Expr) -> hir::Arm {
        hir::Arm { id: self.made_id(at), pat, guard: None, body }
    }
}
