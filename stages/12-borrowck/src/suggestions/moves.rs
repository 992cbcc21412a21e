//! Keeps a value from being moved, or has a closure move it.

use base::{Edit, HirId, Suggestion};
use hir::editing::{Declarer, text_at};
use hir::{Expr, ExprKind, LangItem, UnOp};
use types::*;

use super::Source;
use super::mutability::argument_of;
use crate::errors::help;

impl Source<'_> {
    /// A `ty` is moved at the node `at`, and must stay where it is.
    pub fn avoid_move(&self, at: HirId, ty: Ty) -> Option<Suggestion> {
        let Some(expr) = self.written.expression(at) else { return self.bind_by_reference(at) };
        let ty = ty.erase_all_regions();
        // A pattern moves a part of what it is matched against.
        if expr.is_place() && self.is_matched(expr) {
            return self.written.prefix(expr, "&").map(help::match_by_reference);
        }
        if !expr.is_place() || self.results.type_of(at).erase_all_regions() != ty {
            return None;
        }
        if self.is_iterated(expr) && self.can_iterate_by_reference(ty) {
            return self.written.prefix(expr, "&").map(help::iterate_by_reference);
        }
        if !self.cx.implements(self.cx.typing_env(self.owner), ty, LangItem::Clone) {
            return None;
        }

        // A method call looks through the reference by itself.
        if let ExprKind::Unary(UnOp::Deref, pointer) = &expr.kind
            && let TyKind::Ref(..) = self.results.type_of(pointer.id).kind()
        {
            let mut edits = self.written.replace_prefix(expr, pointer, "")?;
            edits.extend(self.written.postfix(pointer, ".clone()")?);
            return Some(help::clone(edits));
        }
        self.written.postfix(expr, ".clone()").map(help::clone)
    }

    /// `if let Some(text) = name` to `if let Some(ref text) = name`.
    fn bind_by_reference(&self, variable: HirId) -> Option<Suggestion> {
        let [declaration] = self.written.declarations(variable) else { return None };
        let name = self.written.name(declaration);
        let is_bare = self.written.source(variable).span == name;
        if !is_bare || declaration.whole.id == variable {
            return None;
        }
        let (Declarer::Match(_) | Declarer::Let(_)) = declaration.declarer else { return None };
        Some(help::bind_by_reference(Edit::before(name, "ref ")))
    }

    fn is_matched(&self, expr: &Expr) -> bool {
        self.written.parent(expr).is_some_and(|parent| {
            matches!(&parent.kind, ExprKind::Match(matched, ..) | ExprKind::Let(_, matched) if matched.id == expr.id)
        })
    }

    fn is_iterated(&self, expr: &Expr) -> bool {
        self.written.parent(expr).and_then(|call| argument_of(call, LangItem::IntoIter)).is_some()
    }

    fn can_iterate_by_reference(&self, ty: Ty) -> bool {
        let reference = ty.reference(Mutability::Not);
        self.cx.implements(self.cx.typing_env(self.owner), reference, LangItem::IntoIterator)
    }

    /// `|| n` to `move || n`.
    pub fn capture_by_move(&self, closure: HirId) -> Option<Edit> {
        let expr = self.written.expression(closure)?;
        let span = self.written.span(expr)?;
        text_at(self.cx, span).starts_with('|').then(|| Edit::before(span, "move "))
    }
}
