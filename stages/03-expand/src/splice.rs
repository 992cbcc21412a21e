//! Puts each macro's output in the place of its call.
//!
//! Until now the outputs were kept to one side, by the id of the call, so that expanding a call
//! never had to find it in the tree.
//!
//! What can define no name is done on the way: derives, and the macro calls in attributes. By now
//! it is known what every name in those means.

use base::{bug, with_stack};
use syntax::ast::*;
use syntax::visit_mut::{self, MutVisitor};

use crate::cfg::is_hollow;
use crate::expander::Expander;
use crate::{attribute_values, derive};

pub(crate) fn splice(expander: &mut Expander, krate: &mut Crate) {
    Splicer { expander }.visit_items(&mut krate.items);
}

struct Splicer<'a, 'cx> {
    expander: &'a mut Expander<'cx>,
}

impl Splicer<'_, '_> {
    /// Finishes an item, and gives the impls that it derives.
    fn finish(&mut self, item: &mut Item) -> Vec<Item> {
        if let Some(surroundings) = self.expander.calls_in_attributes.remove(&item.id) {
            attribute_values::expand_item(self.expander, item, &surroundings);
        }
        let requests = derive::requests(self.expander, item);
        self.visit_item(item);
        derive::impls(self.expander, item, &requests)
    }

    /// The output of a call, with the calls inside it replaced in turn.
    fn output_of(&mut self, call: &MacroCall) -> Fragment {
        let mut fragment =
            self.expander.fragments.remove(&call.id).expect("every call has been expanded");
        with_stack(|| self.visit_fragment(&mut fragment));
        fragment
    }
}

impl MutVisitor for Splicer<'_, '_> {
    fn visit_items(&mut self, items: &mut Vec<Item>) {
        for mut item in std::mem::replace(items, Vec::with_capacity(items.len())) {
            if let ItemKind::MacroCall(call) = &item.kind {
                let Fragment::Items(output) = self.output_of(call) else { bug!("expected items") };
                items.extend(output);
            } else {
                let derived = self.finish(&mut item);
                items.push(item);
                items.extend(derived);
            }
        }
    }

    fn visit_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        for mut stmt in std::mem::replace(stmts, Vec::with_capacity(stmts.len())) {
            if let StmtKind::MacroCall { call, .. } = &stmt.kind {
                let Fragment::Stmts(output) = self.output_of(call) else { bug!("expected stmts") };
                stmts.extend(output);
            } else if let StmtKind::Item(item) = &mut stmt.kind {
                let derived = self.finish(item);
                let span = stmt.span;
                stmts.push(stmt);
                for item in derived {
                    let kind = StmtKind::Item(Box::new(item));
                    stmts.push(Stmt { id: self.expander.next_id(), kind, span });
                }
            } else {
                self.visit_stmt(&mut stmt);
                if !matches!(&stmt.kind, StmtKind::Expr(expr) if is_hollow(expr)) {
                    stmts.push(stmt);
                }
            }
        }
    }

    fn visit_expr(&mut self, expr: &mut Expr) {
        if let ExprKind::MacroCall(call) = &expr.kind {
            let Fragment::Expr(output) = self.output_of(call) else {
                bug!("expected an expression")
            };
            *expr = *output;
            return;
        }
        with_stack(|| visit_mut::walk_expr(self, expr));
        // In `[a, m!()]`, the macro may have written an element that its `cfg` removes.
        if let Some(elements) = expr.kind.list_mut() {
            elements.retain(|element| !is_hollow(element));
        }
    }

    fn visit_ty(&mut self, ty: &mut Ty) {
        let TyKind::MacroCall(call) = &ty.kind else {
            with_stack(|| visit_mut::walk_ty(self, ty));
            return;
        };
        let Fragment::Ty(output) = self.output_of(call) else { bug!("expected a type") };
        *ty = *output;
    }

    fn visit_pat(&mut self, pat: &mut Pat) {
        let PatKind::MacroCall(call) = &pat.kind else {
            with_stack(|| visit_mut::walk_pat(self, pat));
            return;
        };
        let Fragment::Pat(output) = self.output_of(call) else { bug!("expected a pattern") };
        *pat = *output;
    }
}
