//! Returns at once, in place of jumping to a block that only returns.
//!
//! ```text
//! bb1: _0 = 1; goto -> bb3              bb1: _0 = 1; return
//! bb2: _0 = 2; goto -> bb3      =>      bb2: _0 = 2; return
//! bb3: return
//! ```
//!
//! MIR is built with one `return`, which every path jumps to. A `return` ends the storage of every
//! local, so it does not matter if some `StorageDead`s are skipped on the way.
//!
//! rustc has a pass of the same name, which runs only at its highest level.

use index_vec::IndexVec;
use mir::*;

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct MultipleReturnTerminators;

impl MirPass for MultipleReturnTerminators {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_all();
        let exit = |data: &BasicBlockData| {
            (data.terminator.kind == TerminatorKind::Return).then(|| data.only_returns())
        };
        let exits: IndexVec<BasicBlock, Option<bool>> = body.blocks.iter().map(exit).collect();
        for (block, data) in body.blocks.iter_mut_enumerated() {
            let TerminatorKind::Goto { target } = data.terminator.kind else { continue };
            let Some(only_returns) = exits[target] else { continue };
            if only_returns {
                journal.applied(block, |names| {
                    format!(
                        "this jump {} leads to {target}, which only returns",
                        names.end_of(block)
                    )
                });
                data.terminator.kind = TerminatorKind::Return;
            } else {
                journal.declined(block, |names| {
                    format!("{} has work to do before it returns", names.describe_block(target))
                });
            }
        }
    }
}
