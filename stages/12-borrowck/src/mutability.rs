//! Checks that only what may change is assigned to or borrowed mutably.
//!
//! ```text
//! point.x = 1        needs `let mut point`
//! *cursor = 1        needs `cursor: &mut _`, but not `let mut cursor`
//! **outer = 1        with `outer: & &mut _`, is refused: others may be reading through `outer`
//! ```
//!
//! The same walk finds the variables that say `mut` and never need it.

use base::{Diagnostic, HashSet, HirId, IndexMap, IndexSet, Origin, Suggestion};
use hir::HirLookups;
use mir::*;
use types::{Mutability, Ty, TyKind};

use crate::check::Subject;
use crate::errors::mutability as errors;
use crate::flow::{Action, Point};
use crate::moves::earlier_assignment;
use crate::names::{Container, Variable};
use crate::suggestions::in_source;

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Assignment,
    Borrow,
}

/// What keeps a place from being changed.
pub enum Obstacle {
    /// It is in a variable that lacks `mut`.
    Variable(Variable),
    /// It is behind a shared reference or a `*const`.
    Pointer(Ty),
    /// It is behind a shared reference that a container such as `Rc` has handed out.
    Container(Container),
    /// It is captured by a closure that is called through `&self`.
    SharedClosure,
}

struct Checker<'a> {
    subject: &'a Subject<'a>,
    errors: &'a mut Vec<Diagnostic>,
    may_be_reassigned: HashSet<Local>,
    needs_mut: IndexSet<HirId>,
    /// The mutable borrows of each variable that lacks `mut`. It is reported once for them all.
    borrowed: IndexMap<HirId, (Variable, Vec<Origin>)>,
    reported: HashSet<Origin>,
}

/// Returns the variables, of this body and of those around it, that need their `mut`.
pub fn check(subject: &Subject, errors: &mut Vec<Diagnostic>) -> Vec<HirId> {
    let mut checker = Checker {
        subject,
        errors,
        may_be_reassigned: assigned_apart_from_declaration(subject),
        needs_mut: IndexSet::default(),
        borrowed: IndexMap::default(),
        reported: HashSet::default(),
    };
    for point in subject.flow.locations.indices() {
        checker.check_point(point);
        checker.note_needs_of_closure(point);
    }
    checker.report_borrows();
    checker.warn_of_unused_mut();
    checker.needs_mut.into_iter().collect()
}

/// The variables that might be assigned twice. Most are written in one place, where declared, and
/// need no search.
fn assigned_apart_from_declaration(subject: &Subject) -> HashSet<Local> {
    let Subject { flow, body, .. } = subject;
    let mut written: HashSet<Local> = body.args().collect();
    let mut found = HashSet::default();
    for (point, actions) in flow.actions.iter_enumerated() {
        let Some(&(place, Action::Access(access))) = actions.last() else { continue };
        let Some(local) = place.as_local() else { continue };
        if !access.is_write() || body.locals[local].name.is_none() {
            continue;
        }

        let is_first_write = written.insert(local);
        // `let x; loop { x = 1 }` has one assignment, which comes from another expression.
        let is_assignment = matches!(actions[0].1, Action::Access(Access::Move | Access::Store))
            && flow.origin(point) != body.locals[local].origin;
        if !is_first_write || is_assignment {
            found.insert(local);
        }
    }
    found
}

impl Checker<'_> {
    fn check_point(&mut self, point: Point) {
        let flow = &self.subject.flow;
        if flow.is_cleanup(point) {
            return;
        }
        for &(place, action) in &flow.actions[point] {
            let Action::Access(access) = action else { continue };
            if let Access::Borrow(BorrowKind::Mut { .. }) | Access::RawBorrow(Mutability::Mut) =
                access
            {
                self.check_change(point, place, Change::Borrow);
            } else if access.is_write() {
                match place.as_local() {
                    Some(local) => self.check_assignment(point, local),
                    None => self.check_change(point, place, Change::Assignment),
                }
            }
        }
    }

    /// A closure's body is checked on its own, and says which of our variables it changes.
    fn note_needs_of_closure(&mut self, point: Point) {
        let Some((_, value)) = self.subject.flow.assignment(point) else { return };
        if let Rvalue::Aggregate(
            AggregateKind::Closure(closure, _) | AggregateKind::Coroutine(closure, _),
            _,
        ) = *value
        {
            self.needs_mut.extend(&self.subject.cx.borrowck(closure).mutated_variables);
        }
    }

    /// A variable without `mut` may still be given its first value late.
    fn check_assignment(&mut self, point: Point, local: Local) {
        if !self.may_be_reassigned.contains(&local) {
            return;
        }
        let Some(variable) = self.subject.names.source_place(local.into()).variable else { return };
        if self.needs_mut.contains(&variable.id) {
            return;
        }

        let Some(first) = earlier_assignment(self.subject, point, local) else { return };
        if variable.is_mutable {
            self.needs_mut.insert(variable.id);
        } else {
            let at = self.subject.flow.origin(point);
            let fix = self.declare_mut(variable);
            self.errors.push(errors::assigned_twice(at, variable, first).fix(fix));
        }
    }

    /// Checks a mutable borrow of any place, or an assignment to one that is not a whole variable.
    fn check_change(&mut self, point: Point, place: Place, change: Change) {
        let Subject { flow, names, .. } = self.subject;
        let Some(obstacle) = self.obstacle(place) else { return };
        let at = flow.origin(point);

        if let Obstacle::Variable(variable) = obstacle {
            if self.is_reported_elsewhere(point, place, variable) {
                return;
            }
            if change == Change::Borrow && !variable.is_outer {
                let (_, borrows) =
                    self.borrowed.entry(variable.id).or_insert((variable, Vec::new()));
                // One piece of code borrows many times if a macro repeats it, or a guard sees it.
                let span_of = |origin: base::Origin| self.subject.cx.span_of(origin.into());
                if !borrows.iter().any(|&earlier| span_of(earlier) == span_of(at)) {
                    borrows.push(at);
                }
                return;
            }
        }
        if self.reported.insert(at) {
            // To change a capture, the future of an `async` closure would borrow it mutably.
            let is_lent = matches!(obstacle, Obstacle::SharedClosure)
                && self.subject.body.kind == BodyKind::Coroutine;
            let change = if is_lent { Change::Borrow } else { change };
            let fix = self.way_around(&obstacle, place, at);
            let error = errors::cannot_change(at, &names.quoted(place), change, obstacle);
            self.errors.push(error.fixes(fix));
        }
    }

    fn way_around(&self, obstacle: &Obstacle, place: Place, at: Origin) -> Option<Suggestion> {
        let Subject { cx, body, names, .. } = self.subject;
        match *obstacle {
            Obstacle::Variable(variable) => Some(self.declare_mut(variable)),
            Obstacle::Pointer(pointer) => {
                // Only a reference that the variable itself holds can be traced to where it is made.
                let source = names.source_place(place);
                let &(first, _) = source.steps.first()?;
                let variable = source.variable.filter(|_| first.ty == pointer)?;
                in_source(cx, body.def, |source| source.borrow_mutably(variable.id))
            }
            Obstacle::Container(_) => {
                in_source(cx, body.def, |source| source.change_map_entry(at.node))
            }
            Obstacle::SharedClosure => None,
        }
    }

    fn declare_mut(&self, variable: Variable) -> Suggestion {
        let Subject { cx, body, .. } = self.subject;
        in_source(cx, body.def, |source| source.declare_mut(variable.id, variable.name))
    }

    fn is_reported_elsewhere(&self, point: Point, place: Place, variable: Variable) -> bool {
        // The closure's own body is where it is changed, and is checked too.
        let is_capture = self.subject.names.is_capture(self.subject.flow.statement(point));
        // A field of a variable that has no value yet has been reported as that.
        is_capture
            || (!variable.is_outer
                && earlier_assignment(self.subject, point, place.local).is_none())
    }

    fn report_borrows(&mut self) {
        for (variable, borrows) in self.borrowed.values() {
            let fix = self.declare_mut(*variable);
            self.errors.push(errors::borrowed_without_mut(*variable, borrows).fix(fix));
        }
    }

    /// What keeps `place` from being changed. If a variable's `mut` allows it, notes that.
    fn obstacle(&mut self, place: Place) -> Option<Obstacle> {
        let source = self.subject.names.source_place(place);

        // The pointers on the way decide, from the last to the first.
        let mut is_in_variable = true;
        for (position, &(from, step)) in source.steps.iter().enumerate().rev() {
            if step != Projection::Deref {
                continue;
            }
            match from.ty.kind() {
                TyKind::RawPtr(Mutability::Mut, _) => return None,
                // Its variable need not be `mut`, but the way to it must not be shared.
                TyKind::Ref(_, Mutability::Mut, _) => is_in_variable = false,
                // The enclosing body could not lend it mutably, and has said so.
                TyKind::Ref(..) if position < source.captured_steps => return None,
                TyKind::Ref(..) | TyKind::RawPtr(..) => {
                    let container = self.subject.names.container_of(place);
                    return Some(container.map_or(Obstacle::Pointer(from.ty), Obstacle::Container));
                }
                // The only other pointer is a box, and what it holds is as mutable as it is.
                _ => {}
            }
        }

        // A temporary can always be changed.
        let variable = source.variable?;
        if is_in_variable && variable.is_mutable {
            self.needs_mut.insert(variable.id);
        }
        if variable.is_outer && self.is_closure_shared() {
            return Some(Obstacle::SharedClosure);
        }
        (is_in_variable && !variable.is_mutable).then_some(Obstacle::Variable(variable))
    }

    /// Whether the body reaches its captures through a shared reference to its closure.
    fn is_closure_shared(&self) -> bool {
        let last_step =
            self.subject.body.holder_of_captures().and_then(|it| it.steps().next_back());
        last_step.is_some_and(|(from, _)| {
            matches!(self.subject.ty(from).kind(), TyKind::Ref(_, Mutability::Not, _))
        })
    }

    fn warn_of_unused_mut(&mut self) {
        if !self.errors.is_empty() {
            return;
        }
        let Subject { cx, body, names, .. } = self.subject;
        let mut unused = Vec::new();
        for local in &body.locals {
            if let Some(name) = local.name
                && local.mutability == Mutability::Mut
                && !name.as_str().starts_with('_')
                && names.desugaring(local.origin.node).is_none()
                && !self.needs_mut.contains(&local.origin.node)
            {
                unused.push((local.origin, name));
            }
        }
        if unused.is_empty() {
            return;
        }

        in_source(cx, body.def, |source| {
            for (at, name) in unused {
                cx.emit(errors::unused_mut(at, name).fixes(source.remove_mut(at.node)));
            }
        });
    }
}
