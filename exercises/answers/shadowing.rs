//! The lint `unrelated_shadow`: a `let` that hides a variable with which it has nothing to do.

use base::{Diagnostic, HirId, Symbol};
use hir::*;
use query::{Cx, Providers};

pub fn provide(providers: &mut Providers) {
    providers.wrap::<lint::lint_body>(|cx, owner, ()| {
        cx.hir_body(owner).inspect(|body| check(cx, body));
    });
}

fn report(cx: &Cx, variable: HirId) {
    cx.emit(Diagnostic::lint("unrelated_shadow", variable, "this hides an unrelated variable"));
}

fn check(cx: &Cx, body: &Body) {
    visit(cx, &body.value, &mut body.params.iter().flat_map(variables).collect());
}

fn visit(cx: &Cx, expr: &Expr, scope: &mut Vec<(Symbol, HirId)>) {
    let ExprKind::Block(block) = &expr.kind else {
        for child in expr.children() {
            visit(cx, child, scope);
        }
        return;
    };
    let outside = scope.len();
    for statement in &block.statements {
        match &statement.kind {
            StmtKind::Semi(expr) | StmtKind::Expr(expr) => visit(cx, expr, scope),
            StmtKind::Let(local) => {
                for part in local.init.iter().chain(&local.otherwise) {
                    visit(cx, part, scope);
                }
                for (name, variable) in variables(&local.pat) {
                    if let Some(&(_, hidden)) = scope.iter().rfind(|it| it.0 == name)
                        && !local.init.iter().any(|value| mentions(value, hidden))
                    {
                        report(cx, variable);
                    }
                    scope.push((name, variable));
                }
            }
        }
    }
    if let Some(tail) = &block.tail {
        visit(cx, tail, scope);
    }
    scope.truncate(outside);
}

fn variables(pat: &Pat) -> Vec<(Symbol, HirId)> {
    let mut found = Vec::new();
    pat.walk(&mut |pat| match pat.kind {
        PatKind::Binding { name, variable, .. } if variable == pat.id => {
            found.push((name, variable))
        }
        _ => {}
    });
    found
}

fn mentions(expr: &Expr, variable: HirId) -> bool {
    match &expr.kind {
        ExprKind::Path(QPath::Resolved(_, path)) => path.res == Res::Local(variable),
        _ => expr.children().into_iter().any(|child| mentions(child, variable)),
    }
}
