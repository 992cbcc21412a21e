//! Chooses the locals that must outlast a suspension.
//!
//! At each `yield`, a local is saved if it may have something in its memory, and that something
//! may be wanted again: by name, which makes the local *live*, or through a pointer.
//!
//! ```text
//! let limit = 3;
//! let text = String::new();
//! let count = limit + 1;
//! pause().await;              `count` is saved, for the last line
//! count                       `text` is, for its destructor; `limit` is not
//! ```

use std::sync::Arc;

use base::{DefId, IndexSet, Origin};
use mir::dataflow::{Analysis, BitSet, Liveness, Solution, solve_backward, solve_forward};
use mir::*;
use query::Cx;
use types::coroutine::{SavedLocal, States, Suspension};

use crate::storage::{Storage, StorageAnalysis};

/// What is known at one `.await`.
pub(crate) struct Await {
    /// The block that ends in its `Yield`.
    pub block: BasicBlock,
    pub origin: Origin,
    pub resume: BasicBlock,
    pub drop: BasicBlock,
    pub live: BitSet,
    pub storage: Storage,
    pub saved: Vec<Local>,
}

pub(crate) struct Saved<'a> {
    pub body: &'a Body,
    /// In the order of their states.
    pub awaits: Vec<Await>,
    /// Those that some `.await` saves, in the order of their fields.
    pub locals: IndexSet<Local>,
    pub analysis: StorageAnalysis<'a>,
    at_starts: Solution<Storage>,
}

impl<'a> Saved<'a> {
    pub fn of(body: &'a Body) -> Saved<'a> {
        let analysis = StorageAnalysis::new(body);
        let at_starts = solve_forward(&analysis, body);
        let live_at_ends = solve_backward(&Liveness(body), body);

        let mut awaits = Vec::new();
        // The first block ends in the `Yield` before the first poll, where there are only captures.
        for (block, data) in body.blocks.iter_enumerated().skip(1) {
            let TerminatorKind::Yield { resume, drop } = data.terminator.kind else { continue };
            let live = live_at_ends[block].clone().expect("no block is unreachable");
            let mut storage = at_starts[block].clone().expect("no block is unreachable");
            analysis.statements(&mut storage, body, block);

            let is_wanted =
                |&local: &usize| live.contains(local) || storage.borrowed.contains(local);
            let wanted = storage.occupied.ones().filter(is_wanted).map(Local::new);
            // The future is not inside itself, and each poll brings a new context.
            let saved =
                wanted.filter(|&local| local != SELF_ARG && local != TASK_CONTEXT).collect();
            let origin = data.terminator.origin;
            awaits.push(Await { block, origin, resume, drop, live, storage, saved });
        }
        awaits.sort_by_key(|point| point.origin.node.index);

        let mut locals: IndexSet<Local> = awaits.iter().flat_map(|it| it.saved.clone()).collect();
        locals.sort();
        Saved { body, awaits, locals, analysis, at_starts }
    }

    /// All that a layout needs to know.
    pub fn states(&self) -> States {
        let position = |local: &Local| self.locals.get_index_of(local).expect("it is saved");
        let suspension = |point: &Await| Suspension {
            origin: point.origin,
            saved: point.saved.iter().map(position).collect(),
        };
        States {
            saved: self.locals.iter().map(|&local| self.describe(local)).collect(),
            suspensions: self.awaits.iter().map(suspension).collect(),
            conflicts: self.conflicts(),
        }
    }

    fn describe(&self, local: Local) -> SavedLocal {
        let LocalDecl { name, ty, origin, .. } = self.body.locals[local];
        let first = self.awaits.iter().find(|point| point.saved.contains(&local));
        SavedLocal { name, ty, origin, across: first.expect("it is saved").origin }
    }

    /// Two locals that no state holds together may still meet between two states, as when one is
    /// computed from the other. So every point of the body counts.
    fn conflicts(&self) -> Vec<Vec<usize>> {
        let count = self.locals.len();
        let mut conflicts = vec![BitSet::with_capacity(count); count];
        let mut last = BitSet::new();
        self.visit_each_point(|storage| {
            let mut together = BitSet::with_capacity(count);
            together.extend(
                (0..count).filter(|&it| storage.occupied.contains(self.locals[it].index())),
            );
            if !together.is_subset(&last) {
                for position in together.ones() {
                    conflicts[position].union_with(&together);
                }
                last = together;
            }
        });

        let others = |(own, row): (usize, &BitSet)| row.ones().filter(|&it| it != own).collect();
        conflicts.iter().enumerate().map(others).collect()
    }

    /// Shows `visit` the storage in the middle of each statement and terminator, when it holds both
    /// the operands and the result.
    ///
    /// Cleanup blocks only drop what was there when the panic began. They have no `StorageDead`, so
    /// where their paths join, every local would seem to meet every other.
    fn visit_each_point(&self, mut visit: impl FnMut(&Storage)) {
        for (block, data) in self.body.blocks.iter_enumerated().filter(|(_, it)| !it.is_cleanup) {
            let Some(mut storage) = self.at_starts[block].clone() else { continue };
            for (index, statement) in data.statements.iter().enumerate() {
                statement.visit_places(|&place, how| self.analysis.begin(&mut storage, place, how));
                visit(&storage);
                self.analysis.statement(&mut storage, statement, Location { block, index });
            }
            data.terminator
                .visit_places(|&place, how| self.analysis.begin(&mut storage, place, how));
            visit(&storage);
        }
    }
}

/// Which programs compile must not depend on how clever drop elaboration is. So this goes by the
/// body as it was built.
pub(crate) fn held_across_awaits(cx: &Cx, def: DefId) -> Arc<[SavedLocal]> {
    let body = cx.built_mir(def);
    let saved = Saved::of(&body);
    let made_up = made_up_pointers(&body);
    let held = saved.locals.iter().filter(|&local| !made_up.contains(local));
    held.map(|&local| saved.describe(local)).collect()
}

/// The pointers that the program does not have: those to statics, and those for the borrow checker.
fn made_up_pointers(body: &Body) -> IndexSet<Local> {
    let is_made_up = |value: &Rvalue| {
        matches!(
            value,
            Rvalue::Ref(BorrowKind::Fake, _)
                | Rvalue::Use(Operand::Constant(Constant { kind: ConstantKind::Static(_), .. }))
        )
    };
    let assignments = body.statements().filter_map(|(_, statement)| statement.as_assignment());
    assignments.filter(|(_, value)| is_made_up(value)).map(|(place, _)| place.local).collect()
}
