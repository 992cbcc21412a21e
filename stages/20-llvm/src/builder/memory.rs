//! The instructions that reserve, read, write and find memory.

use hir::intrinsic::MemoryOrder;
use inkwell::llvm_sys::core as c_api;
use inkwell::values::{AsValueRef, BasicValue};
use inkwell::{AtomicOrdering, AtomicRMWBinOp};

use super::{Builder, Type, Value, built};

/// How a load or a store touches memory.
#[derive(Clone, Copy)]
pub(crate) enum Access {
    Plain,
    Volatile,
    Atomic(MemoryOrder),
}

impl<'ll> Builder<'ll> {
    /// Reserves bytes in the stack frame.
    pub(crate) fn alloca(&self, size: u64, align: u64, name: &str) -> Value<'ll> {
        let slot = built(self.raw.build_alloca(self.bytes_type(size), name));
        set_access(slot, align, Access::Plain);
        slot.into()
    }

    /// `[size x i8]`. LLVM is told only the size of a value in memory, never its fields.
    pub(crate) fn bytes_type(&self, size: u64) -> Type<'ll> {
        // SAFETY: the element type is alive. inkwell's own method takes only a 32-bit length.
        unsafe {
            let byte = inkwell::types::AsTypeRef::as_type_ref(&self.context.i8_type());
            Type::new(c_api::LLVMArrayType2(byte, size))
        }
    }

    pub(crate) fn load(
        &self,
        ty: Type<'ll>,
        at: Value<'ll>,
        align: u64,
        how: Access,
    ) -> Value<'ll> {
        let value = built(self.raw.build_load(ty, at.into_pointer_value(), ""));
        set_access(value, align, how);
        value
    }

    /// Promises something about what an instruction gives, such as `nonnull` or a `range`.
    pub(crate) fn promise(&self, result: Value<'ll>, kind: &str, operands: &[Value<'ll>]) {
        let operands: Vec<_> = operands.iter().map(|&operand| operand.into()).collect();
        let note = self.context.metadata_node(&operands);
        let instruction = result.as_instruction_value().expect("an instruction gave it");
        instruction.set_metadata(note, self.context.get_kind_id(kind)).expect("the note is a node");
    }

    /// Makes LLVM assume that unknown code reads and writes the memory at an address.
    pub(crate) fn expose(&self, address: Value<'ll>) {
        let ty = self.context.void_type().fn_type(&[self.pointer_type().into()], false);
        // Assembly with no instructions, which claims to take a register and to change memory.
        let code = String::new();
        let effects = "r,~{memory}".to_owned();
        let nothing = self.context.create_inline_asm(ty, code, effects, true, false, None, false);
        self.call(ty, nothing.into(), &[address], None);
    }

    pub(crate) fn store(&self, value: Value<'ll>, at: Value<'ll>, align: u64, how: Access) {
        set_access(built(self.raw.build_store(at.into_pointer_value(), value)), align, how);
    }

    /// The address `index * stride` bytes further on. `in_bounds` promises the same allocation.
    pub(crate) fn element(
        &self,
        pointer: Value<'ll>,
        stride: u64,
        index: Value<'ll>,
        in_bounds: bool,
    ) -> Value<'ll> {
        let step = if stride == 1 { self.int_type(8) } else { self.bytes_type(stride) };
        let pointer = pointer.into_pointer_value();
        let index = [index.into_int_value()];
        // SAFETY: one index suits any element type, so LLVM has no field number to get wrong.
        let address = unsafe {
            if in_bounds {
                self.raw.build_in_bounds_gep(step, pointer, &index, "")
            } else {
                self.raw.build_gep(step, pointer, &index, "")
            }
        };
        built(address).into()
    }

    /// Copies between two addresses, each given with its alignment.
    pub(crate) fn copy(
        &self,
        (to, to_align): (Value<'ll>, u64),
        (from, from_align): (Value<'ll>, u64),
        size: Value<'ll>,
        may_overlap: bool,
    ) {
        let (to, from) = (to.into_pointer_value(), from.into_pointer_value());
        let (to_align, from_align) = (to_align as u32, from_align as u32);
        let size = size.into_int_value();
        built(if may_overlap {
            self.raw.build_memmove(to, to_align, from, from_align, size)
        } else {
            self.raw.build_memcpy(to, to_align, from, from_align, size)
        });
    }

    /// A copy that LLVM may not remove.
    pub(crate) fn copy_volatile(
        &self,
        (to, to_align): (Value<'ll>, u64),
        (from, from_align): (Value<'ll>, u64),
        size: u64,
    ) {
        let bytes = self.load(self.bytes_type(size), from, from_align, Access::Volatile);
        self.store(bytes, to, to_align, Access::Volatile);
    }

    pub(crate) fn fill(&self, at: Value<'ll>, align: u64, byte: Value<'ll>, size: Value<'ll>) {
        let (byte, size) = (byte.into_int_value(), size.into_int_value());
        built(self.raw.build_memset(at.into_pointer_value(), align as u32, byte, size));
    }

    /// Changes the integer at `at` in one step, and gives its old value.
    pub(crate) fn atomic(
        &self,
        op: AtomicRMWBinOp,
        at: Value<'ll>,
        by: Value<'ll>,
        order: MemoryOrder,
    ) -> Value<'ll> {
        let at = at.into_pointer_value();
        built(self.raw.build_atomicrmw(op, at, by.into_int_value(), ordering(order))).into()
    }

    /// Gives a pair of the old value and whether it was replaced. `failure` is the order if not.
    pub(crate) fn compare_exchange(
        &self,
        [at, old, new]: [Value<'ll>; 3],
        success: MemoryOrder,
        failure: MemoryOrder,
    ) -> Value<'ll> {
        let [at, old, new] = [at, old, new].map(|value| value.as_value_ref());
        let (success, failure) = (ordering(success).into(), ordering(failure).into());
        // SAFETY: the values are alive. inkwell's own method refuses a `failure` that is the
        // stronger of the two, which Rust and LLVM both allow.
        unsafe {
            let builder = self.raw.as_mut_ptr();
            Value::new(c_api::LLVMBuildAtomicCmpXchg(builder, at, old, new, success, failure, 0))
        }
    }

    /// One that is only `for_this_thread` needs no instruction of the processor.
    pub(crate) fn fence(&self, order: MemoryOrder, for_this_thread: bool) {
        built(self.raw.build_fence(ordering(order), for_this_thread, ""));
    }
}

fn ordering(order: MemoryOrder) -> AtomicOrdering {
    match order {
        MemoryOrder::Relaxed => AtomicOrdering::Monotonic,
        MemoryOrder::Release => AtomicOrdering::Release,
        MemoryOrder::Acquire => AtomicOrdering::Acquire,
        MemoryOrder::AcqRel => AtomicOrdering::AcquireRelease,
        MemoryOrder::SeqCst => AtomicOrdering::SequentiallyConsistent,
    }
}

/// inkwell's setters look at opcode numbers, which differ between versions of LLVM.
fn set_access(instruction: impl AsValueRef, align: u64, how: Access) {
    let instruction = instruction.as_value_ref();
    // SAFETY: every caller has just built this load, store or (with plain access) alloca.
    unsafe {
        c_api::LLVMSetAlignment(instruction, align as u32);
        match how {
            Access::Plain => {}
            Access::Volatile => c_api::LLVMSetVolatile(instruction, 1),
            Access::Atomic(order) => c_api::LLVMSetOrdering(instruction, ordering(order).into()),
        }
    }
}
