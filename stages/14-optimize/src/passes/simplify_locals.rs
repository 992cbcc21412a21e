//! Removes the locals that nothing reads, with every assignment to them.
//!
//! ```text
//! _2 = a
//! _3 = &_2             =>      _0 = b
//! _0 = b
//! ```
//!
//! An assignment has no effect but on its place, so one that nobody sees can go. That may leave
//! the locals that it read unread in turn, so uses are counted and given back.

use base::Journal;
use index_vec::{IndexVec, index_vec};
use mir::*;
use query::InputQueries;

use crate::manager::{MirPass, PassContext};

pub struct SimplifyLocals;

impl MirPass for SimplifyLocals {
    fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal) {
        // A debugger may want to read a variable that the program does not.
        let keeps_variables = cx.queries.options().opt_level == 0;
        let mut uses: IndexVec<Local, u32> = body
            .locals
            .iter_enumerated()
            .map(|(local, decl)| {
                (body.is_in_signature(local) || (keeps_variables && decl.name.is_some())).into()
            })
            .collect();
        body.visit_places(|&place, access| {
            used_by(place, access).for_each(|local| uses[local] += 1)
        });
        let mut assignments = index_vec![Vec::new(); body.locals.len()];
        for (block, data) in body.blocks.iter_enumerated() {
            for (index, statement) in data.statements.iter().enumerate() {
                if let StatementKind::Assign(place, _) = statement.kind {
                    assignments[place.local].push(Location { block, index });
                }
            }
        }
        let mut unused: Vec<Local> = uses.indices().filter(|&local| uses[local] == 0).collect();
        while let Some(local) = unused.pop() {
            for Location { block, index } in std::mem::take(&mut assignments[local]) {
                let statement = &mut body.blocks[block].statements[index];
                journal.applied(statement.origin, || "nothing reads what this assigns".to_owned());
                statement.visit_places(|&place, access| {
                    for read in used_by(place, access) {
                        uses[read] -= 1;
                        unused.extend((uses[read] == 0).then_some(read));
                    }
                });
                statement.kind = StatementKind::Nop;
            }
        }
        for block in &mut body.blocks {
            block
                .statements
                .retain(|s| !matches!(s.kind, StatementKind::Nop | StatementKind::PlaceMention(_)));
        }
        body.retain_locals(|local| uses[local] > 0);
    }
}

/// The locals that an access needs. Storing into a local's own memory does not need it.
fn used_by(place: Place, access: Access) -> impl Iterator<Item = Local> {
    let skipped = match access {
        Access::Mention => usize::MAX,
        Access::Store if !place.is_indirect() => 1,
        _ => 0,
    };
    place.locals().skip(skipped)
}
