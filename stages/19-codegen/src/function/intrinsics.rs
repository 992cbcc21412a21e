//! The functions of `library/intrinsics.rs`, which have no bodies.
//!
//! ```text
//! size_of::<u32>()      =>      4
//! offset(p, i)          =>      p + 4 * i
//! ```
//!
//! Each call is replaced by a few instructions. Mono has already dealt with those that need the
//! compiler's tables: `needs_drop`, `type_name` and `type_id`.

use base::{Origin, Symbol, bug};
use hir::intrinsic::*;
use types::Ty;

use super::FunctionEmitter;
use super::values::{Address, Form, Typed};
use crate::builder::{Access, Binary, Copying, Promise, Sign, Signature, Type, Unary, Value};

/// One call of an intrinsic.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    /// The first type argument, or if there is none, the type of the result.
    pub ty: Ty,
    pub args: &'a [Typed],
    pub output: Ty,
}

impl Call<'_> {
    /// An argument that is a scalar, or the address in one that is a wide pointer.
    pub fn arg(self, position: usize) -> Value {
        self.args[position].first()
    }

    /// All the arguments, which are scalars.
    fn scalars(self) -> Vec<Value> {
        self.args.iter().map(|arg| arg.first()).collect()
    }

    pub fn gives(self, scalar: Value) -> Typed {
        Typed::of_scalar(self.output, scalar)
    }
}

impl FunctionEmitter<'_> {
    /// `ty` is the first type argument, and `output` the type of the result.
    pub(super) fn intrinsic(
        &self,
        intrinsic: Intrinsic,
        ty: Option<Ty>,
        args: &[Typed],
        output: Ty,
        origin: Origin,
    ) -> Typed {
        let call = Call { ty: ty.unwrap_or(output), args, output };
        match intrinsic {
            Intrinsic::Type(fact) => call.gives(self.type_fact(fact, call)),
            Intrinsic::Value(op) => self.value_op(op, call),
            Intrinsic::Control(op) => self.control_op(op, call, origin),
            Intrinsic::Pointer(op) => self.pointer_op(op, call),
            Intrinsic::Memory(op) => self.memory_op(op, call),
            Intrinsic::Integer(op) => self.binary(op.into(), args[0], args[1], output),
            Intrinsic::Bits(op) => call.gives(self.bit_op(op, call)),
            Intrinsic::Float(op) => call.gives(self.builder.float_function(op, &call.scalars())),
            Intrinsic::Assembly(_) => bug!("an `asm!` needs its operands as MIR has them"),
            Intrinsic::Atomic(op) => self.atomic_op(op, call),
            Intrinsic::AtomicUpdate(op) => self.atomic_update(op, call),
        }
    }

    fn type_fact(&self, fact: TypeFact, Call { ty, args, .. }: Call) -> Value {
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

    fn value_op(&self, op: ValueOp, call: Call) -> Typed {
        match op {
            ValueOp::Transmute => self.transmute(call.args[0], call.output),
            ValueOp::Forget | ValueOp::Uninit => self.undefined(call.output),
            ValueOp::DiscriminantValue => self.discriminant(self.pointee(call).into(), call.output),
            ValueOp::VariantIndex => self.variant_index(self.pointee(call).into(), call.output),
            ValueOp::BlackBox => {
                let copy = self.spill(call.args[0]);
                self.builder.expose(copy.pointer);
                copy.into()
            }
            ValueOp::SelectUnpredictable => {
                let chosen = self.builder.select(call.arg(0), call.arg(1), call.arg(2));
                self.builder.promise(chosen, Promise::Unpredictable);
                call.gives(chosen)
            }
        }
    }

    fn control_op(&self, op: ControlOp, call: Call, origin: Origin) -> Typed {
        match op {
            ControlOp::Abort => {
                self.builder.abort();
                self.undefined(call.output)
            }
            // A call that cannot return is followed by `unreachable` anyway.
            ControlOp::Unreachable => self.undefined(call.output),
            ControlOp::Assume => {
                self.builder.assume(call.arg(0));
                self.undefined(call.output)
            }
            ControlOp::CallerLocation => call.gives(self.location(origin)),
            ControlOp::ThreadWord => call.gives(self.builder.thread_word()),
            ControlOp::CatchUnwind => call.gives(self.catch_unwind(call.arg(0), call.arg(1))),
            ControlOp::CallOnceInPlace => bug!("it resolves to a shim or to a virtual call"),
        }
    }

    fn pointer_op(&self, op: PointerOp, call: Call) -> Typed {
        let builder = self.builder;
        let size = self.unit.layout(call.ty).size;
        let form = match op {
            PointerOp::Offset => {
                Form::Scalar(builder.element(call.arg(0), size, call.arg(1), true))
            }
            PointerOp::WrappingOffset => {
                Form::Scalar(builder.element(call.arg(0), size, call.arg(1), false))
            }
            PointerOp::OffsetFrom => {
                let to = builder.reinterpret(call.arg(0), Type::USIZE);
                let from = builder.reinterpret(call.arg(1), Type::USIZE);
                let bytes = builder.binary(Binary::Sub, to, from);
                Form::Scalar(builder.binary(Binary::ExactDiv, bytes, Value::usize(size)))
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

    fn memory_op(&self, op: MemoryOp, call: Call) -> Typed {
        let builder = self.builder;
        let align = self.unit.layout(call.ty).align;
        // Where there is a count, it is the third argument.
        let bytes = || builder.binary(Binary::Mul, call.arg(2), self.size_of(call.ty, None));
        let copy = |how| {
            builder.copy(call.arg(1).aligned(align), call.arg(0).aligned(align), bytes(), how)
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
            MemoryOp::Copy => copy(Copying::MayOverlap),
            MemoryOp::CopyNonoverlapping => copy(Copying::Disjoint),
            MemoryOp::WriteBytes => builder.fill(call.arg(0).aligned(align), call.arg(1), bytes()),
        }
        self.undefined(call.output)
    }

    fn bit_op(&self, op: BitOp, call: Call) -> Value {
        let number = call.arg(0);
        if op == BitOp::SwapBytes && number.ty == Type::BYTE {
            return number;
        }
        // A builder counts in the type of the number, and Rust in a `u32`.
        let result = self.builder.unary(Unary::Bits(op), number);
        self.builder.resize(result, self.scalar_type(call.output), Sign::Unsigned)
    }

    /// What the first argument points to.
    fn pointee(&self, call: Call) -> Address {
        self.address(call.ty, call.arg(0), call.args[0].metadata())
    }

    /// A copy that must happen. A scalar is read and written in one access.
    fn copy_volatile(&self, ty: Ty, to: Value, from: Value) {
        let layout = self.unit.layout(ty);
        let to = to.aligned(layout.align);
        let from = from.aligned(layout.align);
        if let [(_, only)] = layout.scalars()[..] {
            let value = self.builder.load(Type::in_memory(only), from, Access::Volatile);
            self.builder.store(value, to, Access::Volatile);
        } else {
            self.builder.copy(to, from, Value::usize(layout.size), Copying::Volatile);
        }
    }

    /// An optimiser knows C's `memcmp` by name, and may expand a short one in place.
    fn memcmp(&self, args: &[Value]) -> Value {
        let signature = Signature::plain(args.iter().map(|arg| arg.ty), &[Type::Int(32)]);
        self.builder.call(&signature, Value::address(Symbol::new("memcmp"), 0), args, None)[0]
    }
}
