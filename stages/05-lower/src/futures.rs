//! Rewrites `async fn` and `.await`, so that all that is left of them is `async` blocks and `yield`.
//!
//! An `async` block is lowered as a closure with no parameters: both capture what they use, and
//! neither runs where it is written.

use base::{DefId, HirId, Span, Symbol};
use hir::{AssocConstraint, AssocConstraintKind, Asyncness, DefKind, Desugaring, Expr, ExprKind};
use hir::{HirQueries, LangItem, MatchSource, Mutability, Pat, Res, Stmt, StmtKind};
use syntax::ast;

use crate::elision::Elision;
use crate::errors::expressions as errors;
use crate::jumps::Enclosing;
use crate::owners::Lowerer;
use crate::paths::plain_segment;
use crate::sugar::Sugar;

impl Lowerer<'_> {
    pub fn lower_async_block(&mut self, span: Span, is_move: bool, block: &ast::Block) -> ExprKind {
        let keyword = span.part(0, "async".len());
        self.future(Asyncness::Block, span, keyword, is_move, |this| this.lower_block(block))
    }

    /// ```text
    /// operand.await      =>      match IntoFuture::into_future(operand) {
    ///                                mut future => loop {
    ///                                    match Future::poll(unsafe { Pin::new_unchecked(&mut future) }, context) {
    ///                                        Ready(result) => break result,
    ///                                        Pending => {}
    ///                                    }
    ///                                    yield;
    ///                                }
    ///                            }
    /// ```
    /// The pinning is sound because `future` has no name in the program, so nothing can move it.
    pub fn lower_await(&mut self, id: HirId, span: Span, operand: &ast::Expr) -> ExprKind {
        let keyword = await_keyword(span);
        let awaited = self.lower_expr(operand);
        if Asyncness::of(self.owner.innermost).is_none() {
            let is_in_function = self.owner.innermost == self.owner.def;
            let function = self.owner.could_be_async.filter(|_| is_in_function);
            self.cx.emit(errors::await_outside_async(keyword, function));
            return ExprKind::Error;
        }
        self.cx.journal().applied(id, || {
            let operand = self.quote(operand.span);
            format!(
                "`.await` polls `{operand}` in a loop, and yields each time that it is `Pending`"
            )
        });
        let whole = self.sugar(id, Desugaring::Await, span);
        let at = Sugar(Desugaring::Await, keyword);

        // `IntoFuture::into_future(operand)`, and the `mut future` that will hold it.
        let converted = self.call(at, LangItem::IntoFuture, vec![awaited]);
        let (future_pat, future) =
            self.variable(Sugar(Desugaring::Await, operand.span), "future", Mutability::Mut);

        // The loop gets its id first, since the `break` must name it.
        let loop_id = self.made_id(whole);
        let step = self.poll_once(at, future, loop_id);
        let suspend = self.made(at, ExprKind::Yield);
        let statements =
            [StmtKind::Expr(step), StmtKind::Semi(suspend)].map(|it| self.statement(at, it));
        let body = Box::new(self.made(at, self.plain_block(at, statements.into(), None)));
        let repeat = Expr { id: loop_id, kind: ExprKind::Loop { label: None, body } };

        let arms = vec![self.arm(at, future_pat, repeat)];
        ExprKind::Match(Box::new(converted), arms, MatchSource::Await)
    }

    /// The inner `match` of an `.await`, which leaves the loop `target` once `future` is ready.
    fn poll_once(&mut self, at: Sugar, future: Expr, target: HirId) -> Expr {
        let borrow = self.mutable_borrow(at, future);
        let pinned = self.call(at, LangItem::PinUnchecked, vec![borrow]);
        let mut block = self.plain_block(at, Vec::new(), Some(pinned));
        if let ExprKind::Block(block) = &mut block {
            block.is_unsafe = true;
        }
        let arguments = vec![self.made(at, block), self.made(at, ExprKind::TaskContext)];
        let poll = self.call(at, LangItem::Poll, arguments);

        let (result_pat, result) = self.variable(at, "result", Mutability::Not);
        let ready = self.variant_pat(at, LangItem::Ready, result_pat);
        let leave = self.made(at, ExprKind::Break { target, value: Some(Box::new(result)) });
        let pending = self.unit_variant_pat(at, LangItem::Pending);
        let go_on = self.made(at, self.plain_block(at, Vec::new(), None));

        let arms = vec![self.arm(at, ready, leave), self.arm(at, pending, go_on)];
        self.made(at, ExprKind::Match(Box::new(poll), arms, MatchSource::Await))
    }

    /// ```text
    /// async fn f(..) -> T      =>      fn f(..) -> impl Future<Output = T>
    /// ```
    pub fn lower_async_output(&mut self, function: &ast::Function, elision: Elision) -> hir::Ty {
        let end = function.signature_span.last_byte();
        let written = function.output.as_deref();
        let span = written.map_or(end, |output| output.span);

        let future = self.future_trait();
        let def = self.opaque_owner(span, |this| {
            let mut segment = plain_segment(this.id(span), future.name());
            let item = plain_segment(this.id(span), Symbol::new("Output"));
            let kind = AssocConstraintKind::Equals(this.lower_output(written, elision, end));
            segment.constraints.push(AssocConstraint { item, kind });

            let path = hir::Path { res: Res::Def(DefKind::Trait, future), segments: vec![segment] };
            let id = this.id(span);
            vec![hir::Bound::Trait(hir::TraitBound { id, bound_lifetimes: Vec::new(), path })]
        });
        hir::Ty { id: self.id(span), kind: hir::TyKind::Opaque(def) }
    }

    /// The table of all lang items is made from this crate's HIR too, and so cannot be asked yet.
    fn future_trait(&self) -> DefId {
        let own = self.out.lang_items.defs.get(&LangItem::Future).copied();
        own.unwrap_or_else(|| self.cx.lang_items_in(DefId::library()).defs[&LangItem::Future])
    }

    /// ```text
    /// (x: X, (y, _): Y) { body }      =>      (x: X, {argument 2}: Y) {
    ///                                             async move {
    ///                                                 let x = x;
    ///                                                 let mut {argument 2} = {argument 2};
    ///                                                 let (y, _) = {argument 2};
    ///                                                 { body }
    ///                                             }
    ///                                         }
    /// ```
    /// Each argument moves into the future, used or not, and dies when it would in any function.
    pub fn lower_async_fn_body(&mut self, function: &ast::Function, body: &ast::Block) {
        let at = Sugar(Desugaring::AsyncFn, body.span);
        let id = self.made_id(at);
        self.sugar(id, Desugaring::AsyncFn, body.span);
        self.cx.journal().applied(id, || {
            let name = self.owner.def.name();
            format!("`{name}` is `async`, so a call of it only makes a future, which runs the body")
        });

        let mut params = Vec::new();
        let kind =
            self.future(Asyncness::Function, body.span, function.signature_span, true, |this| {
                let mut statements = Vec::new();
                for (position, param) in function.params.iter().enumerate() {
                    params.push(this.move_argument_in(position, &param.pat, &mut statements));
                }
                let body = ExprKind::DropTemps(Box::new(this.lower_block(body)));
                let body = this.made(at, body);
                this.made(at, this.plain_block(at, statements, Some(body)))
            });
        let value = self.made(at, self.plain_block(at, Vec::new(), Some(Expr { id, kind })));
        self.set_body(params, value);
    }

    /// Adds the `let`s that bind `written`, and returns the parameter that they take it from.
    fn move_argument_in(&mut self, position: usize, written: &ast::Pat, to: &mut Vec<Stmt>) -> Pat {
        let at = Sugar(Desugaring::AsyncFn, written.span);
        let pat = self.lower_pat(written);
        if let hir::PatKind::Binding { name, mode, subpattern: None, .. } = pat.kind
            && let hir::BindingMode::Value(_) = mode
        {
            let (param, argument) = self.variable(at, name.as_str(), Mutability::Not);
            to.push(self.let_statement(at, pat, argument));
            return param;
        }

        // A pattern may take only a part, and the rest must not stay behind.
        let name = format!("{{argument {}}}", position + 1);
        let (param, argument) = self.variable(at, &name, Mutability::Not);
        let (whole_pat, whole) = self.variable(at, &name, Mutability::Mut);
        to.push(self.let_statement(at, whole_pat, argument));
        to.push(self.let_statement(at, pat, whole));
        param
    }

    fn let_statement(&mut self, at: Sugar, pat: Pat, value: Expr) -> Stmt {
        let local = hir::Let { is_super: false, pat, ty: None, init: Some(value), otherwise: None };
        self.statement(at, StmtKind::Let(Box::new(local)))
    }

    /// `async { body }`. A message about it points at `head`.
    fn future(
        &mut self,
        asyncness: Asyncness,
        span: Span,
        head: Span,
        is_move: bool,
        lower_body: impl FnOnce(&mut Self) -> Expr,
    ) -> ExprKind {
        let decl = self.closure_decl(Vec::new(), None, head);
        let (def, body) = self.in_nested_body(
            asyncness.def_name(),
            Enclosing::Closure,
            span,
            Some(head),
            lower_body,
        );
        let edition = self.edition_at(span);
        let params = Vec::new();
        ExprKind::Closure(Box::new(hir::Closure { def, is_move, edition, decl, params, body }))
    }
}

/// The last word of `operand.await`.
pub fn await_keyword(whole: Span) -> Span {
    Span { start: whole.end.saturating_sub("await".len() as u32).max(whole.start), ..whole }
}
