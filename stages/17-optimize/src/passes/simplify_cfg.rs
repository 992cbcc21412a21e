//! Tidies the control-flow graph, without changing a statement.
//!
//! ```text
//! bb0: a; goto -> bb1
//! bb1: goto -> bb2            =>      bb0: a; b; return
//! bb2: b; return
//! ```
//!
//! Building MIR, and most passes, leave empty and unreachable blocks behind, because it is simpler
//! to clear them away here. Every path runs the same statements in the same order as before.
//!
//! rustc has a pass of the same name, and runs it as often.

use index_vec::{IndexVec, index_vec};
use mir::*;

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct SimplifyCfg;

impl MirPass for SimplifyCfg {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_all();
        let mut graph = Graph { ended_by: body.blocks.indices().collect(), body, journal };
        loop {
            graph.skip_empty_blocks();
            let simplified = graph.simplify_switches();
            graph.clear_unreachable_blocks();
            if !(graph.merge_straight_lines() || simplified) {
                break;
            }
        }
        if journal.is_on() {
            graph.explain_remaining_jumps();
        }
    }
}

struct Graph<'a> {
    body: &'a mut Body,
    journal: &'a Journal<'a>,
    /// Merging moves terminators. For the journal, this is the block that each one began in.
    ended_by: IndexVec<BasicBlock, BasicBlock>,
}

impl Graph<'_> {
    /// A jump to a block that only jumps on can go there directly.
    fn skip_empty_blocks(&mut self) {
        let mut destinations: IndexVec<BasicBlock, _> = self.body.blocks.indices().collect();
        // Successors first, so that a chain is followed once. An empty loop keeps one block.
        for block in self.body.reverse_postorder().into_iter().rev() {
            let data = &self.body.blocks[block];
            if let TerminatorKind::Goto { target } = data.terminator.kind
                && data.statements.is_empty()
                && block != START_BLOCK
                && destinations[target] != block
            {
                self.journal.applied(self.ended_by[block], |names| {
                    let skipped = names.describe_block(block);
                    format!(
                        "{skipped} leads to {} by jumps alone, so it is skipped",
                        destinations[target]
                    )
                });
                destinations[block] = destinations[target];
            }
        }
        for block in &mut self.body.blocks {
            block.terminator.kind.map_successors(|target| destinations[target]);
        }
    }

    /// A case that cannot happen, or that goes where `otherwise` goes, need not be listed.
    fn simplify_switches(&mut self) -> bool {
        let is_dead_end: IndexVec<BasicBlock, bool> =
            self.body.blocks.iter().map(BasicBlockData::is_dead_end).collect();
        let mut changed = false;
        for (data, &site) in self.body.blocks.iter_mut().zip(&self.ended_by) {
            let kind = &mut data.terminator.kind;
            let TerminatorKind::SwitchInt { value, cases, otherwise } = kind else { continue };

            // A `match` that lists every variant has `unreachable` as its `otherwise`.
            if is_dead_end[*otherwise]
                && let Some((_, last)) = cases.pop()
            {
                self.journal.applied(site, |names| {
                    let value = names.describe_operand(*value);
                    format!("{value} has only the listed values, so the last needs no test")
                });
                *otherwise = last;
                changed = true;
            }

            cases.retain(|case| case.1 != *otherwise);
            if cases.is_empty() {
                self.journal.applied(site, |names| {
                    format!(
                        "whatever {} is, {otherwise} comes next",
                        names.describe_operand(*value)
                    )
                });
                *kind = TerminatorKind::Goto { target: *otherwise };
                changed = true;
            }
        }
        changed
    }

    fn clear_unreachable_blocks(&mut self) {
        let mut is_reached = index_vec![false; self.body.blocks.len()];
        for block in self.body.reverse_postorder() {
            is_reached[block] = true;
        }
        for (block, data) in self.body.blocks.iter_mut_enumerated() {
            if !is_reached[block] && !data.is_dead_end() {
                if !data.statements.is_empty() {
                    let site = self.ended_by[block];
                    self.journal.applied(site, |names| {
                        format!("no path leads to {}", names.describe_block(block))
                    });
                }
                take_contents(data);
            }
        }
    }

    /// A block that is only entered by one `goto` is the second half of the block with the `goto`.
    fn merge_straight_lines(&mut self) -> bool {
        let body = &mut *self.body;
        let journal = self.journal;
        let entries = body.entry_counts();
        let mut changed = false;
        for block in body.reverse_postorder() {
            while let TerminatorKind::Goto { target } = body.blocks[block].terminator.kind
                && target != block
                && entries[target] == 1
            {
                journal.applied(self.ended_by[block], |names| {
                    let merged = names.describe_block(target);
                    format!("only this jump leads to {merged}, so it becomes part of {block}")
                });
                let (statements, terminator) = take_contents(&mut body.blocks[target]);
                body.blocks[block].statements.extend(statements);
                body.blocks[block].terminator = terminator;
                self.ended_by[block] = self.ended_by[target];
                changed = true;
            }
        }
        changed
    }

    /// A later round may merge what an earlier one could not, so this waits for the last.
    fn explain_remaining_jumps(&self) {
        let entries = self.body.entry_counts();
        for block in self.body.reverse_postorder() {
            if let TerminatorKind::Goto { target } = self.body.blocks[block].terminator.kind {
                self.journal.declined(self.ended_by[block], |names| {
                    let kept = names.describe_block(target);
                    format!("{} paths meet at {kept}, so it stays a block", entries[target])
                });
            }
        }
    }
}

/// Leaves the block empty and with no edges.
fn take_contents(data: &mut BasicBlockData) -> (Vec<Statement>, Terminator) {
    let dead_end = Terminator { kind: TerminatorKind::Unreachable, ..data.terminator };
    (std::mem::take(&mut data.statements), std::mem::replace(&mut data.terminator, dead_end))
}
