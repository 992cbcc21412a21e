//! Takes the unused imports out of a `use`.
//!
//! ```text
//! use std::fmt;                       =>      nothing
//! use std::{fmt, io, mem};            =>      use std::{fmt, mem};
//! use std::{fmt, io};                 =>      use std::fmt;
//! ```
//!
//! The imports of one `use` share its commas, so they go all together: each gets the same edits.

use base::{Edge, Edit, HashMap, HashSet, Span, with_stack};
use hir::editing::remove_item;
use query::Cx;
use syntax::ast::{self, UseTree, UseTreeKind};
use syntax::visit::{self, Visitor};

/// A `use`, kept for when the rest of the AST is gone.
#[derive(PartialEq)]
pub struct UseItem {
    span: Span,
    tree: UseTree,
}

/// Each `use` that has one of `imports`.
pub fn items_with(krate: &ast::Crate, imports: HashSet<Span>) -> Vec<UseItem> {
    let mut search = Search { imports, found: Vec::new() };
    if !search.imports.is_empty() {
        search.visit_items(&krate.items);
    }
    search.found
}

struct Search {
    imports: HashSet<Span>,
    found: Vec<UseItem>,
}

impl<'ast> Visitor<'ast> for Search {
    fn visit_item(&mut self, item: &'ast ast::Item) {
        if let ast::ItemKind::Use(tree) = &item.kind
            && leaves(tree).iter().any(|leaf| self.imports.contains(leaf))
        {
            self.found.push(UseItem { span: item.span, tree: tree.clone() });
        }
        with_stack(|| visit::walk_item(self, item));
    }

    fn visit_expr(&mut self, expr: &'ast ast::Expr) {
        with_stack(|| visit::walk_expr(self, expr));
    }
}

/// For each of the `unused` imports that can be removed, the edits that do it.
pub fn removals(cx: &Cx, items: &[UseItem], unused: &HashSet<Span>) -> HashMap<Span, Vec<Edit>> {
    let mut by_import = HashMap::default();
    for UseItem { span, tree } in items.iter().filter(|item| item.span.expansion().is_none()) {
        let mut edits = Vec::new();
        if is_all_unused(tree, unused) {
            edits.extend(remove_item(cx, *span));
        } else {
            prune(tree, unused, &mut edits);
        }
        for import in leaves(tree) {
            if unused.contains(&import) && !edits.is_empty() {
                by_import.insert(import, edits.clone());
            }
        }
    }
    by_import
}

/// Removes what is unused from a tree of which something stays.
fn prune(tree: &UseTree, unused: &HashSet<Span>, edits: &mut Vec<Edit>) {
    let UseTreeKind::Nested(parts) = &tree.kind else { return };
    let kept: Vec<&UseTree> = parts.iter().filter(|part| !is_all_unused(part, unused)).collect();
    for part in &kept {
        with_stack(|| prune(part, unused, edits));
    }
    let Some(last_kept) = kept.last().filter(|_| kept.len() < parts.len()) else { return };

    // One import needs no braces, unless it is `self`.
    let is_self = last_kept.prefix.segments.first().is_some_and(|it| it.ident.name == "self");
    if let Some(outer) = tree.prefix.segments.last()
        && kept.len() == 1
        && !is_self
    {
        let only = last_kept.span.into();
        edits.push(Edit::between(Edge::End(outer.ident.span.into()), Edge::Start(only), "::"));
        edits.push(Edit::between(Edge::End(only), Edge::End(tree.span.into()), ""));
        return;
    }

    // A part goes with the comma after it. After the last that stays, it is the comma before.
    for pair in parts.windows(2) {
        let [first, second] = [pair[0].span, pair[1].span];
        if first.start >= last_kept.span.start {
            edits.push(Edit::between(Edge::End(first.into()), Edge::End(second.into()), ""));
        } else if is_all_unused(&pair[0], unused) {
            edits.push(Edit::prefix(first, second, ""));
        }
    }
}

fn is_all_unused(tree: &UseTree, unused: &HashSet<Span>) -> bool {
    leaves(tree).iter().all(|leaf| unused.contains(leaf))
}

/// The imports of a tree: `b` and `c::*` in `a::{b, c::*}`.
fn leaves(tree: &UseTree) -> Vec<Span> {
    match &tree.kind {
        UseTreeKind::Nested(parts) if !parts.is_empty() => {
            with_stack(|| parts.iter().flat_map(leaves).collect())
        }
        UseTreeKind::Nested(_) | UseTreeKind::Single { .. } | UseTreeKind::Glob => vec![tree.span],
    }
}
