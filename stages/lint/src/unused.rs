//! `unused_variables` and `unused_must_use`: values that are made, and never looked at.

use std::cell::LazyCell;

use base::{DefId, Diagnostic, HashSet, HirId};
use hir::{HirLookups, HirQueries, LangItem};
use query::Cx;
use types::thir::*;
use types::{Foldable, ThirQueries, TraitQueries, Ty, TyKind, TypeLookups};

use crate::suggestions::variables::Renamer;
use crate::warnings::unused;

pub(crate) fn check(cx: &Cx, owner: DefId, written: &hir::Body) -> Vec<Diagnostic> {
    let thir = cx.thir_body(owner);
    let mut lints = Vec::new();
    let mut declared = Vec::new();
    let mut reads = Reads::default();
    for body in thir.bodies.values() {
        declared.extend(body.params.iter().flat_map(Pat::bindings));
        body.value.walk(&mut |expr| {
            declared.extend(expr.patterns().into_iter().flat_map(Pat::bindings));
            reads.note(expr);
            if let ExprKind::Block(statements, _) = &expr.kind {
                lints.extend(statements.iter().filter_map(|statement| thrown_away(cx, statement)));
            }
        });
    }

    // The instructions of a naked function find its arguments without naming them.
    if cx.item(owner).attributes.naked {
        return lints;
    }
    let source = cx.source_map(owner);
    let renamer = LazyCell::new(|| Renamer::new(cx, owner, written, &declared));
    for &Binding { variable, name, .. } in &declared {
        // The programmer did not declare the `iter` of a `for`, and cannot rename `self`.
        let is_made_up = source.nodes[variable.index as usize].desugaring.is_some();
        let is_excused = is_made_up || name == "self" || name.as_str().starts_with('_');
        if !is_excused && !reads.variables.contains(&variable) {
            lints.push(unused::variable(variable, name, renamer.with_underscore(variable, name)));
        }
    }
    lints
}

/// Finds the variables that are named anywhere but as the whole left side of `=`.
#[derive(Default)]
struct Reads {
    variables: HashSet<HirId>,
    /// The left sides so far. A walk meets an assignment before it meets its sides.
    assigned: HashSet<HirId>,
}

impl Reads {
    fn note(&mut self, expr: &Expr) {
        if let ExprKind::Assign(place, _) = &expr.kind {
            self.assigned.insert(place.origin.node);
        }
        if let ExprKind::Variable(variable, _) = expr.kind
            && !self.assigned.contains(&expr.origin.node)
        {
            self.variables.insert(variable);
        }
    }
}

/// A statement whose value matters: it has a `#[must_use]` type, or is the result of a
/// `#[must_use]` function or of an operator.
fn thrown_away(cx: &Cx, statement: &Stmt) -> Option<Diagnostic> {
    let Stmt::Expr(expr) = statement else { return None };
    let at = expr.origin.node;
    let is_marked = |def| cx.item(cx.owner_of(def)).attributes.must_use;

    if is_future_in_disguise(cx, at.owner, expr.ty) {
        return Some(unused::future(at));
    }
    if let TyKind::Adt(def, _) = expr.ty.kind()
        && is_marked(def)
    {
        return Some(unused::value_of_type(at, def.name()));
    }
    if let ExprKind::Call(callee, _) = &expr.kind
        && let TyKind::FnDef(def, _) = callee.ty.kind()
        && is_marked(def)
    {
        return Some(unused::result_of(at, def.name().as_str()));
    }
    if let ExprKind::Binary(op, ..) = &expr.kind {
        return Some(unused::result_of(at, op.as_str()));
    }
    None
}

/// A future whose type has no name, and so no attribute: it has the one on the trait `Future`.
fn is_future_in_disguise(cx: &Cx, user: DefId, ty: Ty) -> bool {
    match ty.kind() {
        TyKind::Coroutine(..) => true,
        TyKind::Opaque(..) | TyKind::Dyn(..) => {
            cx.implements(cx.typing_env(user), ty.erase_all_regions(), LangItem::Future)
        }
        TyKind::Adt(def, args) if cx.is_lang_item(def, LangItem::Pin) => {
            cx.boxed_ty(args.type_at(0)).is_some_and(|boxed| is_future_in_disguise(cx, user, boxed))
        }
        _ => false,
    }
}
