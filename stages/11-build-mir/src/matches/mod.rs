//! Turns patterns into branches, and binds their variables.
//!
//! Trying the arms one by one would test the same thing again and again. Instead the patterns are
//! laid out as the rows of a table, and each test sorts as many rows as it can:
//!
//! ```text
//! match p {                       switch p.0
//!     (Some(x), 0) => a,          ├── Some: switch p.1 ── 0: a
//!     (None, _)    => b,          │                    └─ otherwise ──┐
//!     (_, 1)       => c,          └── None: b                         ▼
//!     _            => d,                                 switch p.1 ── 1: c, otherwise: d
//! }
//! ```
//!
//! A row that says nothing about the tested place waits, with all the rows after it, until the
//! sorted ones have failed. So no row is built twice, and the code grows with the source.
//!
//! Above, the first row needs `p.0` tested, and that sorts two rows. The third says nothing of `p.0`,
//! so it waits for the `otherwise`. A row with nothing left to test has matched, and its block is a
//! *leaf*. `rows` makes the table and `sorting` writes the tests. Then this file goes to each leaf,
//! binds the variables, asks the guard, and builds the arm.

mod false_edges;
mod rows;
mod sorting;

use base::{IndexSet, Origin};
use hir::BindingMode;
use mir::*;
use types::Mutability;
use types::thir::{Arm, Binding, Expr, Pat};

use crate::builder::{Builder, closing};
use crate::control_flow::Failure;
use crate::places::pointers_to;
use crate::scopes::ScopeKind;
use crate::values::borrow_kind;
use rows::{Bound, Row};

/// A block that is reached when one row has matched.
struct Leaf {
    arm: usize,
    bindings: Vec<Bound>,
    block: BasicBlock,
    /// Where the search goes on if the arm's guard says no.
    otherwise: Option<BasicBlock>,
}

impl Builder<'_> {
    pub fn scrutinee(&mut self, expr: &Expr) -> Place {
        let place = self.place(expr);
        self.push(expr.origin, StatementKind::PlaceMention(place));
        place
    }

    /// Makes a local for each variable of a pattern.
    pub fn declare(&mut self, pat: &Pat) {
        for Binding { variable, name, mode, ty } in pat.bindings() {
            // A guard is built once for each way to match, and so is an `if let` in it.
            if self.variables.contains_key(&variable) {
                continue;
            }
            let mutability =
                if let BindingMode::Value(written) = mode { written } else { Mutability::Not };
            let local = self.body.locals.push(LocalDecl {
                ty,
                mutability,
                name: Some(name),
                origin: variable.into(),
                purpose: Purpose::Value,
                scope: self.source_scope,
            });
            self.variables.insert(variable, local.into());
        }
    }

    pub fn match_into(
        &mut self,
        destination: Place,
        origin: Origin,
        scrutinee: &Expr,
        arms: &[Arm],
    ) {
        let place = self.scrutinee(scrutinee);
        // With no arm nothing is tested, but there must be a value all the same.
        if arms.is_empty() {
            self.freeze(scrutinee.origin, [place]);
        }
        for arm in arms {
            self.ascribe_paths_in(&arm.pat, place);
        }

        // The arms were checked to cover every value, so this block stays unreachable.
        let no_match = self.add_block(origin, TerminatorKind::Unreachable, false);
        let (leaves, tested) = self.test_arms(scrutinee.origin, place, arms, no_match);

        let mut leaves_by_arm: Vec<Vec<Leaf>> = arms.iter().map(|_| Vec::new()).collect();
        for leaf in leaves {
            leaves_by_arm[leaf.arm].push(leaf);
        }
        let join = self.new_block();
        for (arm, leaves) in arms.iter().zip(leaves_by_arm) {
            self.arm_into(destination, arm, leaves, &tested);
            self.goto(closing(arm.body.origin), join);
        }
        self.block = join;
    }

    /// Writes the tests that choose an arm. Gives their leaves, and the places that no guard may
    /// change, because the choice rests on them.
    fn test_arms(
        &mut self,
        origin: Origin,
        place: Place,
        arms: &[Arm],
        no_match: BasicBlock,
    ) -> (Vec<Leaf>, IndexSet<Place>) {
        let row = |(index, arm): (usize, _)| Row::of_arm(self.cx, place, index, arm);
        let rows = arms.iter().enumerate().map(row).collect();

        // This `match` may be inside the guard of another, which has a set of its own.
        let outer_tested = std::mem::take(&mut self.tested);
        let start = self.block;
        let mut leaves = self.sort(origin, rows, no_match);
        self.reach_every_leaf(origin, start, &mut leaves, None);
        self.follow_guards(arms, &mut leaves);
        let mut tested = std::mem::replace(&mut self.tested, outer_tested);

        // After `x = shorter` in a guard, a later arm would bind an `x[2]` that is not there.
        let bindings = leaves.iter().flat_map(|leaf| &leaf.bindings);
        tested.extend(bindings.flat_map(|bound| pointers_to(bound.place)));
        (leaves, tested)
    }

    fn arm_into(
        &mut self,
        destination: Place,
        arm: &Arm,
        leaves: Vec<Leaf>,
        tested: &IndexSet<Place>,
    ) {
        self.in_scope(ScopeKind::Temporaries, closing(arm.body.origin), |this| {
            this.enter_source_scope(arm.id.into());
            this.declare(&arm.pat);
            let guard = arm.guard.as_ref().map(|guard| (guard, tested));
            this.enter_arm(&arm.pat, guard, leaves, Some(this.innermost()));
            this.evaluate_into(destination, &arm.body);
        });
    }

    /// Matches one pattern, whose variables live in the scope at `depth`, or with none, for ever.
    /// Without a `failure` the pattern was checked to match every value.
    pub fn bind_or_else(
        &mut self,
        place: Place,
        pat: &Pat,
        depth: Option<usize>,
        failure: Option<Failure>,
    ) {
        self.ascribe_paths_in(pat, place);
        let no_match = match failure {
            Some(Failure { depth, target }) => self.exit_path(depth, target),
            None => self.add_block(pat.id.into(), TerminatorKind::Unreachable, false),
        };
        let start = self.block;
        let mut leaves = self.sort(pat.id.into(), vec![Row::new(self.cx, place, pat)], no_match);
        self.reach_every_leaf(pat.id.into(), start, &mut leaves, failure.and(Some(no_match)));
        self.enter_arm(pat, None, leaves, depth);
    }

    /// Binds the variables at each leaf, runs the guard there, and joins the leaves.
    fn enter_arm(
        &mut self,
        pat: &Pat,
        guard: Option<(&Expr, &IndexSet<Place>)>,
        leaves: Vec<Leaf>,
        depth: Option<usize>,
    ) {
        // `Ok(n) | Err(n)` has two leaves, and each finds `n` in a place of its own.
        let join = if leaves.len() == 1 { None } else { Some(self.new_block()) };
        for Leaf { bindings, block, otherwise, .. } in leaves {
            self.block = block;
            if let (Some(guard), Some(target), Some(depth)) = (guard, otherwise, depth) {
                self.guard(guard, &bindings, Failure { depth, target });
            }
            for bound in &bindings {
                self.bind(bound, depth);
            }
            if let Some(join) = join {
                self.goto(pat.id.into(), join);
            }
        }
        self.block = join.unwrap_or(self.block);

        let Some(depth) = depth else { return };
        let locals: Vec<Local> =
            pat.bindings().iter().map(|binding| self.variables[&binding.variable].local).collect();
        for &local in &locals {
            self.schedule_drop(depth, local);
        }
        // They are bound after the variables of an `if let` guard, but are declared before them.
        if guard.is_some() {
            self.drop_last(depth, &locals);
        }
    }

    /// A guard may say no, and then a later arm needs the value whole. So the guard only borrows
    /// what its arm will move, and must not change the places that were `tested`.
    fn guard(
        &mut self,
        (guard, tested): (&Expr, &IndexSet<Place>),
        bindings: &[Bound],
        failure: Failure,
    ) {
        // While the guard is built, each variable's name means what its view points to.
        let mut real_variables = Vec::new();
        let mut views = Vec::new();
        for bound in bindings {
            let variable = bound.binding.variable;
            let view = self.view_for_guard(bound);
            if let Some(real) = self.variables.insert(variable, view.deref()) {
                real_variables.push((variable, real));
            }
            views.push(view);
        }

        let frozen = self.freeze(guard.origin, tested.iter().copied());
        self.condition(guard, failure);
        self.thaw(guard.origin, frozen);

        // What the arm will bind must not change either, even if the guard never looks at it.
        self.thaw(guard.origin, views);
        self.variables.extend(real_variables);
    }

    /// A shared reference to the value that a variable will have.
    fn view_for_guard(&mut self, &Bound { binding, place, origin }: &Bound) -> Place {
        let value = match binding.mode {
            BindingMode::Value(_) => place,
            // The borrow is two-phase and never activated, so it counts as a shared one.
            BindingMode::Ref(mutability) => {
                self.compute(origin, binding.ty, Rvalue::Ref(borrow_kind(mutability, true), place))
            }
        };
        let ty = value.ty(&self.body.locals).reference(Mutability::Not);
        self.compute(origin, ty, Rvalue::Ref(BorrowKind::Shared, value))
    }

    fn bind(&mut self, &Bound { binding, place, origin }: &Bound, depth: Option<usize>) {
        let variable = self.variables[&binding.variable];
        self.begin_storage(depth, variable.local);
        let value = match binding.mode {
            BindingMode::Value(_) => Rvalue::Use(self.consume(place, binding.ty)),
            BindingMode::Ref(mutability) => Rvalue::Ref(borrow_kind(mutability, false), place),
        };
        self.assign(origin, variable, value);
    }
}
