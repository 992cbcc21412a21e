//! The instructions that reserve, find, read and write memory.

use base::{Arch, Few, few};
use codegen::builder::*;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, AtomicRmwOp, InstBuilder, MemFlagsData};

use super::operands::{Base, Emitter, Made, clif_type};
use crate::errors;

/// Cranelift aligns a stack frame to this, and to no more.
pub(super) const STACK_ALIGN: u64 = 16;
/// An offset into a frame must fit in an `i32`.
const LARGEST_SLOT: u64 = 1 << 30;
/// Up to so many bytes are copied or filled by instructions, and more by a call.
const LONGEST_INLINE: u64 = 64;

/// Cranelift may drop a load whose result is not used, unless it is told that the load could trap.
fn flags(how: Access) -> MemFlagsData {
    match how {
        Access::Plain => MemFlagsData::new().with_notrap(),
        Access::Volatile => MemFlagsData::new(),
    }
}

impl Emitter<'_> {
    pub(super) fn stack_slot(&mut self, size: u64, align: u64, name: &str) -> Value {
        if align > STACK_ALIGN {
            return self.over_aligned_slot(size, align, name);
        }
        if size > LARGEST_SLOT {
            self.fail(errors::huge_frame);
        }

        let kind = ir::StackSlotKind::ExplicitSlot;
        let data = ir::StackSlotData::new(kind, size as u32, align.trailing_zeros() as u8);
        let slot = self.clif.ir.create_sized_stack_slot(data);
        let declared = self.origin();
        self.clif.names.name_slot(slot, name, declared);
        self.number_sum(Type::Pointer, Made { base: Base::Slot(slot), offset: 0 })
    }

    /// Takes more bytes than it needs, and finds an aligned address among them as the call starts.
    fn over_aligned_slot(&mut self, size: u64, align: u64, name: &str) -> Value {
        let room = self.stack_slot(size + align, STACK_ALIGN, name);
        if let Some(Made { base: Base::Slot(slot), .. }) = self.made(room) {
            self.clif.names.over_aligned.push(slot);
        }
        let first_block = self.clif.ir.layout.entry_block().expect("a function has begun");
        let here = std::mem::replace(&mut self.here, first_block);

        let past = self.offset(room, align - 1);
        let aligned = self.binary(Binary::And, past, Value::usize(align.wrapping_neg()));
        self.here = here;
        aligned
    }

    pub(super) fn element(&mut self, pointer: Value, stride: u64, index: Value) -> Value {
        let bytes = self.binary(Binary::Mul, index, Value::usize(stride));
        match bytes.kind {
            ValueKind::Constant(bytes) => self.offset(pointer, bytes as u64),
            _ => self.binary(Binary::Add, pointer, bytes),
        }
    }

    /// This takes no instruction yet, if a load could later add the bytes by itself.
    pub(super) fn offset(&mut self, pointer: Value, bytes: u64) -> Value {
        if let ValueKind::Address { symbol, offset } = pointer.kind {
            return Value::address(symbol, offset.wrapping_add(bytes));
        }
        match self.made(pointer).and_then(|made| self.moved_on(made, bytes)) {
            Some(further) => self.number_sum(Type::Pointer, further),
            None => self.binary(Binary::Add, pointer, Value::usize(bytes)),
        }
    }

    fn moved_on(&self, Made { base, offset }: Made, bytes: u64) -> Option<Made> {
        let offset = offset.checked_add(bytes.cast_signed().try_into().ok()?)?;
        let can_be_said = match base {
            Base::Value(_) => true,
            Base::Slot(slot) => offset.cast_unsigned() < self.clif.ir.sized_stack_slots[slot].size,
        };
        can_be_said.then_some(Made { base, offset })
    }

    /// An address as a load or a store takes it: a value, and a number to add.
    fn address(&mut self, pointer: Value) -> (ir::Value, i32) {
        match self.made(pointer) {
            Some(Made { base: Base::Value(base), offset }) => (base, offset),
            Some(Made { base: Base::Slot(_), .. }) | None => (self.operand(pointer), 0),
        }
    }

    pub(super) fn load(&mut self, ty: Type, from: Value, how: Access) -> Value {
        let (base, offset) = self.address(from);
        let loaded = self.ins().load(clif_type(ty), flags(how), base, offset);
        self.number(ty, loaded)
    }

    pub(super) fn store(&mut self, value: Value, to: Value, how: Access) {
        if value.kind == ValueKind::Undefined && how == Access::Plain {
            return;
        }
        let value = self.operand(value);
        let (base, offset) = self.address(to);
        self.ins().store(flags(how), value, base, offset);
    }

    /// A slot that has been read in this way stays in memory.
    pub(super) fn expose(&mut self, address: Value) {
        if let Some(Made { base: Base::Slot(_), .. }) = self.made(address) {
            self.load(Type::BYTE, address, Access::Volatile);
        }
    }

    pub(super) fn copy(&mut self, to: Value, from: Value, size: Value, how: Copying) {
        let Some(pieces) = pieces(size) else {
            let function = if how == Copying::Disjoint { "memcpy" } else { "memmove" };
            self.call_c(function, &[to, from, size], &[]);
            return;
        };

        // All is read before any is written, so the two may overlap.
        let access = if how == Copying::Volatile { Access::Volatile } else { Access::Plain };
        let mut loaded = Vec::new();
        for &(offset, ty) in &pieces {
            let part = self.offset(from, offset);
            loaded.push(self.load(ty, part, access));
        }
        for ((offset, _), value) in pieces.into_iter().zip(loaded) {
            let part = self.offset(to, offset);
            self.store(value, part, access);
        }
    }

    pub(super) fn fill(&mut self, to: Value, byte: Value, size: Value) {
        let (Some(pieces), ValueKind::Constant(byte)) = (pieces(size), byte.kind) else {
            let byte = self.convert(Conversion::IntToInt(Sign::Unsigned), byte, Type::Int(32));
            self.call_c("memset", &[to, byte, size], &[]);
            return;
        };
        let repeated = u128::from_le_bytes([byte as u8; 16]);
        for (offset, ty) in pieces {
            let part = self.offset(to, offset);
            self.store(Value::constant(ty, repeated), part, Access::Plain);
        }
    }

    /// Each of Cranelift's is sequentially consistent, so the order that was asked for is not read.
    pub(super) fn atomic(&mut self, op: Atomic) -> Few<Value> {
        let flags = MemFlagsData::trusted();
        match op {
            Atomic::Load { ty, from, .. } => {
                let at = self.operand(from.pointer);
                let found = self.ins().atomic_load(clif_type(ty), flags, at);
                few![self.number(ty, found)]
            }
            Atomic::Store { value, to, .. } => {
                let [value, at] = self.operands([value, to.pointer]);
                self.ins().atomic_store(flags, value, at);
                few![]
            }
            Atomic::Update { op, at, by, .. } => {
                let [at, amount] = self.operands([at, by]);
                let found = self.ins().atomic_rmw(clif_type(by.ty), flags, update(op), at, amount);
                few![self.number(by.ty, found)]
            }
            Atomic::CompareExchange { at, old, new, .. } => {
                let old = self.with_clear_upper_half(old);
                let [at, expected, replacement] = self.operands([at, old, new]);
                let found = self.ins().atomic_cas(flags, at, expected, replacement);
                let is_replaced = self.ins().icmp(IntCC::Equal, found, expected);
                few![self.number(old.ty, found), self.number(Type::BOOL, is_replaced)]
            }
            // Cranelift moves no access past another, so there is nothing to stop it from doing.
            Atomic::Fence { for_this_thread: true, .. } => few![],
            Atomic::Fence { for_this_thread: false, .. } => {
                self.ins().fence();
                few![]
            }
        }
    }

    /// On Arm, Cranelift's loop for 32 bits compares the whole of two registers, and `wide as u32`
    /// leaves bits in the upper half. A load clears them, and no pass takes a volatile one away.
    fn with_clear_upper_half(&mut self, value: Value) -> Value {
        if self.unit.target.arch != Arch::AArch64 || value.ty != Type::Int(32) {
            return value;
        }
        let slot = self.stack_slot(value.ty.size(), value.ty.size(), "");
        self.store(value, slot, Access::Volatile);
        self.load(value.ty, slot, Access::Volatile)
    }
}

/// A short length that is known, cut into integers with their offsets: 14 is 8, 4 and 2.
fn pieces(size: Value) -> Option<Vec<(u64, Type)>> {
    let ValueKind::Constant(size) = size.kind else { return None };
    let size = u64::try_from(size).ok().filter(|&size| size <= LONGEST_INLINE)?;

    let mut pieces = Vec::new();
    let mut done = 0;
    while done < size {
        let width = 1 << (size - done).min(8).ilog2();
        pieces.push((done, Type::int_of_size(width)));
        done += width;
    }
    Some(pieces)
}

fn update(op: AtomicUpdate) -> AtomicRmwOp {
    match op {
        AtomicUpdate::Swap => AtomicRmwOp::Xchg,
        AtomicUpdate::Add => AtomicRmwOp::Add,
        AtomicUpdate::Sub => AtomicRmwOp::Sub,
        AtomicUpdate::And => AtomicRmwOp::And,
        AtomicUpdate::Or => AtomicRmwOp::Or,
        AtomicUpdate::Xor => AtomicRmwOp::Xor,
    }
}
