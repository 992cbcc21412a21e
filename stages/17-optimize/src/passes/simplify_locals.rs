//! Removes the locals that nothing reads, with every assignment to them and their storage markers.
//!
//! ```text
//! _2 = a
//! _3 = &_2             =>      _0 = b
//! _0 = b
//! ```
//!
//! An assignment has no effect but on its place, so one that nobody sees can go. That may leave
//! the locals that it read unread in turn, so uses are counted and given back. This needs no
//! dataflow, and is cheap enough for a debug build.
//!
//! rustc has a pass of the same name.

use index_vec::{IndexVec, index_vec};
use mir::*;

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct SimplifyLocals;

impl MirPass for SimplifyLocals {
    fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_by_line();
        let mut uses = count_uses(cx, body);
        let mut writes = writes_and_markers(body);

        let mut unused: Vec<Local> = uses.indices().filter(|&local| uses[local] == 0).collect();
        while let Some(local) = unused.pop() {
            for at in std::mem::take(&mut writes[local]) {
                journal.applied(at, |names| {
                    format!("no statement that is left reads {}", names.describe(local))
                });
                let statement = &mut body.blocks[at.block].statements[at.index];
                statement.visit_places(|&place, access| {
                    for read in used_by(place, access) {
                        uses[read] -= 1;
                        if uses[read] == 0 {
                            unused.push(read);
                        }
                    }
                });
                statement.kind = StatementKind::Nop;
            }
        }
        explain_unread_results(body, &uses, journal);
    }
}

/// A local that must stay whatever happens gets one use more, which is never given back.
fn count_uses(cx: &PassContext, body: &Body) -> IndexVec<Local, u32> {
    let mut uses = index_vec![0; body.locals.len()];
    for (local, declaration) in body.locals.iter_enumerated() {
        // A debugger may want to stop at a `let` whose variable the program never reads.
        let is_for_debugger = cx.level < 2 && declaration.name.is_some();
        if body.is_in_signature(local) || is_for_debugger {
            uses[local] = 1;
        }
    }
    body.visit_places(|&place, access| {
        for local in used_by(place, access) {
            uses[local] += 1;
        }
    });
    uses
}

/// For each local, the statements that go if it does.
fn writes_and_markers(body: &Body) -> IndexVec<Local, Vec<Location>> {
    let mut writes = index_vec![Vec::new(); body.locals.len()];
    for (at, statement) in body.statements() {
        let assigned = statement.as_assignment().map(|(place, _)| place.local);
        if let Some(local) = assigned.or(statement.marked_local()) {
            writes[local].push(at);
        }
    }
    writes
}

/// A call counts as a use of its destination. With one use, that is the only one.
fn explain_unread_results(body: &Body, uses: &IndexVec<Local, u32>, journal: &Journal) {
    for (block, data) in body.blocks.iter_enumerated() {
        if let TerminatorKind::Call { destination, .. } = data.terminator.kind
            && uses[destination.local] == 1
            && !body.is_in_signature(destination.local)
            && body.locals[destination.local].name.is_some()
        {
            journal.declined(block, |names| {
                let name = names.describe(destination.local);
                format!("nothing needs {name}, but the call may do more than give a value")
            });
        }
    }
}

/// The locals that an access needs. An assignment to a local's own memory does not need it.
fn used_by(place: Place, access: Access) -> impl Iterator<Item = Local> {
    let only_writes_it = access == Access::Store && !place.is_indirect();
    let own = if only_writes_it { None } else { Some(place.local) };
    own.into_iter().chain(place.indices())
}
