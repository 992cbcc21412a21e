//! No destructor may run at compile time, since none is a `const fn`.
//!
//! This belongs with the other checks of constants. It is here because it must know what has been
//! moved: `const fn first<T>(a: T, b: T) -> T { a }` drops `b`, and only `b`.

use base::{DefId, Diagnostic, HashSet};
use hir::{HirLookups, HirQueries, LangItem};
use mir::*;
use types::{TraitQueries, TypeLookups};

use crate::check::Subject;
use crate::flow::Action;
use crate::moves::Initialization;

pub fn check(subject: &Subject, initialization: &Initialization, errors: &mut Vec<Diagnostic>) {
    let &Subject { cx, body, ref flow, .. } = subject;
    let is_const_fn =
        cx.owned_item(body.def).is_some_and(|it| it.as_fn().is_some_and(|it| it.is_const));
    if (subject.is_function() && !is_const_fn) || body.def.krate() == DefId::library() {
        return;
    }
    let mut reported = HashSet::default();
    for point in flow.locations.indices().filter(|it| initialization.real_drops.contains(it)) {
        let (place, _) = flow.actions[point][0];
        if !flow.block(point).is_cleanup
            && (place.is_indirect() || may_have_destructor(subject, place.local, 0))
            && reported.insert(place)
        {
            let message =
                format!("a `{}` cannot be dropped at compile time", place.ty(&body.locals));
            let error = Diagnostic::coded("E0493", body.locals[place.local].origin, message);
            errors.push(error.label(flow.origin(point), "it is dropped here"));
        }
    }
}

/// It is the value that counts, and not its type: dropping a `None` runs nothing.
fn may_have_destructor(subject: &Subject, local: Local, depth: usize) -> bool {
    let &Subject { cx, body, ref flow, .. } = subject;
    let env = cx.typing_env(cx.owner_of(body.def));
    if !cx.needs_drop(env, body.locals[local].ty) {
        return false;
    } else if body.is_in_signature(local) || depth > body.locals.len() {
        return true;
    }
    let in_operand = |operand: &Operand| match operand.place() {
        Some(place) => may_have_destructor(subject, place.local, depth + 1),
        None => cx.needs_drop(env, operand.ty(&body.locals)),
    };
    flow.actions.iter_enumerated().any(|(point, actions)| {
        let mut own = actions.iter().filter(|(place, _)| place.local == local);
        own.any(|(place, action)| match (action, flow.statement(point).map(|it| &it.kind)) {
            (Action::Access(Access::Store), Some(StatementKind::Assign(_, value))) => match value {
                Rvalue::Aggregate(AggregateKind::Adt(def, ..), _)
                    if cx.destructor(*def).is_some() =>
                {
                    true
                }
                Rvalue::Aggregate(_, fields) => fields.iter().any(in_operand),
                Rvalue::Use(operand) => in_operand(operand),
                _ => true,
            },
            (Action::Access(Access::CallResult), _) => true,
            // Another value may be put there through the pointer.
            (Action::Access(Access::Borrow(BorrowKind::Mut { .. }) | Access::RawBorrow(_)), _) => {
                true
            }
            (Action::Access(Access::Borrow(BorrowKind::Shared)), _) => {
                !place.is_indirect()
                    && !cx.implements(env, place.ty(&body.locals), LangItem::Freeze)
            }
            _ => false,
        })
    })
}
