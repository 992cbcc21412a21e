//! Says why each local is saved at an `.await`, or is not.
//!
//! Dataflow knows only *that* a local is wanted again. To name the place, this searches from the
//! `.await`: forward for a use, and backward for a borrow.

use std::collections::VecDeque;

use base::{HashSet, Origin, Symbol};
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

/// What a saved local is, unless its name says so, and what it is saved for.
pub(crate) fn purpose_in_words(cx: &Cx, body: &Body, local: Local, need: &Need) -> String {
    let LocalDecl { name, origin, .. } = body.locals[local];
    let at = |origin| Whereabouts::of(cx, origin);
    let wanted = match *need {
        Need::Awaited => return awaited_in_words(cx, origin),
        Need::DropFlag => return flag_in_words(body, local),
        Need::Use(origin) => format!("used {}", at(origin)),
        Need::Destructor(None) => "a panic would drop it".to_owned(),
        Need::Destructor(Some(origin)) => format!("to be dropped on line {}", line_of(cx, origin)),
        Need::Pointer(origin) => format!("its address is taken {}", at(origin)),
    };
    match (name, written_text(cx, origin.node)) {
        (Some(_), _) => wanted,
        (None, Some(text)) => format!("a temporary in `{text}`; {wanted}"),
        (None, None) => format!("a temporary {}; {wanted}", at(origin)),
    }
}

fn awaited_in_words(cx: &Cx, operand: Origin) -> String {
    match cx.span_of(operand.into()).filter(|span| !span.is_from_library_macro()) {
        Some(span) => format!("awaited: `{}`", hir::excerpt(cx, span)),
        None => "awaited".to_owned(),
    }
}

fn flag_in_words(body: &Body, flag: Local) -> String {
    match guarded_by(body, flag).and_then(|place| body.locals[place.local].name) {
        Some(name) => format!("the drop flag of `{name}`"),
        None => "a drop flag".to_owned(),
    }
}

fn line_of(cx: &Cx, origin: Origin) -> u32 {
    hir::line_of_origin(cx, origin).expect("the body is local")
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

/// The listing says what each local is saved for. The reasons tell what may surprise.
pub(crate) fn explain(cx: &Cx, saved: &Saved) {
    for point in &saved.awaits {
        for local in point.storage.allocated.ones().map(Local::new) {
            let LocalDecl { name, origin, scope, .. } = saved.body.locals[local];
            let here = saved.body.blocks[point.block].terminator.scope;
            // In `let x = f().await`, `x` has its memory and is not yet in scope.
            if let Some(name) = name
                && Whereabouts::of(cx, origin).is_written()
                && saved.body.is_within_scope(here, scope)
            {
                explain_variable(cx, point, local, name);
            }
        }
    }
}

fn explain_variable(cx: &Cx, point: &Await, local: Local, name: Symbol) {
    let line = line_of(cx, point.origin);
    if !point.saved.contains(&local) {
        let holds_a_value = point.storage.occupied.contains(local.index());
        let why = if holds_a_value {
            "nothing uses its value afterwards"
        } else {
            "it holds no value there"
        };
        cx.journal().declined(point.origin, || {
            format!("`{name}` is not saved at the `.await` on line {line}, because {why}")
        });
    } else if !point.live.contains(local.index()) {
        cx.journal().applied(point.origin, || {
            format!(
                "`{name}` has no use by name left at the `.await` on line {line}, but pointers are \
                 not followed here, so one to it is assumed to last until its scope ends"
            )
        });
    }
}
