//! Gives a variable a value, or a value a variable.
//!
//! ```text
//! let total: u8;                      =>      let total: u8 = 0;
//! let name = read().trim();           =>      let value = read(); let name = value.trim();
//! ```

use base::{Edit, HirId, Suggestion};
use hir::editing::{Declarer, is_from_library};
use hir::{ExprKind, StmtKind};
use types::{Mutability, TyKind};

use super::Source;
use crate::errors::help;

impl Source<'_> {
    /// `variable` is used where it may have no value.
    pub fn initialize(&self, variable: HirId) -> Option<Suggestion> {
        let [declaration] = self.written.declarations(variable) else { return None };
        let Declarer::Let(local) = declaration.declarer else { return None };
        if local.init.is_some() || local.pat.id != variable {
            return None;
        }
        let end = local.ty.as_ref().map_or(variable, |ty| ty.id);
        let ty = self.results.type_of(variable);
        let value = match ty.kind() {
            TyKind::Bool => "false",
            TyKind::Int(_) => "0",
            TyKind::Float(_) => "0.0",
            TyKind::Adt(def, _) if is_from_library(def, "String") => "String::new()",
            TyKind::Adt(def, _) if is_from_library(def, "Vec") => "Vec::new()",
            _ => "todo!()",
        };
        let mut edits = vec![Edit::after(end, format!(" = {value}"))];

        // What was its first assignment is now a second.
        let name = self.written.name(declaration);
        let is_bare = self.written.source(variable).span == name;
        if is_bare && self.is_assigned(variable) {
            edits.insert(0, Edit::before(name, "mut "));
        }
        Some(help::initialize(edits))
    }

    fn is_assigned(&self, variable: HirId) -> bool {
        self.written.expressions().any(|expr| {
            matches!(&expr.kind, ExprKind::Assign(target, ..) if target.as_variable() == Some(variable))
        })
    }

    /// The value of the expression `temporary` dies at the end of its statement.
    pub fn name_temporary(&self, temporary: HirId) -> Option<Suggestion> {
        let expr = self.written.expression(temporary)?;
        let parent = self.written.parent(expr)?;
        let span = self.written.span(expr)?;

        // It can be made earlier only if it would have been made in any case.
        let mut inner = expr;
        let statement = self.written.ancestors(expr).find_map(|outer| {
            let found = match &outer.kind {
                ExprKind::Block(block) => {
                    Some(block.statements.iter().find(|it| has_value(it, inner.id)))
                }
                ExprKind::Closure(_) | ExprKind::If { .. } | ExprKind::Loop { .. } => Some(None),
                _ => None,
            };
            inner = outer;
            found
        })??;

        let is_changed = self
            .results
            .adjustments_of(expr.id)
            .iter()
            .any(|step| matches!(step.target.kind(), TyKind::Ref(_, Mutability::Mut, _)))
            || matches!(parent.kind, ExprKind::AddrOf { mutability: Mutability::Mut, .. });
        let keyword = if is_changed { "let mut" } else { "let" };
        let declaration = format!("{keyword} value = {};\n", self.written.text(expr)?);
        let start = self.written.source(statement.id).span.source_call_site();
        Some(help::name_temporary([Edit::before(start, declaration), Edit::replace(span, "value")]))
    }
}

fn has_value(statement: &hir::Stmt, value: HirId) -> bool {
    match &statement.kind {
        StmtKind::Let(local) => local.init.as_ref().is_some_and(|init| init.id == value),
        StmtKind::Semi(expr) | StmtKind::Expr(expr) => expr.id == value,
    }
}
