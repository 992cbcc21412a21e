//! Checks that some arm of a `match` takes every value, and otherwise finds one that none takes.
//!
//! The patterns are the rows of a table, with a column for each part of the value. Look at the
//! first column, and list the *constructors* that its type has: `true` and `false`, each variant,
//! each range of numbers that the patterns tell apart. For each constructor, keep the rows that
//! allow it, and replace the column by its fields. When no column is left, a table with no rows has
//! found a value that nothing matches.
//!
//! Take a `match` on an `(Option<u8>, bool)` with the arms `(Some(0), _)` and `(_, true)`:
//!
//! ```text
//! Some(0)  _         No row mentions `None`, so only a wildcard can take it. Try that.
//! _        true
//!
//!          true      The row that is left. No row mentions `false`, so try that.
//!
//!                    No row and no column is left, so `(None, false)` is missing.
//! ```
//!
//! `Some` was never tried, although `(Some(1), false)` is missing too. Whatever row takes an
//! unmentioned constructor takes the others as well, so if anything is missing, something is missing
//! there.

mod constructors;
mod earlier_arms;
mod inhabited;
mod missing;
mod reachability;
mod rows;
mod spelling;

use std::cell::Cell;

use base::DefId;
use base::limits::PATTERN_STEPS;
use hir::{Desugaring, HirQueries};
use query::Cx;
use types::thir::*;
use types::{TraitQueries, Ty};

use crate::{errors, suggestions};
use inhabited::Emptiness;

struct Table<'a> {
    cx: &'a Cx,
    emptiness: Emptiness<'a>,
    /// The work done on the current `match`.
    steps: Cell<usize>,
}

#[derive(Clone, Copy)]
struct Column {
    ty: Ty,
    /// Whether the value is sure to be one of its type. Only then can an empty type go unmentioned.
    is_valid: bool,
}

pub(super) fn check(cx: &Cx, owner: DefId, body: &Body) {
    let emptiness = Emptiness { cx, env: cx.typing_env(owner), user: owner };
    let table = Table { cx, emptiness, steps: Cell::new(0) };
    for param in &body.params {
        table.require_irrefutable(param, true);
    }
    body.value.walk(&mut |expr| {
        if let ExprKind::Match(scrutinee, arms) = &expr.kind {
            table.check_match(scrutinee, arms);
        } else if let ExprKind::Block(statements, _) = &expr.kind {
            table.check_lets(statements);
        }
    });
}

/// Behind a pointer there may be garbage, even of a type that has no values.
fn is_valid(place: &Expr) -> bool {
    !matches!(place.without_projections().kind, ExprKind::Deref(_))
}

impl Table<'_> {
    /// A `match` on many `bool`s can state any puzzle of logic, so no algorithm is always quick.
    fn count_steps(&self, rows: usize) {
        self.steps.update(|steps| steps + rows + 1);
        PATTERN_STEPS.check(self.steps.get(), None);
    }

    fn check_match(&self, scrutinee: &Expr, arms: &[Arm]) {
        self.steps.set(0);
        self.warn_of_unreachable_arms(arms);

        // `match *never {}` is allowed, even behind a pointer.
        let unsure = Column { ty: scrutinee.ty, is_valid: false };
        let has_no_variants = self.constructors(unsure, &[]).is_empty();
        let column = Column { is_valid: is_valid(scrutinee) || has_no_variants, ..unsure };
        // A guard may always say no, so its arm covers nothing.
        let unguarded = arms.iter().filter(|arm| arm.guard.is_none());
        let missing = self.missing_values(unguarded.map(|arm| &arm.pat), column);

        if missing.is_empty() {
            self.explain_exhaustive(scrutinee, arms);
        } else if self.is_for_loop(scrutinee, arms) {
            // The programmer wrote no `match`, but only the pattern inside the arm `Some(..)`.
            for item in arms.iter().flat_map(|arm| arm.pat.children()) {
                self.require_irrefutable(item, true);
            }
        } else {
            let ty = scrutinee.ty;
            let arm = match arms.last() {
                Some(last) => suggestions::add_arm(self.cx, last.id, ty, &missing),
                None => suggestions::add_first_arm(self.cx, scrutinee.origin.node),
            };
            self.cx.emit(errors::not_exhaustive(scrutinee.origin.node, ty, &missing, arm));
        }
    }

    fn explain_exhaustive(&self, scrutinee: &Expr, arms: &[Arm]) {
        let journal = self.cx.journal();
        // The `match` of a `for` or a `?` is the same in every program.
        let is_written = |arm: &Arm| types::Whereabouts::of(self.cx, arm.id).is_written();
        if !journal.is_on() || !arms.iter().all(is_written) {
            return;
        }
        journal.applied(scrutinee.origin, || {
            let count = arms.iter().filter(|arm| arm.guard.is_none()).count();
            let which = if count < arms.len() { " with no guard" } else { "" };
            let arms = base::counted(count, "arm");
            format!("every `{}` is matched by the {arms}{which}", scrutinee.ty)
        });
    }

    fn is_for_loop(&self, scrutinee: &Expr, arms: &[Arm]) -> bool {
        let node = arms.first().map_or(scrutinee.origin.node, |arm| arm.id);
        let source = self.cx.source_map(node.owner).nodes[node.index as usize];
        source.desugaring == Some(Desugaring::ForLoop)
    }

    fn check_lets(&self, statements: &[Stmt]) {
        for statement in statements {
            if let Stmt::Let(local) = statement
                && local.otherwise.is_none()
            {
                self.require_irrefutable(&local.pat, local.init.as_ref().is_none_or(is_valid));
            }
        }
    }

    /// A pattern that has nowhere else to go is a table with one row.
    fn require_irrefutable(&self, pat: &Pat, is_valid: bool) {
        self.steps.set(0);
        let missing = self.missing_values([pat], Column { ty: pat.ty, is_valid });
        if !missing.is_empty() {
            let first = pat.bindings().into_iter().next();
            let otherwise = first.and_then(|it| suggestions::add_else(self.cx, it.variable));
            self.cx.emit(errors::refutable(pat.id, &missing, otherwise));
        }
    }
}
