//! Reads the text of one function as a graph of blocks, and finds its loops.
//!
//! A jump to a block that dominates it closes a loop, and that block is the loop's *header*. The
//! loop is every block that can reach the jump without going through the header.
//!
//! A branch on `true` is taken for a jump, and the blocks that this cuts off are left out. So the
//! pass that proves a check useless gets the credit, and not the one that sweeps up after it.

use base::{HashMap, IndexMap, IndexSet, Origin};
use codegen::listing::{Reader, words};
use index_vec::{IndexVec, index_vec};
use mir::{BasicBlock, Dominators, Predecessors, START_BLOCK};

use crate::listing::{line_numbers, origin_at};

pub(super) struct Code {
    /// One that cannot be reached has no instructions and no successors.
    pub(super) blocks: IndexVec<BasicBlock, Block>,
    pub(super) predecessors: Predecessors,
    pub(super) loops: Vec<Loop>,
}

#[derive(Default)]
pub(super) struct Block {
    pub(super) name: String,
    pub(super) instructions: Vec<Instruction>,
    pub(super) successors: Vec<BasicBlock>,
}

pub(super) struct Instruction {
    pub(super) text: String,
    /// Where it came from, and then each call by which it was inlined.
    pub(super) places: Vec<Origin>,
    /// The first of the places. `None` if a pass made it out of instructions from several.
    pub(super) origin: Option<Origin>,
    is_merged: bool,
}

pub(super) struct Loop {
    pub(super) header: BasicBlock,
    /// Those of the loops inside it too.
    pub(super) blocks: IndexSet<BasicBlock>,
}

impl Code {
    pub(super) fn parse(reader: &Reader, text: &str) -> Code {
        let mut blocks = split_into_blocks(reader, text);
        connect(&mut blocks);

        let order = reverse_postorder(&blocks);
        let mut predecessors: Predecessors = index_vec![Vec::new(); blocks.len()];
        for &block in &order {
            for &successor in &blocks[block].successors {
                predecessors[successor].push(block);
            }
        }
        for (block, data) in blocks.iter_mut_enumerated() {
            if block != START_BLOCK && predecessors[block].is_empty() {
                *data = Block::default();
            }
        }
        let loops = find_loops(&blocks, &order, &predecessors);
        Code { blocks, predecessors, loops }
    }

    pub(super) fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }

    pub(super) fn instructions_in(&self, of: &Loop) -> impl Iterator<Item = &Instruction> {
        of.blocks.iter().flat_map(|&block| &self.blocks[block].instructions)
    }

    pub(super) fn name_of(&self, of: &Loop) -> &str {
        &self.blocks[of.header].name
    }

    pub(super) fn loops_inside(&self, outer: &Loop) -> impl Iterator<Item = &Loop> {
        let is_inside = |it: &&Loop| it.header != outer.header && outer.blocks.contains(&it.header);
        self.loops.iter().filter(is_inside)
    }

    pub(super) fn innermost_loop_around(&self, block: BasicBlock) -> Option<&Loop> {
        self.loops.iter().filter(|it| it.blocks.contains(&block)).min_by_key(|it| it.blocks.len())
    }

    /// The instruction whose position LLVM gives for a loop. That is the jump into it, if one block
    /// leads there and nowhere else. Otherwise it is the one that ends its header.
    pub(super) fn start_of(&self, of: &Loop) -> Option<&Instruction> {
        let outside = self.predecessors[of.header].iter().filter(|it| !of.blocks.contains(*it));
        if let [entry] = outside.map(|&block| &self.blocks[block]).collect::<Vec<_>>()[..]
            && entry.successors.len() == 1
            && let Some(jump) = entry.instructions.last()
            && (jump.origin.is_some() || jump.is_merged)
        {
            return Some(jump);
        }
        self.blocks[of.header].instructions.last()
    }

    /// Where each edge that leaves a loop goes. Unwinding out of a call does not count.
    pub(super) fn ways_out(&self, of: &Loop) -> impl Iterator<Item = BasicBlock> {
        let next = of.blocks.iter().flat_map(|&block| &self.blocks[block].successors).copied();
        let is_for_unwinding = |block: BasicBlock| {
            self.blocks[block].instructions.iter().any(|it| it.opcode() == "landingpad")
        };
        next.filter(move |block| !of.blocks.contains(block) && !is_for_unwinding(*block))
    }

    /// Whether all that is left to do from this block on is a call that never returns.
    pub(super) fn leads_to_panic(&self, block: BasicBlock) -> bool {
        // An `invoke` also has a successor for unwinding, which comes second.
        let next = |&block: &BasicBlock| {
            let Block { instructions, successors, .. } = &self.blocks[block];
            let is_straight = successors.len() == 1 || instructions.last()?.opcode() == "invoke";
            successors.first().copied().filter(|_| is_straight)
        };
        let way = || std::iter::successors(Some(block), next).take(self.blocks.len());
        let instructions = || way().flat_map(|block| &self.blocks[block].instructions);
        instructions().last().is_some_and(|last| last.opcode() == "unreachable")
            && instructions().any(|it| it.function_called().is_some())
    }

    /// Whether two loops, with neither inside the other, do work that comes from the same place.
    pub(super) fn are_twins(&self, one: &Loop, other: &Loop) -> bool {
        let origins = |of| -> IndexSet<Origin> {
            self.instructions_in(of)
                .filter(|it| it.does_work())
                .filter_map(|it| it.origin)
                .collect()
        };
        one.blocks.is_disjoint(&other.blocks) && !origins(one).is_disjoint(&origins(other))
    }

    /// The vectoriser names the loops that it makes.
    pub(super) fn is_from_vectorizer(&self, of: &Loop) -> bool {
        self.name_of(of).contains("vector.body")
    }
}

impl Instruction {
    pub(super) fn opcode(&self) -> &str {
        let operation = match self.text.split_once(" = ") {
            Some((_, operation)) if self.text.starts_with('%') => operation,
            Some(_) | None => &self.text,
        };
        let mut words = operation.split([' ', ',']);
        words.find(|word| !word.ends_with("tail")).unwrap_or_default()
    }

    /// What it calls: `@symbol`, or `%register` for a pointer. That is the name just before a `(`.
    pub(super) fn callee(&self) -> Option<&str> {
        if !matches!(self.opcode(), "call" | "invoke") {
            return None;
        }
        let mut pairs = words(&self.text).zip(words(&self.text).skip(1));
        let callee =
            pairs.find(|(word, next)| word.starts_with(['@', '%']) && next.starts_with('('));
        callee.map(|(name, _)| name)
    }

    /// The same, unless it is one of LLVM's own operations, which only look like calls.
    pub(super) fn function_called(&self) -> Option<&str> {
        self.callee().filter(|name| !name.starts_with("@llvm."))
    }

    /// Whether it is more than a phi, a jump or a hint.
    pub(super) fn does_work(&self) -> bool {
        let hints = ["@llvm.lifetime.", "@llvm.assume", ".noalias.scope."];
        !matches!(self.opcode(), "phi" | "br") && !hints.iter().any(|it| self.text.contains(it))
    }

    pub(super) fn mentions(&self, name: &str) -> bool {
        self.text.contains(name) && words(&self.text).any(|word| word == name)
    }

    /// Whether a type such as `<4 x i32>` is in it.
    pub(super) fn has_vectors(&self) -> bool {
        self.text.split('<').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    }
}

fn split_into_blocks(reader: &Reader, text: &str) -> IndexVec<BasicBlock, Block> {
    let lines = text.lines().skip(1).filter(|line| !line.is_empty() && !line.contains("#dbg_"));
    let lines: Vec<&str> = lines.collect();
    // A `switch`, an `invoke` and a `landingpad` go on for several lines.
    let goes_on = |_: &&str, next: &&str| next.starts_with("   ") || next.starts_with("  ]");

    let mut blocks: IndexVec<BasicBlock, Block> = IndexVec::new();
    for piece in lines.chunk_by(goes_on) {
        let is_label = !piece[0].starts_with(' ');
        if is_label || blocks.is_empty() {
            let name = piece[0].split(':').next().filter(|_| is_label).unwrap_or_default();
            blocks.push(Block { name: name.to_owned(), ..Block::default() });
        }
        if !is_label && let Some(block) = blocks.last_mut() {
            block.instructions.push(instruction(reader, piece.concat().trim_start()));
        }
    }
    blocks
}

fn instruction(reader: &Reader, line: &str) -> Instruction {
    let (code, position) = line.rsplit_once(" ; ").unwrap_or((line, ""));
    let text = code.split(", !").next().unwrap_or(code).to_owned();
    let origin = line_numbers(position).next().and_then(|line| origin_at(reader, line));
    let places = line_numbers(position).filter_map(|line| origin_at(reader, line)).collect();
    Instruction { text, places, origin, is_merged: origin.is_none() && !position.is_empty() }
}

fn connect(blocks: &mut IndexVec<BasicBlock, Block>) {
    let named: HashMap<String, BasicBlock> =
        blocks.iter_enumerated().map(|(block, data)| (data.name.clone(), block)).collect();
    for block in blocks {
        let Some(terminator) = block.instructions.last() else { continue };
        let labels = terminator.text.split("label %").skip(1).filter_map(|rest| words(rest).next());
        let mut successors: Vec<BasicBlock> =
            labels.filter_map(|label| named.get(label).copied()).collect();

        if terminator.text.starts_with("br i1 true,") {
            successors.truncate(1);
        } else if terminator.text.starts_with("br i1 false,") {
            successors.drain(..successors.len().min(1));
        }
        block.successors = successors;
    }
}

fn reverse_postorder(blocks: &IndexVec<BasicBlock, Block>) -> Vec<BasicBlock> {
    let mut is_seen = index_vec![false; blocks.len()];
    let mut order = Vec::new();
    let mut path = vec![(START_BLOCK, blocks[START_BLOCK].successors.iter())];
    while let Some((block, successors)) = path.last_mut() {
        if let Some(&next) = successors.find(|&&next| !is_seen[next]) {
            is_seen[next] = true;
            path.push((next, blocks[next].successors.iter()));
        } else {
            order.push(*block);
            path.pop();
        }
    }
    order.reverse();
    order
}

fn find_loops(
    blocks: &IndexVec<BasicBlock, Block>,
    order: &[BasicBlock],
    predecessors: &Predecessors,
) -> Vec<Loop> {
    let dominators = Dominators::new(order, predecessors);
    let mut loops: IndexMap<BasicBlock, IndexSet<BasicBlock>> = IndexMap::default();
    for &last in order {
        for &header in blocks[last].successors.iter().filter(|&&it| dominators.dominates(it, last))
        {
            let inside = loops.entry(header).or_insert_with(|| IndexSet::from_iter([header]));
            let mut pending = vec![last];
            while let Some(block) = pending.pop() {
                if inside.insert(block) {
                    pending.extend(&predecessors[block]);
                }
            }
        }
    }
    loops.into_iter().map(|(header, blocks)| Loop { header, blocks }).collect()
}
