//! Drop flags: one `bool` for each move path whose state is only known at run time.
//!
//! The flag is set wherever its path is assigned, and cleared wherever that is moved or dropped.
//!
//! ```text
//! flag = false                       every flag starts cleared
//! flag = true;   text = ..           before an assignment
//! flag = false;  consume(move text)  before a move
//! text = make();  flag = true        after a call, since it may panic and give nothing
//! ```

use base::{HashSet, IndexMap, Origin};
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
        *self.locals.entry(path).or_insert_with(|| {
            writer.body.new_temporary_for(Purpose::DropFlag, Ty::bool(), writer.origin).into()
        })
    }

    /// Sets each flag wherever the built body fills its path, and clears it wherever that is emptied.
    pub fn keep_up_to_date(&self, writer: &mut Writer, built: &Body) {
        if self.locals.is_empty() {
            return;
        }
        for (block, data) in built.blocks.iter_enumerated() {
            let mut statements = Vec::new();
            if block == START_BLOCK {
                statements =
                    as_statements(self.at_start(built), built.origin, data.terminator.scope);
            }
            statements.extend(self.statements_with_updates(built, data));
            writer.body.blocks[block].statements = statements;
        }

        for (block, data) in built.blocks.iter_enumerated() {
            data.terminator.visit_places(|&place, access| {
                if is_updated_afterwards(access) {
                    update_afterwards(writer, built, block, self.updates(built, place, access));
                }
            });
        }
    }

    /// What the flags must be when the body is entered.
    fn at_start(&self, built: &Body) -> Vec<Update> {
        let mut updates: Vec<Update> = self.locals.values().map(|&flag| set(flag, false)).collect();
        for arg in built.args() {
            updates.extend(self.updates(built, arg.into(), Access::Store));
        }
        updates
    }

    /// A block's statements, each after its updates, and then those that its terminator needs first.
    fn statements_with_updates(&self, built: &Body, block: &BasicBlockData) -> Vec<Statement> {
        let mut statements = Vec::new();
        for statement in &block.statements {
            statement.visit_places(|&place, access| {
                let updates = self.updates(built, place, access);
                statements.extend(as_statements(updates, statement.origin, statement.scope));
            });
            statements.push(statement.clone());
        }

        let Terminator { origin, scope, .. } = block.terminator;
        block.terminator.visit_places(|&place, access| {
            if !is_updated_afterwards(access) {
                statements.extend(as_statements(self.updates(built, place, access), origin, scope));
            }
        });
        statements
    }

    /// The assignments to flags that must go with an access.
    fn updates(&self, body: &Body, place: Place, access: Access) -> Vec<Update> {
        let mut updates = Vec::new();
        self.paths.effect(body, place, access, |path, is_full| {
            if let Some(&flag) = self.locals.get(&path) {
                updates.push(set(flag, is_full));
            }
        });
        updates
    }
}

/// The two sides of an assignment to a flag.
pub(crate) type Update = (Place, Rvalue);

pub(crate) fn set(flag: Place, is_full: bool) -> Update {
    (flag, Rvalue::Use(Operand::scalar(Ty::bool(), is_full.into())))
}

fn as_statements(updates: Vec<Update>, origin: Origin, scope: SourceScope) -> Vec<Statement> {
    let statement =
        |(flag, value)| Statement { kind: StatementKind::Assign(flag, value), origin, scope };
    updates.into_iter().map(statement).collect()
}

/// A call fills its destination when it returns. A drop empties its place, but reads the flags first.
fn is_updated_afterwards(access: Access) -> bool {
    matches!(access, Access::Drop | Access::CallResult)
}

/// Puts `updates` on the edges that leave the code for the terminator of `block`.
fn update_afterwards(writer: &mut Writer, built: &Body, block: BasicBlock, updates: Vec<Update>) {
    if updates.is_empty() {
        return;
    }
    let terminator = &built.blocks[block].terminator;
    // A call that panics gives no result. A drop empties its place however it ends.
    let exits = if let TerminatorKind::Call { target, .. } = terminator.kind {
        target.into_iter().collect()
    } else {
        terminator.kind.successors()
    };

    writer.stand_for(terminator);
    let mut detours = IndexMap::default();
    for target in exits {
        let is_cleanup = built.blocks[target].is_cleanup;
        let detour = writer.block(is_cleanup, updates.clone(), TerminatorKind::Goto { target });
        detours.insert(target, detour);
    }

    // The terminator's code is its own block, and the new blocks that are reached from there.
    let is_new = |target: BasicBlock| target >= built.blocks.len();
    let mut waiting = vec![block];
    let mut seen = HashSet::default();
    while let Some(block) = waiting.pop() {
        writer.body.blocks[block].terminator.kind.map_successors(|target| {
            if is_new(target) && seen.insert(target) {
                waiting.push(target);
            }
            detours.get(&target).copied().unwrap_or(target)
        });
    }
}
