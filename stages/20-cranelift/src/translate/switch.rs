//! CLIF has no `switch`. It has a branch with two ways, and a table with a way for 0, 1, 2 and so on.
//!
//! ```text
//! 1, 7             a few         test each in turn
//! 3, 4, 6, 7, 8    close         subtract 3, and look in a table
//! 1, 90, 500, ..   scattered     test against the middle one, and do the same with each half
//! ```

use codegen::builder::{Binary, Comparison, Sign, Type, Value, Where};
use cranelift_codegen::ir::{Block, InstBuilder, JumpTableData, types};

use super::operands::Emitter;

/// No more than this many cases are tested one after another.
const FEW: usize = 3;
/// A table may have this many entries for each case.
const SPARSEST: u128 = 4;

impl Emitter<'_> {
    /// The cases are sorted.
    pub(super) fn switch(&mut self, on: Value, cases: &[(u128, Block)], otherwise: Block) {
        if cases.len() <= FEW {
            self.test_each(on, cases, otherwise);
        } else if cases[cases.len() - 1].0 - cases[0].0 < SPARSEST * cases.len() as u128 {
            self.look_in_table(on, cases, otherwise);
        } else {
            self.halve(on, cases, otherwise);
        }
    }

    fn test_each(&mut self, on: Value, cases: &[(u128, Block)], otherwise: Block) {
        let Some((&(last, if_last), others)) = cases.split_last() else {
            self.ins().jump(otherwise, &[]);
            return;
        };
        for &(bits, if_equal) in others {
            let next = self.new_block(Where::AfterCurrent);
            self.branch_on(on, Comparison::Equal, bits, [if_equal, next]);
            self.here = next;
        }
        self.branch_on(on, Comparison::Equal, last, [if_last, otherwise]);
    }

    fn look_in_table(&mut self, on: Value, cases: &[(u128, Block)], otherwise: Block) {
        let first = cases[0].0;
        let mut targets = Vec::new();
        for &(bits, block) in cases {
            targets.resize((bits - first) as usize, otherwise);
            targets.push(block);
        }

        // A number below the first wraps around to a great index, which the table does not have.
        let index = match first {
            0 => on,
            _ => self.binary(Binary::Sub, on, Value::constant(on.ty, first)),
        };
        // An index has 32 bits, and a wider one must not lose any on the way.
        if index.ty.bits() > Type::Int(32).bits() {
            let in_range = self.new_block(Where::AfterCurrent);
            self.branch_on(index, Comparison::Less, targets.len() as u128, [in_range, otherwise]);
            self.here = in_range;
        }
        let index = self.operand(index);
        let index = self.resize(index, types::I32, Sign::Unsigned);

        let ir = &mut self.clif.ir;
        let default = ir.dfg.block_call(otherwise, &[]);
        let entries: Vec<_> = targets.into_iter().map(|it| ir.dfg.block_call(it, &[])).collect();
        let table = ir.create_jump_table(JumpTableData::new(default, &entries));
        self.ins().br_table(index, table);
    }

    fn halve(&mut self, on: Value, cases: &[(u128, Block)], otherwise: Block) {
        let (lower, upper) = cases.split_at(cases.len() / 2);
        let for_upper = self.new_block(Where::AfterCurrent);
        let for_lower = self.new_block(Where::AfterCurrent);
        self.branch_on(on, Comparison::Less, upper[0].0, [for_lower, for_upper]);

        for (block, half) in [(for_lower, lower), (for_upper, upper)] {
            self.here = block;
            self.switch(on, half, otherwise);
        }
    }

    fn branch_on(&mut self, on: Value, op: Comparison, bits: u128, [yes, no]: [Block; 2]) {
        let holds = self.compare(op, Sign::Unsigned, on, Value::constant(on.ty, bits));
        let holds = self.operand(holds);
        self.ins().brif(holds, yes, &[], no, &[]);
    }
}
