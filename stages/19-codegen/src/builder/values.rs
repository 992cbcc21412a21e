//! The nouns of a [`Builder`](super::Builder): types, values and blocks.

use base::Symbol;
use base::target::POINTER_BITS;
use types::fn_abi::{Bank, Chunk};
use types::layout::{Scalar, ScalarKind};

/// What one register can hold, with its width in bits. An integer has no sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// 1, 8, 16, 32, 64 or 128.
    Int(u32),
    /// 32 or 64.
    Float(u32),
    Pointer,
    /// It is only ever loaded, stored and passed on.
    Vector(u32),
}

impl Type {
    pub const BOOL: Type = Type::Int(1);
    pub const BYTE: Type = Type::Int(8);
    pub const USIZE: Type = Type::Int(POINTER_BITS);

    pub fn bits(self) -> u32 {
        match self {
            Type::Int(bits) | Type::Float(bits) | Type::Vector(bits) => bits,
            Type::Pointer => POINTER_BITS,
        }
    }

    /// In bytes.
    pub fn size(self) -> u64 {
        self.bits().div_ceil(8).into()
    }

    pub fn int_of_size(size: u64) -> Type {
        Type::Int(8 * size as u32)
    }

    /// A `bool` is one bit in a register, and one byte in memory.
    pub fn in_register(scalar: Scalar) -> Type {
        if scalar.is_bool() { Type::BOOL } else { Type::in_memory(scalar) }
    }

    pub fn in_memory(scalar: Scalar) -> Type {
        match scalar.kind {
            ScalarKind::Unsigned | ScalarKind::Signed => Type::int_of_size(scalar.size),
            ScalarKind::Float => Type::Float(8 * scalar.size as u32),
            ScalarKind::Pointer => Type::Pointer,
        }
    }

    /// Any type will do that has the right size and goes in the right registers. So two `f32`s
    /// travel as one `f64`.
    pub fn of_chunk(chunk: Chunk) -> Type {
        let bits = 8 * chunk.size as u32;
        match chunk.bank {
            Bank::Integer => Type::Int(bits),
            Bank::Float if bits <= 64 => Type::Float(bits),
            Bank::Float => Type::Vector(bits),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub ty: Type,
    pub kind: ValueKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// Something that the back end has made in this function, and numbered as it likes.
    Made(u32),
    /// These bits, whatever the type is.
    Constant(u128),
    /// So many bytes past a function or a piece of data. The linker works it out.
    Address { symbol: Symbol, offset: u64 },
    /// Any bits at all will do.
    Undefined,
}

impl Value {
    pub fn made(ty: Type, number: usize) -> Value {
        Value { ty, kind: ValueKind::Made(number as u32) }
    }

    /// As many of the low bits as the type has.
    pub fn constant(ty: Type, bits: u128) -> Value {
        Value { ty, kind: ValueKind::Constant(bits & (u128::MAX >> (128 - ty.bits()))) }
    }

    pub fn usize(number: u64) -> Value {
        Value::constant(Type::USIZE, number.into())
    }

    pub fn bool(truth: bool) -> Value {
        Value::constant(Type::BOOL, truth.into())
    }

    pub fn null() -> Value {
        Value::constant(Type::Pointer, 0)
    }

    pub fn address(symbol: Symbol, offset: u64) -> Value {
        Value { ty: Type::Pointer, kind: ValueKind::Address { symbol, offset } }
    }

    pub fn undefined(ty: Type) -> Value {
        Value { ty, kind: ValueKind::Undefined }
    }

    pub fn scalar(scalar: Scalar, bits: u128) -> Value {
        Value::constant(Type::in_register(scalar), bits)
    }

    /// This address, which is known to be a multiple of `align`.
    pub fn aligned(self, align: u64) -> Location {
        Location { pointer: self, align }
    }
}

/// An address to read or write.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub pointer: Value,
    pub align: u64,
}

/// The back end numbers the blocks of a function as it likes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block(pub u32);

/// Where a new block reads best. No block falls through to the next, so any order means the same.
#[derive(Clone, Copy, Debug)]
pub enum Where {
    AfterCurrent,
    Before(Block),
    Last,
}
