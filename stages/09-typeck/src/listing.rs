//! Shows a body's expressions as a tree, each with its type and its implicit steps.

use base::{DefId, HirId, Listing, Noise, Printer};
use hir::{Expr, ExprKind, HirLookups, HirQueries, Pat, PatKind, StmtKind};
use query::{Cx, InputQueries};
use types::*;

/// How much of an expression's source stands for it.
const SNIPPET_WIDTH: usize = 40;

pub fn listing(cx: &Cx, owner: DefId, results: &TypeckResults) -> Listing {
    let mut out = Printer::default();
    let Some(body) = cx.hir_body(owner) else { return out.finish() };
    let types = TypeTree { cx, results };
    let item = HirId::of_owner(owner);
    out.noisy(types.is_derived(item).then_some(Noise::Library), |out| {
        out.at(item, |out| out.heading(generic_path(cx, owner)).newline());
    });
    out.indented(|out| {
        for param in &body.params {
            types.variables(out, param);
        }
        types.expr(out, &body.value);
    });
    out.finish()
}

struct TypeTree<'a> {
    cx: &'a Cx,
    results: &'a TypeckResults,
}

impl TypeTree<'_> {
    fn expr(&self, out: &mut Printer, expr: &Expr) {
        let Some(ty) = self.results.types.get(expr.id) else { return };
        let noise = self.noise(expr.id);
        out.at(expr.id, |out| {
            out.noisy(noise, |out| {
                out.plain(self.snippet(expr.id)).plain(": ").ty(ty);
                for step in self.results.adjustments_of(expr.id) {
                    out.comment(format!("  {} ", describe(step.kind))).ty(step.target);
                }
                out.newline();
            });
        });
        // What the user wrote inside a macro call lines up as if the macro were not there.
        if noise.is_some() {
            self.children(out, expr)
        } else {
            out.indented(|out| self.children(out, expr))
        }
    }

    /// What is inside an expression, with each variable where it is declared.
    fn children(&self, out: &mut Printer, expr: &Expr) {
        if let ExprKind::Block(block) = &expr.kind {
            self.block(out, block);
            return;
        }
        if let ExprKind::Match(scrutinee, arms, _) = &expr.kind {
            self.expr(out, scrutinee);
            self.arms(out, arms);
            return;
        }

        if let ExprKind::Let(pat, _) = &expr.kind {
            self.variables(out, pat);
        } else if let ExprKind::Closure(closure) = &expr.kind {
            for param in &closure.params {
                self.variables(out, param);
            }
        }
        for child in expr.children() {
            self.expr(out, child);
        }
    }

    fn block(&self, out: &mut Printer, block: &hir::Block) {
        for statement in &block.statements {
            match &statement.kind {
                StmtKind::Let(local) => {
                    self.variables(out, &local.pat);
                    for part in local.init.iter().chain(&local.otherwise) {
                        self.expr(out, part);
                    }
                }
                StmtKind::Semi(inner) | StmtKind::Expr(inner) => self.expr(out, inner),
            }
        }
        if let Some(tail) = &block.tail {
            self.expr(out, tail);
        }
    }

    fn arms(&self, out: &mut Printer, arms: &[hir::Arm]) {
        for arm in arms {
            self.variables(out, &arm.pat);
            if let Some(guard) = &arm.guard {
                self.expr(out, guard);
            }
            self.expr(out, &arm.body);
        }
    }

    fn variables(&self, out: &mut Printer, pat: &Pat) {
        pat.walk(&mut |pat| {
            if let PatKind::Binding { name, .. } = pat.kind
                && let Some(ty) = self.results.variables.get(pat.id)
            {
                let print =
                    |out: &mut Printer| out.keyword("let ").name(name).plain(": ").ty(ty).newline();
                out.at(pat.id, |out| out.noisy(self.noise(pat.id), print));
            }
        });
    }

    /// A node that a derive, a library macro or a desugaring wrote is not what the reader came to see.
    fn noise(&self, node: HirId) -> Option<Noise> {
        (!Whereabouts::of(self.cx, node).is_written()).then_some(Noise::Library)
    }

    fn is_derived(&self, node: HirId) -> bool {
        matches!(Whereabouts::of(self.cx, node), Whereabouts::Derive(_))
    }

    fn snippet(&self, node: HirId) -> String {
        // Derived code has no text. Its spans are those of the fields that it is about.
        if self.is_derived(node) {
            return "{derived}".to_owned();
        }
        if self.noise(node).is_none() && hir::excerpt_of(self.cx, node).is_none() {
            return "{put together by a macro}".to_owned();
        }
        let Some(span) = self.cx.span_of(node.into()) else { return String::new() };
        let Ok(file) = self.cx.source_file(span.file) else { return String::new() };
        let text = file.snippet(span);
        let start: String = text.lines().next().unwrap_or("").chars().take(SNIPPET_WIDTH).collect();
        if start.len() < text.len() { start + " …" } else { start }
    }
}

fn describe(step: Adjust) -> &'static str {
    match step {
        Adjust::NeverToAny => "never returns, so stands for",
        Adjust::Deref => "dereferenced to",
        Adjust::OverloadedDeref(Mutability::Not) => "by `Deref` to",
        Adjust::OverloadedDeref(Mutability::Mut) => "by `DerefMut` to",
        Adjust::Borrow { .. } | Adjust::RawBorrow(_) => "borrowed as",
        Adjust::Pointer(PointerCoercion::Unsize) => "unsized to",
        Adjust::Pointer(_) => "coerced to",
    }
}
