//! Puts each macro's output in the place of its call.
//!
//! Until now the outputs were kept to one side, by the id of the call, so that expanding a call
//! never had to find it in the tree.

use base::{HashMap, bug, with_stack};
use syntax::ast::*;
use syntax::visit_mut::{self, MutVisitor};

use crate::cfg::is_hollow;

pub(crate) fn splice(krate: &mut Crate, fragments: HashMap<NodeId, Fragment>) {
    Splicer { fragments }.visit_items(&mut krate.items);
}

struct Splicer {
    fragments: HashMap<NodeId, Fragment>,
}

impl Splicer {
    /// The output of a call, with the calls inside it replaced in turn.
    fn output_of(&mut self, call: &MacroCall) -> Fragment {
        let mut fragment = self.fragments.remove(&call.id).expect("every call has been expanded");
        with_stack(|| self.visit_fragment(&mut fragment));
        fragment
    }
}

impl MutVisitor for Splicer {
    fn visit_items(&mut self, items: &mut Vec<Item>) {
        for mut item in std::mem::replace(items, Vec::with_capacity(items.len())) {
            if let ItemKind::MacroCall(call) = &item.kind {
                let Fragment::Items(output) = self.output_of(call) else { bug!("expected items") };
                items.extend(output);
            } else {
                self.visit_item(&mut item);
                items.push(item);
            }
        }
    }

    fn visit_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        for mut stmt in std::mem::replace(stmts, Vec::with_capacity(stmts.len())) {
            if let StmtKind::MacroCall { call, .. } = &stmt.kind {
                let Fragment::Stmts(output) = self.output_of(call) else { bug!("expected stmts") };
                stmts.extend(output);
            } else {
                self.visit_stmt(&mut stmt);
                if !matches!(&stmt.kind, StmtKind::Expr(expr) if is_hollow(expr)) {
                    stmts.push(stmt);
                }
            }
        }
    }

    fn visit_expr(&mut self, expr: &mut Expr) {
        let ExprKind::MacroCall(call) = &expr.kind else {
            with_stack(|| visit_mut::walk_expr(self, expr));
            if let ExprKind::Tuple(list)
            | ExprKind::Array(list)
            | ExprKind::Call(_, list)
            | ExprKind::MethodCall { args: list, .. } = &mut expr.kind
            {
                list.retain(|element| !is_hollow(element));
            }
            return;
        };
        let Fragment::Expr(output) = self.output_of(call) else { bug!("expected an expression") };
        *expr = *output;
    }

    fn visit_ty(&mut self, ty: &mut Ty) {
        let TyKind::MacroCall(call) = &ty.kind else {
            return with_stack(|| visit_mut::walk_ty(self, ty));
        };
        let Fragment::Ty(output) = self.output_of(call) else { bug!("expected a type") };
        *ty = *output;
    }

    fn visit_pat(&mut self, pat: &mut Pat) {
        let PatKind::MacroCall(call) = &pat.kind else {
            return with_stack(|| visit_mut::walk_pat(self, pat));
        };
        let Fragment::Pat(output) = self.output_of(call) else { bug!("expected a pattern") };
        *pat = *output;
    }
}
