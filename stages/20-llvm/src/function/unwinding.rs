//! What a function does while a panic passes through it.
//!
//! ```text
//! invoke void @f() to label %returned unwind label %landing_pad
//! ```
//!
//! An `invoke` is a call with a second way out, and costs nothing until that way is taken. LLVM
//! writes a table from the address of each one to its *landing pad*. The unwinder walks up the
//! stack, looks each return address up, and jumps to the pad. Ours runs MIR's cleanup blocks, and
//! then `resume` hands control back to the unwinder.

use base::HashMap;
use base::target::POINTER_SIZE;
use hir::LangItem;
use mir::{BasicBlock, UnwindAction};

use super::FunctionEmitter;
use crate::builder::{Access, Block, Value};

/// Each is made when it is first needed.
#[derive(Default)]
pub(super) struct Pads<'ll> {
    to_cleanup: HashMap<BasicBlock, Block<'ll>>,
    to_abort: Option<Block<'ll>>,
    /// Keeps what the landing pad received, until `resume` hands it back.
    exception: Option<Value<'ll>>,
}

impl<'ll> FunctionEmitter<'_, 'll> {
    /// Where a call goes if it panics. `None` if the unwinder need not stop in this function.
    pub(super) fn landing_pad(&mut self, action: UnwindAction) -> Option<Block<'ll>> {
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
        let exception = self.llvm.load(self.llvm.pointer_type(), slot, POINTER_SIZE, Access::Plain);
        self.llvm.resume(exception);
    }

    /// Calls `function(data)`, and says whether it panicked. This pad never resumes.
    pub(super) fn catch_unwind(&self, function: Value<'ll>, data: Value<'ll>) -> Value<'ll> {
        let llvm = self.llvm;
        let panicked = self.bytes(1, 1, "panicked");
        let after = llvm.block("caught");
        let catch = llvm.block("catch");
        let leave = |outcome| {
            llvm.store(llvm.bool(outcome), panicked, 1, Access::Plain);
            llvm.jump(after);
        };

        let signature = self.shared.callback_signature();
        self.call_pointer(&signature, function, &[data], Some(catch));
        leave(false);

        llvm.enter(catch);
        llvm.landing_pad(true);
        leave(true);

        llvm.enter(after);
        llvm.load(llvm.int_type(1), panicked, 1, Access::Plain)
    }

    /// C code does not expect to be unwound, so a panic must not leave an `extern "C"` function.
    /// Where panics abort, none gets that far.
    fn may_unwind(&self) -> bool {
        self.function.sig.abi.can_unwind() || self.unit.panic_aborts
    }

    fn pad_to_cleanup(&mut self, block: BasicBlock) -> Block<'ll> {
        if let Some(&pad) = self.unwinding.to_cleanup.get(&block) {
            return pad;
        }
        let llvm = self.llvm;
        let cleanup = self.blocks[&block];
        let slot = self.exception_slot();
        let pad = llvm.context.prepend_basic_block(cleanup, "cleanup.landing_pad");
        self.elsewhere(pad, || {
            llvm.store(llvm.landing_pad(false), slot, POINTER_SIZE, Access::Plain);
            llvm.jump(cleanup);
        });
        self.unwinding.to_cleanup.insert(block, pad);
        pad
    }

    fn pad_to_abort(&mut self) -> Block<'ll> {
        if let Some(pad) = self.unwinding.to_abort {
            return pad;
        }
        let pad = self.llvm.context.append_basic_block(self.value, "cleanup.abort");
        self.elsewhere(pad, || {
            self.llvm.landing_pad(true);
            self.abort();
        });
        self.unwinding.to_abort = Some(pad);
        pad
    }

    fn abort(&self) {
        self.call_instance(self.unit.panics[&LangItem::PanicCannotUnwind], &[], None);
        self.llvm.unreachable();
    }

    fn exception_slot(&mut self) -> Value<'ll> {
        let new = || self.bytes(POINTER_SIZE, POINTER_SIZE, "exception");
        let slot = self.unwinding.exception.unwrap_or_else(new);
        *self.unwinding.exception.insert(slot)
    }
}
