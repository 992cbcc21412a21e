//! How each block ends.
//!
//! ```text
//! assert(!_3.1, "attempt to add with overflow") -> bb1
//!     =>    branch(_3.1, panic, bb1)
//! ```

use base::Origin;
use hir::LangItem;
use mir::*;
use types::fn_abi::PassMode;
use types::layout::VTABLE_DROP;
use types::{Allocation, Instance, PointerTarget, Shim, TyKind};

use super::FunctionEmitter;
use super::values::Typed;
use crate::builder::{Block, Type, Value};

impl FunctionEmitter<'_> {
    pub(super) fn terminator(&mut self, block: BasicBlock) {
        let terminator = &self.body.blocks[block].terminator;
        let origin = terminator.origin;
        self.builder.locate(Some((origin, terminator.scope)));

        // The block for each successor, except the one that a panic goes to.
        let exits = self.exits(block);
        match terminator.kind {
            TerminatorKind::Goto { .. } => self.builder.jump(exits[0]),
            TerminatorKind::SwitchInt { value, ref cases, .. } => {
                self.switch(self.operand(value).first(), cases, &exits, self.weights(block));
            }
            TerminatorKind::Return => self.return_result(),
            TerminatorKind::Unreachable => self.builder.unreachable(),
            TerminatorKind::UnwindResume => self.resume(),
            TerminatorKind::Yield { .. } | TerminatorKind::CoroutineDrop => {
                mir::no_coroutine_here()
            }
            TerminatorKind::Drop { place, unwind, .. } => {
                let pad = self.landing_pad(unwind);
                self.drop_place(place, exits[0], pad);
            }
            TerminatorKind::Call { callee, ref args, destination, unwind, .. } => {
                self.call(callee, args, destination, unwind, origin);
                match exits.first() {
                    Some(&next) => self.builder.jump(next),
                    None => self.builder.unreachable(),
                }
            }
            TerminatorKind::Assert { condition, expected, check, unwind, .. } => {
                self.branch_on_check(condition, expected, exits[0]);
                self.panic(check, unwind, origin);
            }
        }
    }

    /// Goes to `passed` if the condition is as expected. Building goes on where it is not.
    fn branch_on_check(&self, condition: Operand, expected: bool, passed: Block) {
        let failed = self.builder.block("panic");
        let (yes, no) = if expected { (passed, failed) } else { (failed, passed) };
        self.builder.branch(self.operand(condition).first(), yes, no);
        self.builder.enter(failed);
    }

    /// There is an exit for each case and one more, and perhaps a weight for each exit.
    fn switch(&self, value: Value, cases: &Cases, exits: &[Block], mut weights: Vec<u64>) {
        let builder = self.builder;
        let otherwise = exits[cases.len()];
        let is_bool = value.ty == Type::BOOL;
        let cases: Vec<_> = cases.iter().map(|case| case.0).zip(exits.iter().copied()).collect();
        match cases[..] {
            [(0, no)] if is_bool => builder.branch(value, otherwise, no),
            [(bits, equal)] => {
                let is_equal = builder.equal(value, Value::constant(value.ty, bits));
                builder.branch(is_equal, equal, otherwise);
                builder.weigh_branch(&weights);
                return;
            }
            _ => builder.switch(value, &cases, otherwise),
        }
        // Both of these have `otherwise` first.
        if !weights.is_empty() {
            weights.rotate_right(1);
        }
        builder.weigh_branch(&weights);
    }

    fn return_result(&mut self) {
        let mode = self.function.abi.result.mode;
        // A pair is returned from one place. An optimiser would otherwise merge the pairs whole,
        // and could then no longer see which tag comes with which path.
        if matches!(mode, PassMode::Pair(..)) && self.unit.opt_level > 0 {
            if let Some(shared) = self.return_block {
                self.builder.jump(shared);
                return;
            }
            let shared = self.builder.block("return");
            self.return_block = Some(shared);
            self.builder.jump(shared);
            self.builder.enter(shared);
        }

        let result = || self.operand(Operand::Move(RETURN_PLACE.into()));
        let registers = match mode {
            PassMode::Ignore | PassMode::Indirect | PassMode::Receiver | PassMode::OnStack => {
                Vec::new()
            }
            PassMode::Direct(_) | PassMode::Pair(..) => result().scalars(),
            PassMode::Chunks(..) => self.cut_into_chunks(result(), mode),
        };
        self.builder.ret(&registers);
    }

    fn drop_place(&self, place: Place, next: Block, pad: Option<Block>) {
        let builder = self.builder;
        let address = self.place_address(place);
        if let (TyKind::Dyn(..), Some(vtable)) = (address.ty.kind(), address.metadata) {
            // The vtable holds null for a type that has nothing to drop.
            let glue = self.vtable_word(vtable, VTABLE_DROP, Type::Pointer);
            let has_glue = builder.block("drop");
            builder.branch(builder.equal(glue, Value::null()), next, has_glue);
            builder.enter(has_glue);
            self.shared.call_procedure(glue, &[address.pointer], pad);
        } else {
            let pointer = Typed { ty: address.ty, form: address.as_pointer() };
            self.call_instance(Instance::Shim(Shim::DropGlue(address.ty)), &pointer.scalars(), pad);
        }
        builder.jump(next);
    }

    /// Calls the library with the two numbers of a bounds check, or with another check's message.
    fn panic(&mut self, check: Check, unwind: UnwindAction, origin: Origin) {
        let pad = self.landing_pad(unwind);
        let location = self.location(origin);
        let (function, first, second) = if let Check::Bounds { index, len } = check {
            (LangItem::PanicBoundsCheck, self.operand(index).first(), self.operand(len).first())
        } else {
            let message = check.message().as_bytes();
            let text = self.shared.address_of(PointerTarget::Memory(Allocation::of_bytes(message)));
            (LangItem::Panic, text, Value::usize(message.len() as u64))
        };
        self.call_instance(self.unit.panics[&function], &[first, second, location], pad);
        self.builder.unreachable();
    }
}
