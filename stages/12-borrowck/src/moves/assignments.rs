//! Whether a variable has been given a value, by searching back from a point to its declaration.

use base::{Few, Origin};
use mir::*;

use crate::check::Subject;
use crate::flow::{Action, Point, search};

/// The nearest assignment to `local` that can come before `point`, in the same life of it.
pub fn earlier_assignment(subject: &Subject, point: Point, local: Local) -> Option<Origin> {
    let Subject { flow, body, .. } = subject;
    if body.is_in_signature(local) {
        return Some(body.locals[local].origin);
    }
    let mut events = last_events(subject, point, local).into_iter();
    let (assigned_at, _) = events.find(|&(_, action)| action != Action::StorageLive)?;
    Some(flow.origin(assigned_at))
}

/// Whether there is a way from the declaration of `local` to `point` with no assignment on it.
pub fn may_be_unassigned(subject: &Subject, point: Point, local: Local) -> bool {
    last_events(subject, point, local).iter().any(|&(_, action)| action == Action::StorageLive)
}

/// On each way to `point`, the last assignment to `local`, or else its declaration. In a loop, each
/// `let` makes a new variable. The nearest is first.
fn last_events(Subject { flow, .. }: &Subject, point: Point, local: Local) -> Vec<(Point, Action)> {
    let mut events = Vec::new();
    search(flow.predecessors(point), |earlier| {
        if let Some(&(place, action)) = flow.actions[earlier].last()
            && place == local.into()
            && (action == Action::StorageLive
                || matches!(action, Action::Access(it) if it.is_write()))
        {
            events.push((earlier, action));
            return Few::new();
        }
        flow.predecessors(earlier)
    });
    events
}
