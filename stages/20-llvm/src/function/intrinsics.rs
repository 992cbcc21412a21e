//! The functions of `library/intrinsics.rs`, which have no bodies.
//!
//! ```text
//! size_of::<u32>()      =>      4
//! ctpop(x)              =>      call i32 @llvm.ctpop.i32(i32 %x)
//! ```
//!
//! Each call is replaced by a few instructions. Mono has already dealt with those that need the
//! compiler's tables: `needs_drop`, `type_name` and `type_id`.

use base::{Origin, bug};
use hir::intrinsic::*;
use inkwell::values::{BasicValue, InstructionOpcode as Opcode};
use types::Ty;

use super::FunctionEmitter;
use super::values::{Address, Form, Typed};
use crate::builder::{Access, Value};

/// One call of an intrinsic.
#[derive(Clone, Copy)]
pub(super) struct Call<'a, 'll> {
    /// The first type argument, or if there is none, the type of the result.
    pub ty: Ty,
    pub args: &'a [Typed<'ll>],
    pub output: Ty,
}

impl<'ll> Call<'_, 'll> {
    /// An argument that is a scalar, or the address in one that is a wide pointer.
    pub fn arg(self, position: usize) -> Value<'ll> {
        self.args[position].first()
    }

    /// All the arguments, which are scalars.
    fn scalars(self) -> Vec<Value<'ll>> {
        self.args.iter().map(|arg| arg.first()).collect()
    }

    pub fn gives(self, scalar: Value<'ll>) -> Typed<'ll> {
        Typed::of_scalar(self.output, scalar)
    }
}

impl<'ll> FunctionEmitter<'_, 'll> {
    /// `ty` is the first type argument, and `output` the type of the result.
    pub(super) fn intrinsic(
        &self,
        intrinsic: Intrinsic,
        ty: Option<Ty>,
        args: &[Typed<'ll>],
        output: Ty,
        origin: Origin,
    ) -> Typed<'ll> {
        let call = Call { ty: ty.unwrap_or(output), args, output };
        match intrinsic {
            Intrinsic::Type(fact) => call.gives(self.type_fact(fact, call)),
            Intrinsic::Value(op) => self.value_op(op, call),
            Intrinsic::Control(op) => self.control_op(op, call, origin),
            Intrinsic::Pointer(op) => self.pointer_op(op, call),
            Intrinsic::Memory(op) => self.memory_op(op, call),
            Intrinsic::Integer(op) => self.binary(op.into(), args[0], args[1], output),
            Intrinsic::Bits(op) => call.gives(self.bit_op(op, call)),
            Intrinsic::Float(op) => call.gives(self.float_op(op, call)),
            Intrinsic::Assembly(_) => bug!("an `asm!` needs its operands as MIR has them"),
            Intrinsic::Atomic(op) => self.atomic_op(op, call),
            Intrinsic::AtomicUpdate(op) => self.atomic_update(op, call),
        }
    }

    fn type_fact(&self, fact: TypeFact, Call { ty, args, .. }: Call<'_, 'll>) -> Value<'ll> {
        match fact {
            TypeFact::SizeOf => self.size_of(ty, None),
            TypeFact::AlignOf => self.align_of(ty, None),
            TypeFact::SizeOfVal => self.size_of(ty, args[0].metadata()),
            TypeFact::AlignOfVal => self.align_of(ty, args[0].metadata()),
            TypeFact::OffsetOf => bug!("`offset_of!` is always a constant"),
            TypeFact::NeedsDrop | TypeFact::TypeName | TypeFact::TypeId => {
                bug!("mono should have answered {fact:?}")
            }
        }
    }

    fn value_op(&self, op: ValueOp, call: Call<'_, 'll>) -> Typed<'ll> {
        match op {
            ValueOp::Transmute => self.transmute(call.args[0], call.output),
            ValueOp::Forget | ValueOp::Uninit => self.undefined(call.output),
            ValueOp::DiscriminantValue => self.discriminant(self.pointee(call).into(), call.output),
            ValueOp::VariantIndex => self.variant_index(self.pointee(call).into(), call.output),
            ValueOp::BlackBox => {
                let copy = self.spill(call.args[0]);
                self.llvm.expose(copy.pointer);
                copy.into()
            }
            ValueOp::SelectUnpredictable => {
                call.gives(self.llvm.unpredictable_select(call.arg(0), call.arg(1), call.arg(2)))
            }
        }
    }

    fn control_op(&self, op: ControlOp, call: Call<'_, 'll>, origin: Origin) -> Typed<'ll> {
        match op {
            ControlOp::Abort => {
                self.llvm.intrinsic("llvm.trap", &[], &[]);
                self.undefined(call.output)
            }
            // A call that cannot return is followed by LLVM's `unreachable` anyway.
            ControlOp::Unreachable => self.undefined(call.output),
            ControlOp::Assume => {
                self.llvm.intrinsic("llvm.assume", &[], &[call.arg(0)]);
                self.undefined(call.output)
            }
            ControlOp::CallerLocation => call.gives(self.location(origin)),
            ControlOp::CatchUnwind => call.gives(self.catch_unwind(call.arg(0), call.arg(1))),
            ControlOp::CallOnceInPlace => bug!("it resolves to a shim or to a virtual call"),
        }
    }

    fn pointer_op(&self, op: PointerOp, call: Call<'_, 'll>) -> Typed<'ll> {
        let llvm = self.llvm;
        let size = self.unit.layout(call.ty).size;
        let form = match op {
            PointerOp::Offset => Form::Scalar(llvm.element(call.arg(0), size, call.arg(1), true)),
            PointerOp::WrappingOffset => {
                Form::Scalar(llvm.element(call.arg(0), size, call.arg(1), false))
            }
            PointerOp::OffsetFrom => {
                let to = llvm.reinterpret(call.arg(0), llvm.usize_type());
                let from = llvm.reinterpret(call.arg(1), llvm.usize_type());
                let bytes = llvm.binary(Opcode::Sub, to, from);
                Form::Scalar(llvm.exact_quotient(bytes, llvm.usize(size)))
            }
            PointerOp::SliceFromRawParts => Form::Pair(call.arg(0), call.arg(1)),
            PointerOp::SliceLen => Form::Scalar(call.args[0].scalars()[1]),
            PointerOp::WithAddressOf => {
                self.address(call.ty, call.arg(0), call.args[1].metadata()).as_pointer()
            }
            PointerOp::FnPtrAddress => Form::Scalar(call.arg(0)),
        };
        Typed { ty: call.output, form }
    }

    fn memory_op(&self, op: MemoryOp, call: Call<'_, 'll>) -> Typed<'ll> {
        let llvm = self.llvm;
        let align = self.unit.layout(call.ty).align;
        // Where there is a count, it is the third argument.
        let bytes = || llvm.binary(Opcode::Mul, call.arg(2), self.size_of(call.ty, None));
        let copy = |may_overlap| {
            llvm.copy((call.arg(1), align), (call.arg(0), align), bytes(), may_overlap);
        };
        match op {
            MemoryOp::Read => return self.pointee(call).into(),
            MemoryOp::VolatileLoad => {
                let loaded = self.slot(call.ty);
                self.copy_volatile(call.ty, loaded.pointer, call.arg(0));
                return loaded.into();
            }
            MemoryOp::CompareBytes => return call.gives(self.memcmp(&call.scalars())),

            // The rest give `()`.
            MemoryOp::Write => self.store(call.args[1], self.pointee(call)),
            MemoryOp::VolatileStore => {
                self.copy_volatile(call.ty, call.arg(0), self.spill(call.args[1]).pointer);
            }
            MemoryOp::Copy => copy(true),
            MemoryOp::CopyNonoverlapping => copy(false),
            MemoryOp::WriteBytes => llvm.fill(call.arg(0), align, call.arg(1), bytes()),
        }
        self.undefined(call.output)
    }

    fn bit_op(&self, op: BitOp, call: Call<'_, 'll>) -> Value<'ll> {
        let llvm = self.llvm;
        let number = call.arg(0);
        // LLVM counts in the type of the number, and Rust in a `u32`.
        let count = |bits| llvm.resize(bits, llvm.int_type(32), false);
        let zero_is_undefined = llvm.bool(false);
        match op {
            BitOp::CountOnes => count(llvm.compute("llvm.ctpop", &[number])),
            BitOp::LeadingZeros => count(llvm.compute("llvm.ctlz", &[number, zero_is_undefined])),
            BitOp::TrailingZeros => count(llvm.compute("llvm.cttz", &[number, zero_is_undefined])),
            // LLVM's takes only an even number of bytes.
            BitOp::SwapBytes if self.unit.layout(call.ty).size == 1 => number,
            BitOp::SwapBytes => llvm.compute("llvm.bswap", &[number]),
            BitOp::ReverseBits => llvm.compute("llvm.bitreverse", &[number]),
        }
    }

    fn float_op(&self, op: FloatOp, call: Call<'_, 'll>) -> Value<'ll> {
        let args = call.scalars();
        let name = match op {
            FloatOp::Sqrt => "llvm.sqrt",
            FloatOp::Abs => "llvm.fabs",
            FloatOp::Floor => "llvm.floor",
            FloatOp::Ceil => "llvm.ceil",
            FloatOp::Trunc => "llvm.trunc",
            FloatOp::Round => "llvm.round",
            FloatOp::RoundEven => "llvm.roundeven",
            FloatOp::CopySign => "llvm.copysign",
            FloatOp::MulAdd => "llvm.fma",
            // There is one of these for each type of exponent, too.
            FloatOp::Powi => {
                let types = [args[0].get_type(), args[1].get_type()];
                return self
                    .llvm
                    .intrinsic("llvm.powi", &types, &args)
                    .expect("a power is a value");
            }
        };
        self.llvm.compute(name, &args)
    }

    /// What the first argument points to.
    fn pointee(&self, call: Call<'_, 'll>) -> Address<'ll> {
        self.address(call.ty, call.arg(0), call.args[0].metadata())
    }

    /// A copy that LLVM may not remove. A scalar is read and written in one access.
    fn copy_volatile(&self, ty: Ty, to: Value<'ll>, from: Value<'ll>) {
        let layout = self.unit.layout(ty);
        let whole = match layout.scalars()[..] {
            [(_, only)] => self.shared.memory_type(only),
            _ => self.llvm.bytes_type(layout.size),
        };
        let value = self.llvm.load(whole, from, layout.align, Access::Volatile);
        self.llvm.store(value, to, layout.align, Access::Volatile);
    }

    /// LLVM knows C's `memcmp` by name, and expands a short one in place.
    fn memcmp(&self, args: &[Value<'ll>]) -> Value<'ll> {
        let llvm = self.llvm;
        let module = &llvm.module;
        let inputs: Vec<_> = args.iter().map(|arg| arg.get_type().into()).collect();
        let ty = llvm.context.i32_type().fn_type(&inputs, false);
        let memcmp = module
            .get_function("memcmp")
            .unwrap_or_else(|| module.add_function("memcmp", ty, None));
        let call = llvm.call(ty, memcmp.as_global_value().as_basic_value_enum(), args, None);
        call.try_as_basic_value().basic().expect("`memcmp` gives a number")
    }
}
