//! Finds the stack slots that need not be in memory.
//!
//! One must be if its address goes anywhere but straight into a load or a store, since then anything
//! might read it. The others are cut up: each run of bytes that is loaded or stored is a *variable*,
//! as long as no two of those overlap.

use base::{HashMap, Reasons, Symbol};
use cranelift_codegen::entity::SecondaryMap;
use cranelift_codegen::ir::{Function, Inst, InstructionData, Opcode, StackSlot, Type, Value};

use crate::translate::Names;

/// A position in [`Variables::all`].
pub(super) type VariableId = usize;

#[derive(Default)]
pub(super) struct Variables {
    pub(super) all: Vec<Variable>,
    /// The variable that each load or store is of.
    pub(super) touched_by: HashMap<Inst, VariableId>,
    /// The slots that will hold nothing.
    pub(super) emptied: Vec<StackSlot>,
}

pub(super) struct Variable {
    pub(super) ty: Type,
    pub(super) name: Option<Symbol>,
}

/// A load or a store of part of a slot.
#[derive(Clone, Copy)]
struct Access {
    instruction: Inst,
    offset: u32,
    ty: Type,
}

#[derive(Clone, Default)]
struct Uses {
    accesses: Vec<Access>,
    has_escaped: bool,
}

impl Variables {
    pub(super) fn of(function: &Function, names: &Names, journal: &Reasons) -> Variables {
        let mut variables = Variables::default();
        let mut uses = uses_of_slots(function);
        for slot in function.sized_stack_slots.keys() {
            let Uses { accesses, has_escaped } = &mut uses[slot];
            accesses.sort_by_key(|access| access.offset);
            let named = names.slots.get(&slot).copied();
            let declared = named.and_then(|(name, origin)| Some((name, origin?)));

            let obstacle = if names.over_aligned.contains(&slot) {
                Some("it is aligned to more than the stack is, so its address has to be worked out")
            } else if *has_escaped {
                Some("its address is used for more than a plain load or store")
            } else if !accesses.is_sorted_by(is_same_or_apart) {
                Some("some of its bytes are loaded or stored in pieces of two different sizes")
            } else {
                None
            };
            if let Some(why) = obstacle {
                if let Some((name, origin)) = declared {
                    journal.declined(origin, || {
                        format!("`{name}` stays in memory, as `{slot}`: {why}")
                    });
                }
                continue;
            }

            if let Some((name, origin)) = declared {
                journal.applied(origin, || {
                    let why = "its address is used only to load and store it";
                    format!("`{name}` ends up with no memory: {why}, so each load takes the value last stored")
                });
            }
            variables.add_slot(accesses, named.map(|(name, _)| name));
            variables.emptied.push(slot);
        }
        variables
    }

    fn add_slot(&mut self, accesses: &[Access], name: Option<Symbol>) {
        let parts: Vec<&[Access]> = accesses.chunk_by(|a, b| a.offset == b.offset).collect();
        for part in &parts {
            for access in *part {
                self.touched_by.insert(access.instruction, self.all.len());
            }
            // Fields are not laid out in the order they are written in, so a part goes by its offset.
            let with_offset = |name| Symbol::new(&format!("{name}+{}", part[0].offset));
            let name = if parts.len() == 1 { name } else { name.map(with_offset) };
            self.all.push(Variable { ty: part[0].ty, name });
        }
    }
}

/// A float and an integer of one size count as the same.
fn is_same_or_apart(first: &Access, next: &Access) -> bool {
    if first.offset == next.offset {
        let is_float_and_int = first.ty.as_int() == next.ty.as_int();
        return first.ty == next.ty || is_float_and_int;
    }
    first.offset + first.ty.bytes() <= next.offset
}

fn uses_of_slots(function: &Function) -> SecondaryMap<StackSlot, Uses> {
    let mut uses = SecondaryMap::<StackSlot, Uses>::new();
    for instruction in function.layout.blocks().flat_map(|it| function.layout.block_insts(it)) {
        let access = plain_access(function, instruction);
        for (position, &operand) in function.dfg.inst_args(instruction).iter().enumerate() {
            let Some((slot, offset)) = slot_of(function, operand) else { continue };
            match access {
                Some((address, ty)) if address == position => {
                    uses[slot].accesses.push(Access { instruction, offset, ty });
                }
                Some(_) | None => uses[slot].has_escaped = true,
            }
        }
    }
    uses
}

/// For a load or a store that is not volatile: which operand is the address, and what is there.
fn plain_access(function: &Function, instruction: Inst) -> Option<(usize, Type)> {
    let dfg = &function.dfg;
    let (flags, offset, address, value) = match dfg.insts[instruction] {
        InstructionData::Load { opcode: Opcode::Load, flags, offset, .. } => {
            (flags, offset, 0, dfg.first_result(instruction))
        }
        InstructionData::Store { opcode: Opcode::Store, flags, offset, args: [value, _] } => {
            (flags, offset, 1, value)
        }
        _ => return None,
    };
    let is_plain = dfg.mem_flags[flags].notrap() && i32::from(offset) == 0;
    is_plain.then(|| (address, dfg.value_type(value)))
}

/// The slot that a value is an address in, and how far in.
fn slot_of(function: &Function, address: Value) -> Option<(StackSlot, u32)> {
    let maker = function.dfg.value_def(address).inst()?;
    let InstructionData::StackAddr { stack_slot, offset, .. } = function.dfg.insts[maker] else {
        return None;
    };
    Some((stack_slot, i32::from(offset).cast_unsigned()))
}
