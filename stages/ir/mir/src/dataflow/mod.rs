//! Facts that hold at a point of a body, whichever path led there.
//!
//! An analysis says what one statement does to a set of facts. Where paths meet, their sets are
//! merged. A loop feeds its own start, so blocks are visited again until no set grows: a
//! *fixpoint*. Sets only grow and are finite, so that always ends.

mod array_runs;
mod initialized;
mod liveness;
mod move_paths;

use std::collections::BTreeSet;

pub use fixedbitset::FixedBitSet as BitSet;
use index_vec::{IndexVec, index_vec};

pub use initialized::{Initialized, MaybeInitialized};
pub use liveness::{Liveness, borrowed_locals};
pub use move_paths::{Lookup, MovePath, MovePaths};

use crate::{BasicBlock, Body, Location, START_BLOCK, Statement, Terminator};

/// What is known at one point.
pub trait Facts: Clone {
    /// Merges in what is known on another path. Returns whether that changed anything.
    fn join(&mut self, other: &Self) -> bool;
}

impl Facts for BitSet {
    fn join(&mut self, other: &BitSet) -> bool {
        let grows = !other.is_subset(self);
        self.union_with(other);
        grows
    }
}

pub trait Analysis {
    type Facts: Facts;

    /// What holds where the analysis starts: at the entry, or going backward, at each exit.
    fn start(&self) -> Self::Facts;
    fn statement(&self, facts: &mut Self::Facts, statement: &Statement, at: Location);
    fn terminator(&self, facts: &mut Self::Facts, terminator: &Terminator, at: Location);
    /// What happens only on the way from one block to one of its successors.
    fn edge(&self, _facts: &mut Self::Facts, _from: BasicBlock, _to: BasicBlock) {}

    /// Takes the facts at the start of a block to just before its terminator.
    fn statements(&self, facts: &mut Self::Facts, body: &Body, block: BasicBlock) {
        for (index, statement) in body.blocks[block].statements.iter().enumerate() {
            self.statement(facts, statement, Location { block, index });
        }
    }
}

/// The facts for each block. An unreachable one has none.
pub type Solution<F> = IndexVec<BasicBlock, Option<F>>;

/// Follows the flow of control, and gives the facts at the start of each block.
pub fn solve_forward<A: Analysis>(analysis: &A, body: &Body) -> Solution<A::Facts> {
    let mut solution = index_vec![None; body.blocks.len()];
    solution[START_BLOCK] = Some(analysis.start());
    let mut worklist = Worklist::new(body, body.reverse_postorder());
    while let Some(block) = worklist.pop() {
        let mut facts = solution[block].clone().expect("a predecessor came first");
        let terminator = &body.blocks[block].terminator;
        analysis.statements(&mut facts, body, block);
        analysis.terminator(&mut facts, terminator, body.terminator_location(block));
        for successor in terminator.kind.successors() {
            let mut on_edge = facts.clone();
            analysis.edge(&mut on_edge, block, successor);
            if merge(&mut solution[successor], on_edge) {
                worklist.push(successor);
            }
        }
    }
    solution
}

/// Goes against the flow of control, and gives the facts at the end of each block.
pub fn solve_backward<A: Analysis>(analysis: &A, body: &Body) -> Solution<A::Facts> {
    let order: Vec<BasicBlock> = body.reverse_postorder().into_iter().rev().collect();
    let mut solution = index_vec![None; body.blocks.len()];
    for &block in &order {
        solution[block] = Some(analysis.start());
    }

    let predecessors = body.predecessors();
    let mut worklist = Worklist::new(body, order);
    while let Some(block) = worklist.pop() {
        let mut facts = solution[block].clone().expect("it is reachable");
        let data = &body.blocks[block];
        analysis.terminator(&mut facts, &data.terminator, body.terminator_location(block));
        for (index, statement) in data.statements.iter().enumerate().rev() {
            analysis.statement(&mut facts, statement, Location { block, index });
        }
        for &predecessor in &predecessors[block] {
            let mut on_edge = facts.clone();
            analysis.edge(&mut on_edge, predecessor, block);
            if solution[predecessor].as_mut().is_some_and(|known| known.join(&on_edge)) {
                worklist.push(predecessor);
            }
        }
    }
    solution
}

/// Returns whether what is known has changed.
fn merge<F: Facts>(known: &mut Option<F>, new: F) -> bool {
    match known {
        Some(known) => known.join(&new),
        None => {
            *known = Some(new);
            true
        }
    }
}

/// The blocks still to visit. Taking the earliest first means that, loops apart, one round is all.
struct Worklist {
    order: Vec<BasicBlock>,
    rank: IndexVec<BasicBlock, usize>,
    waiting: BTreeSet<usize>,
}

impl Worklist {
    fn new(body: &Body, order: Vec<BasicBlock>) -> Worklist {
        let mut rank = index_vec![0; body.blocks.len()];
        for (position, &block) in order.iter().enumerate() {
            rank[block] = position;
        }
        Worklist { waiting: (0..order.len()).collect(), order, rank }
    }

    fn push(&mut self, block: BasicBlock) {
        self.waiting.insert(self.rank[block]);
    }

    fn pop(&mut self) -> Option<BasicBlock> {
        self.waiting.pop_first().map(|position| self.order[position])
    }
}
