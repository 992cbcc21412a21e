//! Removes an unwind edge whose cleanup would do nothing.
//!
//! ```text
//! _2 = f() -> [return: bb1, unwind: bb5]        =>      _2 = f() -> bb1
//! bb5 (cleanup): flag = false; resume
//! ```
//!
//! A *landing pad* is where a panic stops on its way up the stack, to drop this function's values.
//! If every path from there reaches `resume` having only changed locals, which are about to vanish,
//! the panic need not stop at all.
//!
//! rustc has a pass of the same name.

use base::counted;
use index_vec::{IndexVec, index_vec};
use mir::*;

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};
use crate::unwinding::Unwinding;

pub struct RemoveNoopLandingPads;

impl MirPass for RemoveNoopLandingPads {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_by_line();
        let order = body.reverse_postorder();
        let mut is_idle = index_vec![false; body.blocks.len()];
        // Successors first. A block in a loop meets one that is not yet judged, and so is kept.
        for &block in order.iter().rev() {
            is_idle[block] = only_resumes(&body.blocks[block], &is_idle);
        }
        let unwinding = journal.is_on().then(|| Unwinding::of(body));
        for block in order {
            let Some(unwind) = body.blocks[block].terminator.kind.unwind_mut() else { continue };
            let UnwindAction::Cleanup(pad) = *unwind else { continue };
            if is_idle[pad] {
                journal.applied(block, |names| {
                    let here = names.end_of(block);
                    format!("if this panics {here}, the cleanup at {pad} has nothing to drop")
                });
                *unwind = UnwindAction::Continue;
            } else if let Some(unwinding) = &unwinding {
                journal.declined(block, |names| work_of(pad, block, unwinding, names));
            }
        }
    }
}

fn only_resumes(data: &BasicBlockData, is_idle: &IndexVec<BasicBlock, bool>) -> bool {
    let stays_in_frame = |statement: &Statement| {
        statement.as_assignment().is_none_or(|(place, _)| !place.is_indirect())
    };
    let goes_on_idly = || match &data.terminator.kind {
        TerminatorKind::UnwindResume | TerminatorKind::Unreachable => true,
        TerminatorKind::Yield { .. } | TerminatorKind::CoroutineDrop => no_coroutine_here(),
        jump @ (TerminatorKind::Goto { .. } | TerminatorKind::SwitchInt { .. }) => {
            jump.successors().into_iter().all(|next| is_idle[next])
        }
        TerminatorKind::Drop { .. }
        | TerminatorKind::Call { .. }
        | TerminatorKind::Assert { .. }
        | TerminatorKind::Return => false,
    };
    data.is_cleanup && data.statements.iter().all(stays_in_frame) && goes_on_idly()
}

fn work_of(
    pad: BasicBlock,
    from: BasicBlock,
    unwinding: &Unwinding,
    names: &BodyPrinter,
) -> String {
    let dropped = unwinding.drops(from, pad);
    let Some((&first, rest)) = dropped.split_first() else {
        return match unwinding.all_drops(pad).first() {
            Some(&skipped) => format!(
                "the cleanup at {pad} has a drop of {}: its flag would skip it, but this pass does \
                 not follow flags",
                names.describe(skipped)
            ),
            None => format!("the cleanup at {pad} has more to do than set locals"),
        };
    };
    let mut values = names.describe(first);
    if !rest.is_empty() {
        values += &format!(" and {}", counted(rest.len(), "other value"));
    }
    format!("if this panics, the cleanup at {pad} may have to drop {values}")
}
