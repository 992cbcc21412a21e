//! LLVM as a [`codegen::Builder`].
//!
//! Nearly every method is one instruction of LLVM's, since the trait was drawn from those. What is
//! left to do is to look up the operands, which `codegen` knows only by their numbers.

mod assembly;
mod assembly_text;
mod atomics;
mod attributes;
mod calls;
mod hints;
mod items;
mod operations;
mod values;

use std::cell::RefCell;

use base::{Diagnostic, Few, HashMap, IndexSet, Symbol};
use codegen::builder::*;
use inkwell::values::GlobalValue;
use mir::unit::{CodegenUnit, Function};

use crate::builder as ll;
use crate::debug_info::{DebugInfo, Scopes};

struct Translator<'a, 'll> {
    llvm: &'a ll::Builder<'ll>,
    unit: &'a CodegenUnit,
    debug_info: Option<DebugInfo<'a, 'll>>,
    globals: RefCell<HashMap<Symbol, GlobalValue<'ll>>>,
    /// The globals that must reach the program, though LLVM sees nothing use them.
    kept: RefCell<IndexSet<GlobalValue<'ll>>>,
    /// Those that LLVM must keep for the sake of a `sym`. The linker can see that use.
    named_in_text: RefCell<IndexSet<GlobalValue<'ll>>>,
    /// The text of the naked functions and of each `global_asm!`.
    bare_instructions: RefCell<String>,
    function: RefCell<Numbered<'ll>>,
}

/// What the numbers of the current function stand for.
#[derive(Default)]
struct Numbered<'ll> {
    values: Vec<ll::Value<'ll>>,
    blocks: IndexSet<ll::Block<'ll>>,
    scopes: Option<Scopes<'ll>>,
}

/// Fills the builder's module.
pub(crate) fn unit(
    lower: codegen::Lowering,
    llvm: &ll::Builder,
    unit: &CodegenUnit,
) -> Result<codegen::Addresses, Box<Diagnostic>> {
    let translator = Translator {
        llvm,
        unit,
        debug_info: DebugInfo::new(llvm, unit),
        globals: RefCell::default(),
        kept: RefCell::default(),
        named_in_text: RefCell::default(),
        bare_instructions: RefCell::default(),
        function: RefCell::default(),
    };
    translator.declare_items();
    let addresses = lower(unit, &translator)?;

    llvm.module.set_inline_assembly(&translator.bare_instructions.borrow());
    llvm.keep("llvm.used", &translator.kept.borrow());
    llvm.keep("llvm.compiler.used", &translator.named_in_text.borrow());
    if let Some(info) = &translator.debug_info {
        info.finish();
    }
    Ok(addresses)
}

impl Builder for Translator<'_, '_> {
    fn define_data(&self, data: &Data) {
        self.data(data);
    }

    fn begin_function(&self, function: &Definition) -> Vec<Value> {
        self.start(function)
    }

    fn end_function(&self) {
        self.function.take();
        self.llvm.raw.unset_current_debug_location();
    }

    fn new_block(&self, name: &str, position: Where) -> Block {
        let context = self.llvm.context;
        self.number_block(match position {
            Where::AfterCurrent => self.llvm.block(name),
            Where::Before(next) => context.prepend_basic_block(self.block(next), name),
            Where::Last => context.append_basic_block(self.llvm.current_function(), name),
        })
    }

    fn enter(&self, block: Block) {
        self.llvm.enter(self.block(block));
    }

    fn current_block(&self) -> Block {
        self.number_block(self.llvm.current_block())
    }

    fn unary(&self, op: Unary, value: Value) -> Value {
        self.number(value.ty, self.unary_operation(op, self.value(value)))
    }

    fn binary(&self, op: Binary, left: Value, right: Value) -> Value {
        self.number(left.ty, self.binary_operation(op, self.value(left), self.value(right)))
    }

    fn with_overflow(&self, op: Checked, sign: Sign, left: Value, right: Value) -> (Value, Value) {
        let name = operations::overflow_intrinsic(op, sign);
        let pair = self.llvm.compute(name, &self.values(&[left, right]));
        let (wrapped, overflowed) = self.llvm.unpack(pair);
        (self.number(left.ty, wrapped), self.number(Type::BOOL, overflowed))
    }

    fn compare(&self, op: Comparison, sign: Sign, left: Value, right: Value) -> Value {
        self.number(Type::BOOL, self.comparison(op, sign, self.value(left), self.value(right)))
    }

    fn select(&self, test: Value, yes: Value, no: Value) -> Value {
        self.number(yes.ty, self.llvm.select(self.value(test), self.value(yes), self.value(no)))
    }

    fn convert(&self, how: Conversion, value: Value, to: Type) -> Value {
        self.number(to, self.conversion(how, value, to))
    }

    fn float_function(&self, op: FloatOp, arguments: &[Value]) -> Value {
        self.number(arguments[0].ty, self.float_intrinsic(op, &self.values(arguments)))
    }

    /// An `alloca` anywhere but in the first block would take new bytes each time that it ran.
    fn stack_slot(&self, size: u64, align: u64, name: &str) -> Value {
        let here = self.llvm.current_block();
        self.enter(Block(0));
        let slot = self.llvm.alloca(size, align, name);
        self.llvm.enter(here);
        self.number(Type::Pointer, slot)
    }

    fn element(&self, pointer: Value, stride: u64, index: Value, in_bounds: bool) -> Value {
        let address = self.llvm.element(self.value(pointer), stride, self.value(index), in_bounds);
        self.number(Type::Pointer, address)
    }

    fn load(&self, ty: Type, from: Location, how: Access) -> Value {
        let at = self.value(from.pointer);
        self.number(ty, self.llvm.load(self.ty(ty), at, from.align, how.into()))
    }

    fn store(&self, value: Value, to: Location, how: Access) {
        self.llvm.store(self.value(value), self.value(to.pointer), to.align, how.into());
    }

    fn copy(&self, to: Location, from: Location, size: Value, how: Copying) {
        let to = (self.value(to.pointer), to.align);
        let from = (self.value(from.pointer), from.align);
        if let (Copying::Volatile, ValueKind::Constant(size)) = (how, size.kind) {
            self.llvm.copy_volatile(to, from, size as u64);
        } else {
            self.llvm.copy(to, from, self.value(size), how == Copying::MayOverlap);
        }
    }

    fn fill(&self, to: Location, byte: Value, size: Value) {
        self.llvm.fill(self.value(to.pointer), to.align, self.value(byte), self.value(size));
    }

    fn atomic(&self, op: Atomic) -> Few<Value> {
        self.atomic_in_each_order(op)
    }

    fn thread_word(&self) -> Value {
        self.number(Type::Pointer, self.thread_word_global().as_pointer_value().into())
    }

    fn call(
        &self,
        signature: &Signature,
        callee: Value,
        arguments: &[Value],
        landing_pad: Option<Block>,
    ) -> Few<Value> {
        self.call_or_invoke(signature, callee, arguments, landing_pad)
    }

    fn landing_pad(&self, catches: bool) -> Value {
        self.number(Type::Pointer, self.llvm.landing_pad(catches))
    }

    fn abort(&self) {
        self.llvm.intrinsic("llvm.trap", &[], &[]);
    }

    fn jump(&self, to: Block) {
        self.llvm.jump(self.block(to));
    }

    fn branch(&self, test: Value, yes: Block, no: Block) {
        self.llvm.branch(self.value(test), self.block(yes), self.block(no));
    }

    fn switch(&self, on: Value, cases: &[(u128, Block)], otherwise: Block) {
        let cases: Vec<_> = cases.iter().map(|&(bits, block)| (bits, self.block(block))).collect();
        self.llvm.switch(self.value(on), &cases, self.block(otherwise));
    }

    fn ret(&self, results: &[Value]) {
        self.llvm.ret(match self.values(results)[..] {
            [] => None,
            [only] => Some(only),
            ref several => Some(self.llvm.pack(several)),
        });
    }

    fn resume(&self, exception: Value) {
        self.llvm.resume(self.value(exception));
    }

    fn unreachable(&self) {
        self.llvm.unreachable();
    }

    fn inline_assembly(&self, call: &InlineAssembly) -> Result<Vec<Value>, Unsupported> {
        Ok(self.assembly(call))
    }

    fn bare_assembly(&self, function: &Function) -> Result<(), Unsupported> {
        *self.bare_instructions.borrow_mut() += &self.naked_text(function);
        Ok(())
    }
}
