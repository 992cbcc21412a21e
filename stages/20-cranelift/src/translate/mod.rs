//! Cranelift as a [`codegen::Builder`].
//!
//! CLIF is plainer than the trait. It has no pointers and no `bool`, which become `i64` and `i8`. A
//! constant is an instruction, and so is the address of a symbol. What it has no instruction for,
//! such as `%` on floats, is a call of C's library.

mod arithmetic;
mod assembly;
mod calls;
mod convention;
mod floats;
mod memory;
mod module;
mod names;
mod operands;
mod switch;
mod wide;

use std::cell::{RefCell, RefMut};

use base::{Few, Origin, Symbol};
use codegen::builder::*;
use cranelift_codegen::ir::{InstBuilder, TrapCode};
use mir::SourceScope;
use mir::unit::CodegenUnit;

use crate::Fallible;
pub(crate) use module::{Bytes, Clif, Module, Symbols, Target};
pub(crate) use names::Names;
use operands::Emitter;
pub(crate) use operands::constant;

/// Any code will do: nothing looks at why the process was stopped.
const TRAP: TrapCode = TrapCode::unwrap_user(1);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Object,
    /// Names are kept too.
    Listing,
}

pub(crate) fn unit(unit: &CodegenUnit, purpose: Purpose) -> Fallible<Module<'_>> {
    let translator = Translator(RefCell::new(Emitter::new(unit, purpose)));
    codegen::lower(unit, &translator)?;
    translator.0.into_inner().finish()
}

struct Translator<'a>(RefCell<Emitter<'a>>);

impl<'a> Translator<'a> {
    fn emit(&self) -> RefMut<'_, Emitter<'a>> {
        self.0.borrow_mut()
    }
}

impl Builder for Translator<'_> {
    fn define_data(&self, data: &Data) {
        self.emit().module.add_data(data);
    }

    fn begin_function(&self, function: &Definition) -> Vec<Value> {
        self.emit().begin_function(function)
    }

    fn end_function(&self) {
        self.emit().end_function();
    }

    fn new_block(&self, name: &str, position: Where) -> Block {
        let mut emit = self.emit();
        let block = emit.new_block(position);
        if emit.purpose == Purpose::Listing {
            emit.clif.names.blocks.insert(block, Symbol::new(name));
        }
        Block(block.as_u32())
    }

    fn enter(&self, block: Block) {
        self.emit().here = operands::block(block);
    }

    fn current_block(&self) -> Block {
        Block(self.emit().here.as_u32())
    }

    fn unary(&self, op: Unary, value: Value) -> Value {
        self.emit().unary(op, value)
    }

    fn binary(&self, op: Binary, left: Value, right: Value) -> Value {
        self.emit().binary(op, left, right)
    }

    fn with_overflow(&self, op: Checked, sign: Sign, left: Value, right: Value) -> (Value, Value) {
        self.emit().with_overflow(op, sign, left, right)
    }

    fn compare(&self, op: Comparison, sign: Sign, left: Value, right: Value) -> Value {
        self.emit().compare(op, sign, left, right)
    }

    fn select(&self, test: Value, yes: Value, no: Value) -> Value {
        let mut emit = self.emit();
        let [test, if_yes, if_no] = emit.operands([test, yes, no]);
        let chosen = emit.ins().select(test, if_yes, if_no);
        emit.number(yes.ty, chosen)
    }

    fn convert(&self, how: Conversion, value: Value, to: Type) -> Value {
        self.emit().convert(how, value, to)
    }

    fn float_function(&self, op: FloatOp, arguments: &[Value]) -> Value {
        self.emit().float_function(op, arguments)
    }

    fn stack_slot(&self, size: u64, align: u64, name: &str) -> Value {
        self.emit().stack_slot(size, align, name)
    }

    fn element(&self, pointer: Value, stride: u64, index: Value, _in_bounds: bool) -> Value {
        self.emit().element(pointer, stride, index)
    }

    fn load(&self, ty: Type, from: Location, how: Access) -> Value {
        self.emit().load(ty, from.pointer, how)
    }

    fn store(&self, value: Value, to: Location, how: Access) {
        self.emit().store(value, to.pointer, how);
    }

    fn copy(&self, to: Location, from: Location, size: Value, how: Copying) {
        self.emit().copy(to.pointer, from.pointer, size, how);
    }

    fn fill(&self, to: Location, byte: Value, size: Value) {
        self.emit().fill(to.pointer, byte, size);
    }

    fn atomic(&self, op: Atomic) -> Few<Value> {
        self.emit().atomic(op)
    }

    fn call(
        &self,
        signature: &Signature,
        callee: Value,
        arguments: &[Value],
        landing_pad: Option<Block>,
    ) -> Few<Value> {
        self.emit().call(signature, callee, arguments, landing_pad.map(operands::block))
    }

    /// A panic is a *forced* unwinding, which stops at every pad. So none has to say that it catches.
    fn landing_pad(&self, _catches: bool) -> Value {
        let mut emit = self.emit();
        let pad = emit.here;
        let exception = emit.exception_at(pad);
        emit.number(Type::Pointer, exception)
    }

    /// To Cranelift a trap ends a block, so what `codegen` adds to this one goes in another.
    fn abort(&self) {
        let mut emit = self.emit();
        emit.ins().trap(TRAP);
        emit.here = emit.new_block(Where::AfterCurrent);
    }

    fn jump(&self, to: Block) {
        self.emit().ins().jump(operands::block(to), &[]);
    }

    fn branch(&self, test: Value, yes: Block, no: Block) {
        let mut emit = self.emit();
        let test = emit.operand(test);
        emit.ins().brif(test, operands::block(yes), &[], operands::block(no), &[]);
    }

    fn switch(&self, on: Value, cases: &[(u128, Block)], otherwise: Block) {
        let mut cases: Vec<_> =
            cases.iter().map(|&(bits, to)| (bits, operands::block(to))).collect();
        cases.sort_unstable();
        self.emit().switch(on, &cases, operands::block(otherwise));
    }

    fn ret(&self, results: &[Value]) {
        self.emit().ret(results);
    }

    fn resume(&self, exception: Value) {
        let mut emit = self.emit();
        emit.call_c("_Unwind_Resume", &[exception], &[]);
        emit.ins().trap(TRAP);
    }

    fn unreachable(&self) {
        self.emit().ins().trap(TRAP);
    }

    fn inline_assembly(&self, call: &InlineAssembly) -> Result<Vec<Value>, Unsupported> {
        self.emit().inline_assembly(call).ok_or(Unsupported)
    }
}

impl Hints for Translator<'_> {
    fn locate(&self, position: Option<(Origin, SourceScope)>) {
        self.emit().locate(position);
    }

    fn name(&self, value: Value, name: &str) {
        self.emit().name(value, name);
    }

    fn expose(&self, address: Value) {
        self.emit().expose(address);
    }
}
