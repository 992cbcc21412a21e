//! Drop flags: one `bool` for each move path whose state is only known at run time.
//!
//! The flag is set wherever its path is assigned, and cleared wherever that is moved or dropped.

use base::IndexMap;
use mir::dataflow::{MovePath, MovePaths};
use mir::*;
use types::Ty;

use crate::writer::Writer;

pub(crate) struct Flags<'a> {
    pub paths: &'a MovePaths,
    pub locals: IndexMap<MovePath, Place>,
}

impl Flags<'_> {
    pub fn flag(&mut self, writer: &mut Writer, path: MovePath) -> Place {
        *self.locals.entry(path).or_insert_with(|| writer.temporary(Ty::bool()))
    }

    /// The assignments to flags that must go with an access.
    fn updates(&self, body: &Body, place: Place, access: Access) -> Vec<(Place, Rvalue)> {
        let mut updates = Vec::new();
        self.paths.effect(body, place, access, |path, is_full| {
            let value = Rvalue::Use(Operand::scalar(Ty::bool(), is_full.into()));
            updates.extend(self.locals.get(&path).map(|&flag| (flag, value)));
        });
        updates
    }

    /// Sets each flag wherever the built body fills its path, and clears it wherever that is emptied.
    pub fn keep_up_to_date(&self, writer: &mut Writer, built: &Body) {
        if self.locals.is_empty() {
            return;
        }
        let mut after_drops = Vec::new();
        for (block, data) in built.blocks.iter_enumerated() {
            let mut statements = Vec::new();
            let add = |statements: &mut Vec<_>, beside: &Statement, place, access| {
                for (flag, value) in self.updates(built, place, access) {
                    statements
                        .push(Statement { kind: StatementKind::Assign(flag, value), ..*beside });
                }
            };
            let at_end = data.terminator.statement(StatementKind::Nop);
            if block == START_BLOCK {
                let at_start = Statement { origin: built.origin, ..at_end.clone() };
                let empty = Rvalue::Use(Operand::scalar(Ty::bool(), 0));
                let clear = |&flag| Statement {
                    kind: StatementKind::Assign(flag, empty.clone()),
                    ..at_start
                };
                statements.extend(self.locals.values().map(clear));
                built
                    .args()
                    .for_each(|arg| add(&mut statements, &at_start, arg.into(), Access::Store));
            }
            for statement in &data.statements {
                statement
                    .visit_places(|&place, access| add(&mut statements, statement, place, access));
                statements.push(statement.clone());
            }
            data.terminator.visit_places(|&place, access| match access {
                Access::Drop | Access::CallResult => after_drops.push((block, place, access)),
                _ => add(&mut statements, &at_end, place, access),
            });
            writer.body.blocks[block].statements = statements;
        }
        for (block, place, access) in after_drops {
            self.update_afterwards(writer, built, block, self.updates(built, place, access));
        }
    }

    /// A call fills its destination when it returns. A drop empties its place however it ends, but
    /// reads the flags first. Both updates go on the edges that leave the terminator's code.
    fn update_afterwards(
        &self,
        writer: &mut Writer,
        built: &Body,
        block: BasicBlock,
        updates: Vec<(Place, Rvalue)>,
    ) {
        let terminator = &built.blocks[block].terminator;
        let successors = match terminator.kind {
            _ if updates.is_empty() => return,
            TerminatorKind::Call { target, .. } => target.into_iter().collect(),
            _ => terminator.kind.successors(),
        };
        (writer.origin, writer.scope) = (terminator.origin, terminator.scope);
        let mut detours = IndexMap::default();
        for target in successors {
            let goto = TerminatorKind::Goto { target };
            detours.insert(
                target,
                writer.block(built.blocks[target].is_cleanup, updates.clone(), goto),
            );
        }
        // The terminator's code is its own block, and the new blocks that are reached from there.
        let (mut waiting, mut seen) = (vec![block], base::HashSet::default());
        while let Some(block) = waiting.pop() {
            writer.body.blocks[block].terminator.kind.map_successors(|target| {
                if target >= built.blocks.len() && seen.insert(target) {
                    waiting.push(target);
                }
                detours.get(&target).copied().unwrap_or(target)
            });
        }
    }
}
