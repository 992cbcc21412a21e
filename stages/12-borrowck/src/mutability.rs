//! Checks that only what may change is assigned to or borrowed mutably.
//!
//! ```text
//! point.x = 1        needs `let mut point`
//! *cursor = 1        needs `cursor: &mut _`, but not `let mut cursor`
//! **outer = 1        with `outer: & &mut _`, is refused: others may be reading through `outer`
//! ```
//!
//! The same walk finds the variables that say `mut` and never need it.

use base::{Diagnostic, Few, HashSet, HirId, IndexMap, IndexSet, Origin};
use mir::*;
use types::{Mutability, Ty, TyKind};

use crate::check::Subject;
use crate::flow::{Action, Point, search};
use crate::names::{Container, Variable};

enum Obstacle {
    Variable(Variable),
    /// A shared reference or a `*const`.
    Pointer(Ty),
    /// The place is captured by a closure that is called through `&self`.
    SharedClosure,
}

struct Checker<'a> {
    subject: &'a Subject<'a>,
    errors: &'a mut Vec<Diagnostic>,
    needs_mut: IndexSet<HirId>,
    /// The mutable borrows of each variable that lacks `mut`. It is reported once for them all.
    borrowed: IndexMap<HirId, (Variable, Vec<Origin>)>,
    reported: HashSet<Origin>,
}

/// Returns the variables, of this body and of those around it, that need their `mut`.
pub fn check(subject: &Subject, errors: &mut Vec<Diagnostic>) -> Vec<HirId> {
    let (needs_mut, borrowed, reported) = Default::default();
    let mut checker = Checker { subject, errors, needs_mut, borrowed, reported };
    let assigned_later = assigned_apart_from_declaration(subject);
    for (point, actions) in subject.flow.actions.iter_enumerated() {
        for &(place, action) in actions.iter().filter(|_| !subject.flow.block(point).is_cleanup) {
            match action {
                Action::Access(access) if access.is_write() => match place.as_local() {
                    Some(local) if assigned_later.contains(&local) => {
                        checker.assignment(point, local)
                    }
                    Some(_) => {}
                    None => checker.change(point, place, false),
                },
                Action::Access(
                    Access::Borrow(BorrowKind::Mut { .. }) | Access::RawBorrow(Mutability::Mut),
                ) => checker.change(point, place, true),
                _ => {}
            }
        }
        if let Some(StatementKind::Assign(
            _,
            Rvalue::Aggregate(AggregateKind::Closure(def, _), _),
        )) = subject.flow.statement(point).map(|it| &it.kind)
        {
            checker.needs_mut.extend(&subject.cx.borrowck(*def).mutated_variables);
        }
    }
    checker.report_borrows();
    checker.warn_of_unused_mut();
    checker.needs_mut.into_iter().collect()
}

/// The variables that might be assigned twice. Most are written in one place, where declared.
fn assigned_apart_from_declaration(subject: &Subject) -> HashSet<Local> {
    let mut written: HashSet<Local> = subject.body.args().collect();
    let mut found = HashSet::default();
    for (point, actions) in subject.flow.actions.iter_enumerated() {
        let Some(&(place, Action::Access(access))) = actions.last() else { continue };
        let Some(local) = place.as_local().filter(|_| access.is_write()) else { continue };
        // `let x; loop { x = 1 }` has one assignment, which comes from another expression.
        let is_assignment = matches!(actions[0].1, Action::Access(Access::Move | Access::Store))
            && subject.flow.origin(point) != subject.body.locals[local].origin;
        if subject.body.locals[local].name.is_some() && (!written.insert(local) || is_assignment) {
            found.insert(local);
        }
    }
    found
}

impl Checker<'_> {
    /// A variable without `mut` may still be given its first value late.
    fn assignment(&mut self, point: Point, local: Local) {
        let Some(variable) = self.subject.names.source_place(local.into()).variable else { return };
        if self.needs_mut.contains(&variable.id) {
            return;
        }
        let Some(first) = self.earlier_assignment(point, local) else { return };
        if variable.is_mutable {
            self.needs_mut.insert(variable.id);
            return;
        }
        let message = format!("`{}` is assigned twice, but is not `mut`", variable.name);
        let error = Diagnostic::coded("E0384", self.subject.flow.origin(point), message);
        self.errors.push(declare_mut(error.label(first, "it gets its first value here"), variable));
    }

    fn earlier_assignment(&self, point: Point, local: Local) -> Option<Origin> {
        let Subject { flow, body, .. } = self.subject;
        if body.is_in_signature(local) {
            return Some(body.locals[local].origin);
        }
        let mut found = None;
        search(flow.predecessors(point), |earlier| match flow.actions[earlier].last() {
            _ if found.is_some() => Few::new(),
            Some(&(place, Action::StorageLive)) if place.local == local => Few::new(),
            Some(&(place, Action::Access(it))) if it.is_write() && place == local.into() => {
                found = Some(flow.origin(earlier));
                Few::new()
            }
            _ => flow.predecessors(earlier),
        });
        found
    }

    fn change(&mut self, point: Point, place: Place, is_borrow: bool) {
        let Subject { flow, names, .. } = self.subject;
        let Some(obstacle) = self.obstacle(place) else { return };
        let is_new = match obstacle {
            Obstacle::SharedClosure | Obstacle::Pointer(_) => true,
            // The closure's own body is where it is changed, and is checked too.
            _ if names.is_capture(flow.statement(point)) => false,
            // A field of a variable that has no value yet has been reported as that.
            Obstacle::Variable(it)
                if !it.is_outer && self.earlier_assignment(point, place.local).is_none() =>
            {
                false
            }
            Obstacle::Variable(it) if is_borrow && !it.is_outer => {
                let (_, borrows) = self.borrowed.entry(it.id).or_insert((it, Vec::new()));
                return borrows.push(flow.origin(point));
            }
            Obstacle::Variable(_) => true,
        };
        if !is_new || !self.reported.insert(flow.origin(point)) {
            return;
        }
        let (code, verb) =
            if is_borrow { ("E0596", "borrowed mutably") } else { ("E0594", "assigned to") };
        let error = Diagnostic::coded(
            code,
            flow.origin(point),
            format!("{} cannot be {verb}", names.quoted(place)),
        );
        self.errors.push(match obstacle {
            Obstacle::Variable(it) => {
                declare_mut(error.here(format!("`{}` is not `mut`", it.name)), it)
            }
            Obstacle::Pointer(_)
                if let Some(Container { ty, mutable_twin }) = names.container_of(place) =>
            {
                error.note(format!("`{ty}` does not implement `{mutable_twin}`"))
            }
            Obstacle::Pointer(ty) => {
                error.here(format!("it is behind a `{ty}`, which allows only reading"))
            }
            Obstacle::SharedClosure => error.here("an `Fn` closure can only read what it captures"),
        });
    }

    fn report_borrows(&mut self) {
        for (variable, borrows) in self.borrowed.values() {
            let message =
                format!("`{}` cannot be borrowed mutably, since it is not `mut`", variable.name);
            self.errors.push(match borrows[..] {
                [only] => declare_mut(Diagnostic::coded("E0596", only, message), *variable),
                _ => {
                    let error = Diagnostic::coded("E0596", variable.id, message)
                        .help(format!("declare it as `mut {}`", variable.name));
                    borrows
                        .iter()
                        .fold(error, |error, &at| error.label(at, "borrowed mutably here"))
                }
            });
        }
    }

    fn obstacle(&mut self, place: Place) -> Option<Obstacle> {
        let source = self.subject.names.source_place(place);
        let mut is_in_variable = true;
        for (position, (from, _)) in
            source.steps.iter().enumerate().rev().filter(|it| it.1.1 == Projection::Deref)
        {
            match from.ty.kind() {
                TyKind::RawPtr(Mutability::Mut, _) => return None,
                TyKind::Ref(_, Mutability::Mut, _) => is_in_variable = false,
                // The enclosing body could not lend it mutably, and has said so.
                TyKind::Ref(..) if position < source.captured_steps => return None,
                TyKind::Ref(..) | TyKind::RawPtr(..) => return Some(Obstacle::Pointer(from.ty)),
                // What a box holds is as mutable as the box.
                _ => {}
            }
        }
        let variable = source.variable?;
        if is_in_variable {
            self.needs_mut.extend(variable.is_mutable.then_some(variable.id));
        }
        let receiver = self.subject.body.locals[place.local].ty;
        if variable.is_outer && matches!(receiver.kind(), TyKind::Ref(_, Mutability::Not, _)) {
            return Some(Obstacle::SharedClosure);
        }
        (is_in_variable && !variable.is_mutable).then_some(Obstacle::Variable(variable))
    }

    fn warn_of_unused_mut(&mut self) {
        let &Subject { cx, body, .. } = self.subject;
        if !self.errors.is_empty() {
            return;
        }
        for local in body.locals.iter().filter(|local| local.mutability == Mutability::Mut) {
            if let Some(name) = local.name.filter(|name| !name.as_str().starts_with('_'))
                && !self.needs_mut.contains(&local.origin.node)
            {
                let message = format!("`{name}` is never changed, and does not need `mut`");
                cx.emit(Diagnostic::lint("unused_mut", local.origin, message));
            }
        }
    }
}

fn declare_mut(error: Diagnostic, variable: Variable) -> Diagnostic {
    error.label(variable.id, "declared here").help(format!("declare it as `mut {}`", variable.name))
}
