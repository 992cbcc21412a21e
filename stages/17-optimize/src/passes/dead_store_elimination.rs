//! Removes an assignment whose value is never read.
//!
//! ```text
//! total = 0
//! total = Add(a, b)             =>      total = Add(a, b)
//! ```
//!
//! A local is *live* at a point if some path from there reads it before assigning it. That is a
//! backward dataflow analysis, and its paths include those that a panic takes. An assignment to a
//! local that is not live afterwards can go, since working out a value has no other effect: calls
//! and checks are terminators. A borrowed local may be read through a pointer, so it is left alone.
//!
//! rustc has a pass of the same name.

use mir::dataflow::{Analysis, Liveness, borrowed_locals, solve_backward};
use mir::*;

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct DeadStoreElimination;

impl MirPass for DeadStoreElimination {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_by_line();
        for Location { block, index } in dead_stores(body, journal) {
            body.blocks[block].statements[index].kind = StatementKind::Nop;
        }
    }
}

fn dead_stores(body: &Body, journal: &Journal) -> Vec<Location> {
    let liveness = Liveness(body);
    let borrowed = borrowed_locals(body);
    let mut dead = Vec::new();
    for (block, live) in solve_backward(&liveness, body).into_iter_enumerated() {
        let Some(mut live) = live else { continue };
        let data = &body.blocks[block];
        liveness.terminator(&mut live, &data.terminator, body.terminator_location(block));
        for (index, statement) in data.statements.iter().enumerate().rev() {
            let at = Location { block, index };
            if let Some((place, _)) = statement.as_assignment()
                && !place.is_indirect()
                && !live.contains(place.local.index())
            {
                if !borrowed.contains(place.local.index()) {
                    journal.applied(at, |names| {
                        format!("no path needs this value of {}", names.describe(place.local))
                    });
                    dead.push(at);
                    // What it would have read is not made live, so a whole chain goes at once.
                    continue;
                }
                journal.declined(at, |names| {
                    let name = names.describe(place.local);
                    let exposed = names.why_address_is_taken(place.local);
                    format!("{name} {exposed}, so a pointer may yet read this value")
                });
            }
            liveness.statement(&mut live, statement, at);
        }
    }
    dead
}
