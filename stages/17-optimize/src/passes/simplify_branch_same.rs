//! Removes a switch whose arms all do the same.
//!
//! ```text
//! switchInt(_2) -> [0: bb1, otherwise: bb2]             goto -> bb2
//! bb1: _0 = r; goto -> bb3                      =>
//! bb2: _0 = r; goto -> bb3                              bb2: _0 = r; goto -> bb3
//! ```
//!
//! If the arms have equal statements and go on to the same place, it cannot matter which is taken.
//! Two equal calls on different lines are not the same, because a panic reports its line.
//!
//! rustc dropped this pass together with `SimplifyArmIdentity`, whose work it finishes.

use mir::*;

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct SimplifyBranchSame;

impl MirPass for SimplifyBranchSame {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        for block in body.blocks.indices() {
            let Some((_, cases, otherwise)) = body.blocks[block].terminator.kind.as_switch() else {
                continue;
            };
            let last = &body.blocks[otherwise];
            let mut others = cases.iter().map(|&(_, arm)| (arm, &body.blocks[arm]));
            if !others.clone().all(|(_, data)| has_same_shape(data, last)) {
                continue;
            }
            if let Some((arm, _)) = others.find(|(_, data)| !does_same(data, last)) {
                journal.declined(block, |names| {
                    let arm = names.describe_block(arm);
                    format!("{arm} and {otherwise} end alike, but do not do quite the same")
                });
            } else {
                journal.applied(block, |names| {
                    format!("every arm does just what {} does", names.describe_block(otherwise))
                });
                body.blocks[block].terminator.kind = TerminatorKind::Goto { target: otherwise };
            }
        }
    }
}

fn has_same_shape(first: &BasicBlockData, second: &BasicBlockData) -> bool {
    first.statements.len() == second.statements.len()
        && first.terminator.kind == second.terminator.kind
}

fn does_same(first: &BasicBlockData, second: &BasicBlockData) -> bool {
    first.statements.iter().zip(&second.statements).all(|(a, b)| a.kind == b.kind)
        && first.terminator.does_same_as(&second.terminator)
}
