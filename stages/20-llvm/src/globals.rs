//! Data that is in the executable from the start: statics, the memory of constants, and vtables.
//!
//! ```text
//! static NAME: &str = "Ada";      =>      @const = constant [3 x i8] c"Ada"
//!                                         @NAME = constant <{ ptr @const, [8 x i8] c"\03\00.." }>
//! ```
//!
//! Constant evaluation gave us bytes, with a note at each place that holds a pointer. No address
//! is known before the program is loaded, so each of those becomes a *relocation*: a hole that
//! names its target.

use std::ops::Range;

use base::target::POINTER_SIZE;
use base::{bug, stable_hash, with_stack};
use inkwell::module::Linkage;
use inkwell::values::{BasicValue, GlobalValue};
use mir::unit::Static;
use types::layout::{Scalar, VTableEntry};
use types::{AllocId, Binder, DynTy, PointerTarget, Ty};

use crate::builder::{Type, Value};
use crate::unit::{UnitEmitter, llvm_linkage};

/// A stretch of an allocation.
enum Piece {
    Bytes(Range<usize>),
    Pointer { offset: u64, target: PointerTarget },
}

fn pieces(memory: AllocId) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for &(offset, target) in &memory.pointers {
        if done < offset as usize {
            pieces.push(Piece::Bytes(done..offset as usize));
        }
        pieces.push(Piece::Pointer { offset, target });
        done = (offset + POINTER_SIZE) as usize;
    }
    if done < memory.bytes.len() {
        pieces.push(Piece::Bytes(done..memory.bytes.len()));
    }
    pieces
}

/// The little-endian number at `offset`.
pub(crate) fn number_at(memory: AllocId, offset: u64, size: u64) -> u128 {
    let bytes = &memory.bytes[offset as usize..][..size as usize];
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u128::from(byte))
}

impl<'ll> UnitEmitter<'_, 'll> {
    pub(crate) fn declare_static(&self, item: &Static) -> GlobalValue<'ll> {
        let module = &self.llvm.module;
        let symbol = item.symbol.as_str();
        let Some((linkage, value)) = item.definition else {
            let declare = || module.add_global(self.llvm.int_type(8), None, symbol);
            return module.get_global(symbol).unwrap_or_else(declare);
        };
        let global = module.add_global(self.initializer_type(value), None, symbol);
        global.set_linkage(llvm_linkage(linkage));
        global.set_constant(!item.writable);
        global.set_alignment(value.align as u32);
        if let Some(section) = item.section {
            global.set_section(Some(section.as_str()));
        }
        if item.is_kept {
            self.kept.borrow_mut().insert(global);
        }
        global
    }

    /// The type of [`Self::initializer`], which is needed before the pointers' targets exist.
    fn initializer_type(&self, memory: AllocId) -> Type<'ll> {
        if memory.pointers.is_empty() {
            return self.llvm.bytes_type(memory.bytes.len() as u64);
        }
        let types = pieces(memory).into_iter().map(|piece| match piece {
            Piece::Bytes(range) => self.llvm.bytes_type(range.len() as u64),
            Piece::Pointer { .. } => self.llvm.pointer_type(),
        });
        self.llvm.context.struct_type(&types.collect::<Vec<_>>(), true).into()
    }

    pub(crate) fn initializer(&self, memory: AllocId) -> Value<'ll> {
        let bytes = |bytes: &[u8]| Value::from(self.llvm.context.const_string(bytes, false));
        if memory.pointers.is_empty() {
            return bytes(&memory.bytes);
        }
        let values = pieces(memory).into_iter().map(|piece| match piece {
            Piece::Bytes(range) => bytes(&memory.bytes[range]),
            Piece::Pointer { offset, target } => self.pointer_at(memory, offset, target),
        });
        self.llvm.context.const_struct(&values.collect::<Vec<_>>(), true).into()
    }

    /// One scalar of a constant, with no load at run time.
    pub(crate) fn scalar_at(&self, memory: AllocId, offset: u64, scalar: Scalar) -> Value<'ll> {
        match memory.pointers.iter().find(|&&(at, _)| at == offset) {
            Some(&(_, target)) => {
                let pointer = self.pointer_at(memory, offset, target);
                self.llvm.reinterpret(pointer, self.register_type(scalar))
            }
            None => self.scalar(scalar, number_at(memory, offset, scalar.size)),
        }
    }

    /// The scalar that has these bits.
    pub(crate) fn scalar(&self, scalar: Scalar, bits: u128) -> Value<'ll> {
        let number = self.llvm.int(self.llvm.int_type(8 * scalar.size), bits);
        self.llvm.reinterpret(number, self.register_type(scalar))
    }

    fn pointer_at(&self, memory: AllocId, offset: u64, target: PointerTarget) -> Value<'ll> {
        let into_target = number_at(memory, offset, POINTER_SIZE) as u64;
        self.llvm.constant_offset(self.address_of(target), into_target)
    }

    pub(crate) fn address_of(&self, target: PointerTarget) -> Value<'ll> {
        if let Some(&known) = self.anonymous.borrow().get(&target) {
            return known;
        }
        let global = with_stack(|| match target {
            PointerTarget::Function(instance) => self.functions[&instance].as_global_value(),
            PointerTarget::Static(def) => self.statics[&def],
            PointerTarget::Memory(memory) => self.memory(memory),
            PointerTarget::VTable(ty, bounds) => self.vtable(ty, bounds),
        });
        self.anonymous.borrow_mut().insert(target, global.as_basic_value_enum());
        global.as_basic_value_enum()
    }

    fn memory(&self, memory: AllocId) -> GlobalValue<'ll> {
        let contents = self.initializer(memory);
        let Some(owner) = memory.mutable_in else {
            return self.read_only("const", contents, memory.align);
        };
        // Every unit must see the same writes, so the linker is told to keep one copy.
        let name = format!("mutable.{:016x}", stable_hash(&owner));
        let global = self.llvm.module.add_global(contents.get_type(), None, &name);
        global.set_initializer(&contents);
        global.set_alignment(memory.align as u32);
        global.set_linkage(Linkage::WeakAny);
        global
    }

    fn vtable(&self, ty: Ty, bounds: Binder<DynTy>) -> GlobalValue<'ll> {
        let entries = self.unit.vtables.get(&(ty, bounds));
        let entries = entries.unwrap_or_else(|| bug!("the unit lacks a vtable of `{ty}`"));
        let words = entries.iter().map(|&entry| match entry {
            VTableEntry::Number(number) => self.llvm.usize(number),
            VTableEntry::Function(method) => self.function_address(method),
            VTableEntry::Supertrait(bounds) => self.address_of(PointerTarget::VTable(ty, bounds)),
            VTableEntry::Vacant => self.llvm.pointer_type().const_zero(),
        });
        let words = self.llvm.context.const_struct(&words.collect::<Vec<_>>(), false);
        self.read_only("vtable", words.into(), POINTER_SIZE)
    }

    /// A constant whose address means nothing, so LLVM may merge it with an equal one.
    fn read_only(&self, kind: &str, contents: Value<'ll>, align: u64) -> GlobalValue<'ll> {
        let name = format!("{kind}.{}", self.anonymous.borrow().len());
        let global = self.llvm.module.add_global(contents.get_type(), None, &name);
        global.set_initializer(&contents);
        global.set_alignment(align as u32);
        global.set_constant(true);
        global.set_unnamed_addr(true);
        global.set_linkage(Linkage::Private);
        global
    }
}
