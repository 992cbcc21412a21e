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
        for Location { block, index } in dead_stores(body, journal) {
            body.blocks[block].statements[index].kind = StatementKind::Nop;
        }
    }
}

fn dead_stores(body: &Body, journal: &Journal) -> Vec<Location> {
    let (liveness, borrowed) = (Liveness(body), borrowed_locals(body));
    let mut dead = Vec::new();
    for (block, live) in solve_backward(&liveness, body).into_iter_enumerated() {
        let (data, Some(mut live)) = (&body.blocks[block], live) else { continue };
        liveness.terminator(&mut live, &data.terminator, body.terminator_location(block));
        for (index, statement) in data.statements.iter().enumerate().rev() {
            let at = Location { block, index };
            if let Some((place, _)) = statement.as_assignment()
                && !place.is_indirect()
                && !live.contains(place.local.index())
            {
                let name = |names: &BodyPrinter| names.local(place.local).to_owned();
                if !borrowed.contains(place.local.index()) {
                    journal.applied(at, |it| format!("no path reads this value of `{}`", name(it)));
                    dead.push(at);
                    // What it would have read is not made live, so a whole chain goes at once.
                    continue;
                }
                journal.declined(at, |it| {
                    format!("`{}` is borrowed, so a pointer may yet read this value", name(it))
                });
            }
            liveness.statement(&mut live, statement, at);
        }
    }
    dead
}
