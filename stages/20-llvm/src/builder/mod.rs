//! One method for each LLVM instruction that we emit.
//!
//! inkwell has a Rust type for each kind of value, and reports misuse in a `Result`. MIR only
//! knows a value's kind while the compiler runs, and misuse would be our own bug. So this layer
//! has one [`Value`] type and no errors, and the rest of the crate reads like the IR it makes.
//!
//! This file has types, constants and arithmetic.

mod assembly;
mod control_flow;
mod memory;

use std::num::NonZeroU32;

use base::{IndexSet, bug};
use inkwell::basic_block::BasicBlock;
use inkwell::builder::BuilderError;
use inkwell::context::Context;
use inkwell::llvm_sys::core as c_api;
use inkwell::module::{Linkage, Module};
use inkwell::types::BasicTypeEnum;
use inkwell::values::InstructionOpcode as Opcode;
use inkwell::values::{AsValueRef, BasicValueEnum, GlobalValue};
use inkwell::{AddressSpace, FloatPredicate, IntPredicate};

pub(crate) use assembly::Instructions;
pub(crate) use memory::Access;

pub(crate) type Value<'ll> = BasicValueEnum<'ll>;
pub(crate) type Type<'ll> = BasicTypeEnum<'ll>;
pub(crate) type Block<'ll> = BasicBlock<'ll>;

pub(crate) struct Builder<'ll> {
    pub(crate) context: &'ll Context,
    pub(crate) raw: inkwell::builder::Builder<'ll>,
    pub(crate) module: Module<'ll>,
}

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

    /// What fills a vector register of `size` bytes.
    pub(crate) fn vector_type(&self, size: u64) -> Type<'ll> {
        self.int_type(64).into_int_type().vec_type(size as u32 / 8).into()
    }

    pub(crate) fn usize_type(&self) -> Type<'ll> {
        self.int_type(base::target::POINTER_BITS.into())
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
            Type::VectorType(_) | Type::ScalableVectorType(_) => {
                bug!("a vector is always loaded from memory")
            }
        }
    }

    /// The address `bytes` past a global, worked out by the linker.
    pub(crate) fn constant_offset(&self, global: Value<'ll>, bytes: u64) -> Value<'ll> {
        let index = [self.usize(bytes).into_int_value()];
        // SAFETY: one index suits any element type.
        unsafe { global.into_pointer_value().const_gep(self.context.i8_type(), &index) }.into()
    }

    /// Puts globals on one of the lists of those that are kept, whether or not anything uses them.
    pub(crate) fn keep(&self, list: &str, globals: &IndexSet<GlobalValue<'ll>>) {
        if globals.is_empty() {
            return;
        }
        let addresses: Vec<_> = globals.iter().map(|global| global.as_pointer_value()).collect();
        let addresses = self.pointer_type().into_pointer_type().const_array(&addresses);
        let list = self.module.add_global(addresses.get_type(), None, list);
        list.set_initializer(&addresses);
        list.set_linkage(Linkage::Appending);
        list.set_section(Some("llvm.metadata"));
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

    pub(crate) fn cast(&self, op: Opcode, value: Value<'ll>, to: Type<'ll>) -> Value<'ll> {
        built(self.raw.build_cast(op, value, to, ""))
    }

    /// A struct of some values.
    pub(crate) fn pack(&self, parts: &[Value<'ll>]) -> Value<'ll> {
        let types: Vec<Type> = parts.iter().map(Value::get_type).collect();
        let mut whole = self.context.struct_type(&types, false).get_undef();
        for (index, &part) in (0..).zip(parts) {
            whole = built(self.raw.build_insert_value(whole, part, index, "")).into_struct_value();
        }
        whole.into()
    }

    pub(crate) fn part(&self, whole: Value<'ll>, index: u32) -> Value<'ll> {
        built(self.raw.build_extract_value(whole.into_struct_value(), index, ""))
    }

    pub(crate) fn unpack(&self, pair: Value<'ll>) -> (Value<'ll>, Value<'ll>) {
        (self.part(pair, 0), self.part(pair, 1))
    }
}
