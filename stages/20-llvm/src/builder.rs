//! One method for each LLVM instruction that we emit.
//!
//! inkwell has a Rust type for each kind of value, and reports misuse in a `Result`. MIR only
//! knows a value's kind while the compiler runs, and misuse would be our own bug. So this layer
//! has one [`Value`] type and no errors, and the rest of the crate reads like the IR it makes.

use std::num::NonZeroU32;

use base::bug;
use inkwell::basic_block::BasicBlock;
use inkwell::builder::BuilderError;
use inkwell::context::Context;
use inkwell::intrinsics::Intrinsic;
use inkwell::llvm_sys::{LLVMAtomicOrdering, core as c_api};
use inkwell::module::Module;
use inkwell::types::{BasicTypeEnum, FunctionType};
use inkwell::values::{
    AsValueRef, BasicValue, BasicValueEnum, CallSiteValue, InstructionOpcode as Opcode,
};
use inkwell::{AddressSpace, AtomicOrdering, AtomicRMWBinOp, FloatPredicate, IntPredicate};

pub(crate) type Value<'ll> = BasicValueEnum<'ll>;
pub(crate) type Type<'ll> = BasicTypeEnum<'ll>;
pub(crate) type Block<'ll> = BasicBlock<'ll>;

pub(crate) struct Builder<'ll> {
    pub(crate) context: &'ll Context,
    pub(crate) raw: inkwell::builder::Builder<'ll>,
    pub(crate) module: Module<'ll>,
}

/// How a load or a store touches memory.
#[derive(Clone, Copy)]
pub(crate) enum Access {
    Plain,
    Volatile,
    Atomic,
}

const SEQUENTIAL: AtomicOrdering = AtomicOrdering::SequentiallyConsistent;

#[track_caller]
fn built<T>(result: Result<T, BuilderError>) -> T {
    match result {
        Ok(instruction) => instruction,
        Err(error) => bug!("an ill-formed LLVM instruction: {error}"),
    }
}

/// Types and constants.
impl<'ll> Builder<'ll> {
    pub(crate) fn new(context: &'ll Context, module_name: &str) -> Self {
        let module = context.create_module(module_name);
        Builder { context, raw: context.create_builder(), module }
    }

    pub(crate) fn int_type(&self, bits: u64) -> Type<'ll> {
        let bits = NonZeroU32::new(bits as u32).expect("an integer has bits");
        self.context.custom_width_int_type(bits).expect("LLVM has every small width").into()
    }

    pub(crate) fn usize_type(&self) -> Type<'ll> {
        self.int_type(8 * types::target::POINTER_SIZE)
    }

    pub(crate) fn pointer_type(&self) -> Type<'ll> {
        self.context.ptr_type(AddressSpace::default()).into()
    }

    /// The low bits of `bits`, as a constant of an integer type.
    pub(crate) fn int(&self, ty: Type<'ll>, bits: u128) -> Value<'ll> {
        let ty = ty.into_int_type();
        let bits = bits & (u128::MAX >> (128 - ty.get_bit_width()));
        ty.const_int_arbitrary_precision(&[bits as u64, (bits >> 64) as u64]).into()
    }

    pub(crate) fn usize(&self, value: u64) -> Value<'ll> {
        self.int(self.usize_type(), value.into())
    }

    pub(crate) fn bool(&self, value: bool) -> Value<'ll> {
        self.int(self.int_type(1), value.into())
    }

    /// A value that may be any bits at all.
    pub(crate) fn undefined(&self, ty: Type<'ll>) -> Value<'ll> {
        match ty {
            Type::IntType(ty) => ty.get_undef().into(),
            Type::FloatType(ty) => ty.get_undef().into(),
            Type::PointerType(ty) => ty.get_undef().into(),
            Type::StructType(ty) => ty.get_undef().into(),
            Type::ArrayType(ty) => ty.get_undef().into(),
            Type::VectorType(_) | Type::ScalableVectorType(_) => bug!("we make no vectors"),
        }
    }

    /// The address `bytes` past a global, worked out by the linker.
    pub(crate) fn constant_offset(&self, global: Value<'ll>, bytes: u64) -> Value<'ll> {
        let index = [self.usize(bytes).into_int_value()];
        // SAFETY: one index suits any element type.
        unsafe { global.into_pointer_value().const_gep(self.context.i8_type(), &index) }.into()
    }

    /// Names a register, for the sake of whoever reads the IR. A constant takes no name.
    pub(crate) fn name(&self, value: Value<'ll>, name: &str) {
        let value = value.as_value_ref();
        // SAFETY: the value is alive, and LLVM copies the name.
        unsafe {
            let mut length = 0;
            c_api::LLVMGetValueName2(value, &mut length);
            if length == 0 && c_api::LLVMIsConstant(value) == 0 {
                c_api::LLVMSetValueName2(value, name.as_ptr().cast(), name.len());
            }
        }
    }
}

/// Arithmetic.
impl<'ll> Builder<'ll> {
    pub(crate) fn binary(&self, op: Opcode, left: Value<'ll>, right: Value<'ll>) -> Value<'ll> {
        built(self.raw.build_binop(op, left, right, ""))
    }

    /// A signed division that is known to leave no remainder.
    pub(crate) fn exact_quotient(&self, left: Value<'ll>, right: Value<'ll>) -> Value<'ll> {
        let (left, right) = (left.into_int_value(), right.into_int_value());
        built(self.raw.build_int_exact_signed_div(left, right, "")).into()
    }

    pub(crate) fn not(&self, value: Value<'ll>) -> Value<'ll> {
        built(self.raw.build_not(value.into_int_value(), "")).into()
    }

    pub(crate) fn negate(&self, value: Value<'ll>) -> Value<'ll> {
        match value {
            Value::FloatValue(float) => built(self.raw.build_float_neg(float, "")).into(),
            _ => built(self.raw.build_int_neg(value.into_int_value(), "")).into(),
        }
    }

    /// Compares two integers or two pointers.
    pub(crate) fn compare(&self, op: IntPredicate, a: Value<'ll>, b: Value<'ll>) -> Value<'ll> {
        built(match a {
            Value::PointerValue(a) => self.raw.build_int_compare(op, a, b.into_pointer_value(), ""),
            _ => self.raw.build_int_compare(op, a.into_int_value(), b.into_int_value(), ""),
        })
        .into()
    }

    pub(crate) fn compare_floats(
        &self,
        op: FloatPredicate,
        a: Value<'ll>,
        b: Value<'ll>,
    ) -> Value<'ll> {
        built(self.raw.build_float_compare(op, a.into_float_value(), b.into_float_value(), ""))
            .into()
    }

    pub(crate) fn select(&self, test: Value<'ll>, yes: Value<'ll>, no: Value<'ll>) -> Value<'ll> {
        built(self.raw.build_select(test.into_int_value(), yes, no, ""))
    }

    /// A `select` that LLVM will not turn back into a branch.
    pub(crate) fn unpredictable_select(
        &self,
        test: Value<'ll>,
        yes: Value<'ll>,
        no: Value<'ll>,
    ) -> Value<'ll> {
        let chosen = self.select(test, yes, no);
        // With a constant test there is no instruction.
        if chosen != yes && chosen != no && chosen.as_instruction_value().is_some() {
            self.promise(chosen, "unpredictable", &[]);
        }
        chosen
    }

    pub(crate) fn cast(&self, op: Opcode, value: Value<'ll>, to: Type<'ll>) -> Value<'ll> {
        built(self.raw.build_cast(op, value, to, ""))
    }

    /// Truncates an integer, or extends it with zeros or with copies of its sign.
    pub(crate) fn resize(&self, value: Value<'ll>, to: Type<'ll>, signed: bool) -> Value<'ll> {
        let (value, to) = (value.into_int_value(), to.into_int_type());
        built(self.raw.build_int_cast_sign_flag(value, to, signed, "")).into()
    }

    /// The same bits as another type of the same size. `i1` counts as one byte.
    pub(crate) fn reinterpret(&self, value: Value<'ll>, to: Type<'ll>) -> Value<'ll> {
        match (value.get_type(), to) {
            (from, to) if from == to => value,
            (Type::IntType(_), Type::IntType(_)) => self.resize(value, to, false),
            (Type::PointerType(_), _) => {
                self.reinterpret(self.cast(Opcode::PtrToInt, value, self.usize_type()), to)
            }
            (_, Type::PointerType(_)) => {
                self.cast(Opcode::IntToPtr, self.reinterpret(value, self.usize_type()), to)
            }
            _ => self.cast(Opcode::BitCast, value, to),
        }
    }

    pub(crate) fn pack(&self, first: Value<'ll>, second: Value<'ll>) -> Value<'ll> {
        let empty = self.context.struct_type(&[first.get_type(), second.get_type()], false);
        let half = built(self.raw.build_insert_value(empty.get_undef(), first, 0, ""));
        built(self.raw.build_insert_value(half, second, 1, "")).as_basic_value_enum()
    }

    pub(crate) fn unpack(&self, pair: Value<'ll>) -> (Value<'ll>, Value<'ll>) {
        let part = |index| built(self.raw.build_extract_value(pair.into_struct_value(), index, ""));
        (part(0), part(1))
    }
}

/// Memory.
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
        let (note, kind) = (self.context.metadata_node(&operands), self.context.get_kind_id(kind));
        let instruction = result.as_instruction_value().expect("an instruction gave it");
        instruction.set_metadata(note, kind).expect("the note is a node");
    }

    /// Makes LLVM assume that unknown code reads and writes the memory at an address.
    pub(crate) fn expose(&self, address: Value<'ll>) {
        let ty = self.context.void_type().fn_type(&[self.pointer_type().into()], false);
        let (code, effects) = (String::new(), "r,~{memory}".to_owned());
        let nothing = self.context.create_inline_asm(ty, code, effects, true, false, None, false);
        self.call(ty, nothing.into(), &[address], None);
    }

    pub(crate) fn store(&self, value: Value<'ll>, at: Value<'ll>, align: u64, how: Access) {
        set_access(built(self.raw.build_store(at.into_pointer_value(), value)), align, how);
    }

    /// The address `bytes` further on, within the same allocation.
    pub(crate) fn offset(&self, pointer: Value<'ll>, bytes: u64) -> Value<'ll> {
        if bytes == 0 { pointer } else { self.element(pointer, 1, self.usize(bytes), true) }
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
        let (pointer, index) = (pointer.into_pointer_value(), [index.into_int_value()]);
        // SAFETY: one index suits any element type, so LLVM has no field number to get wrong.
        let address = unsafe {
            match in_bounds {
                true => self.raw.build_in_bounds_gep(step, pointer, &index, ""),
                false => self.raw.build_gep(step, pointer, &index, ""),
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
        let (to_align, from_align, size) =
            (to_align as u32, from_align as u32, size.into_int_value());
        built(match may_overlap {
            true => self.raw.build_memmove(to, to_align, from, from_align, size),
            false => self.raw.build_memcpy(to, to_align, from, from_align, size),
        });
    }

    pub(crate) fn fill(&self, at: Value<'ll>, align: u64, byte: Value<'ll>, size: Value<'ll>) {
        let (byte, size) = (byte.into_int_value(), size.into_int_value());
        built(self.raw.build_memset(at.into_pointer_value(), align as u32, byte, size));
    }

    /// Changes the integer at `at` in one step, and gives its old value.
    pub(crate) fn atomic(&self, op: AtomicRMWBinOp, at: Value<'ll>, by: Value<'ll>) -> Value<'ll> {
        let at = at.into_pointer_value();
        built(self.raw.build_atomicrmw(op, at, by.into_int_value(), SEQUENTIAL)).into()
    }

    /// Gives the old value, and whether it was replaced.
    pub(crate) fn compare_exchange(
        &self,
        at: Value<'ll>,
        old: Value<'ll>,
        new: Value<'ll>,
    ) -> (Value<'ll>, Value<'ll>) {
        let at = at.into_pointer_value();
        self.unpack(built(self.raw.build_cmpxchg(at, old, new, SEQUENTIAL, SEQUENTIAL)).into())
    }

    pub(crate) fn fence(&self) {
        built(self.raw.build_fence(SEQUENTIAL, false, ""));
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
            Access::Atomic => c_api::LLVMSetOrdering(
                instruction,
                LLVMAtomicOrdering::LLVMAtomicOrderingSequentiallyConsistent,
            ),
        }
    }
}

/// Control flow.
impl<'ll> Builder<'ll> {
    pub(crate) fn current_block(&self) -> Block<'ll> {
        self.raw.get_insert_block().expect("a function is being built")
    }

    /// A new block, placed just after the current one.
    pub(crate) fn block(&self, name: &str) -> Block<'ll> {
        self.context.insert_basic_block_after(self.current_block(), name)
    }

    pub(crate) fn enter(&self, block: Block<'ll>) {
        self.raw.position_at_end(block);
    }

    pub(crate) fn jump(&self, to: Block<'ll>) {
        built(self.raw.build_unconditional_branch(to));
    }

    pub(crate) fn branch(&self, test: Value<'ll>, yes: Block<'ll>, no: Block<'ll>) {
        built(self.raw.build_conditional_branch(test.into_int_value(), yes, no));
    }

    pub(crate) fn switch(&self, on: Value<'ll>, cases: &[(u128, Block<'ll>)], other: Block<'ll>) {
        let case = |&(bits, block)| (self.int(on.get_type(), bits).into_int_value(), block);
        let cases: Vec<_> = cases.iter().map(case).collect();
        built(self.raw.build_switch(on.into_int_value(), other, &cases));
    }

    pub(crate) fn ret(&self, value: Option<Value<'ll>>) {
        built(self.raw.build_return(value.as_ref().map(|value| value as &dyn BasicValue)));
    }

    pub(crate) fn unreachable(&self) {
        built(self.raw.build_unreachable());
    }

    /// Calls a function. If it panics, control goes to `landing_pad`, or else leaves this function
    /// too. Building goes on where the call returns.
    pub(crate) fn call(
        &self,
        ty: FunctionType<'ll>,
        callee: Value<'ll>,
        arguments: &[Value<'ll>],
        landing_pad: Option<Block<'ll>>,
    ) -> CallSiteValue<'ll> {
        let callee = callee.into_pointer_value();
        let Some(landing_pad) = landing_pad else {
            let arguments: Vec<_> = arguments.iter().map(|&argument| argument.into()).collect();
            return built(self.raw.build_indirect_call(ty, callee, &arguments, ""));
        };
        let returned = self.block("returned");
        let call = self.raw.build_indirect_invoke(ty, callee, arguments, returned, landing_pad, "");
        self.enter(returned);
        built(call)
    }

    /// Calls one of LLVM's built-in functions. `overloads` picks among those of one name.
    pub(crate) fn intrinsic(
        &self,
        name: &str,
        overloads: &[Type<'ll>],
        arguments: &[Value<'ll>],
    ) -> Option<Value<'ll>> {
        let declare = |found: Intrinsic| found.get_declaration(&self.module, overloads);
        let function = Intrinsic::find(name).and_then(declare);
        let function = function.unwrap_or_else(|| bug!("LLVM has no intrinsic `{name}`"));
        let callee = function.as_global_value().as_basic_value_enum();
        self.call(function.get_type(), callee, arguments, None).try_as_basic_value().basic()
    }

    /// An intrinsic that gives a value, and is overloaded on the type of its first argument.
    pub(crate) fn compute(&self, name: &str, arguments: &[Value<'ll>]) -> Value<'ll> {
        let result = self.intrinsic(name, &[arguments[0].get_type()], arguments);
        result.expect("the intrinsic gives a value")
    }

    /// What a landing pad receives: the exception, and a number that only C++ uses.
    fn exception_type(&self) -> Type<'ll> {
        self.context.struct_type(&[self.pointer_type(), self.int_type(32)], false).into()
    }

    /// Tells the unwinder how to read the current function's tables.
    fn use_personality(&self) -> inkwell::values::FunctionValue<'ll> {
        const PERSONALITY: &str = "__gcc_personality_v0";
        let personality = self.module.get_function(PERSONALITY).unwrap_or_else(|| {
            self.module.add_function(PERSONALITY, self.context.i32_type().fn_type(&[], true), None)
        });
        let function = self.current_block().get_parent().expect("a block is in a function");
        function.set_personality_function(personality);
        personality
    }

    /// Starts a block that the unwinder jumps to, and gives the exception. One that `catches` need
    /// not resume unwinding.
    pub(crate) fn landing_pad(&self, catches: bool) -> Value<'ll> {
        let personality = self.use_personality();
        let anything = [self.pointer_type().const_zero()];
        let clauses = if catches { &anything[..] } else { &[] };
        let pad =
            self.raw.build_landing_pad(self.exception_type(), personality, clauses, !catches, "");
        built(self.raw.build_extract_value(built(pad).into_struct_value(), 0, ""))
    }

    pub(crate) fn resume(&self, exception: Value<'ll>) {
        self.use_personality();
        // The number says which C++ `catch` matched. We have only the one kind.
        let number = self.context.i32_type().const_zero().into();
        built(self.raw.build_resume(self.pack(exception, number)));
    }
}
