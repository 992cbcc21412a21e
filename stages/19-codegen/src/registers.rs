//! Decides which locals can live in registers, and which need a slot on the stack.
//!
//! What a back end is given is in *static single assignment* form: it has any number of registers,
//! but each is set by one instruction, and that instruction must *dominate* every use: no path
//! reaches the use without passing it. A register also has no address. So a local can be a register
//! if it is one or two scalars, is assigned once, is never borrowed, and its assignment dominates
//! its uses.
//!
//! Every other local gets a stack slot. That is always right, and a back end may move most of those
//! into registers too, by a harder algorithm than this one.

use std::fmt::Display;

use base::Reasons;
use index_vec::{IndexVec, index_vec};
use mir::unit::CodegenUnit;
use mir::*;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Home {
    /// Nothing that can run mentions it.
    Unused,
    /// Registers, which are set in this block.
    Registers(BasicBlock),
    Memory,
}

pub(crate) fn homes(unit: &CodegenUnit, body: &Body, journal: &Reasons) -> IndexVec<Local, Home> {
    let order = body.reverse_postorder();
    let predecessors = body.predecessors();
    let mut analysis = Analysis {
        unit,
        body,
        journal,
        dominators: Dominators::new(&order, &predecessors),
        homes: index_vec![Home::Unused; body.locals.len()],
        now: START_BLOCK,
    };

    for argument in body.args() {
        analysis.write(argument.into());
    }
    // This order reaches a block after all that dominate it.
    for block in order {
        analysis.block(block, &predecessors);
    }

    if unit.debug_info.is_some() {
        analysis.keep_variables_in_memory();
    }
    analysis.explain_registers();
    analysis.homes
}

struct Analysis<'a> {
    unit: &'a CodegenUnit,
    body: &'a Body,
    journal: &'a Reasons,
    dominators: Dominators,
    homes: IndexVec<Local, Home>,
    /// The block that is being read.
    now: BasicBlock,
}

impl Analysis<'_> {
    fn block(&mut self, block: BasicBlock, predecessors: &Predecessors) {
        self.now = block;
        let data = &self.body.blocks[block];
        for statement in &data.statements {
            if let Some((place, value)) = statement.as_assignment() {
                self.rvalue(value);
                self.write(place);
            }
        }
        self.terminator(&data.terminator.kind, predecessors);
    }

    fn keep_variables_in_memory(&mut self) {
        for (local, declared) in self.body.locals.iter_enumerated() {
            if declared.name.is_some() && self.homes[local] != Home::Unused {
                self.needs_memory(local, "a debugger must be able to find it");
            }
        }
    }

    fn explain_registers(&self) {
        for (declared, home) in self.body.locals.iter().zip(&self.homes) {
            if let (Some(name), Home::Registers(_)) = (declared.name, home) {
                self.journal.applied(declared.origin, || {
                    let why = "is set in one place, and never has its address taken";
                    format!("`{name}` needs no memory: this `{}` {why}", declared.ty)
                });
            }
        }
    }

    /// Only the first reason is told.
    #[track_caller]
    fn needs_memory(&mut self, local: Local, why: impl Display) {
        let declared = &self.body.locals[local];
        if std::mem::replace(&mut self.homes[local], Home::Memory) != Home::Memory
            && let Some(name) = declared.name
            && !self.unit.layout(declared.ty).is_zero_sized()
        {
            let sentence = || format!("`{name}` starts out in memory: {why}");
            self.journal.declined(declared.origin, sentence);
        }
    }

    fn write(&mut self, place: Place) {
        let local = place.local;
        let ty = self.body.locals[local].ty;
        if !place.projection.is_empty() {
            self.take_address(place, "it is changed a part at a time");
        } else if !self.unit.layout(ty).fits_in_registers() {
            self.needs_memory(local, format_args!("`{ty}` is not laid out as one or two scalars"));
        } else if self.homes[local] == Home::Unused {
            self.homes[local] = Home::Registers(self.now);
        } else {
            self.needs_memory(local, "it is assigned in more than one place");
        }
    }

    #[track_caller]
    fn take_address(&mut self, place: Place, why: &str) {
        // To find `*p`, it is enough to read `p`.
        if !place.is_indirect() {
            self.needs_memory(place.local, why);
        }
        self.read(place);
    }

    fn read(&mut self, place: Place) {
        let mut is_inside_local = true;
        for step in place.projection {
            match step {
                Projection::Field(..) | Projection::Downcast(..) => {}
                Projection::Deref => is_inside_local = false,
                Projection::Index(_)
                | Projection::ConstantIndex { .. }
                | Projection::Subslice { .. } => {
                    if is_inside_local {
                        self.needs_memory(place.local, "it is indexed");
                    }
                }
            }
            if let Projection::Index(index) = step {
                self.read(index.into());
            }
        }
        match self.homes[place.local] {
            Home::Registers(block) if self.dominators.dominates(block, self.now) => {}
            Home::Registers(_) | Home::Unused | Home::Memory => {
                self.needs_memory(place.local, "some path reaches a use without assigning it")
            }
        }
    }

    fn operand(&mut self, operand: Operand) {
        if let Some(place) = operand.place() {
            self.read(place);
        }
    }

    fn rvalue(&mut self, value: &Rvalue) {
        match *value {
            Rvalue::Use(only) | Rvalue::Repeat(only, _) => self.operand(only),
            Rvalue::Cast(_, only, _) | Rvalue::Unary(_, only) => self.operand(only),
            Rvalue::Binary(_, left, right) => {
                self.operand(left);
                self.operand(right);
            }
            Rvalue::Aggregate(_, ref fields) => {
                for &field in fields {
                    self.operand(field);
                }
            }
            Rvalue::Len(place) | Rvalue::Discriminant(place) => self.read(place),
            Rvalue::Ref(_, place) | Rvalue::RawPtr(_, place) => {
                self.take_address(place, "it is borrowed, so it needs an address");
            }
        }
    }

    fn terminator(&mut self, kind: &TerminatorKind, predecessors: &Predecessors) {
        match *kind {
            TerminatorKind::SwitchInt { value, .. } => self.operand(value),
            TerminatorKind::Return => self.read(RETURN_PLACE.into()),
            TerminatorKind::Drop { place, .. } => {
                self.take_address(place, "dropping it takes its address");
            }
            TerminatorKind::Assert { condition, check, .. } => {
                self.operand(condition);
                if let Check::Bounds { index, len } = check {
                    self.operand(index);
                    self.operand(len);
                }
            }
            TerminatorKind::Call { callee, ref args, destination, target, .. } => {
                for &operand in args.iter().chain([&callee]) {
                    self.operand(operand);
                }
                // A call that panics gives no result, so the result is set only after the jump.
                match target.filter(|&target| predecessors[target].len() == 1) {
                    Some(target) => {
                        self.now = target;
                        self.write(destination);
                    }
                    None => {
                        // If its type alone keeps it out of registers, that is the reason to give.
                        self.write(destination);
                        self.take_address(destination, "paths join right after it is set");
                    }
                }
            }
            TerminatorKind::Goto { .. } => {}
            TerminatorKind::Unreachable | TerminatorKind::UnwindResume => {}
            TerminatorKind::Yield { .. } | TerminatorKind::CoroutineDrop => {
                mir::no_coroutine_here()
            }
        }
    }
}
