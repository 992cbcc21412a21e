//! Tidies the control-flow graph, without touching a statement.
//!
//! ```text
//! bb0: a; goto -> bb1
//! bb1: goto -> bb2            =>      bb0: a; b; return
//! bb2: b; return
//! ```
//!
//! Building MIR, and most passes, leave empty and unreachable blocks behind, because it is simpler
//! to clear them away once, here. Every path runs the same statements in the same order as before.

use base::Journal;
use index_vec::{IndexVec, index_vec};
use mir::*;

use crate::manager::{MirPass, PassContext};

pub struct SimplifyCfg;

impl MirPass for SimplifyCfg {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        loop {
            skip_empty_blocks(body, journal);
            let simplified = simplify_switches(body, journal);
            remove_unreachable_blocks(body);
            if !(merge_straight_lines(body, journal) || simplified) {
                break;
            }
        }
    }
}

/// A jump to a block that only jumps on can go there directly.
fn skip_empty_blocks(body: &mut Body, journal: &Journal) {
    let mut destinations: IndexVec<BasicBlock, BasicBlock> = body.blocks.indices().collect();
    // Successors first, so that a chain is followed once. An empty loop keeps one of its blocks.
    for block in body.reverse_postorder().into_iter().rev() {
        let data = &body.blocks[block];
        if let TerminatorKind::Goto { target } = data.terminator.kind
            && data.statements.is_empty()
            && block != START_BLOCK
            && destinations[target] != block
        {
            journal.applied(data.terminator.origin, || {
                "an empty block only jumped on, so it is skipped".to_owned()
            });
            destinations[block] = destinations[target];
        }
    }
    for block in &mut body.blocks {
        block.terminator.kind.map_successors(|target| destinations[target]);
    }
}

/// A case that cannot happen, or that goes where `otherwise` goes, need not be listed.
fn simplify_switches(body: &mut Body, journal: &Journal) -> bool {
    let is_dead_end = |data: &BasicBlockData| {
        data.statements.is_empty() && data.terminator.kind == TerminatorKind::Unreachable
    };
    let dead_ends: IndexVec<BasicBlock, bool> = body.blocks.iter().map(is_dead_end).collect();
    let mut changed = false;
    for Terminator { kind, origin, .. } in body.blocks.iter_mut().map(|block| &mut block.terminator)
    {
        let TerminatorKind::SwitchInt { cases, otherwise, .. } = kind else { continue };
        if dead_ends[*otherwise]
            && let Some((_, last)) = cases.pop()
        {
            journal.applied(*origin, || {
                "no other value is possible, so the last case needs no test".to_owned()
            });
            (*otherwise, changed) = (last, true);
        }
        cases.retain(|case| case.1 != *otherwise);
        if cases.is_empty() {
            journal
                .applied(*origin, || "every way out of this switch leads to one block".to_owned());
            (*kind, changed) = (TerminatorKind::Goto { target: *otherwise }, true);
        }
    }
    changed
}

fn remove_unreachable_blocks(body: &mut Body) {
    let mut reachable = body.reverse_postorder();
    if reachable.len() < body.blocks.len() {
        reachable.sort_unstable();
        body.keep_blocks(&reachable);
    }
}

/// A block that is only ever entered by one `goto` is the second half of the block with the `goto`.
fn merge_straight_lines(body: &mut Body, journal: &Journal) -> bool {
    let mut entries: IndexVec<BasicBlock, u32> = index_vec![0; body.blocks.len()];
    body.blocks
        .iter()
        .flat_map(|data| data.terminator.kind.successors())
        .for_each(|to| entries[to] += 1);
    let mut changed = false;
    for block in body.reverse_postorder() {
        while let Terminator { kind: TerminatorKind::Goto { target }, origin, scope } =
            body.blocks[block].terminator
            && entries[target] == 1
            && target != block
        {
            journal.applied(origin, || {
                "nothing else leads to the next block, so the two are one".to_owned()
            });
            let second = &mut body.blocks[target];
            let statements = std::mem::take(&mut second.statements);
            let emptied = Terminator { kind: TerminatorKind::Unreachable, origin, scope };
            body.blocks[block].terminator = std::mem::replace(&mut second.terminator, emptied);
            body.blocks[block].statements.extend(statements);
            changed = true;
        }
    }
    changed
}
