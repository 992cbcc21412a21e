//! `unused_variables` and `unused_must_use`: values that are made, and never looked at.

use base::{DefId, Diagnostic, HashSet, HirId};
use hir::{HirLookups, HirQueries};
use query::Cx;
use types::thir::*;
use types::{ThirQueries, TyKind};

pub(crate) fn check(cx: &Cx, owner: DefId) -> Vec<Diagnostic> {
    let (thir, mut lints) = (cx.thir_body(owner), Vec::new());
    let (mut declared, mut read) = (Vec::new(), HashSet::default());
    for body in thir.bodies.values() {
        declared.extend(body.params.iter().flat_map(Pat::bindings));
        let mut assigned: HashSet<HirId> = HashSet::default();
        body.value.walk(&mut |expr| {
            declared.extend(expr.patterns().into_iter().flat_map(Pat::bindings));
            match &expr.kind {
                ExprKind::Assign(place, _) => _ = assigned.insert(place.origin.node),
                ExprKind::Variable(id, _) if !assigned.contains(&expr.origin.node) => {
                    _ = read.insert(*id)
                }
                ExprKind::Block(statements, _) => {
                    lints.extend(statements.iter().filter_map(|it| thrown_away(cx, it)))
                }
                _ => {}
            }
        });
    }
    let source = cx.source_map(owner);
    for Binding { variable, name, .. } in declared {
        let is_written = source.nodes[variable.index as usize].desugaring.is_none();
        if is_written
            && !read.contains(&variable)
            && name != "self"
            && !name.as_str().starts_with('_')
        {
            let lint =
                Diagnostic::lint("unused_variables", variable, format!("`{name}` is never read"));
            lints.push(lint.help(format!("if that is meant, call it `_{name}`")));
        }
    }
    lints
}

fn thrown_away(cx: &Cx, statement: &Stmt) -> Option<Diagnostic> {
    let Stmt::Expr(expr) = statement else { return None };
    let is_marked = |def| cx.item(cx.owner_of(def)).attributes.must_use;
    let what = match (&expr.kind, expr.ty.kind()) {
        (_, TyKind::Adt(def, _)) if is_marked(def) => format!("this `{}`", def.name()),
        (ExprKind::Call(callee, _), _) => match callee.ty.kind() {
            TyKind::FnDef(def, _) if is_marked(def) => format!("the result of `{}`", def.name()),
            _ => return None,
        },
        (ExprKind::Binary(op, ..), _) => format!("the result of `{}`", op.as_str()),
        _ => return None,
    };
    let lint =
        Diagnostic::lint("unused_must_use", expr.origin.node, format!("{what} is thrown away"));
    Some(lint.help("if that is meant, write `let _ =` before it"))
}
