//! No destructor may run at compile time, since none is a `const fn`.
//!
//! This belongs with the other checks of constants. It is here because it must know what has been
//! moved: `const fn first<T>(a: T, b: T) -> T { a }` drops `b`, and only `b`.

use base::{DefId, Diagnostic, HashSet};
use hir::{HirQueries, LangItem};
use mir::*;
use types::{TraitQueries, TypeLookups};

use crate::check::Subject;
use crate::errors;
use crate::flow::{Action, Point};
use crate::moves::Initialization;

pub fn check(subject: &Subject, initialization: &Initialization, found: &mut Vec<Diagnostic>) {
    if !runs_at_compile_time(subject) || subject.body.def.krate() == DefId::library() {
        return;
    }
    let Subject { body, flow, .. } = subject;
    let mut reported = HashSet::default();
    for point in flow.locations.indices() {
        if !initialization.real_drops.contains(&point) || flow.is_cleanup(point) {
            continue;
        }
        let (place, _) = flow.actions[point][0];
        // Nothing is known of what lies behind a pointer.
        let may_run_code = place.is_indirect() || may_have_destructor(subject, place.local, 0);
        if may_run_code && reported.insert(place) {
            let declared = body.locals[place.local].origin;
            found.push(errors::dropped_at_compile_time(
                subject.ty(place),
                declared,
                flow.origin(point),
            ));
        }
    }
}

fn runs_at_compile_time(subject: &Subject) -> bool {
    let item = subject.cx.owned_item(subject.body.def);
    let is_const_fn = item.is_some_and(|item| item.as_fn().is_some_and(|it| it.is_const));
    is_const_fn || !subject.is_function()
}

/// It is the value that counts, and not its type: dropping a `None` runs nothing. So this looks at
/// everything that is ever put in the local. `depth` counts the locals that led here.
fn may_have_destructor(subject: &Subject, local: Local, depth: usize) -> bool {
    let Subject { cx, body, flow, .. } = subject;
    if !cx.needs_drop(subject.env(), body.locals[local].ty) {
        return false;
    }
    // An argument may be any value of its type. And `a = b; b = a;` would lead round for ever.
    if body.is_in_signature(local) || depth > body.locals.len() {
        return true;
    }
    flow.all_actions().any(|(point, place, action)| {
        place.local == local && may_bring_destructor(subject, point, place, action, depth)
    })
}

/// Whether an action may leave a value with a destructor in `place`.
fn may_bring_destructor(
    subject: &Subject,
    point: Point,
    place: Place,
    action: Action,
    depth: usize,
) -> bool {
    let Action::Access(access) = action else { return false };
    match access {
        Access::Store => {
            let assignment = subject.flow.assignment(point);
            assignment.is_some_and(|(_, value)| value_may_have_destructor(subject, value, depth))
        }
        Access::CallResult => true,
        // Another value may be put there through the pointer.
        Access::Borrow(BorrowKind::Mut { .. }) | Access::RawBorrow(_) => true,
        // Even through a shared one, if there is a `Cell` inside.
        Access::Borrow(BorrowKind::Shared) => {
            !place.is_indirect()
                && !subject.cx.implements(subject.env(), subject.ty(place), LangItem::Freeze)
        }
        Access::Borrow(BorrowKind::Fake)
        | Access::Copy
        | Access::Move
        | Access::Inspect
        | Access::Mention
        | Access::Drop => false,
    }
}

fn value_may_have_destructor(subject: &Subject, value: &Rvalue, depth: usize) -> bool {
    let in_operand = |operand: &Operand| match operand {
        Operand::Copy(place) | Operand::Move(place) => {
            may_have_destructor(subject, place.local, depth + 1)
        }
        Operand::Constant(constant) => constant_may_have_destructor(subject, constant),
    };
    if let Rvalue::Aggregate(kind, fields) = value {
        let has_its_own =
            matches!(*kind, AggregateKind::Adt(def, ..) if subject.cx.destructor(def).is_some());
        has_its_own || fields.iter().any(in_operand)
    } else if let Rvalue::Use(operand) = value {
        in_operand(operand)
    } else {
        true
    }
}

fn constant_may_have_destructor(subject: &Subject, constant: &Constant) -> bool {
    if !subject.cx.needs_drop(subject.env(), constant.ty) {
        return false;
    }
    !matches!(constant.kind, ConstantKind::Unevaluated(id) if subject.cx.has_inert_value(id.def))
}
