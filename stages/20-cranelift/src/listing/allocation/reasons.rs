//! What makes one of the allocator's moves necessary.
//!
//! The allocator gives no reasons. One is told only where it follows from the code, whatever the
//! allocator had in mind: a register that is demanded, or overwritten, or lacking. The other moves
//! come of how it has cut up a value's life, and have none.

use std::collections::VecDeque;

use base::{HashSet, IndexSet, Origin, Reason, Reasons};
use regalloc2::{Allocation, RegClass};

use super::Story;
use super::code::{Demand, Move, Operand, Virtual};
use super::moves::Transfer;

/// One at most. `origin` is that of the instruction beside the move.
pub(super) fn for_move(story: &Story, transfer: &Transfer, origin: Option<Origin>) -> Vec<Reason> {
    let of_function = story.subject.clif.source.map(|(_, body)| body.origin);
    let Some((value, origin)) = transfer.value.zip(origin.or(of_function)) else {
        return Vec::new();
    };
    let inquiry = Inquiry { story, transfer, value, origin, journal: Reasons::recording() };

    let is_explained =
        transfer.is_before && (inquiry.is_for_an_operand() || inquiry.is_for_a_parameter());
    if !is_explained && !inquiry.is_out_of_a_calls_way() {
        inquiry.explain_crowding();
    }
    inquiry.journal.take()
}

/// The question of why one move is made. Each method that finds an answer writes it down.
struct Inquiry<'a> {
    story: &'a Story<'a>,
    transfer: &'a Transfer,
    value: Virtual,
    origin: Origin,
    journal: Reasons,
}

impl Inquiry<'_> {
    fn is_for_an_operand(&self) -> bool {
        let Transfer { step, at, .. } = *self.transfer;
        let user = &self.story.code.instructions[at];
        let is_it = |operand: &Operand| operand.register == self.value && operand.place == step.to;
        let Some(position) = user.operands.iter().position(is_it) else { return false };

        let demand = user.operands[position].demand;
        let is_overwritten = user.operands.iter().any(|it| it.demand == Demand::SameAs(position));
        let is_needed_later = self.story.liveness.after[at].contains(&self.value);
        let user = self.describe(at);
        let why = if demand == Demand::OneRegister {
            format!("{user} takes it in that register and no other")
        } else if is_overwritten && is_needed_later && step.from.is_reg() {
            format!("{user} overwrites this operand, and the value is needed again")
        } else if demand == Demand::AnyRegister && step.from.is_stack() {
            format!("it is on the stack, and {user} that has been chosen takes it in a register")
        } else {
            return false;
        };
        self.journal.applied(self.origin, || format!("{}: {why}", self.what_happens()));
        true
    }

    fn is_for_a_parameter(&self) -> bool {
        let code = &self.story.code;
        let block = &code.blocks[code.instructions[self.transfer.at].block];
        let [(successor, arguments)] = &block.successors[..] else { return false };
        let mut pairs = arguments.iter().zip(&code.blocks[*successor].parameters);
        let found = pairs.find(|&(&argument, parameter)| {
            argument == self.value
                && code.homes_of_parameters.get(parameter) == Some(&self.transfer.step.to)
        });
        let Some((_, &parameter)) = found else { return false };

        self.journal.applied(self.origin, || {
            let parameter = self.story.value_name(parameter);
            format!(
                "{}: each jump to `block{successor}` must leave `{parameter}` there",
                self.what_happens()
            )
        });
        true
    }

    fn is_out_of_a_calls_way(&self) -> bool {
        let Move { from, to } = self.transfer.step;
        let is_the_cause = |&at: &usize| {
            let instruction = &self.story.code.instructions[at];
            instruction.is_call() && instruction.overwrites(from) && !instruction.overwrites(to)
        };
        let Some(call) = self.rest_of_life().into_iter().find(is_the_cause) else { return false };

        let of_call = self.story.origin_at(call).unwrap_or(self.origin);
        self.journal.declined(of_call, || {
            let value = self.story.value_name(self.value);
            let from = self.story.place_name(from);
            let why =
                format!("it is needed after {}, which may overwrite that", self.describe(call));
            format!("`{value}` cannot stay in `{from}`: {why}")
        });
        true
    }

    /// For a spill: more values of its kind are live than the function has found registers for.
    fn explain_crowding(&self) {
        let Move { from, to } = self.transfer.step;
        let Some(class) = from.as_reg().filter(|_| to.is_stack()).map(|register| register.class())
        else {
            return;
        };
        let is_integer = class == RegClass::Int;
        let all = self.story.code.instructions.iter().flat_map(|instruction| &instruction.operands);
        let alike = all.filter(|operand| operand.is_integer == is_integer);
        let values: HashSet<Virtual> = alike.map(|operand| operand.register).collect();
        let registers = self.story.registers_in_use(class);

        let crowd = |at: usize| {
            self.story.liveness.after[at].iter().filter(|it| values.contains(it)).count()
        };
        let most = self.rest_of_life().into_iter().map(crowd).max().unwrap_or(0);
        if most > registers {
            self.journal.declined(self.origin, || {
                let kind = if is_integer { "integers and pointers" } else { "floats" };
                let value = self.story.value_name(self.value);
                let why = format!("while it is live, {most} or more {kind} are, with {registers} registers between them");
                format!("`{value}` does not keep its register: {why}")
            });
        }
    }

    /// The instructions that can run after the move, and that the value outlives. The nearest are first.
    fn rest_of_life(&self) -> Vec<usize> {
        let Story { code, liveness, .. } = self.story;
        let mut found = IndexSet::default();
        let mut pending =
            VecDeque::from([self.transfer.at + usize::from(!self.transfer.is_before)]);
        while let Some(at) = pending.pop_front() {
            let is_outlived = liveness.before[at].contains(&self.value)
                && liveness.after[at].contains(&self.value);
            if !is_outlived || !found.insert(at) {
                continue;
            }
            let block = &code.blocks[code.instructions[at].block];
            if at + 1 < block.instructions.end {
                pending.push_back(at + 1);
            } else {
                pending.extend(
                    block.successors.iter().map(|&(it, _)| code.blocks[it].instructions.start),
                );
            }
        }
        found.into_iter().collect()
    }

    fn what_happens(&self) -> String {
        let value = self.story.value_name(self.value);
        match self.transfer.step.to.as_reg() {
            Some(_) => {
                format!("`{value}` goes to `{}`", self.story.place_name(self.transfer.step.to))
            }
            None => format!("`{value}` goes to the stack"),
        }
    }

    fn describe(&self, at: usize) -> String {
        let instruction = &self.story.code.instructions[at];
        match self.story.callee(at) {
            Some(name) => format!("the call of `{name}`"),
            None if instruction.is_exit() => "the caller".to_owned(),
            None => format!("the `{}`", instruction.mnemonic()),
        }
    }
}

impl Story<'_> {
    fn registers_in_use(&self, class: RegClass) -> usize {
        let mut registers = HashSet::default();
        for instruction in &self.code.instructions {
            let moves = instruction.moves_before.iter().chain(&instruction.moves_after);
            let places =
                instruction.operands.iter().map(|it| it.place).chain(moves.map(|it| it.to));
            registers
                .extend(places.filter_map(Allocation::as_reg).filter(|it| it.class() == class));
        }
        registers.len()
    }
}
