//! Which locals hold a value that may still be read.
//!
//! Going backward, a read makes a local live and a write of all of it makes it dead. Reads through
//! a pointer are not seen, so whoever acts on the answer must leave [`borrowed_locals`] alone.

use super::{Analysis, BitSet};
use crate::*;

pub struct Liveness<'a>(pub &'a Body);

impl Analysis for Liveness<'_> {
    type Facts = BitSet;

    fn start(&self) -> BitSet {
        BitSet::with_capacity(self.0.locals.len())
    }

    fn statement(&self, live: &mut BitSet, statement: &Statement, _: Location) {
        let written = match statement.kind {
            StatementKind::Assign(place, _) => place.as_local(),
            StatementKind::StorageLive(local) | StatementKind::StorageDead(local) => Some(local),
            StatementKind::PlaceMention(_)
            | StatementKind::AscribeUserType(..)
            | StatementKind::Nop => None,
        };
        if let Some(local) = written {
            live.remove(local.index());
        }
        statement.visit_places(|&place, access| mark_reads(live, place, access));
    }

    fn terminator(&self, live: &mut BitSet, terminator: &Terminator, _: Location) {
        if terminator.kind == TerminatorKind::Return {
            live.insert(RETURN_PLACE.index());
        }
        terminator.visit_places(|&place, access| mark_reads(live, place, access));
    }

    fn edge(&self, live: &mut BitSet, from: BasicBlock, to: BasicBlock) {
        if let Some(local) = self.0.call_result_on(from, to).and_then(Place::as_local) {
            live.remove(local.index());
        }
    }
}

fn mark_reads(live: &mut BitSet, place: Place, access: Access) {
    live.extend(place.indices().map(Local::index));
    if !access.is_write() || place.is_indirect() {
        live.insert(place.local.index());
    }
}

/// The locals whose own memory is pointed to somewhere. A destructor is given such a pointer too.
pub fn borrowed_locals(body: &Body) -> BitSet {
    let mut borrowed = BitSet::with_capacity(body.locals.len());
    body.visit_places(|place, access| {
        if (access.is_borrow() || access == Access::Drop) && !place.is_indirect() {
            borrowed.insert(place.local.index());
        }
    });
    borrowed
}
