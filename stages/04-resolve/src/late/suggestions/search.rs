//! Finds what is written around a path. The walk keeps none of that, since only an error needs it.

use base::{DefId, Span};
use hir::Res;
use query::InputQueries;
use syntax::ast::{self, Expr, ExprKind, Item, ItemKind};
use syntax::visit::{self, Visitor};

use crate::late::Late;

impl<'r> Late<'r, '_> {
    pub(super) fn written_item(&self, def: DefId) -> Option<&'r Item> {
        let defs = &self.resolver.out.defs;
        let is_it = |item: &Item| defs.get(&item.id) == Some(&def);
        let mut search = ItemSearch { is_it, found: None };
        search.visit_items(&self.krate.items);
        search.found
    }

    /// The impl or the trait that the current item is a member of.
    pub(super) fn container(&self) -> Option<&'r Item> {
        let parent = self.written_item(self.item.parent()?)?;
        matches!(parent.kind, ItemKind::Impl(_) | ItemKind::Trait(_)).then_some(parent)
    }

    /// The struct or the enum that an impl is for.
    pub(super) fn type_of_impl(&self, block: &ast::Impl) -> Option<DefId> {
        let ast::TyKind::Path(ty) = &block.self_ty.kind else { return None };
        let Res::Def(_, def) = self.resolver.out.paths.get(&ty.id)?.res else { return None };
        Some(def)
    }

    /// The first expression in the current item for which `is_it` holds.
    pub(super) fn find_expr(&self, is_it: impl Fn(&Expr) -> bool) -> Option<&'r Expr> {
        let mut search = ExprSearch { is_it, found: None };
        search.visit_item(self.written_item(self.item)?);
        search.found
    }

    /// The place of the call of `path`, and its arguments.
    pub(super) fn call_of(&self, path: &ast::Path) -> Option<(Span, &'r [Expr])> {
        let is_it = |expr: &Expr| matches!(&expr.kind, ExprKind::Call(callee, _) if callee.span == path.span);
        let call = self.find_expr(is_it)?;
        let ExprKind::Call(_, args) = &call.kind else { return None };
        Some((call.span, args))
    }

    /// Some of the text on each side of `span`.
    pub(super) fn text_around(&self, span: Span) -> (String, String) {
        const ENOUGH: usize = 200;
        let Ok(file) = self.resolver.cx.source_file(span.file) else { return Default::default() };
        let (start, end) = (span.start as usize, span.end as usize);
        let text = &file.text;
        let before = text.get(text.floor_char_boundary(start.saturating_sub(ENOUGH))..start);
        let after = text.get(end..text.floor_char_boundary(end + ENOUGH));
        (before.unwrap_or("").to_owned(), after.unwrap_or("").to_owned())
    }
}

struct ItemSearch<'a, F> {
    is_it: F,
    found: Option<&'a Item>,
}

impl<'a, F: Fn(&Item) -> bool> Visitor<'a> for ItemSearch<'a, F> {
    fn visit_item(&mut self, item: &'a Item) {
        if (self.is_it)(item) {
            self.found = Some(item);
        } else if self.found.is_none() {
            base::with_stack(|| visit::walk_item(self, item));
        }
    }

    /// An item in a function's own block is found, and one deeper inside is not.
    fn visit_expr(&mut self, _: &'a Expr) {}
}

struct ExprSearch<'a, F> {
    is_it: F,
    found: Option<&'a Expr>,
}

impl<'a, F: Fn(&Expr) -> bool> Visitor<'a> for ExprSearch<'a, F> {
    fn visit_expr(&mut self, expr: &'a Expr) {
        if (self.is_it)(expr) {
            self.found.get_or_insert(expr);
        } else {
            base::with_stack(|| visit::walk_expr(self, expr));
        }
    }
}
