//! Counts the edges that a program takes, and tells the back end the counts of earlier runs.
//!
//! ```text
//! -C profile-generate     bb1 -> bb2       =>      bb1 -> [counters[3] += 1] -> bb2
//! -C profile-use          branch(big, bb2, bb3), with the weights 3 and 997
//! ```
//!
//! With weights, an optimiser lays the likely path out in a straight line and keeps its values in
//! registers. An increment is not atomic, so threads may lose a few.

use base::{HashMap, Symbol};
use mir::profile::{HEADER_WORDS, RowId, edges};
use mir::unit::{Function, Linkage};
use mir::{BasicBlock, Body};

use super::FunctionEmitter;
use crate::builder::{Binary, Block, Data, Piece, Type, Value};
use crate::unit::UnitEmitter;

/// The linker gathers the rows here, and defines a symbol for each end of the section.
const SECTION: &str = "cutaway_counters";
const WORD: u64 = 8;

pub(crate) fn bounds_of_counters() -> [Value; 2] {
    ["start", "stop"].map(|end| Value::address(Symbol::new(&format!("__{end}_{SECTION}")), 0))
}

/// The edges out of each block: the number of its counter, and its target.
pub(super) struct Edges {
    from: HashMap<BasicBlock, Vec<(usize, BasicBlock)>>,
    row: Option<Symbol>,
}

impl Edges {
    pub(super) fn new(shared: &UnitEmitter, function: &Function, body: &Body) -> Self {
        let mut from: HashMap<_, Vec<_>> = HashMap::default();
        for (counter, (source, target)) in (1..).zip(edges(body)) {
            from.entry(source).or_default().push((counter, target));
        }
        Edges { from, row: function.counters.map(|id| row(shared, id)) }
    }

    fn of(&self, block: BasicBlock) -> &[(usize, BasicBlock)] {
        self.from.get(&block).map_or(&[], Vec::as_slice)
    }
}

/// All the instances of a function share one row, in whatever units they are.
fn row(shared: &UnitEmitter, id: RowId) -> Symbol {
    let symbol = Symbol::new(&format!("counters.{:016x}", id.function));
    if shared.counters.borrow_mut().insert(symbol) {
        let blank = id.blank_row();
        let data = Data::new(symbol, Linkage::Weak, WORD, vec![Piece::Bytes(&blank)]);
        shared.builder.define_data(&Data { section: Some(Symbol::new(SECTION)), ..data });
    }
    symbol
}

impl FunctionEmitter<'_> {
    /// Where to jump for each way out of a block, except to cleanup.
    pub(super) fn exits(&self, block: BasicBlock) -> Vec<Block> {
        let exit = |&(counter, target): &(usize, BasicBlock)| {
            if self.edges.row.is_none() {
                return self.blocks[&target];
            }
            let detour = self.builder.block("count");
            self.builder.elsewhere(detour, || {
                self.count(counter);
                self.builder.jump(self.blocks[&target]);
            });
            detour
        };
        self.edges.of(block).iter().map(exit).collect()
    }

    pub(super) fn count(&self, counter: usize) {
        let Some(row) = self.edges.row else { return };
        let builder = self.builder;
        let at = Value::address(row, WORD * (HEADER_WORDS + counter) as u64);
        let old = builder.load_word(Type::USIZE, at);
        builder.store_word(builder.binary(Binary::Add, old, Value::usize(1)), at);
    }

    /// How often each of the [`exits`](Self::exits) was taken. Empty without a profile.
    pub(super) fn weights(&self, block: BasicBlock) -> Vec<u64> {
        let Some(counts) = &self.function.counts else { return Vec::new() };
        self.edges.of(block).iter().map(|&(counter, _)| counts[counter]).collect()
    }
}
