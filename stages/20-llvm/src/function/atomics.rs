//! The atomic operations.
//!
//! ```text
//! flag.load(order)     =>     switch i8 %order:   Relaxed    load atomic i8 .. monotonic
//!                                                 Acquire    load atomic i8 .. acquire
//!                                                 SeqCst     load atomic i8 .. seq_cst
//! ```
//!
//! In Rust an ordering is an argument like any other, and in LLVM it is part of the instruction.
//! So each operation is built once for each order that it can have. A caller nearly always passes
//! a constant, and once it has inlined the operation, the optimiser leaves only one of them.

use hir::intrinsic::{AtomicOp, AtomicUpdate, MemoryOrder};
use inkwell::AtomicRMWBinOp as Update;

use super::FunctionEmitter;
use super::intrinsics::Call;
use super::values::Typed;
use crate::builder::{Access, Value};

impl<'ll> FunctionEmitter<'_, 'll> {
    pub(super) fn atomic_op(&self, op: AtomicOp, call: Call<'_, 'll>) -> Typed<'ll> {
        let llvm = self.llvm;
        let align = self.unit.layout(call.ty).align;
        match op {
            AtomicOp::Load => {
                let ty = self.scalar_type(call.ty);
                let load = |order| llvm.load(ty, call.arg(0), align, Access::Atomic(order));
                return call.gives(self.choose_order(call.arg(1), MemoryOrder::OF_LOADS, load));
            }
            AtomicOp::CompareExchange => return self.compare_exchange(call),

            // The rest give `()`.
            AtomicOp::Store => {
                self.branch_on_order(call.arg(2), MemoryOrder::OF_STORES, |order| {
                    llvm.store(call.arg(1), call.arg(0), align, Access::Atomic(order));
                });
            }
            AtomicOp::Fence | AtomicOp::CompilerFence => {
                let fence = |order| llvm.fence(order, op == AtomicOp::CompilerFence);
                self.branch_on_order(call.arg(0), MemoryOrder::OF_FENCES, fence);
            }
        }
        self.undefined(call.output)
    }

    pub(super) fn atomic_update(&self, op: AtomicUpdate, call: Call<'_, 'll>) -> Typed<'ll> {
        let op = match op {
            AtomicUpdate::Swap => Update::Xchg,
            AtomicUpdate::Add => Update::Add,
            AtomicUpdate::Sub => Update::Sub,
            AtomicUpdate::And => Update::And,
            AtomicUpdate::Or => Update::Or,
            AtomicUpdate::Xor => Update::Xor,
        };
        let update = |order| self.llvm.atomic(op, call.arg(0), call.arg(1), order);
        call.gives(self.choose_order(call.arg(2), MemoryOrder::OF_UPDATES, update))
    }

    /// It has two orders: one for when it writes, and one for when it only reads.
    fn compare_exchange(&self, call: Call<'_, 'll>) -> Typed<'ll> {
        let operands = [call.arg(0), call.arg(1), call.arg(2)];
        let outcome = self.choose_order(call.arg(3), MemoryOrder::OF_UPDATES, |success| {
            let exchange = |failure| self.llvm.compare_exchange(operands, success, failure);
            self.choose_order(call.arg(4), MemoryOrder::OF_LOADS, exchange)
        });
        let (found, is_replaced) = self.llvm.unpack(outcome);
        self.with_flag(call.output, Typed::of_scalar(call.ty, found), is_replaced)
    }

    /// For an operation that gives a value.
    fn choose_order(
        &self,
        asked: Value<'ll>,
        possible: &[MemoryOrder],
        build: impl Fn(MemoryOrder) -> Value<'ll>,
    ) -> Value<'ll> {
        let mut results = Vec::new();
        self.branch_on_order(asked, possible, |order| {
            results.push((build(order), self.llvm.current_block()));
        });
        self.llvm.phi(&results)
    }

    /// Has `build` fill a block for each possible order. Building goes on where they join.
    fn branch_on_order(
        &self,
        asked: Value<'ll>,
        possible: &[MemoryOrder],
        mut build: impl FnMut(MemoryOrder),
    ) {
        let llvm = self.llvm;
        let done = llvm.block("ordered");
        let case = |&order: &MemoryOrder| (order as u128, llvm.block(&format!("{order:?}")));
        let cases: Vec<_> = possible.iter().map(case).collect();
        let (&(_, strongest), others) = cases.split_last().expect("some order is possible");
        llvm.switch(asked, others, strongest);

        for (&order, &(_, block)) in possible.iter().zip(&cases) {
            llvm.enter(block);
            build(order);
            llvm.jump(done);
        }
        llvm.enter(done);
    }
}
