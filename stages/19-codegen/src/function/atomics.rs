//! The atomic operations. Each is one call of the builder, which is given the order as a value.

use hir::intrinsic::{AtomicOp, AtomicUpdate};

use super::FunctionEmitter;
use super::intrinsics::Call;
use super::values::Typed;
use crate::builder::Atomic;

impl FunctionEmitter<'_> {
    pub(super) fn atomic_op(&self, op: AtomicOp, call: Call) -> Typed {
        let builder = self.builder;
        let target = || call.arg(0).aligned(self.unit.layout(call.ty).align);
        match op {
            AtomicOp::Load => {
                let ty = self.scalar_type(call.ty);
                call.gives(
                    builder.atomic(Atomic::Load { ty, from: target(), order: call.arg(1) })[0],
                )
            }
            AtomicOp::Store => {
                builder.atomic(Atomic::Store {
                    value: call.arg(1),
                    to: target(),
                    order: call.arg(2),
                });
                self.undefined(call.output)
            }
            AtomicOp::CompareExchange => {
                let [at, old, new, success, failure] = std::array::from_fn(|it| call.arg(it));
                let outcome =
                    builder.atomic(Atomic::CompareExchange { at, old, new, success, failure });
                self.with_flag(call.output, Typed::of_scalar(call.ty, outcome[0]), outcome[1])
            }
            AtomicOp::Fence | AtomicOp::CompilerFence => {
                let for_this_thread = op == AtomicOp::CompilerFence;
                builder.atomic(Atomic::Fence { order: call.arg(0), for_this_thread });
                self.undefined(call.output)
            }
        }
    }

    pub(super) fn atomic_update(&self, op: AtomicUpdate, call: Call) -> Typed {
        let [at, by, order] = std::array::from_fn(|position| call.arg(position));
        call.gives(self.builder.atomic(Atomic::Update { op, at, by, order })[0])
    }
}
