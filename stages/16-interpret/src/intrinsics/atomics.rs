//! The atomic operations.
//!
//! Threads take turns on one machine, so every step is atomic already, and a read always gives the
//! latest value. An `Ordering` matters only for what the threads learn of each other, in `races`.

use base::bug;
use hir::intrinsic::{AtomicOp, AtomicUpdate};
use mir::{BinOp, arithmetic};
use types::*;

use super::Call;
use crate::history::Action;
use crate::machine::{Fallible, Machine};
use crate::memory::{Word, decode, encode};
use crate::places::{Place, Value};
use crate::races::Ordering;

/// The integer that an operation is on.
#[derive(Clone, Copy)]
pub(crate) struct Atomic {
    pub pointer: Word,
    pub size: u64,
}

impl Machine<'_> {
    pub(super) fn atomic_op(&mut self, op: AtomicOp, call: Call) -> Fallible {
        match op {
            AtomicOp::Load => {
                let atomic = self.atomic(call)?;
                let ordering = self.ordering(call.args[1])?;
                let value = self.atomic_read(atomic, ordering)?;
                self.write(call.destination, Value::Word(value))
            }
            AtomicOp::Store => {
                let atomic = self.atomic(call)?;
                let [_, new] = self.words(call)?;
                let ordering = self.ordering(call.args[2])?;
                self.atomic_write(atomic, new, ordering, false)
            }
            AtomicOp::CompareExchange => self.compare_exchange(call),
            AtomicOp::Fence => {
                let ordering = self.ordering(call.args[0])?;
                self.clocks.fence(ordering);
                Ok(())
            }
            // It tells no other thread anything.
            AtomicOp::CompilerFence => Ok(()),
        }
    }

    pub(super) fn atomic_update(&mut self, op: AtomicUpdate, call: Call) -> Fallible {
        let atomic = self.atomic(call)?;
        let [_, operand] = self.words(call)?;
        let ordering = self.ordering(call.args[2])?;
        let old = self.atomic_read(atomic, ordering)?;

        let apply = |op| {
            let result = arithmetic::binary(op, call.ty, old.bits, operand.bits);
            Word::from(result.expect("only a division can fail").0)
        };
        let new = match op {
            AtomicUpdate::Swap => operand,
            AtomicUpdate::Add => apply(BinOp::Add),
            AtomicUpdate::Sub => apply(BinOp::Sub),
            AtomicUpdate::And => apply(BinOp::BitAnd),
            AtomicUpdate::Or => apply(BinOp::BitOr),
            AtomicUpdate::Xor => apply(BinOp::BitXor),
        };
        self.atomic_write(atomic, new, ordering, true)?;
        self.write(call.destination, Value::Word(old))
    }

    fn compare_exchange(&mut self, call: Call) -> Fallible {
        let atomic = self.atomic(call)?;
        let [_, expected, new] = self.words(call)?;
        // Even one that fails needs memory that may be written.
        self.prepare_allocation(self.memory.target(atomic.pointer)?.kind, true)?;

        let old = decode(self.memory.bytes(atomic.pointer, atomic.size)?)?;
        let is_expected = old.bits == expected.bits;
        let ordering = self.ordering(call.args[if is_expected { 3 } else { 4 }])?;
        self.atomic_read(atomic, ordering)?;
        if is_expected {
            self.atomic_write(atomic, new, ordering, true)?;
        }
        self.write_pair(call.destination, old, is_expected)
    }

    /// The news comes first, since the read itself is after all that it tells of.
    pub fn atomic_read(&mut self, atomic: Atomic, ordering: Ordering) -> Fallible<Word> {
        let Atomic { pointer, size } = atomic;
        self.receive_news(pointer, size, ordering)?;
        self.prepare_access(pointer, size, Action::AtomicRead)?;
        decode(self.memory.bytes(pointer, size)?)
    }

    fn atomic_write(
        &mut self,
        Atomic { pointer, size }: Atomic,
        value: Word,
        ordering: Ordering,
        is_update: bool,
    ) -> Fallible {
        self.prepare_access(pointer, size, Action::AtomicWrite)?;
        encode(value, self.memory.bytes_mut(pointer, size)?);
        self.leave_news(pointer, size, ordering, is_update)
    }

    fn atomic(&mut self, call: Call) -> Fallible<Atomic> {
        let [pointer] = self.words(call)?;
        self.check_alignment(Place::new(pointer, call.ty))?;
        Ok(Atomic { pointer, size: self.layout(call.ty)?.size })
    }

    /// Reads the library's `atomic::Ordering`.
    fn ordering(&mut self, value: Value) -> Fallible<Ordering> {
        // A pass may have turned it into a bare number. To acquire and release invents no race.
        let Value::At(place) = value else {
            return Ok(Ordering { acquires: true, releases: true });
        };
        let TyKind::Adt(def, _) = place.ty.kind() else { bug!("`{}` is no ordering", place.ty) };
        let variant = self.variant_of(place)? as usize;
        let name = self.cx.adt_def(def).variants[variant].def.name();
        Ok(Ordering {
            acquires: name != "Relaxed" && name != "Release",
            releases: name != "Relaxed" && name != "Acquire",
        })
    }
}
