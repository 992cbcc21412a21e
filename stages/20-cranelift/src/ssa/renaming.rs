//! Replaces each load by the value that its variable has there, and takes the stores out.
//!
//! The blocks are walked as a tree, each under the nearest that dominates it. A block starts with
//! the values that its parent ended with. That is right, since if any other store could reach it,
//! it has been given a parameter.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::ir::{Block, Function, Inst, InstBuilder, MemFlagsData, Type, Value};

use super::placement::Parameters;
use super::variables::{VariableId, Variables};
use crate::translate::{Names, constant};

enum Visit {
    Enter(Block),
    /// Takes back all but so many of the changes.
    Leave(usize),
}

struct Renamer<'a> {
    function: &'a mut Function,
    variables: &'a Variables,
    parameters: &'a Parameters,
    names: &'a mut Names,
    /// The value of each variable, if it has been stored on the way here.
    current: Vec<Option<Value>>,
    /// Each variable that has been changed on the way here, with what it held before.
    changes: Vec<(VariableId, Option<Value>)>,
}

pub(super) fn rename(
    function: &mut Function,
    dominators: &DominatorTree,
    variables: &Variables,
    parameters: &Parameters,
    names: &mut Names,
) {
    let mut visits = vec![Visit::Enter(function.layout.entry_block().expect("it has a body"))];
    let current = vec![None; variables.all.len()];
    let mut renamer =
        Renamer { function, variables, parameters, names, current, changes: Vec::new() };

    while let Some(visit) = visits.pop() {
        match visit {
            Visit::Enter(block) => {
                visits.push(Visit::Leave(renamer.changes.len()));
                renamer.block(block);
                visits.extend(dominators.children(block).map(Visit::Enter));
            }
            Visit::Leave(kept) => {
                for (variable, earlier) in renamer.changes.drain(kept..).rev() {
                    renamer.current[variable] = earlier;
                }
            }
        }
    }
}

impl Renamer<'_> {
    fn block(&mut self, block: Block) {
        for &(variable, parameter) in &self.parameters[block] {
            self.set(variable, parameter);
        }

        let instructions: Vec<Inst> = self.function.layout.block_insts(block).collect();
        for &instruction in &instructions {
            if let Some(&variable) = self.variables.touched_by.get(&instruction) {
                self.replace_access(instruction, variable);
            }
        }
        self.pass_arguments(*instructions.last().expect("a block ends in something"));
    }

    fn replace_access(&mut self, access: Inst, variable: VariableId) {
        let address = match *self.function.dfg.inst_args(access) {
            [stored, address] => {
                let stored = self.function.dfg.resolve_aliases(stored);
                let stored = self.as_type(stored, self.variables.all[variable].ty, access);
                self.set(variable, stored);
                address
            }
            [address] => {
                let loaded = self.function.dfg.first_result(access);
                let value = self.get(variable, access);
                let value = self.as_type(value, self.function.dfg.value_type(loaded), access);
                self.function.dfg.clear_results(access);
                self.function.dfg.change_to_alias(loaded, value);
                self.names.replace(loaded, value);
                address
            }
            _ => base::bug!("only a load or a store touches a variable"),
        };

        // Each access has an instruction of its own for the address.
        let maker = self.function.dfg.value_def(address).unwrap_inst();
        self.function.layout.remove_inst(access);
        self.function.layout.remove_inst(maker);
    }

    /// Gives each way out of a block the values that its target now expects.
    fn pass_arguments(&mut self, exit: Inst) {
        let dfg = &self.function.dfg;
        let ways = dfg.insts[exit].branch_destination(&dfg.jump_tables, &dfg.exception_tables);
        let targets: Vec<Block> = ways.iter().map(|way| way.block(&dfg.value_lists)).collect();

        for (position, target) in targets.into_iter().enumerate() {
            for &(variable, _) in &self.parameters[target] {
                let value = self.get(variable, exit);
                let dfg = &mut self.function.dfg;
                let ways = dfg.insts[exit]
                    .branch_destination_mut(&mut dfg.jump_tables, &mut dfg.exception_tables);
                ways[position].append_argument(value, &mut dfg.value_lists);
            }
        }
    }

    fn set(&mut self, variable: VariableId, value: Value) {
        let earlier = self.current[variable].replace(value);
        self.changes.push((variable, earlier));

        if let Some(name) = self.variables.all[variable].name {
            self.names.add(value, name.as_str());
        }
    }

    /// One that has not been stored may hold anything, such as the other half of a `None`.
    fn get(&mut self, variable: VariableId, user: Inst) -> Value {
        let ty = self.variables.all[variable].ty;
        self.current[variable].unwrap_or_else(|| constant(&mut self.before(user), ty, 0))
    }

    fn as_type(&mut self, value: Value, ty: Type, user: Inst) -> Value {
        if self.function.dfg.value_type(value) == ty {
            return value;
        }
        self.before(user).ins().bitcast(ty, MemFlagsData::new(), value)
    }

    fn before(&mut self, instruction: Inst) -> FuncCursor<'_> {
        let position = self.function.srcloc(instruction);
        FuncCursor::new(self.function).with_srcloc(position).at_inst(instruction)
    }
}
