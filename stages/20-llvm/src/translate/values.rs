//! Between `codegen`'s types, values and blocks, and LLVM's.

use base::Few;
use codegen::builder::{Block, Type, Value, ValueKind};
use inkwell::values::{BasicValue, InstructionOpcode as Opcode};

use super::Translator;
use crate::builder as ll;

impl<'ll> Translator<'_, 'll> {
    pub(super) fn ty(&self, ty: Type) -> ll::Type<'ll> {
        match ty {
            Type::Int(bits) => self.llvm.int_type(bits.into()),
            Type::Float(32) => self.llvm.context.f32_type().into(),
            Type::Float(_) => self.llvm.context.f64_type().into(),
            Type::Pointer => self.llvm.pointer_type(),
            Type::Vector(_) => self.llvm.vector_type(ty.size()),
        }
    }

    pub(super) fn value(&self, Value { ty, kind }: Value) -> ll::Value<'ll> {
        match kind {
            ValueKind::Made(number) => self.function.borrow().values[number as usize],
            ValueKind::Constant(bits) => self.constant(ty, bits),
            ValueKind::Address { symbol, offset } => {
                let start = self.global(symbol).as_basic_value_enum();
                if offset == 0 { start } else { self.llvm.constant_offset(start, offset) }
            }
            ValueKind::Undefined => self.llvm.undefined(self.ty(ty)),
        }
    }

    pub(super) fn values(&self, values: &[Value]) -> Few<ll::Value<'ll>> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// A cast of a constant is no instruction: LLVM gives another constant.
    fn constant(&self, ty: Type, bits: u128) -> ll::Value<'ll> {
        if bits == 0 {
            return self.ty(ty).const_zero();
        }
        let number = self.llvm.int(self.llvm.int_type(ty.bits().into()), bits);
        match ty {
            Type::Int(_) => number,
            Type::Pointer => self.llvm.cast(Opcode::IntToPtr, number, self.ty(ty)),
            Type::Float(_) | Type::Vector(_) => {
                self.llvm.cast(Opcode::BitCast, number, self.ty(ty))
            }
        }
    }

    /// What `codegen` is to call the result of an instruction.
    pub(super) fn number(&self, ty: Type, result: ll::Value<'ll>) -> Value {
        let values = &mut self.function.borrow_mut().values;
        values.push(result);
        Value::made(ty, values.len() - 1)
    }

    pub(super) fn block(&self, Block(number): Block) -> ll::Block<'ll> {
        self.function.borrow().blocks[number as usize]
    }

    pub(super) fn number_block(&self, block: ll::Block<'ll>) -> Block {
        Block(self.function.borrow_mut().blocks.insert_full(block).0 as u32)
    }
}
