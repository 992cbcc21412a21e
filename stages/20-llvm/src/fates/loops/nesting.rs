//! Tells which loop of the source each loop of the IR is.
//!
//! Passes rename a loop's blocks, copy it and turn it round, so only its instructions can say. Each
//! has a *path*: all that it is inside of, from the outside in.
//!
//! ```text
//! for row in rows { total += row.iter().map(|n| n * 2).sum::<u32>() }
//!                   the path of the multiplication:   the `for`, the call of `sum`, `n * 2`
//! ```
//!
//! A loop of the IR is the innermost loop on the part of the path that all its branches share. The
//! call of `sum` counts as a loop, because one came with it when it was inlined.

use base::{HashMap, HashSet, Origin};
use hir::Desugaring;
use types::Whereabouts;

use crate::fates::Inquiry;
use crate::fates::flow::{Code, Instruction, Loop};

pub(super) struct Nesting {
    /// For each origin, the written loops around it.
    around: HashMap<Origin, Vec<Origin>>,
    /// The written loops, and each expression that has turned out to hold a loop.
    loops: HashSet<Origin>,
}

impl Nesting {
    pub(super) fn of(inquiry: &Inquiry) -> Nesting {
        let function = inquiry.function;
        let mut around = HashMap::default();
        for instruction in function.code.iter().flat_map(Code::instructions) {
            for &origin in &instruction.places {
                let find = || inquiry.all.written.loops_around(inquiry.cx(), origin);
                around.entry(origin).or_insert_with(find);
            }
        }
        let loops = around.values().flatten().copied().collect();
        let mut nesting = Nesting { around, loops };

        // A loop that has only just arrived has not been mixed with the code around it.
        let inlined = function.versions_by("InlinerPass");
        for version in inlined.chain(function.versions_by("AlwaysInlinerPass")).chain([0]) {
            nesting.note_arrivals(inquiry, &function.code[version]);
        }
        nesting
    }

    fn note_arrivals(&mut self, inquiry: &Inquiry, code: &Code) {
        for found in code.loops.iter().filter(|it| !is_recursion(code, it)) {
            let work = code.instructions_in(found).filter(|it| it.opcode() != "phi");
            let Some(&holder) = self.shared_path(work).last() else { continue };
            // A loop inside the `next` that a `for` calls is part of that `for`.
            let whereabouts = Whereabouts::of(inquiry.cx(), holder);
            if !matches!(whereabouts, Whereabouts::Sugar(Desugaring::ForLoop, _)) {
                self.loops.insert(holder);
            }
        }
    }

    pub(super) fn source_of(&self, code: &Code, of: &Loop) -> Option<Origin> {
        if is_recursion(code, of) {
            return None;
        }
        let is_own = |block: &&_| !code.loops_inside(of).any(|inner| inner.blocks.contains(*block));
        let own = of.blocks.iter().filter(is_own).map(|&block| &code.blocks[block]);
        let forks = own.filter(|block| block.successors.len() > 1);

        let mut path = self.shared_path(forks.filter_map(|block| block.instructions.last()));
        if path.is_empty() {
            path = self.shared_path(code.instructions_in(of).filter(|it| it.opcode() != "phi"));
        }
        path.into_iter().rfind(|step| self.loops.contains(step))
    }

    pub(super) fn is_inside(&self, instruction: &Instruction, source: Origin) -> bool {
        self.path(instruction).contains(&source)
    }

    fn path(&self, instruction: &Instruction) -> Vec<Origin> {
        let mut path = Vec::new();
        for place in instruction.places.iter().rev() {
            // A closure is written inside the same loops as the call that it is given to.
            for &step in self.around[place].iter().chain([place]) {
                if !path.contains(&step) {
                    path.push(step);
                }
            }
        }
        path
    }

    fn shared_path<'a>(&self, instructions: impl Iterator<Item = &'a Instruction>) -> Vec<Origin> {
        let paths = instructions.filter(|it| it.origin.is_some()).map(|it| self.path(it));
        let shared = paths.reduce(|mut shared, path| {
            shared.truncate(shared.iter().zip(&path).take_while(|(a, b)| a == b).count());
            shared
        });
        shared.unwrap_or_default()
    }
}

/// Whether LLVM made it out of a function that calls itself.
pub(super) fn is_recursion(code: &Code, of: &Loop) -> bool {
    code.name_of(of).starts_with("tailrecurse")
}
