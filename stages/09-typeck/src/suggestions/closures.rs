//! Gives the closures in the branches of an `if` or a `match` one type, by boxing them.
//!
//! ```text
//! let get = if up { || a } else { || b };
//! let get = if up { Box::new(|| a) as Box<dyn Fn() -> u8> } else { Box::new(|| b) };
//! ```

use base::{HirId, Suggestion};
use hir::{Expr, ExprKind, MatchSource, StmtKind};
use types::*;

use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    /// The closure `at` was to be a function pointer, and cannot be.
    pub fn box_closures(&self, at: HirId) -> Option<Suggestion> {
        let written = self.written();
        let closure = written.expression(at)?;
        let value =
            written.ancestors(closure).find_map(|outer| undeclared_value_with(outer, at))?;
        let [first, others @ ..] = &branch_values(value)[..] else { return None };
        let are_closures =
            others.iter().chain([first]).all(|it| matches!(it.kind, ExprKind::Closure(_)));
        if others.is_empty() || !are_closures {
            return None;
        }

        // The first branch sets the type, and the others are coerced to it.
        let Binder(sig) = self.cx.bound_sig(self.type_so_far(at)?)?;
        let object = format!("dyn {}", self.closure_bound(sig)?);
        let mut edits = written.wrap(first, "Box::new(", &format!(") as Box<{object}>"))?;
        for other in others {
            edits.extend(written.wrap(other, "Box::new(", ")")?);
        }
        Some(help::box_closures(edits))
    }

    /// `Fn(u8) -> u8`
    pub(super) fn closure_bound(&self, sig: FnSig) -> Option<String> {
        let sig = self.infer.resolve(sig);
        Some(format!(
            "Fn({}) -> {}",
            self.speller().list(sig.inputs)?,
            self.speller().ty(sig.output)?
        ))
    }
}

/// The value of a `let` in `block` that has no type written, and has `closure` as a branch.
fn undeclared_value_with(block: &Expr, closure: HirId) -> Option<&Expr> {
    let ExprKind::Block(block) = &block.kind else { return None };
    block.statements.iter().find_map(|statement| {
        let StmtKind::Let(local) = &statement.kind else { return None };
        let value = local.init.as_ref()?;
        let has_it = branch_values(value).iter().any(|branch| branch.id == closure);
        (local.ty.is_none() && has_it).then_some(value)
    })
}

/// The expressions whose value may become that of `expr`.
pub(super) fn branch_values(expr: &Expr) -> Vec<&Expr> {
    let branches: Vec<&Expr> = match &expr.kind {
        ExprKind::Block(block) if block.tail.is_some() => block.tail.iter().collect(),
        ExprKind::If { then, otherwise: Some(otherwise), .. } => vec![then, otherwise],
        ExprKind::Match(_, arms, MatchSource::Match) => arms.iter().map(|arm| &arm.body).collect(),
        _ => return vec![expr],
    };
    base::with_stack(|| branches.into_iter().flat_map(branch_values).collect())
}
