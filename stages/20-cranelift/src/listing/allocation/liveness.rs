//! Which virtual registers are *live* at each instruction: set, and still to be read on some path.
//!
//! It is found backwards. A register is live before an instruction if that reads it, or if it is live
//! after and that does not set it. A loop feeds its start back to its end, so the blocks are gone
//! through again until nothing changes.

use std::collections::BTreeSet;

use super::code::{Code, Virtual};

pub(super) type Live = BTreeSet<Virtual>;

pub(super) struct Liveness {
    /// One for each instruction.
    pub(super) before: Vec<Live>,
    pub(super) after: Vec<Live>,
}

impl Liveness {
    pub(super) fn of(code: &Code) -> Liveness {
        let nothing = vec![Live::new(); code.instructions.len()];
        let mut liveness = Liveness { before: nothing.clone(), after: nothing };
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for block in (0..code.blocks.len()).rev() {
                has_changed |= liveness.update(code, block);
            }
        }
        liveness
    }

    /// Says whether more is now live at the start of the block.
    fn update(&mut self, code: &Code, block: usize) -> bool {
        let block = &code.blocks[block];
        let known = self.before[block.instructions.start].len();

        // A successor's parameters are set by the jump to it.
        let mut live = Live::new();
        for &(successor, _) in &block.successors {
            let successor = &code.blocks[successor];
            let at_start = self.before[successor.instructions.start].iter();
            live.extend(at_start.filter(|register| !successor.parameters.contains(register)));
        }

        for at in block.instructions.clone().rev() {
            self.after[at] = live.clone();
            live.extend(code.reads(at));
            for result in code.results(at) {
                live.remove(&result);
            }
            self.before[at] = live.clone();
        }
        live.len() > known
    }
}

impl Code {
    /// The operands of an instruction, and if it ends its block, the arguments that it passes.
    pub(super) fn reads(&self, at: usize) -> impl Iterator<Item = Virtual> {
        let instruction = &self.instructions[at];
        let block = &self.blocks[instruction.block];
        let successors = if at + 1 == block.instructions.end { &block.successors[..] } else { &[] };
        let own = instruction.operands.iter().filter(|it| !it.is_result).map(|it| it.register);
        own.chain(successors.iter().flat_map(|(_, arguments)| arguments).copied())
    }

    pub(super) fn results(&self, at: usize) -> impl Iterator<Item = Virtual> {
        self.instructions[at].operands.iter().filter(|it| it.is_result).map(|it| it.register)
    }
}
