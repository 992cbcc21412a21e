//! The intrinsics that move raw pointers, and that read and write through them.
//!
//! Each has rules that a compiled program may break unnoticed, and that are checked here.
//! Nothing is optimised away, so a volatile access is a plain one.

use hir::intrinsic::{MemoryOp, PointerOp};

use super::Call;
use crate::errors::Undefined;
use crate::machine::{Fallible, Machine, undefined};
use crate::memory::{Byte, Word};
use crate::places::{Place, Value};

impl Machine<'_> {
    pub(super) fn pointer_op(&mut self, op: PointerOp, call: Call) -> Fallible {
        let value = match op {
            PointerOp::Offset => {
                let [pointer, count] = self.words(call)?;
                let count = count.as_u64().cast_signed();
                let size = self.layout(call.ty)?.size;
                let Some(bytes) = count.checked_mul(size.cast_signed()) else {
                    return undefined(Undefined::OffsetOverflows { count, size });
                };
                Value::Word(self.offset_within_allocation(pointer, bytes.cast_unsigned())?)
            }
            PointerOp::WrappingOffset => {
                let [pointer, count] = self.words(call)?;
                Value::Word(pointer.offset(self.in_bytes(count, call)?))
            }
            PointerOp::OffsetFrom => {
                let [pointer, origin] = self.words(call)?;
                let size = self.layout(call.ty)?.size;
                Value::Word(self.distance(origin, pointer, size)?)
            }

            PointerOp::SliceFromRawParts => {
                let [address, length] = self.words(call)?;
                Value::Wide(address, length)
            }
            PointerOp::SliceLen => {
                let (_, length) = self.pointer_parts(call.args[0])?;
                Value::Word(length.expect("a slice has a length"))
            }
            PointerOp::WithAddressOf => {
                let [pointer] = self.words(call)?;
                Place { pointer, ..self.pointee(call.args[1], call.ty)? }.address()
            }
            PointerOp::FnPtrAddress => call.args[0],
        };
        self.write(call.destination, value)
    }

    pub(super) fn memory_op(&mut self, op: MemoryOp, call: Call) -> Fallible {
        match op {
            MemoryOp::Read | MemoryOp::VolatileLoad => self.read_through(call),
            MemoryOp::Write | MemoryOp::VolatileStore => self.write_through(call),
            MemoryOp::Copy | MemoryOp::CopyNonoverlapping => {
                let [from, to, count] = self.words(call)?;
                let bytes = self.in_bytes(count, call)?;
                let overlaps = from.as_u64().abs_diff(to.as_u64()) < bytes;
                if overlaps && op == MemoryOp::CopyNonoverlapping {
                    return undefined(Undefined::OverlappingCopy);
                }

                self.check_alignment(Place::new(from, call.ty))?;
                self.check_alignment(Place::new(to, call.ty))?;
                self.copy(from, to, bytes)
            }
            MemoryOp::WriteBytes => {
                let [pointer, value, count] = self.words(call)?;
                let bytes = self.in_bytes(count, call)?;
                self.write_bytes(pointer, bytes)?.fill(Byte::plain(value.bits as u8));
                Ok(())
            }
            MemoryOp::CompareBytes => {
                let [left, right, count] = self.words(call)?;
                let left = self.read_plain_bytes(left, count.as_u64())?;
                let right = self.read_plain_bytes(right, count.as_u64())?;
                let order = left.cmp(&right) as i32;
                self.write(
                    call.destination,
                    Value::Word(Word::number(order.cast_unsigned().into())),
                )
            }
        }
    }

    fn read_through(&mut self, call: Call) -> Fallible {
        let source = self.pointee(call.args[0], call.ty)?;
        self.check_alignment(source)?;
        self.write(call.destination, Value::At(source))
    }

    fn write_through(&mut self, call: Call) -> Fallible {
        let target = self.pointee(call.args[0], call.ty)?;
        self.check_alignment(target)?;
        self.write(target, call.args[1])
    }

    /// What so many elements take. A negative count wraps around, and so does adding the result.
    fn in_bytes(&mut self, count: Word, call: Call) -> Fallible<u64> {
        Ok(count.as_u64().wrapping_mul(self.layout(call.ty)?.size))
    }

    /// Every byte that the pointer passes over must be in its allocation.
    fn offset_within_allocation(&self, pointer: Word, bytes: u64) -> Fallible<Word> {
        let moved = pointer.offset(bytes);
        let distance = bytes.cast_signed();
        let lower = if distance < 0 { moved } else { pointer };
        if self.memory.bytes(lower, distance.unsigned_abs()).is_ok() {
            return Ok(moved);
        }

        let allocation = self.memory.target(pointer)?;
        let offset = moved.as_u64().wrapping_sub(allocation.address).cast_signed();
        Err(allocation.fault(Undefined::OffsetOutOfBounds { offset, allocated: allocation.size }))
    }

    /// In elements of `size` bytes, as an `isize`. Equal addresses are 0 apart wherever they came
    /// from.
    fn distance(&self, from: Word, to: Word, size: u64) -> Fallible<Word> {
        let owner = |pointer: Word| pointer.provenance.map(|it| self.memory.borrows.owner_of(it));
        let are_unrelated = owner(from) != owner(to) && from.bits != to.bits;
        if are_unrelated || size == 0 {
            return undefined(Undefined::UnrelatedPointers);
        }
        let bytes = to.as_u64().wrapping_sub(from.as_u64()).cast_signed();
        Ok(Word::number((bytes / size.cast_signed()).cast_unsigned()))
    }
}
