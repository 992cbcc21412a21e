//! Copies a callee's body into its caller, and joins up the edges.
//!
//! | In the callee | In the caller |
//! |---|---|
//! | its locals, blocks and scopes | the same, numbered after the caller's own |
//! | its arguments | assigned where the call was |
//! | `return` | assigns the call's destination, and jumps to the call's target |
//! | unwinding out of it | goes wherever the call would have unwound to |

use base::Origin;
use mir::*;

use super::Call;
use super::choice::Callee;

/// How far the callee's numbers are shifted.
#[derive(Clone, Copy)]
struct Offsets {
    locals: usize,
    blocks: usize,
    scopes: usize,
}

/// Replaces the call at the end of `block`. Returns the new blocks.
pub(super) fn splice(
    caller: &mut Body,
    block: BasicBlock,
    call: &Call,
    Callee { body: callee, tracks_caller, .. }: Callee,
) -> impl Iterator<Item = BasicBlock> + use<> {
    let offsets = Offsets {
        locals: caller.locals.len(),
        blocks: caller.blocks.len(),
        scopes: caller.scopes.len(),
    };
    let Offsets { locals, blocks, scopes } = offsets;
    let site = caller.blocks[block].terminator.clone();

    let entry = &mut caller.blocks[block];
    for (parameter, &argument) in callee.args().zip(&call.args) {
        let pass = StatementKind::Assign((parameter + locals).into(), Rvalue::Use(argument));
        entry.statements.push(site.statement(pass));
    }
    entry.terminator.kind = TerminatorKind::Goto { target: START_BLOCK + blocks };

    let declaration = |local: LocalDecl| LocalDecl { scope: local.scope + scopes, ..local };
    caller.locals.extend(callee.locals.into_iter().map(declaration));
    caller.scopes.extend(callee.scopes.into_iter().map(|scope| match scope.parent {
        Some(parent) => SourceScopeData { parent: Some(parent + scopes), ..scope },
        None => {
            SourceScopeData { parent: Some(site.scope), inlined_at: Some(site.origin), ..scope }
        }
    }));
    for mut data in callee.blocks {
        shift(&mut data, offsets);
        if tracks_caller {
            blame(&mut data.terminator, site.origin);
        }
        join_exits(&mut data, call, &site, RETURN_PLACE + locals);
        caller.blocks.push(data);
    }
    (blocks..caller.blocks.len()).map(BasicBlock::new)
}

fn shift(data: &mut BasicBlockData, offsets: Offsets) {
    data.map_locals(|local| local + offsets.locals);
    for statement in &mut data.statements {
        statement.scope += offsets.scopes;
    }
    data.terminator.scope += offsets.scopes;
    data.terminator.kind.map_successors(|target| target + offsets.blocks);
}

/// A panic in a `#[track_caller]` function reports the call. No call is left to pass that place
/// along, so whatever could have panicked takes it as its own origin.
fn blame(terminator: &mut Terminator, call: Origin) {
    if terminator.reports_location() {
        terminator.origin = call;
    }
}

/// Makes each way out of the callee lead on into the caller.
fn join_exits(data: &mut BasicBlockData, call: &Call, site: &Terminator, result: Local) {
    let kind = &mut data.terminator.kind;
    match (&*kind, call.unwind) {
        (TerminatorKind::Return, _) => {
            let result = Rvalue::Use(Operand::Move(result.into()));
            data.statements.push(site.statement(StatementKind::Assign(call.destination, result)));
            *kind = TerminatorKind::goto_or_unreachable(call.target);
        }
        (TerminatorKind::UnwindResume, UnwindAction::Cleanup(target)) => {
            *kind = TerminatorKind::Goto { target };
        }
        _ => {
            if let Some(unwind @ UnwindAction::Continue) = kind.unwind_mut() {
                *unwind = call.unwind;
            }
        }
    }
}
