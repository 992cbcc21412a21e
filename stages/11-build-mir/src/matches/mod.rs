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
            let mutability =
                if let BindingMode::Value(written) = mode { written } else { Mutability::Not };
            let (name, origin, scope) = (Some(name), variable.into(), self.source_scope);
            if !self.variables.contains_key(&variable) {
                let local =
                    self.body.locals.push(LocalDecl { ty, mutability, name, origin, scope });
                self.variables.insert(variable, local.into());
            }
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
            self.freeze(scrutinee.origin, [place].into_iter());
        }
        for arm in arms {
            self.ascribe_paths_in(&arm.pat, place);
        }
        let rows = arms.iter().enumerate().map(|(index, arm)| Row {
            arm: index,
            has_guard: arm.guard.is_some(),
            ..Row::new(self.cx, place, &arm.pat)
        });
        let rows = rows.collect();
        // The arms were checked to cover every value, so this block stays unreachable.
        let no_match = self.add_block(origin, TerminatorKind::Unreachable, false);
        let mut by_arm: Vec<Vec<Leaf>> = arms.iter().map(|_| Vec::new()).collect();
        let outer_tested = std::mem::take(&mut self.tested);
        let start = self.block;
        let mut leaves = self.sort(scrutinee.origin, rows, no_match);
        self.reach_every_leaf(scrutinee.origin, start, &mut leaves, None);
        self.follow_guards(arms, &mut leaves);
        for leaf in leaves {
            // After `x = shorter` in a guard, a later arm would bind an `x[2]` that is not there.
            self.tested.extend(leaf.bindings.iter().flat_map(|bound| pointers_to(bound.place)));
            by_arm[leaf.arm].push(leaf);
        }
        let tested = std::mem::replace(&mut self.tested, outer_tested);
        let join = self.new_block();
        for (arm, leaves) in arms.iter().zip(by_arm) {
            let end = closing(arm.body.origin);
            self.in_scope(ScopeKind::Temporaries, end, |this| {
                this.enter_source_scope(arm.id.into());
                this.declare(&arm.pat);
                let guard = arm.guard.as_ref().map(|guard| (guard, &tested));
                this.enter_arm(&arm.pat, guard, leaves, Some(this.innermost()));
                this.evaluate_into(destination, &arm.body);
            });
            self.goto(end, join);
        }
        self.block = join;
    }

    /// Matches one pattern, whose variables live in the scope at `depth`. Without a `failure` the
    /// pattern was checked to match every value.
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
        let join = if leaves.len() == 1 { None } else { Some(self.new_block()) };
        for Leaf { bindings, block, otherwise, .. } in leaves {
            self.block = block;
            if let (Some(guard), Some(target), Some(depth)) = (guard, otherwise, depth) {
                self.guard(guard, &bindings, Failure { depth, target });
            }
            bindings.iter().for_each(|bound| self.bind(bound, depth));
            if let Some(join) = join {
                self.goto(pat.id.into(), join);
            }
        }
        self.block = join.unwrap_or(self.block);
        let Some(depth) = depth else { return };
        let locals: Vec<Local> =
            pat.bindings().iter().map(|binding| self.variables[&binding.variable].local).collect();
        locals.iter().for_each(|&local| self.schedule_drop(depth, local));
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
        let mut real = Vec::new();
        let mut views = Vec::new();
        for &Bound { binding, place, origin } in bindings {
            let matched = place.ty(&self.body.locals).reference(Mutability::Not);
            let view = match binding.mode {
                BindingMode::Value(_) => {
                    self.compute(origin, matched, Rvalue::Ref(BorrowKind::Shared, place))
                }
                BindingMode::Ref(mutability) => {
                    let reference =
                        self.compute(origin, binding.ty, borrow(mutability, true, place));
                    let ty = binding.ty.reference(Mutability::Not);
                    self.compute(origin, ty, Rvalue::Ref(BorrowKind::Shared, reference))
                }
            };
            views.push(view);
            real.extend(
                self.variables
                    .insert(binding.variable, view.deref())
                    .map(|old| (binding.variable, old)),
            );
        }
        let frozen = self.freeze(guard.origin, tested.iter().copied());
        self.condition(guard, failure);
        self.thaw(guard.origin, frozen);

        // What the arm will bind must not change either, even if the guard never looks at it.
        self.thaw(guard.origin, views);
        self.variables.extend(real);
    }

    fn bind(&mut self, &Bound { binding, place, origin }: &Bound, depth: Option<usize>) {
        let variable = self.variables[&binding.variable];
        self.begin_storage(depth, variable.local);
        let value = match binding.mode {
            BindingMode::Value(_) => Rvalue::Use(self.consume(place, binding.ty)),
            BindingMode::Ref(mutability) => borrow(mutability, false, place),
        };
        self.assign(origin, variable, value);
    }
}

fn borrow(mutability: Mutability, two_phase: bool, place: Place) -> Rvalue {
    match mutability {
        Mutability::Not => Rvalue::Ref(BorrowKind::Shared, place),
        Mutability::Mut => Rvalue::Ref(BorrowKind::Mut { two_phase }, place),
    }
}
