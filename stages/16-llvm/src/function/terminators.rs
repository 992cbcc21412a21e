//! How each block ends.
//!
//! ```text
//! assert(!move _3.1, "attempt to add with overflow") -> bb1
//!     =>    br i1 %_3.1, label %panic, label %bb1
//! ```

use hir::LangItem;
use inkwell::IntPredicate::EQ;
use mir::*;
use types::layout::{Scalar, VTABLE_DROP};
use types::{Abi, Allocation, Instance, PointerTarget, Shim, TyKind};

use super::FunctionEmitter;
use super::values::Typed;
use crate::abi::Pass;
use crate::builder::{Block, Value};

impl<'ll> FunctionEmitter<'_, 'll> {
    pub(super) fn terminator(&mut self, terminator: &Terminator) {
        let origin = terminator.origin;
        self.move_to(origin);
        match terminator.kind {
            TerminatorKind::Goto { target } => self.llvm.jump(self.blocks[&target]),
            TerminatorKind::SwitchInt { value, ref cases, otherwise } => {
                self.switch(self.operand(value).first(), cases, self.blocks[&otherwise]);
            }
            TerminatorKind::Return => self.return_result(),
            TerminatorKind::Unreachable => self.llvm.unreachable(),
            TerminatorKind::UnwindResume => self.resume(),
            TerminatorKind::Drop { place, target, unwind } => {
                let (next, pad) = (self.blocks[&target], self.landing_pad(unwind));
                self.drop_place(place, next, pad);
            }
            TerminatorKind::Call { callee, ref args, destination, target, unwind } => {
                self.call(callee, args, destination, unwind, origin);
                match target {
                    Some(target) => self.llvm.jump(self.blocks[&target]),
                    None => self.llvm.unreachable(),
                }
            }
            TerminatorKind::Assert { condition, expected, check, target, unwind } => {
                let (passed, failed) = (self.blocks[&target], self.llvm.block("panic"));
                let (yes, no) = if expected { (passed, failed) } else { (failed, passed) };
                self.llvm.branch(self.operand(condition).first(), yes, no);
                self.llvm.enter(failed);
                let pad = self.landing_pad(unwind);
                self.panic(check, self.location(origin), pad);
            }
        }
    }

    fn switch(&self, value: Value<'ll>, cases: &[(u128, BasicBlock)], otherwise: Block<'ll>) {
        let llvm = self.llvm;
        let is_bool = value.get_type() == llvm.int_type(1);
        let cases: Vec<_> = cases.iter().map(|(bits, to)| (*bits, self.blocks[to])).collect();
        match cases[..] {
            [(0, no)] if is_bool => llvm.branch(value, otherwise, no),
            [(bits, equal)] => {
                let is_equal = llvm.compare(EQ, value, llvm.int(value.get_type(), bits));
                llvm.branch(is_equal, equal, otherwise);
            }
            _ => llvm.switch(value, &cases, otherwise),
        }
    }

    fn return_result(&self) {
        let result = || self.operand(Operand::Move(RETURN_PLACE.into()));
        self.llvm.ret(match self.shared.pass(self.body.return_ty()) {
            Pass::Ignore | Pass::Indirect => None,
            Pass::Scalar(_) => Some(result().first()),
            Pass::Pair(..) => {
                let both = result().scalars();
                Some(self.llvm.pack(both[0], both[1]))
            }
        });
    }

    fn drop_place(&self, place: Place, next: Block<'ll>, pad: Option<Block<'ll>>) {
        let (llvm, address) = (self.llvm, self.place_address(place));
        if let (TyKind::Dyn(..), Some(vtable)) = (address.ty.kind(), address.metadata) {
            // The vtable holds null for a type that has nothing to drop.
            let glue = self.vtable_word(vtable, VTABLE_DROP, llvm.pointer_type());
            let has_glue = llvm.block("drop");
            llvm.branch(llvm.compare(EQ, glue, llvm.pointer_type().const_zero()), next, has_glue);
            llvm.enter(has_glue);
            let inputs = [Pass::Scalar(Scalar::pointer())];
            let signature = self.shared.lower_signature(&inputs, Pass::Ignore, Abi::Rust, false);
            self.call_pointer(&signature, glue, &[address.pointer], pad);
        } else {
            let pointer = Typed { ty: address.ty, form: address.as_pointer() };
            self.call_instance(Instance::Shim(Shim::DropGlue(address.ty)), &pointer.scalars(), pad);
        }
        llvm.jump(next);
    }

    fn panic(&self, check: Check, location: Value<'ll>, pad: Option<Block<'ll>>) {
        let (function, first, second) = match check {
            Check::Bounds { index, len } => {
                (LangItem::PanicBoundsCheck, self.operand(index).first(), self.operand(len).first())
            }
            _ => {
                let message = check.message().as_bytes();
                let text =
                    self.shared.address_of(PointerTarget::Memory(Allocation::of_bytes(message)));
                (LangItem::Panic, text, self.llvm.usize(message.len() as u64))
            }
        };
        self.call_instance(self.unit.panics[&function], &[first, second, location], pad);
        self.llvm.unreachable();
    }
}
