//! What is noted about a call while it is watched.
//!
//! A move copies some bytes and leaves the old ones as they were, and so does a drop. Only the
//! compiler knows that they no longer count. These notes keep that knowledge while the program
//! runs, so that a picture can say "moved". The machine itself never reads them.

use std::rc::Rc;

use base::Origin;
use index_vec::{IndexVec, index_vec};
use mir::{
    BasicBlock, Body, Local, Operand, Place, Projection, Statement, StatementKind, Terminator,
    TerminatorKind,
};

use super::futures::Polled;
use super::lines::{LineTable, SourceLine};

#[derive(Clone)]
pub(crate) struct Notes {
    pub(super) table: Rc<LineTable>,
    /// How many watched calls are below this one.
    pub(super) depth: u32,
    /// The line that this call was last shown on.
    pub(super) line: Option<SourceLine>,
    /// The block whose terminator has begun, and has not yet come back here.
    pub(super) awaited: Option<BasicBlock>,
    pub locals: IndexVec<Local, Holding>,
    /// The fields that are gone from locals which are otherwise whole.
    pub lost_parts: Vec<(Place, Loss)>,
    /// Only for a `poll` function.
    pub polled: Option<Polled>,
}

#[derive(Clone, Copy)]
pub(crate) enum Holding {
    /// Its memory says all that there is to say.
    AsInMemory,
    /// It is in scope, and has not been given a value.
    Declared,
    /// It was in scope at the last `.await`, and the future did not keep it.
    NotSaved,
    Lost(Loss),
}

#[derive(Clone, Copy)]
pub(crate) struct Loss {
    pub way: Way,
    pub at: Origin,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    Moved,
    Dropped,
}

impl Notes {
    pub(super) fn new(body: &Body, table: Rc<LineTable>, depth: u32) -> Notes {
        let locals = index_vec![Holding::AsInMemory; body.locals.len()];
        Notes {
            table,
            depth,
            line: None,
            awaited: None,
            locals,
            lost_parts: Vec::new(),
            polled: None,
        }
    }

    pub(super) fn after_statement(&mut self, body: &Body, statement: &Statement) {
        match &statement.kind {
            StatementKind::Assign(place, _) => {
                statement.visit_operands(|&operand| self.after_use(operand, statement.origin));
                self.after_write(body, *place);
            }
            StatementKind::StorageLive(local) => {
                // A resumed future has a new frame, and asks for its variables' memory again.
                let resumed_at = self.polled.as_ref().and_then(Polled::resumed_at);
                let was_left_behind = resumed_at == Some(statement.origin)
                    && body.is_within_scope(statement.scope, body.locals[*local].scope);
                self.set(
                    *local,
                    if was_left_behind { Holding::NotSaved } else { Holding::Declared },
                );
            }
            StatementKind::StorageDead(local) => self.set(*local, Holding::AsInMemory),
            StatementKind::PlaceMention(_)
            | StatementKind::AscribeUserType(..)
            | StatementKind::Nop => {}
        }
    }

    /// The arguments of a call are gone as soon as it begins.
    pub(super) fn before_terminator(&mut self, block: BasicBlock, terminator: &Terminator) {
        terminator.visit_operands(|&operand| self.after_use(operand, terminator.origin));
        self.awaited = Some(block);
    }

    /// Its result is there only once it has returned. A value is whole while its `drop` runs.
    pub(super) fn after_terminator(&mut self, body: &Body, from: BasicBlock, to: BasicBlock) {
        let terminator = &body.blocks[from].terminator;
        if let Some(destination) = body.call_result_on(from, to) {
            self.after_write(body, destination);
        } else if let TerminatorKind::Drop { place, .. } = terminator.kind {
            self.lose(place, Loss { way: Way::Dropped, at: terminator.origin });
        }

        // A loop on a single line is shown once for each round.
        if self.table.repeats_a_loop(from, to) {
            self.line = None;
        }
    }

    fn after_use(&mut self, operand: Operand, at: Origin) {
        if let Operand::Move(place) = operand {
            self.lose(place, Loss { way: Way::Moved, at });
        }
    }

    fn after_write(&mut self, body: &Body, written: Place) {
        if let (Some(polled), Some(field)) = (&mut self.polled, body.field_of_future(written)) {
            polled.fill(field);
        }
        if let Some(local) = written.as_local() {
            self.set(local, Holding::AsInMemory);
            return;
        }
        let is_inside = |part: &Place| {
            part.local == written.local && part.projection.starts_with(&written.projection)
        };
        self.lost_parts.retain(|(part, _)| !is_inside(part));
    }

    fn lose(&mut self, place: Place, loss: Loss) {
        // `items[i] = new` drops the old element, and fills the gap in its very next step.
        let is_indexed = place.projection.iter().any(|step| matches!(step, Projection::Index(_)));
        // Only a refused program loses a value twice, and then the first loss is the one to show.
        let is_lost = matches!(self.locals[place.local], Holding::Lost(_))
            || self.lost_parts.iter().any(|&(part, _)| part == place);
        if is_indexed || is_lost {
            return;
        }
        match place.as_local() {
            Some(local) => self.set(local, Holding::Lost(loss)),
            None => self.lost_parts.push((place, loss)),
        }
    }

    fn set(&mut self, local: Local, holding: Holding) {
        self.locals[local] = holding;
        self.lost_parts.retain(|(part, _)| part.local != local);
    }
}
