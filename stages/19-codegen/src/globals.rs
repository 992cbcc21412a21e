//! Data that is in the executable from the start: statics, the memory of constants, and vtables.
//!
//! ```text
//! static NAME: &str = "Ada";      =>      .Lconst.0:  "Ada"
//!                                         NAME:       the address of .Lconst.0, 03 00 00 ..
//! ```
//!
//! Constant evaluation gave us bytes, with a note at each place that holds a pointer. No address
//! is known before the program is loaded, so each of those becomes a *relocation*: a hole that
//! names its target.

use base::target::POINTER_SIZE;
use base::{Symbol, bug, stable_hash, with_stack};
use mir::unit::{Linkage, Static};
use types::layout::{Scalar, VTableEntry};
use types::{AllocId, Allocation, Binder, DynTy, PointerTarget, Ty};

use crate::builder::{Data, Piece, Type, Value};
use crate::unit::UnitEmitter;

/// Cuts memory at each pointer. `address` is given its target, and the offset into that.
pub fn pieces(
    memory: &Allocation,
    address: impl Fn(PointerTarget, u64) -> Value,
) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for &(offset, target) in &memory.pointers {
        if done < offset as usize {
            pieces.push(Piece::Bytes(&memory.bytes[done..offset as usize]));
        }
        pieces.push(Piece::Word(address(target, number_at(memory, offset, POINTER_SIZE) as u64)));
        done = (offset + POINTER_SIZE) as usize;
    }
    if done < memory.bytes.len() || pieces.is_empty() {
        pieces.push(Piece::Bytes(&memory.bytes[done..]));
    }
    pieces
}

/// The little-endian number at `offset`.
pub fn number_at(memory: &Allocation, offset: u64, size: u64) -> u128 {
    let bytes = &memory.bytes[offset as usize..][..size as usize];
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u128::from(byte))
}

impl UnitEmitter<'_> {
    pub(crate) fn define_static(&self, item: &Static) {
        let Some((linkage, value)) = item.definition else { return };
        self.builder.define_data(&Data {
            section: item.section,
            is_writable: item.writable,
            is_kept: item.is_kept,
            ..Data::new(item.symbol, linkage, value.align, self.contents(&value))
        });
    }

    fn contents<'memory>(&self, memory: &'memory Allocation) -> Vec<Piece<'memory>> {
        pieces(memory, |target, offset| Value::address(self.symbol_of(target), offset))
    }

    /// One scalar of a constant, with no load at run time.
    pub(crate) fn scalar_at(&self, memory: AllocId, offset: u64, scalar: Scalar) -> Value {
        let bits = number_at(&memory, offset, scalar.size);
        match memory.pointers.iter().find(|&&(at, _)| at == offset) {
            Some(&(_, target)) => {
                let pointer = Value::address(self.symbol_of(target), bits as u64);
                self.builder.reinterpret(pointer, Type::in_register(scalar))
            }
            None => Value::scalar(scalar, bits),
        }
    }

    pub(crate) fn address_of(&self, target: PointerTarget) -> Value {
        Value::address(self.symbol_of(target), 0)
    }

    fn symbol_of(&self, target: PointerTarget) -> Symbol {
        if let Some(&known) = self.addresses.borrow().get(&target) {
            return known;
        }
        let symbol = with_stack(|| match target {
            PointerTarget::Function(instance) => self.unit.functions[&instance].symbol,
            PointerTarget::Static(def) => self.unit.statics[&def].symbol,
            PointerTarget::Memory(memory) => self.define_memory(memory),
            PointerTarget::VTable(ty, bounds) => self.define_vtable(ty, bounds),
        });
        self.addresses.borrow_mut().insert(target, symbol);
        symbol
    }

    fn define_memory(&self, memory: AllocId) -> Symbol {
        let contents = self.contents(&memory);
        let Some(owner) = memory.mutable_in else {
            return self.define_read_only("const", contents, memory.align);
        };
        // Every unit must see the same writes, so the linker is told to keep one copy.
        let symbol = Symbol::new(&format!("mutable.{:016x}", stable_hash(&owner)));
        self.builder.define_data(&Data::new(symbol, Linkage::Weak, memory.align, contents));
        symbol
    }

    fn define_vtable(&self, ty: Ty, bounds: Binder<DynTy>) -> Symbol {
        let entries = self.unit.vtables.get(&(ty, bounds));
        let entries = entries.unwrap_or_else(|| bug!("the unit lacks a vtable of `{ty}`"));
        let words = entries.iter().map(|&entry| match entry {
            VTableEntry::Number(number) => Value::usize(number),
            VTableEntry::Function(method) => self.function_address(method),
            VTableEntry::Supertrait(bounds) => self.address_of(PointerTarget::VTable(ty, bounds)),
            VTableEntry::Vacant => Value::null(),
        });
        self.define_read_only("vtable", words.map(Piece::Word).collect(), POINTER_SIZE)
    }

    /// A constant whose address means nothing, so a back end may merge it with an equal one.
    fn define_read_only(&self, kind: &str, contents: Vec<Piece>, align: u64) -> Symbol {
        let number = self.addresses.borrow().len();
        let symbol = Symbol::new(&format!("{}{kind}.{number}", Data::ANONYMOUS));
        let data = Data::new(symbol, Linkage::Internal, align, contents);
        self.builder.define_data(&Data { is_writable: false, ..data });
        symbol
    }
}
