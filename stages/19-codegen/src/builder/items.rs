//! What goes into an object, as a [`Builder`](super::Builder) is told of it.

use base::Symbol;
use mir::unit::{Function, Linkage};
use mir::{Body, Operand};

use super::{Signature, Type, Value};

/// A function whose code follows.
pub struct Definition<'a> {
    pub symbol: Symbol,
    pub linkage: Linkage,
    pub section: Option<Symbol>,
    pub signature: Signature,
    /// What it is made from. The C `main` is made from nothing.
    pub source: Option<(&'a Function, &'a Body)>,
}

/// Bytes that are in the executable from the start.
pub struct Data<'a> {
    pub symbol: Symbol,
    pub linkage: Linkage,
    pub section: Option<Symbol>,
    pub align: u64,
    pub is_writable: bool,
    /// Not even the linker may drop it.
    pub is_kept: bool,
    pub pieces: Vec<Piece<'a>>,
}

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Bytes(&'a [u8]),
    /// A constant or an address, of the size of a pointer.
    Word(Value),
}

impl<'a> Data<'a> {
    /// An assembler keeps a symbol that starts like this to itself.
    pub const ANONYMOUS: &'static str = ".L";

    /// Writable data in the usual section.
    pub fn new(symbol: Symbol, linkage: Linkage, align: u64, pieces: Vec<Piece<'a>>) -> Self {
        Data { symbol, linkage, section: None, align, is_writable: true, is_kept: false, pieces }
    }

    /// For a constant whose address means nothing, a name such as `const.3`.
    pub fn anonymous_name(symbol: Symbol) -> Option<&'static str> {
        symbol.as_str().strip_prefix(Data::ANONYMOUS)
    }
}

/// One `asm!`, with its operands.
pub struct InlineAssembly<'a> {
    pub assembly: hir::Assembly,
    pub inputs: &'a [Value],
    pub outputs: &'a [Type],
    /// Each `const` and `sym`.
    pub constants: &'a [Operand],
}

/// The back end has no way to do what it was asked.
pub struct Unsupported;
