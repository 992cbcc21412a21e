//! Turns "borrow this expression" or "import that trait" into edits of what the programmer wrote.
//!
//! ```text
//! greet(name)         =>      greet(&name)
//! greet(a + b)        =>      greet(&(a + b))
//! User { name }       =>      User { name: &name }
//! greet!(name)                no edit: the macro may need a bare name
//! ```
//!
//! A stage decides which change would mend a mistake. How to write it is the same for every stage,
//! and is here. Nothing here runs unless there is a diagnostic to add to.

mod expressions;
mod generics;
mod items;
mod names;
mod variables;

use std::sync::Arc;

use base::{DefId, HashMap, HirId, Span};
use query::{Cx, InputQueries};

use crate::{Body, Expr, HirQueries, NodeSource, SourceMap};
pub use generics::{
    add_bound, add_lifetime, add_lifetime_argument, add_where_clause, may_change_signature,
};
pub use items::{add_derives, add_import, add_members, remove_item};
pub use names::{import_path, is_from_library, module_of, name_for};
pub use variables::{Declaration, Declarer, PatternUse};

/// A body, with the way from each node to what is around it, and to its text.
pub struct Written<'a> {
    cx: &'a Cx,
    source_map: Arc<SourceMap>,
    expressions: HashMap<HirId, &'a Expr>,
    parents: HashMap<HirId, &'a Expr>,
    /// A variable has several in `A(x) | B(x)`.
    declarations: HashMap<HirId, Vec<Declaration<'a>>>,
    patterns: HashMap<HirId, PatternUse<'a>>,
}

impl<'a> Written<'a> {
    pub fn new(cx: &'a Cx, owner: DefId, body: &'a Body) -> Written<'a> {
        let mut written = Written {
            cx,
            source_map: cx.source_map(owner),
            expressions: HashMap::default(),
            parents: HashMap::default(),
            declarations: HashMap::default(),
            patterns: HashMap::default(),
        };
        written.declare_parameters(owner, body);
        body.value.walk(&mut |expr| {
            written.expressions.insert(expr.id, expr);
            for child in expr.children() {
                written.parents.insert(child.id, expr);
            }
            written.declare_variables_of(expr);
        });
        written
    }

    /// `None` if the node is something else, such as a pattern.
    pub fn expression(&self, node: HirId) -> Option<&'a Expr> {
        self.expressions.get(&node).copied()
    }

    /// Every expression, in no particular order.
    pub fn expressions(&self) -> impl Iterator<Item = &'a Expr> {
        self.expressions.values().copied()
    }

    pub fn parent(&self, expr: &Expr) -> Option<&'a Expr> {
        self.parents.get(&expr.id).copied()
    }

    /// The expressions around `expr`, the nearest first.
    pub fn ancestors(&self, expr: &Expr) -> impl Iterator<Item = &'a Expr> {
        std::iter::successors(self.parent(expr), |inner| self.parent(inner))
    }

    /// What is written for `expr`, if that can be edited.
    pub fn text(&self, expr: &Expr) -> Option<String> {
        Some(text_at(self.cx, self.span(expr)?))
    }

    pub fn source(&self, node: HirId) -> NodeSource {
        self.source_map.nodes[node.index as usize]
    }

    /// Whether `expr` is the body or an argument of a macro that is not the library's. Such a macro
    /// may use its argument twice, or take only a certain form.
    fn is_in_unknown_macro(&self, expr: &Expr) -> bool {
        let is_from_one = |expr: &Expr| {
            let mut calls = self.source(expr.id).span.backtrace().filter_map(Span::expansion);
            calls.any(|call| call.krate != DefId::library())
        };
        is_from_one(expr) || self.ancestors(expr).any(is_from_one)
    }
}

/// What is written at `span`.
pub fn text_at(cx: &Cx, span: Span) -> String {
    cx.source_file(span.file).map_or(String::new(), |file| file.snippet(span).to_owned())
}
