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

use base::{Few, few};
use codegen::builder::{Atomic, AtomicUpdate, Type, Value};
use hir::intrinsic::MemoryOrder;
use inkwell::AtomicRMWBinOp as Update;

use super::Translator;
use crate::builder::{self as ll, Access};

impl<'ll> Translator<'_, 'll> {
    pub(super) fn atomic_in_each_order(&self, op: Atomic) -> Few<Value> {
        let llvm = self.llvm;
        match op {
            Atomic::Load { ty, from, order } => {
                let at = self.value(from.pointer);
                let load = |order| llvm.load(self.ty(ty), at, from.align, Access::Atomic(order));
                few![self.number(ty, self.choose_order(order, MemoryOrder::OF_LOADS, load))]
            }
            Atomic::Store { value, to, order } => {
                let at = self.value(to.pointer);
                let store =
                    |order| llvm.store(self.value(value), at, to.align, Access::Atomic(order));
                self.branch_on_order(order, MemoryOrder::OF_STORES, store);
                few![]
            }
            Atomic::Update { op, at, by, order } => {
                let update = |order| llvm.atomic(update(op), self.value(at), self.value(by), order);
                few![self.number(by.ty, self.choose_order(order, MemoryOrder::OF_UPDATES, update))]
            }
            Atomic::CompareExchange { at, old, new, success, failure } => {
                let operands = [at, old, new].map(|operand| self.value(operand));
                let outcome = self.choose_order(success, MemoryOrder::OF_UPDATES, |success| {
                    let exchange = |failure| llvm.compare_exchange(operands, success, failure);
                    self.choose_order(failure, MemoryOrder::OF_LOADS, exchange)
                });
                let (found, is_replaced) = llvm.unpack(outcome);
                few![self.number(old.ty, found), self.number(Type::BOOL, is_replaced)]
            }
            Atomic::Fence { order, for_this_thread } => {
                let fence = |order| llvm.fence(order, for_this_thread);
                self.branch_on_order(order, MemoryOrder::OF_FENCES, fence);
                few![]
            }
        }
    }

    /// For an operation that gives a value.
    fn choose_order(
        &self,
        asked: Value,
        possible: &[MemoryOrder],
        build: impl Fn(MemoryOrder) -> ll::Value<'ll>,
    ) -> ll::Value<'ll> {
        let mut results = Vec::new();
        self.branch_on_order(asked, possible, |order| {
            results.push((build(order), self.llvm.current_block()));
        });
        self.llvm.phi(&results)
    }

    /// Has `build` fill a block for each possible order. Building goes on where they join.
    fn branch_on_order(
        &self,
        asked: Value,
        possible: &[MemoryOrder],
        mut build: impl FnMut(MemoryOrder),
    ) {
        let llvm = self.llvm;
        let done = llvm.block("ordered");
        let case = |&order: &MemoryOrder| (order as u128, llvm.block(&format!("{order:?}")));
        let cases: Vec<_> = possible.iter().map(case).collect();
        let (&(_, strongest), others) = cases.split_last().expect("some order is possible");
        llvm.switch(self.value(asked), others, strongest);

        for (&order, &(_, block)) in possible.iter().zip(&cases) {
            llvm.enter(block);
            build(order);
            llvm.jump(done);
        }
        llvm.enter(done);
    }
}

fn update(op: AtomicUpdate) -> Update {
    match op {
        AtomicUpdate::Swap => Update::Xchg,
        AtomicUpdate::Add => Update::Add,
        AtomicUpdate::Sub => Update::Sub,
        AtomicUpdate::And => Update::And,
        AtomicUpdate::Or => Update::Or,
        AtomicUpdate::Xor => Update::Xor,
    }
}
