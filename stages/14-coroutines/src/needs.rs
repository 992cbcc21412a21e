//! Says why each local is saved at an `.await`, or is not.
//!
//! Dataflow knows only *that* a local is wanted again. To name the place, this searches from the
//! `.await`: forward for a use, and backward for a borrow.

use std::collections::VecDeque;

use base::{HashSet, Origin};
use hir::{Desugaring, HirLookups, HirQueries};
use mir::*;
use query::Cx;
use types::{Whereabouts, written_text};

use crate::saved::{Await, Saved};

/// What a saved local is wanted for.
pub(crate) enum Need {
    /// It is the future that this very `.await` polls.
    Awaited,
    DropFlag,
    Use(Origin),
    /// With no origin, only unwinding leads to the drop.
    Destructor(Option<Origin>),
    /// No later code names it, but this let out its address.
    Pointer(Origin),
}

impl Need {
    pub fn of(cx: &Cx, saved: &Saved, point: &Await, local: Local) -> Need {
        if saved.body.locals[local].purpose == Purpose::DropFlag {
            return Need::DropFlag;
        }
        if !point.live.contains(local.index()) {
            return Need::Pointer(earlier_borrow(saved, point, local));
        }

        let is_read = |access: Access| access != Access::Drop;
        if let Some(origin) = later_access(saved.body, &[point.resume], local, is_read) {
            let is_this_await = is_made_by_await(cx, saved.body.locals[local].origin)
                && cx.span_of(origin.into()) == cx.span_of(point.origin.into());
            return if is_this_await { Need::Awaited } else { Need::Use(origin) };
        }
        Need::Destructor(later_access(saved.body, &[point.resume, point.drop], local, |_| true))
    }

    /// Completes "it is saved, because ..".
    pub fn in_words(&self, cx: &Cx) -> String {
        let at = |origin| Whereabouts::of(cx, origin);
        match *self {
            Need::Awaited => "it is polled again until it is ready".to_owned(),
            Need::DropFlag => "it tells later whether there is a value to drop".to_owned(),
            Need::Use(origin) => format!("it is used afterwards, {}", at(origin)),
            Need::Destructor(None) => "a panic would have to drop it".to_owned(),
            Need::Destructor(Some(origin)) => {
                let line = hir::line_of_origin(cx, origin).expect("the body is local");
                format!("it is still to be dropped, on line {line}")
            }
            Need::Pointer(origin) => {
                format!("its address is taken {}, and its scope has not ended", at(origin))
            }
        }
    }
}

fn is_made_by_await(cx: &Cx, origin: Origin) -> bool {
    let node = cx.source_map(origin.node.owner).nodes[origin.node.index as usize];
    node.desugaring == Some(Desugaring::Await)
}

/// The nearest place from `starts` on where the value that `local` has now meets a `wanted` access.
fn later_access(
    body: &Body,
    starts: &[BasicBlock],
    local: Local,
    wanted: fn(Access) -> bool,
) -> Option<Origin> {
    let mut waiting = VecDeque::from_iter(starts.iter().copied());
    let mut seen = HashSet::default();
    'blocks: while let Some(block) = waiting.pop_front() {
        if !seen.insert(block) || body.blocks[block].is_cleanup {
            continue;
        }
        for (origin, place, access) in accesses(&body.blocks[block]) {
            let is_overwritten = access.is_write() && place.as_local() == Some(local);
            if is_overwritten {
                continue 'blocks;
            }
            if place.locals().any(|it| it == local) && wanted(access) {
                return Some(origin);
            }
        }
        waiting.extend(body.blocks[block].terminator.kind.successors());
    }
    None
}

/// The nearest place before the `.await` that lets out the address of `local`.
fn earlier_borrow(saved: &Saved, point: &Await, local: Local) -> Origin {
    let predecessors = saved.body.predecessors();
    let mut waiting = VecDeque::from([point.block]);
    let mut seen = HashSet::default();
    while let Some(block) = waiting.pop_front() {
        if !seen.insert(block) {
            continue;
        }
        for (origin, place, access) in accesses(&saved.body.blocks[block]).into_iter().rev() {
            if place.local == local && saved.analysis.takes_address(place, access) {
                return origin;
            }
        }
        waiting.extend(&predecessors[block]);
    }
    base::bug!("{local} is saved and is not live, so it should have been borrowed")
}

fn accesses(block: &BasicBlockData) -> Vec<(Origin, Place, Access)> {
    let mut found = Vec::new();
    for statement in &block.statements {
        statement.visit_places(|&place, access| found.push((statement.origin, place, access)));
    }
    block
        .terminator
        .visit_places(|&place, access| found.push((block.terminator.origin, place, access)));
    found
}

/// A local as the programmer knows it: `name`, "the future of `pause()`", "the value of `a + b`".
pub(crate) fn local_in_words(cx: &Cx, body: &Body, local: Local) -> String {
    let LocalDecl { name, origin, purpose, .. } = body.locals[local];
    let whereabouts = Whereabouts::of(cx, origin);
    if purpose == Purpose::DropFlag {
        let guarded = guarded_by(body, local).filter(|it| body.locals[it.local].name.is_some());
        return guarded.map_or_else(
            || "a drop flag".to_owned(),
            |place| format!("the drop flag of {}", local_in_words(cx, body, place.local)),
        );
    }
    if name.is_some() && is_made_by_await(cx, origin) {
        let operand = cx.span_of(origin.into()).filter(|span| !span.is_from_library_macro());
        return operand.map_or_else(
            || format!("the future {whereabouts}"),
            |span| format!("the future of `{}`", hir::excerpt(cx, span)),
        );
    }
    match (name, written_text(cx, origin.node)) {
        (Some(name), Some(_)) => format!("`{name}`"),
        (Some(name), None) => format!("`{name}` {whereabouts}"),
        (None, Some(text)) => format!("a temporary in the code for `{text}`"),
        (None, None) => format!("a temporary {whereabouts}"),
    }
}

/// The place that is dropped if `flag` is set.
fn guarded_by(body: &Body, flag: Local) -> Option<Place> {
    body.blocks.iter().find_map(|block| {
        let (tested, _, if_set) = block.terminator.kind.as_switch()?;
        let TerminatorKind::Drop { place, .. } = body.blocks[if_set].terminator.kind else {
            return None;
        };
        (tested.place() == Some(flag.into()) && place.as_local().is_some()).then_some(place)
    })
}

/// Writes a reason for each saved local, and for each variable that is in scope and is not saved.
pub(crate) fn explain(cx: &Cx, saved: &Saved) {
    for point in &saved.awaits {
        for &local in &point.saved {
            let need = Need::of(cx, saved, point, local);
            // That is so of every `.await`.
            if matches!(need, Need::Awaited) {
                continue;
            }
            cx.journal().applied(point.origin, || {
                let local = local_in_words(cx, saved.body, local);
                format!("{local} is saved at this `.await`, because {}", need.in_words(cx))
            });
        }

        for local in point.storage.allocated.ones().map(Local::new) {
            let LocalDecl { name, origin, .. } = saved.body.locals[local];
            let is_left_out =
                !point.saved.contains(&local) && Whereabouts::of(cx, origin).is_written();
            if let Some(name) = name
                && is_left_out
            {
                let holds_a_value = point.storage.occupied.contains(local.index());
                let why = if holds_a_value {
                    "nothing uses its value afterwards"
                } else {
                    "it holds no value there"
                };
                cx.journal().declined(point.origin, || {
                    format!("`{name}` is not saved at this `.await`, because {why}")
                });
            }
        }
    }
}
