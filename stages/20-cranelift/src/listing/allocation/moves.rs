//! Finds out which value each of the allocator's moves carries.
//!
//! The allocator says only "from here to there". So the code is followed from its start, with a note
//! of what each place holds.

use base::HashMap;
use regalloc2::Allocation;

use super::Story;
use super::code::{Move, Virtual};
use super::liveness::Live;

pub(super) struct Transfer {
    pub(super) step: Move,
    /// The instruction that it is next to.
    pub(super) at: usize,
    pub(super) is_before: bool,
    /// `None` if its source holds several, which happen to be equal.
    pub(super) value: Option<Virtual>,
}

/// The values that each place holds.
type Contents = HashMap<Allocation, Vec<Virtual>>;

/// In the order of the instructions.
pub(super) fn transfers(story: &Story) -> Vec<Transfer> {
    let code = &story.code;
    let mut transfers = Vec::new();
    // A block comes after one of those that lead to it, and the first of them will do.
    let mut on_entry: HashMap<usize, Contents> = HashMap::default();
    for (number, block) in code.blocks.iter().enumerate() {
        let mut contents = on_entry.remove(&number).unwrap_or_default();
        for at in block.instructions.clone() {
            follow(story, at, &mut contents, &mut transfers);
        }
        for (successor, arguments) in &block.successors {
            let parameters = &code.blocks[*successor].parameters;
            on_entry.entry(*successor).or_insert_with(|| passed(&contents, arguments, parameters));
        }
    }
    transfers
}

fn follow(story: &Story, at: usize, contents: &mut Contents, transfers: &mut Vec<Transfer>) {
    let instruction = &story.code.instructions[at];
    let mut make = |contents: &mut Contents, moves: &[Move], is_before, live: &Live| {
        for &step in moves {
            let mut carried = contents.get(&step.from).cloned().unwrap_or_default();
            carried.retain(|value| live.contains(value));
            let value = if let [only] = carried[..] { Some(only) } else { None };
            transfers.push(Transfer { step, at, is_before, value });
            contents.insert(step.to, carried);
        }
    };

    make(contents, &instruction.moves_before, true, &story.liveness.before[at]);
    for register in &instruction.clobbers {
        contents.remove(register);
    }
    for result in instruction.operands.iter().filter(|operand| operand.is_result) {
        contents.insert(result.place, vec![result.register]);
    }
    make(contents, &instruction.moves_after, false, &story.liveness.after[at]);
}

/// After a jump, whatever holds an argument holds its parameter too.
fn passed(contents: &Contents, arguments: &[Virtual], parameters: &[Virtual]) -> Contents {
    let mut passed = contents.clone();
    for values in passed.values_mut() {
        let pairs = arguments.iter().zip(parameters);
        let renamed: Vec<_> = pairs.filter(|(argument, _)| values.contains(argument)).collect();
        values.extend(renamed.into_iter().map(|(_, parameter)| parameter));
    }
    passed
}
