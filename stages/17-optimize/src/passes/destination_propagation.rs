//! Builds a value in the local where it ends up, so that it need not be moved there.
//!
//! ```text
//! _2 = make()
//! _0 = move _2                  =>      _0 = make()
//! ```
//!
//! `CopyProp` changes later reads, and this changes the earlier writes, by making two locals one.
//! That is safe unless they *conflict*: one is written while the other is live, holding a value
//! that will still be read. A register allocator asks the same question, and calls this coalescing.
//!
//! Neither may be borrowed, since liveness does not see through pointers and two addresses would
//! become one. The merged local loses its storage markers, and so lasts for the whole call.
//!
//! rustc has a pass of the same name.

use index_vec::{IndexVec, index_vec};
use mir::dataflow::{Analysis, BitSet, Liveness, borrowed_locals, solve_backward};
use mir::*;

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

/// A round never merges into a local that it also merges away, so a chain of moves takes several.
const MOST_ROUNDS: usize = 3;

pub struct DestinationPropagation;

impl MirPass for DestinationPropagation {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_by_line();
        let borrowed = borrowed_locals(body);
        for _ in 0..MOST_ROUNDS {
            let mut merges = Merges::proposed(body, &borrowed, journal);
            if merges.is_empty() {
                break;
            }
            merges.withdraw_conflicts(body);
            if merges.is_empty() {
                break;
            }
            merges.carry_out(body);
        }
    }
}

#[derive(Clone, Copy)]
struct Merge {
    into: Local,
    /// The assignment that it would save.
    saves: Location,
}

struct Merges<'a> {
    /// For each local that is to disappear, what becomes of it.
    of: IndexVec<Local, Option<Merge>>,
    journal: &'a Journal<'a>,
}

impl<'a> Merges<'a> {
    /// One for each `a = b` between locals of one type.
    fn proposed(body: &Body, borrowed: &BitSet, journal: &'a Journal) -> Merges<'a> {
        let mut of: IndexVec<Local, Option<Merge>> = index_vec![None; body.locals.len()];
        let mut survives = BitSet::with_capacity(body.locals.len());
        // The signature's locals cannot go, and a reader would rather keep a variable's name.
        let rank =
            |&local: &Local| (body.is_in_signature(local), body.locals[local].name.is_some());
        for (at, statement) in body.statements() {
            let Some((destination, source)) = statement.as_transfer() else { continue };
            let mut pair = [source, destination];
            pair.sort_by_key(rank);
            let [gone, into] = pair;
            if body.is_in_signature(gone) || body.locals[gone].ty != body.locals[into].ty {
                continue;
            }
            if let Some(local) = pair.into_iter().find(|local| borrowed[local.index()]) {
                journal.declined(at, |names| {
                    let exposed = names.why_address_is_taken(local);
                    format!("{} {exposed}, so it must keep its own memory", names.describe(local))
                });
            } else if gone != into && of[gone].or(of[into]).is_none() && !survives[gone.index()] {
                of[gone] = Some(Merge { into, saves: at });
                survives.insert(into.index());
            }
        }
        Merges { of, journal }
    }

    fn is_empty(&self) -> bool {
        self.of.iter().all(Option::is_none)
    }

    fn survivor(&self, local: Local) -> Local {
        self.of[local].map_or(local, |merge| merge.into)
    }

    /// Visits each write with the locals that are live after it.
    fn withdraw_conflicts(&mut self, body: &Body) {
        let liveness = Liveness(body);
        for (block, live) in solve_backward(&liveness, body).into_iter_enumerated() {
            let Some(mut live) = live else { continue };
            let data = &body.blocks[block];
            if let TerminatorKind::Call { destination, .. } = data.terminator.kind {
                // A callee may write its result while it is still reading its arguments.
                let mut in_use = live.clone();
                data.terminator.visit_places(|place, _| in_use.insert(place.local.index()));
                self.check_write(destination, &in_use);
            }
            liveness.terminator(&mut live, &data.terminator, body.terminator_location(block));
            for (index, statement) in data.statements.iter().enumerate().rev() {
                let assignment = statement.as_assignment();
                if let Some((place, _)) = assignment {
                    self.check_write(place, &live);
                }
                liveness.statement(&mut live, statement, Location { block, index });
                // What is written a piece at a time also conflicts with what is being read.
                if let Some((place, value)) = assignment
                    && (value.is_built_in_place() || place.as_local().is_none())
                {
                    self.check_write(place, &live);
                }
            }
        }
    }

    /// Two locals cannot be one if the value in one is still needed when the other is written.
    fn check_write(&mut self, place: Place, live: &BitSet) {
        let Some(written) = place.changed_by(Access::Store) else { return };
        for other in live.ones().map(Local::new) {
            if other != written
                && self.survivor(other) == self.survivor(written)
                && let Some(merge) = self.of[written].take().or_else(|| self.of[other].take())
            {
                self.journal.declined(merge.saves, |names| {
                    let written = names.describe(written);
                    let other = names.describe(other);
                    format!("{written} is written while the value in {other} is still needed")
                });
            }
        }
    }

    fn carry_out(&self, body: &mut Body) {
        let mut is_merged = BitSet::with_capacity(body.locals.len());
        for (gone, &merge) in self.of.iter_enumerated() {
            let Some(Merge { into, saves }) = merge else { continue };
            self.journal.applied(saves, |names| {
                let gone = names.describe(gone);
                let into = names.describe(into);
                format!("{gone} and {into} are never needed at once, so they can be one")
            });
            is_merged.insert(into.index());
        }

        for data in &mut body.blocks {
            data.map_locals(|local| self.survivor(local));
        }
        for (_, statement) in statements_mut(&mut body.blocks) {
            let is_idle = statement.as_transfer().is_some_and(|(to, from)| to == from);
            if is_idle || statement.marked_local().is_some_and(|local| is_merged[local.index()]) {
                statement.kind = StatementKind::Nop;
            }
        }
    }
}
