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
use inkwell::AtomicRMWBinOp as Update;
use inkwell::values::{BasicValue, InstructionOpcode as Opcode};
use mir::BinOp;
use types::Ty;

use super::FunctionEmitter;
use super::values::{Form, Typed};
use crate::builder::{Access, Value};

impl<'ll> FunctionEmitter<'_, 'll> {
    /// `ty` is the first type argument, and `output` the type of the result.
    pub(super) fn intrinsic(
        &self,
        name: &str,
        ty: Option<Ty>,
        args: &[Typed<'ll>],
        output: Ty,
        origin: Origin,
    ) -> Typed<'ll> {
        let scalar = |value| Typed::of_scalar(output, value);
        let ty = ty.unwrap_or(output);
        let pointee = || self.address(ty, args[0].first(), args[0].metadata());
        if let Some(op) = BinOp::of_intrinsic(name) {
            return self.binary(op, args[0], args[1], output);
        }
        match name {
            "size_of" => scalar(self.size_of(ty, None)),
            "align_of" => scalar(self.align_of(ty, None)),
            "size_of_val" => scalar(self.size_of(ty, args[0].metadata())),
            "align_of_val" => scalar(self.align_of(ty, args[0].metadata())),

            "transmute" => self.transmute(args[0], output),
            "uninit" | "forget" | "unreachable" => self.undefined(output),
            "discriminant_value" => self.discriminant(pointee().into(), output),
            "variant_index" => self.variant_index(pointee().into(), output),
            "select_unpredictable" => {
                let [test, yes, no] = [0, 1, 2].map(|position| args[position].first());
                scalar(self.llvm.unpredictable_select(test, yes, no))
            }
            "black_box" => {
                let copy = self.spill(args[0]);
                self.llvm.expose(copy.pointer);
                copy.into()
            }

            "caller_location" => scalar(self.location(origin)),
            "catch_unwind" => scalar(self.catch_unwind(args[0].first(), args[1].first())),

            "read" => pointee().into(),
            "volatile_load" => {
                let copy = self.slot(ty);
                self.copy_volatile(ty, copy.pointer, args[0].first());
                copy.into()
            }
            "slice_len" => scalar(args[0].scalars()[1]),
            "fn_ptr_address" => scalar(args[0].first()),
            "slice_from_raw_parts" => {
                Typed { ty: output, form: Form::Pair(args[0].first(), args[1].first()) }
            }
            "with_address_of" => {
                let address = self.address(ty, args[0].first(), args[1].metadata());
                Typed { ty: output, form: address.as_pointer() }
            }
            "atomic_compare_exchange" => {
                let [at, old, new] = [0, 1, 2].map(|index| args[index].first());
                let (found, replaced) = self.llvm.compare_exchange(at, old, new);
                self.with_flag(output, Typed::of_scalar(ty, found), replaced)
            }

            _ if self.unit.layout(output).is_zero_sized() => {
                self.effect(name, ty, args);
                self.undefined(output)
            }
            _ => scalar(self.computation(
                name,
                ty,
                &args.iter().map(|arg| arg.first()).collect::<Vec<_>>(),
            )),
        }
    }

    /// The intrinsics that give nothing back.
    fn effect(&self, name: &str, ty: Ty, args: &[Typed<'ll>]) {
        let (llvm, align) = (self.llvm, self.unit.layout(ty).align);
        let arg = |index: usize| args[index].first();
        let bytes = |count| llvm.binary(Opcode::Mul, count, self.size_of(ty, None));
        match name {
            "abort" => _ = llvm.intrinsic("llvm.trap", &[], &[]),
            "assume" => _ = llvm.intrinsic("llvm.assume", &[], &[arg(0)]),
            "write" => self.store(args[1], self.address(ty, arg(0), None)),
            "copy" => llvm.copy((arg(1), align), (arg(0), align), bytes(arg(2)), true),
            "copy_nonoverlapping" => {
                llvm.copy((arg(1), align), (arg(0), align), bytes(arg(2)), false)
            }
            "write_bytes" => llvm.fill(arg(0), align, arg(1), bytes(arg(2))),
            "volatile_store" => self.copy_volatile(ty, arg(0), self.spill(args[1]).pointer),
            "atomic_store" => llvm.store(arg(1), arg(0), align, Access::Atomic),
            "atomic_fence" => llvm.fence(),
            _ => bug!("the back end lacks the intrinsic `{name}`"),
        }
    }

    /// The intrinsics that take scalars and give one.
    fn computation(&self, name: &str, ty: Ty, args: &[Value<'ll>]) -> Value<'ll> {
        let (llvm, size) = (self.llvm, self.unit.layout(ty).size);
        let count = |bits| llvm.resize(bits, llvm.int_type(32), false);
        match name {
            "offset" => llvm.element(args[0], size, args[1], true),
            "wrapping_offset" => llvm.element(args[0], size, args[1], false),
            "ptr_offset_from" => {
                let [to, from] =
                    [0, 1].map(|index| llvm.reinterpret(args[index], llvm.usize_type()));
                llvm.exact_quotient(llvm.binary(Opcode::Sub, to, from), llvm.usize(size))
            }
            "compare_bytes" => self.memcmp(args),

            "ctpop" => count(llvm.compute("llvm.ctpop", args)),
            // The flag says that zero is a valid argument.
            "ctlz" => count(llvm.compute("llvm.ctlz", &[args[0], llvm.bool(false)])),
            "cttz" => count(llvm.compute("llvm.cttz", &[args[0], llvm.bool(false)])),
            "bswap" if size == 1 => args[0],
            "bswap" => llvm.compute("llvm.bswap", args),
            "bitreverse" => llvm.compute("llvm.bitreverse", args),

            "float_sqrt" => llvm.compute("llvm.sqrt", args),
            "float_abs" => llvm.compute("llvm.fabs", args),
            "float_floor" => llvm.compute("llvm.floor", args),
            "float_ceil" => llvm.compute("llvm.ceil", args),
            "float_trunc" => llvm.compute("llvm.trunc", args),
            "float_round" => llvm.compute("llvm.round", args),
            "float_round_even" => llvm.compute("llvm.roundeven", args),
            "float_copysign" => llvm.compute("llvm.copysign", args),
            "float_fma" => llvm.compute("llvm.fma", args),
            "float_powi" => llvm
                .intrinsic("llvm.powi", &[args[0].get_type(), args[1].get_type()], args)
                .expect("a power is a value"),

            "atomic_load" => llvm.load(self.scalar_type(ty), args[0], size, Access::Atomic),
            "atomic_swap" => llvm.atomic(Update::Xchg, args[0], args[1]),
            "atomic_add" => llvm.atomic(Update::Add, args[0], args[1]),
            "atomic_sub" => llvm.atomic(Update::Sub, args[0], args[1]),
            "atomic_and" => llvm.atomic(Update::And, args[0], args[1]),
            "atomic_or" => llvm.atomic(Update::Or, args[0], args[1]),
            "atomic_xor" => llvm.atomic(Update::Xor, args[0], args[1]),
            _ => bug!("the back end lacks the intrinsic `{name}`"),
        }
    }

    /// A copy that LLVM may not remove. A scalar is read and written in one access.
    fn copy_volatile(&self, ty: Ty, to: Value<'ll>, from: Value<'ll>) {
        let layout = self.unit.layout(ty);
        let whole = match self.shared.pass(ty).scalars()[..] {
            [(_, only)] => self.shared.memory_type(only),
            _ => self.llvm.bytes_type(layout.size),
        };
        let value = self.llvm.load(whole, from, layout.align, Access::Volatile);
        self.llvm.store(value, to, layout.align, Access::Volatile);
    }

    /// LLVM knows C's `memcmp` by name, and expands a short one in place.
    fn memcmp(&self, args: &[Value<'ll>]) -> Value<'ll> {
        let (llvm, module) = (self.llvm, &self.llvm.module);
        let inputs: Vec<_> = args.iter().map(|arg| arg.get_type().into()).collect();
        let ty = llvm.context.i32_type().fn_type(&inputs, false);
        let memcmp = module
            .get_function("memcmp")
            .unwrap_or_else(|| module.add_function("memcmp", ty, None));
        let call = llvm.call(ty, memcmp.as_global_value().as_basic_value_enum(), args, None);
        call.try_as_basic_value().basic().expect("`memcmp` gives a number")
    }
}
