//! A function with virtual registers, as it can be read from Cranelift's log.
//!
//! ```text
//! set vreg alias: v16 = v200, lowering = v203            the IR's v16 is in the register v203
//! debug tags on inst20; .. BackwardsInsnIndex(Inst(3))   the fourth from the end came of inst20
//! Inst 12: xorl %v204, (%v203 <- %v196)                  the text of an instruction
//! inst12: op Use: v196i reg [p12i], Def: v203i ..        its operands, and where each was put
//! ```

use std::ops::Range;

use base::{HashMap, Symbol};
use cranelift_codegen::ir;
use regalloc2::{Allocation, Edit, InstPosition, PReg, ProgPoint, RegClass, SpillSlot};

use crate::translate::Clif;

/// The number of a virtual register.
pub(super) type Virtual = usize;

/// How each machine's text starts the address of an argument that came on the stack.
pub(super) const IN_ARGUMENTS: [&str; 2] = ["<offset:0>+-", "[sp, #-"];

#[derive(Default)]
pub(super) struct Code {
    pub(super) blocks: Vec<Block>,
    pub(super) instructions: Vec<Instruction>,
    /// The registers that hold a variable.
    pub(super) names: HashMap<Virtual, Symbol>,
    /// Where each block's parameters are when it starts.
    pub(super) homes_of_parameters: HashMap<Virtual, Allocation>,
}

#[derive(Default)]
pub(super) struct Block {
    /// `None` for one that Cranelift has put on an edge, to have room for moves.
    pub(super) in_ir: Option<ir::Block>,
    pub(super) parameters: Vec<Virtual>,
    /// Each with the arguments that it is given.
    pub(super) successors: Vec<(usize, Vec<Virtual>)>,
    pub(super) instructions: Range<usize>,
}

#[derive(Default)]
pub(super) struct Instruction {
    pub(super) text: String,
    pub(super) block: usize,
    /// What it was chosen for.
    pub(super) in_ir: Option<ir::Inst>,
    pub(super) operands: Vec<Operand>,
    /// The registers that it overwrites besides its results, as a call does.
    pub(super) clobbers: Vec<Allocation>,
    pub(super) moves_before: Vec<Move>,
    pub(super) moves_after: Vec<Move>,
}

#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub(super) register: Virtual,
    pub(super) is_result: bool,
    pub(super) is_integer: bool,
    pub(super) demand: Demand,
    pub(super) place: Allocation,
}

/// What an instruction asks of the place of an operand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Demand {
    Anywhere,
    AnyRegister,
    /// The one that it has got.
    OneRegister,
    /// That of the operand at this position, which it overwrites.
    SameAs(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) from: Allocation,
    pub(super) to: Allocation,
}

impl Instruction {
    pub(super) fn mnemonic(&self) -> &str {
        self.text.split(' ').find(|&word| word != "lock").unwrap_or_default()
    }

    pub(super) fn is_call(&self) -> bool {
        !self.clobbers.is_empty()
    }

    pub(super) fn overwrites(&self, place: Allocation) -> bool {
        let is_result_there = |operand: &Operand| operand.is_result && operand.place == place;
        self.clobbers.contains(&place) || self.operands.iter().any(is_result_there)
    }

    /// It is no instruction of the machine. It only says where the arguments arrive.
    pub(super) fn is_entry(&self) -> bool {
        self.mnemonic() == "args"
    }

    fn fetches_an_argument(&self) -> bool {
        self.is_entry() || IN_ARGUMENTS.iter().any(|address| self.text.contains(address))
    }

    /// It stands for all the instructions that leave the function.
    pub(super) fn is_exit(&self) -> bool {
        self.mnemonic() == "rets"
    }
}

impl Code {
    pub(super) fn read(log: &[String], clif: &Clif, edits: &[(ProgPoint, Edit)]) -> Code {
        let mut code = Code::default();
        let text = log.iter().find_map(|message| message.strip_prefix("vcode from lowering:"));
        for line in text.expect("Cranelift logs what it has chosen").lines() {
            code.read_line(line.trim());
        }
        for message in log {
            code.read_remark(message.trim());
        }
        code.name_registers(log, clif);
        code.find_branches(&clif.ir);

        for (point, Edit::Move { from, to }) in edits {
            let instruction = &mut code.instructions[point.inst().index()];
            let moves = match point.pos() {
                InstPosition::Before => &mut instruction.moves_before,
                InstPosition::After => &mut instruction.moves_after,
            };
            moves.push(Move { from: *from, to: *to });
        }
        code
    }

    fn read_line(&mut self, line: &str) {
        let count = self.instructions.len();
        if line.starts_with("Block ") {
            let parameters = numbers(line).skip(1).collect();
            self.blocks.push(Block { parameters, instructions: count..count, ..Block::default() });
        }
        let last = self.blocks.len().saturating_sub(1);
        let Some(block) = self.blocks.last_mut() else { return };

        if line.starts_with("(original IR block") {
            block.in_ir = Some(ir::Block::from_u32(first_number(line) as u32));
        } else if line.starts_with("(successor") {
            block.successors.push((first_number(line), numbers(line).skip(1).collect()));
        } else if let Some((_, text)) =
            line.strip_prefix("Inst ").and_then(|it| it.split_once(": "))
        {
            block.instructions.end += 1;
            self.instructions.push(Instruction {
                text: text.to_owned(),
                block: last,
                ..Default::default()
            });
        }
    }

    fn read_remark(&mut self, remark: &str) {
        let (subject, rest) = remark.split_once(": ").unwrap_or((remark, ""));
        if remark.starts_with("debug tags on ") {
            let from_the_end = numbers(remark).last().expect("it ends in a position");
            let instruction = self.instructions.iter_mut().nth_back(from_the_end);
            instruction.expect("it has been listed").in_ir =
                Some(ir::Inst::from_u32(first_number(remark) as u32));
        } else if let Some((_, arrival)) = rest.split_once(":into ") {
            let (register, home) = arrival.split_once(" in ").expect("it says where");
            self.homes_of_parameters.insert(first_number(register), place(home));
        } else if let Some(Ok(number)) = subject.strip_prefix("inst").map(str::parse::<usize>) {
            let (operands, clobbers) = rest.split_once(" [clobber: ").unwrap_or((rest, ""));
            let instruction = &mut self.instructions[number];
            instruction.operands = operands.split(", ").filter_map(operand).collect();
            instruction.clobbers =
                clobbers.trim_end_matches(']').split_terminator(", ").map(place).collect();
        }
    }

    /// A value of the IR gets a register at the start, and often another when its instruction is
    /// chosen. One of 128 bits gets two.
    fn name_registers(&mut self, log: &[String], clif: &Clif) {
        let mut replaced = HashMap::default();
        for alias in log.iter().filter_map(|message| message.strip_prefix("set vreg alias: ")) {
            if let [_, old, new] = numbers(alias).collect::<Vec<_>>()[..] {
                replaced.insert(old, new);
            }
        }

        for message in log.iter().filter(|message| message.starts_with("bb ")) {
            let Some((about, registers)) = message.split_once(" regs ValueRegs") else { continue };
            let value =
                ir::Value::from_u32(numbers(about).last().expect("it names a value") as u32);
            let Some(&name) = clif.names.values.get(&value) else { continue };
            for first in numbers(registers) {
                let last =
                    std::iter::successors(Some(first), |it| replaced.get(it).copied()).last();
                self.names.entry(last.unwrap_or(first)).or_insert(name);
            }
        }
    }

    /// The log does not say what came of a branch. It is all that is left at the end of its block.
    fn find_branches(&mut self, function: &ir::Function) {
        for block in &self.blocks {
            let branch = block.in_ir.and_then(|block| function.layout.last_inst(block));
            let from_the_end = self.instructions[block.instructions.clone()].iter_mut().rev();
            let is_left = |it: &&mut Instruction| it.in_ir.is_none() && !it.fetches_an_argument();
            for instruction in from_the_end.take_while(is_left) {
                instruction.in_ir = branch;
            }
        }
    }
}

/// `Def: v203i reuse(0) [p12i]`. `None` for a register that is not the allocator's to give.
fn operand(text: &str) -> Option<Operand> {
    let (role, rest) = text.split_once(": v")?;
    let [register, demand, chosen] = rest.split(' ').collect::<Vec<_>>()[..] else { return None };
    Some(Operand {
        register: first_number(register),
        is_result: role.contains("Def"),
        is_integer: register.ends_with('i'),
        demand: match demand.split('(').next()? {
            "fixed" => Demand::OneRegister,
            "reuse" => Demand::SameAs(first_number(demand)),
            "reg" | "limit" => Demand::AnyRegister,
            _ => Demand::Anywhere,
        },
        place: place(chosen.trim_matches(['[', ']'])),
    })
}

/// `stack3`, or `p12i` for a real register.
fn place(text: &str) -> Allocation {
    let class = match text.chars().last() {
        Some('i') => RegClass::Int,
        Some('f') => RegClass::Float,
        Some('v') => RegClass::Vector,
        _ if text.starts_with("stack") => {
            return Allocation::stack(SpillSlot::new(first_number(text)));
        }
        _ => return Allocation::none(),
    };
    Allocation::reg(PReg::new(first_number(text), class))
}

/// Each run of digits.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

fn first_number(text: &str) -> usize {
    numbers(text).next().unwrap_or_else(|| base::bug!("Cranelift's `{text}` should have a number"))
}
