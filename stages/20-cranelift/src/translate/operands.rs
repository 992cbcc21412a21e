//! The function that is being built, and what `codegen`'s values are in it.
//!
//! A constant or an address becomes an instruction only where it is used. Were it made once, it
//! would hold a register all the way from there to its last use.

use base::{Diagnostic, HashMap, Origin, Symbol};
use codegen::builder::{Block, Type, Value, ValueKind, Where};
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::{self, InsertBuilder, InstBuilder, InstInserterBase, SourceLoc, types};
use mir::SourceScope;
use mir::unit::CodegenUnit;

use super::convention::Convention;
use super::{Clif, Module, Purpose, Target};
use crate::Fallible;

pub(super) const POINTER: ir::Type = types::I64;

pub(super) struct Emitter<'a> {
    pub(super) unit: &'a CodegenUnit,
    pub(super) purpose: Purpose,
    pub(super) module: Module<'a>,
    /// The first thing that Cranelift cannot do.
    failure: Option<Diagnostic>,

    // The rest is about the current function.
    pub(super) clif: Clif<'a>,
    pub(super) here: ir::Block,
    position: SourceLoc,
    /// What each [`ValueKind::Made`] stands for.
    made: Vec<Made>,
    pub(super) convention: Convention,
    /// Where its caller wants the result, if that is not in registers.
    pub(super) result_address: Option<ir::Value>,
    /// Each is declared once in a function.
    pub(super) imports: Imports,
}

/// `base + offset`. A load or a store can do the adding itself.
#[derive(Clone, Copy)]
pub(super) struct Made {
    pub(super) base: Base,
    pub(super) offset: i32,
}

#[derive(Clone, Copy)]
pub(super) enum Base {
    Value(ir::Value),
    Slot(ir::StackSlot),
}

#[derive(Default)]
pub(super) struct Imports {
    pub(super) signatures: HashMap<ir::Signature, ir::SigRef>,
    pub(super) functions: HashMap<(Target, ir::SigRef), ir::FuncRef>,
    addresses: HashMap<Symbol, ir::GlobalValue>,
}

pub(super) fn clif_type(ty: Type) -> ir::Type {
    match ty {
        Type::BOOL => types::I8,
        Type::Int(bits) => ir::Type::int(bits as u16).expect("a width is a power of two"),
        Type::Float(32) => types::F32,
        Type::Float(_) => types::F64,
        Type::Pointer => POINTER,
        // A wider one is only ever the operand of an `asm!`, which will be refused.
        Type::Vector(_) => types::I64X2,
    }
}

pub(super) fn block(Block(number): Block) -> ir::Block {
    ir::Block::from_u32(number)
}

/// The instruction for a constant of any type.
pub(crate) fn constant(at: &mut FuncCursor, ty: ir::Type, bits: u128) -> ir::Value {
    match ty {
        types::F32 => at.ins().f32const(Ieee32::with_bits(bits as u32)),
        types::F64 => at.ins().f64const(Ieee64::with_bits(bits as u64)),
        types::I128 => {
            let low = constant(at, types::I64, bits);
            let high = constant(at, types::I64, bits >> 64);
            at.ins().iconcat(low, high)
        }
        _ if ty.is_vector() => {
            let bytes = at.func.dfg.constants.insert(bits.to_le_bytes().as_slice().into());
            at.ins().vconst(ty, bytes)
        }
        _ => at.ins().iconst(ty, bits as i64),
    }
}

impl<'a> Emitter<'a> {
    pub(super) fn new(unit: &'a CodegenUnit, purpose: Purpose) -> Emitter<'a> {
        Emitter {
            unit,
            purpose,
            module: Module::new(unit),
            failure: None,
            clif: Clif::blank(),
            here: ir::Block::from_u32(0),
            position: SourceLoc::default(),
            made: Vec::new(),
            convention: Convention::default(),
            result_address: None,
            imports: Imports::default(),
        }
    }

    pub(super) fn end_function(&mut self) {
        self.module.functions.push(std::mem::replace(&mut self.clif, Clif::blank()));
        self.position = SourceLoc::default();
        self.made.clear();
        self.imports = Imports::default();
    }

    pub(super) fn finish(self) -> Fallible<Module<'a>> {
        match self.failure {
            Some(error) => Err(error.into()),
            None => Ok(self.module),
        }
    }

    /// Reports an error about the code that is being built.
    pub(super) fn fail(&mut self, error: fn(Option<Origin>) -> Diagnostic) {
        let here = self.origin();
        let function = self.clif.source.map(|(_, body)| body.origin);
        self.failure.get_or_insert_with(|| error(here.or(function)));
    }

    /// Adds an instruction to the current block.
    pub(super) fn ins(&mut self) -> InsertBuilder<'_, AtEnd<'_>> {
        InsertBuilder::new(AtEnd {
            function: &mut self.clif.ir,
            block: self.here,
            position: self.position,
        })
    }

    pub(super) fn new_block(&mut self, position: Where) -> ir::Block {
        let ir = &mut self.clif.ir;
        let new = ir.dfg.make_block();
        match position {
            Where::AfterCurrent => ir.layout.insert_block_after(new, self.here),
            Where::Before(next) => ir.layout.insert_block(new, block(next)),
            Where::Last => ir.layout.append_block(new),
        }
        new
    }

    pub(super) fn locate(&mut self, position: Option<(Origin, SourceScope)>) {
        self.position = match position {
            Some(position) => SourceLoc::new(self.clif.origins.insert_full(position).0 as u32),
            None => SourceLoc::default(),
        };
    }

    pub(super) fn origin(&self) -> Option<Origin> {
        self.clif.origins.get_index(self.position.bits() as usize).map(|&(origin, _)| origin)
    }

    pub(super) fn name(&mut self, value: Value, name: &str) {
        if let Some(Made { base: Base::Value(value), offset: 0 }) = self.made(value) {
            self.clif.names.name_value(value, name);
        }
    }

    /// What `codegen` is to call the result of an instruction.
    pub(super) fn number(&mut self, ty: Type, result: ir::Value) -> Value {
        self.number_sum(ty, Made { base: Base::Value(result), offset: 0 })
    }

    pub(super) fn number_sum(&mut self, ty: Type, made: Made) -> Value {
        self.made.push(made);
        Value::made(ty, self.made.len() - 1)
    }

    pub(super) fn made(&self, value: Value) -> Option<Made> {
        let ValueKind::Made(number) = value.kind else { return None };
        Some(self.made[number as usize])
    }

    pub(super) fn operand(&mut self, value: Value) -> ir::Value {
        match value.kind {
            ValueKind::Made(number) => self.sum(self.made[number as usize]),
            ValueKind::Constant(bits) => self.constant(clif_type(value.ty), bits),
            ValueKind::Undefined => self.constant(clif_type(value.ty), 0),
            ValueKind::Address { symbol, offset } => {
                let start = self.address_of(symbol);
                self.plus(start, offset.cast_signed())
            }
        }
    }

    pub(super) fn operands<const N: usize>(&mut self, values: [Value; N]) -> [ir::Value; N] {
        values.map(|value| self.operand(value))
    }

    pub(super) fn constant(&mut self, ty: ir::Type, bits: u128) -> ir::Value {
        let at = FuncCursor::new(&mut self.clif.ir).with_srcloc(self.position);
        constant(&mut at.at_bottom(self.here), ty, bits)
    }

    pub(super) fn sum(&mut self, Made { base, offset }: Made) -> ir::Value {
        match base {
            Base::Value(base) => self.plus(base, offset.into()),
            Base::Slot(slot) => self.ins().stack_addr(POINTER, slot, offset),
        }
    }

    fn plus(&mut self, address: ir::Value, bytes: i64) -> ir::Value {
        if bytes == 0 { address } else { self.ins().iadd_imm_s(address, bytes) }
    }

    /// It may be in a shared library, so it is read from a table that the loader fills.
    fn address_of(&mut self, symbol: Symbol) -> ir::Value {
        let Emitter { module: Module { symbols, .. }, clif: Clif { ir, .. }, .. } = self;
        let global = *self.imports.addresses.entry(symbol).or_insert_with(|| {
            let name = ir.declare_imported_user_function(symbols.number(Target::Symbol(symbol)));
            ir.create_global_value(ir::GlobalValueData::Symbol {
                name: ir::ExternalName::user(name),
                offset: 0.into(),
                colocated: false,
                tls: false,
            })
        });
        self.ins().symbol_value(POINTER, global)
    }
}

/// Where Cranelift's own builder puts what it makes.
pub(super) struct AtEnd<'f> {
    function: &'f mut ir::Function,
    block: ir::Block,
    position: SourceLoc,
}

impl<'f> InstInserterBase<'f> for AtEnd<'f> {
    fn data_flow_graph(&self) -> &ir::DataFlowGraph {
        &self.function.dfg
    }

    fn data_flow_graph_mut(&mut self) -> &mut ir::DataFlowGraph {
        &mut self.function.dfg
    }

    fn insert_aux_inst(&mut self, instruction: ir::Inst) {
        self.function.layout.append_inst(instruction, self.block);
        if !self.position.is_default() {
            self.function.set_srcloc(instruction, self.position);
        }
    }

    fn insert_built_inst(mut self, instruction: ir::Inst) -> &'f mut ir::DataFlowGraph {
        self.insert_aux_inst(instruction);
        &mut self.function.dfg
    }
}
