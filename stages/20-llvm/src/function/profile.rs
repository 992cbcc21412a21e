//! Counts the edges that a program takes, and tells LLVM the counts of earlier runs.
//!
//! ```text
//! -C profile-generate     bb1 -> bb2       =>      bb1 -> [counters[3] += 1] -> bb2
//! -C profile-use          br i1 %big, label %bb2, label %bb3, !prof !{"branch_weights", 3, 997}
//! ```
//!
//! With weights, LLVM lays the likely path out in a straight line and keeps its values in
//! registers. An increment is not atomic, so threads may lose a few.

use base::HashMap;
use inkwell::module::Linkage;
use inkwell::values::{BasicMetadataValueEnum, BasicValue, InstructionOpcode as Opcode};
use mir::profile::{HEADER_WORDS, RowId, edges};
use mir::unit::Function;
use mir::{BasicBlock, Body};

use super::FunctionEmitter;
use crate::builder::{Access, Block, Builder, Value};

/// The linker gathers the rows here, and defines a symbol for each end of the section.
const SECTION: &str = "cutaway_counters";
const WORD: u64 = 8;

pub(crate) fn bounds_of_counters<'ll>(llvm: &Builder<'ll>) -> [Value<'ll>; 2] {
    ["start", "stop"].map(|end| {
        let name = format!("__{end}_{SECTION}");
        llvm.module.add_global(llvm.int_type(8), None, &name).as_basic_value_enum()
    })
}

/// The edges out of each block: the number of its counter, and its target.
pub(super) struct Edges<'ll> {
    from: HashMap<BasicBlock, Vec<(usize, BasicBlock)>>,
    row: Option<Value<'ll>>,
}

impl<'ll> Edges<'ll> {
    pub(super) fn new(llvm: &Builder<'ll>, function: &Function, body: &Body) -> Self {
        let mut from: HashMap<_, Vec<_>> = HashMap::default();
        for (counter, (source, target)) in (1..).zip(edges(body)) {
            from.entry(source).or_default().push((counter, target));
        }
        Edges { from, row: function.counters.map(|id| row(llvm, id)) }
    }

    fn of(&self, block: BasicBlock) -> &[(usize, BasicBlock)] {
        self.from.get(&block).map_or(&[], Vec::as_slice)
    }
}

/// All the instances of a function share one row, in whatever units they are.
fn row<'ll>(llvm: &Builder<'ll>, id: RowId) -> Value<'ll> {
    let name = format!("counters.{:016x}", id.function);
    let global = llvm.module.get_global(&name).unwrap_or_else(|| {
        let blank = llvm.context.const_string(&id.blank_row(), false);
        let global = llvm.module.add_global(blank.get_type(), None, &name);
        global.set_initializer(&blank);
        global.set_linkage(Linkage::WeakAny);
        global.set_section(Some(SECTION));
        global.set_alignment(WORD as u32);
        global
    });
    global.as_basic_value_enum()
}

impl<'ll> FunctionEmitter<'_, 'll> {
    /// Where to jump for each way out of a block, except to cleanup.
    pub(super) fn exits(&self, block: BasicBlock) -> Vec<Block<'ll>> {
        let exit = |&(counter, target): &(usize, BasicBlock)| {
            if self.edges.row.is_none() {
                return self.blocks[&target];
            }
            let detour = self.llvm.block("count");
            self.elsewhere(detour, || {
                self.count(counter);
                self.llvm.jump(self.blocks[&target]);
            });
            detour
        };
        self.edges.of(block).iter().map(exit).collect()
    }

    pub(super) fn count(&self, counter: usize) {
        let Some(row) = self.edges.row else { return };
        let llvm = self.llvm;
        let at = llvm.constant_offset(row, WORD * (HEADER_WORDS + counter) as u64);
        let old = llvm.load(llvm.usize_type(), at, WORD, Access::Plain);
        llvm.store(llvm.binary(Opcode::Add, old, llvm.usize(1)), at, WORD, Access::Plain);
    }

    /// How often each of the [`exits`](Self::exits) was taken. Empty without a profile.
    pub(super) fn weights(&self, block: BasicBlock) -> Vec<u64> {
        let Some(counts) = &self.function.counts else { return Vec::new() };
        self.edges.of(block).iter().map(|&(counter, _)| counts[counter]).collect()
    }

    /// Puts weights on the branch that has just been built. Only their ratios matter.
    pub(super) fn weigh_branch(&self, weights: &[u64]) {
        let Some(&most) = weights.iter().max().filter(|&&most| most > 0) else { return };
        let llvm = self.llvm;
        // A weight has only 32 bits.
        let scale = most / u64::from(i32::MAX as u32) + 1;
        let mut note: Vec<BasicMetadataValueEnum> =
            vec![llvm.context.metadata_string("branch_weights").into()];
        for weight in weights {
            note.push(llvm.int(llvm.int_type(32), (weight / scale).into()).into());
        }
        let branch = llvm.current_block().get_last_instruction().expect("a branch was built");
        let note = llvm.context.metadata_node(&note);
        branch.set_metadata(note, llvm.context.get_kind_id("prof")).expect("the note is a node");
    }
}
