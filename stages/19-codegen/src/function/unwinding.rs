//! What a function does while a panic passes through it.
//!
//! ```text
//! call f(), and go on; but if it panics, go to landing_pad
//! ```
//!
//! Such a call has a second way out, and costs nothing until that way is taken. The back end
//! writes a table from the address of each one to its *landing pad*. The unwinder walks up the
//! stack, looks each return address up, and jumps to the pad. Ours runs MIR's cleanup blocks, and
//! then `resume` hands control back to the unwinder.

use base::HashMap;
use hir::LangItem;
use mir::{BasicBlock, UnwindAction};

use super::FunctionEmitter;
use crate::builder::{Access, Block, Type, Value, Where};

/// Each is made when it is first needed.
#[derive(Default)]
pub(super) struct Pads {
    to_cleanup: HashMap<BasicBlock, Block>,
    to_abort: Option<Block>,
    /// Keeps what the landing pad received, until `resume` hands it back.
    exception: Option<Value>,
}

impl FunctionEmitter<'_> {
    /// Where a call goes if it panics. `None` if the unwinder need not stop in this function.
    pub(super) fn landing_pad(&mut self, action: UnwindAction) -> Option<Block> {
        match action {
            UnwindAction::Cleanup(block) => Some(self.pad_to_cleanup(block)),
            UnwindAction::Continue if self.may_unwind() => None,
            UnwindAction::Continue | UnwindAction::Terminate => Some(self.pad_to_abort()),
        }
    }

    pub(super) fn resume(&mut self) {
        if !self.may_unwind() {
            self.abort();
            return;
        }
        let slot = self.exception_slot();
        let exception = self.builder.load_word(Type::Pointer, slot);
        self.builder.resume(exception);
    }

    /// Calls `function(data)`, and says whether it panicked. This pad never resumes.
    pub(super) fn catch_unwind(&self, function: Value, data: Value) -> Value {
        let builder = self.builder;
        let panicked = self.builder.stack_slot(1, 1, "panicked");
        let after = builder.block("caught");
        let catch = builder.block("catch");
        let leave = |outcome| {
            builder.store(Value::bool(outcome), panicked.aligned(1), Access::Plain);
            builder.jump(after);
        };

        self.shared.call_procedure(function, &[data], Some(catch));
        leave(false);

        builder.enter(catch);
        builder.landing_pad(true);
        leave(true);

        builder.enter(after);
        builder.load(Type::BOOL, panicked.aligned(1), Access::Plain)
    }

    /// C code does not expect to be unwound, so a panic must not leave an `extern "C"` function.
    /// Where panics abort, none gets that far.
    fn may_unwind(&self) -> bool {
        self.function.sig.abi.can_unwind() || self.unit.panic_aborts
    }

    fn pad_to_cleanup(&mut self, block: BasicBlock) -> Block {
        if let Some(&pad) = self.unwinding.to_cleanup.get(&block) {
            return pad;
        }
        let builder = self.builder;
        let cleanup = self.blocks[&block];
        let slot = self.exception_slot();
        let pad = builder.new_block("cleanup.landing_pad", Where::Before(cleanup));
        self.builder.elsewhere(pad, || {
            builder.store_word(builder.landing_pad(false), slot);
            builder.jump(cleanup);
        });
        self.unwinding.to_cleanup.insert(block, pad);
        pad
    }

    fn pad_to_abort(&mut self) -> Block {
        if let Some(pad) = self.unwinding.to_abort {
            return pad;
        }
        let pad = self.builder.new_block("cleanup.abort", Where::Last);
        self.builder.elsewhere(pad, || {
            self.builder.landing_pad(true);
            self.abort();
        });
        self.unwinding.to_abort = Some(pad);
        pad
    }

    fn abort(&self) {
        self.call_instance(self.unit.panics[&LangItem::PanicCannotUnwind], &[], None);
        self.builder.unreachable();
    }

    fn exception_slot(&mut self) -> Value {
        let new = || self.builder.word_slot("exception");
        let slot = self.unwinding.exception.unwrap_or_else(new);
        *self.unwinding.exception.insert(slot)
    }
}
