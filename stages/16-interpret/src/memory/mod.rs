//! Memory as a set of separate allocations, and the checks on every access to it.
//!
//! A pointer is an address *and* the allocation that it was derived from, its *provenance*. So a
//! pointer that has walked into a neighbour, or outlived its target, is wrong even though the
//! address is that of some live byte.
//!
//! Allocations lie in numbered slots. A provenance is a slot's number and a count of that slot's
//! uses, so it stops matching once the slot is used again. Addresses are never used again.
//!
//! In a program, a provenance may name a borrow instead, and the borrow names the allocation. See
//! `aliasing`.

mod allocation;
mod bytes;

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use base::{Origin, Symbol};

use crate::aliasing::{Borrows, Claim, Tag};
use crate::errors::{Unable, Undefined, Unwatchable};
use crate::history::History;
use crate::machine::{Fallible, Stop, undefined};
pub(crate) use allocation::{Allocation, Kind, Variable};
pub(crate) use bytes::{Byte, Provenance, Word, decode, encode, why_no_value};

/// The low bits of a provenance are its slot, counted from 1.
const SLOTS: u32 = 1 << 24;
/// The count of a slot's uses wraps around here. The bit above is set in a borrow's provenance.
const PROVENANCES: u32 = 1 << 31;
/// No allocation is larger, in bytes.
const SIZE_LIMIT: u64 = 1 << 28;
/// No address is lower, so that a small number is never one.
const LOWEST_ADDRESS: u64 = 1 << 16;

/// How much room a run may take.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// The most that memory may [weigh](Memory::weight).
    pub weight: u64,
    /// So many freed locals, and so many freed blocks, are remembered. An error can then say where
    /// a dangling pointer's target went.
    pub graveyard: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { weight: u64::MAX, graveyard: 1 << 16 }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Memory {
    pub limits: Limits,
    /// That of their histories is a part of it.
    live_weight: u64,
    slots: Vec<Allocation>,
    vacant: Vec<usize>,
    last_address: u64,
    blocks_numbered: u32,
    /// Locals die so much faster than blocks of the heap that they would crowd them out.
    dead_locals: VecDeque<usize>,
    dead_blocks: VecDeque<usize>,
    /// The allocations that a pointer cast to an integer has pointed into, by address.
    exposed: BTreeMap<u64, Provenance>,
    pub borrows: Borrows,
}

impl Memory {
    pub fn allocate(
        &mut self,
        kind: Kind,
        size: u64,
        align: u64,
        made_at: Option<Origin>,
    ) -> Fallible<Word> {
        let slot = self.vacant.pop().unwrap_or(self.slots.len());
        if self.weight().saturating_add(weight_of(size)) > self.limits.weight {
            return Err(Unwatchable::Size.into());
        }
        if size > SIZE_LIMIT {
            return Err(Unable::TooLarge(size).into());
        }
        if slot + 1 >= SLOTS as usize {
            return Err(Unable::TooManyAllocations(SLOTS).into());
        }
        self.live_weight += weight_of(size);

        // A slot that is used again counts that in its high bits, and keeps its buffer.
        let (number, mut bytes) = match self.slots.get_mut(slot) {
            Some(old) => {
                ((old.provenance.get() + SLOTS) % PROVENANCES, std::mem::take(&mut old.bytes))
            }
            None => (slot as u32 + 1, Vec::new()),
        };
        let provenance = Provenance::new(number).expect("slots count from 1");
        bytes.resize(size as usize, Byte::default());

        let is_numbered = kind == Kind::Heap && made_at.is_some();
        self.blocks_numbered = self.blocks_numbered.wrapping_add(is_numbered.into());

        let address = self.fresh_address(size, align);
        let new = Allocation {
            kind,
            address,
            size,
            align,
            bytes,
            made_at,
            freed_at: None,
            variable: None,
            number: if is_numbered { self.blocks_numbered } else { 0 },
            provenance,
            is_freed: false,
            is_borrowed: kind != Kind::Local,
            history: None,
        };
        match self.slots.get_mut(slot) {
            Some(old) => *old = new,
            None => self.slots.push(new),
        }
        Ok(Word { bits: address.into(), provenance: Some(provenance) })
    }

    /// An odd multiple of `align`. It is aligned no better than was asked, so that a program which
    /// counts on more is caught.
    fn fresh_address(&mut self, size: u64, align: u64) -> u64 {
        let next_even_multiple = (self.last_address.max(LOWEST_ADDRESS) | (2 * align - 1)) + 1;
        let address = next_even_multiple + align;
        self.last_address = address + size;
        address
    }

    /// `pointer` is the start of a live allocation.
    pub fn free(&mut self, pointer: Word, at: Option<Origin>) {
        let provenance = pointer.provenance.expect("only an allocation is freed");
        let slot = slot_of(self.borrows.owner_of(provenance));
        let allocation = &mut self.slots[slot];
        let history = allocation.history.take();
        self.live_weight -= weight_of(allocation.size) + history.map_or(0, |it| it.weight());
        allocation.is_freed = true;
        allocation.freed_at = at;
        if allocation.is_borrowed {
            allocation.bytes = Vec::new();
            self.bury(slot);
        } else {
            // No pointer to it can be left, so its slot is free at once.
            allocation.bytes.clear();
            self.vacant.push(slot);
        }
    }

    /// Keeps a freed allocation's history for a while, in case a pointer to it is still used.
    fn bury(&mut self, slot: usize) {
        let is_local = self.slots[slot].kind == Kind::Local;
        let graveyard = if is_local { &mut self.dead_locals } else { &mut self.dead_blocks };
        graveyard.push_back(slot);
        if graveyard.len() > self.limits.graveyard
            && let Some(oldest) = graveyard.pop_front()
        {
            self.exposed.remove(&self.slots[oldest].address);
            self.vacant.push(oldest);
        }
    }

    /// The program now holds this pointer, and may keep it for longer than its target lives.
    pub fn lend(&mut self, pointer: Word) {
        if let Some(provenance) = pointer.provenance {
            self.slots[slot_of(self.borrows.owner_of(provenance))].is_borrowed = true;
        }
    }

    /// `local` has just been allocated.
    pub fn name_variable(&mut self, local: Word, name: Symbol) {
        let provenance = local.provenance.expect("a local is an allocation");
        self.slots[slot_of(provenance)].variable = Some(name);
    }

    /// About how many of the interpreter's own bytes all this takes.
    pub fn weight(&self) -> u64 {
        let dead = self.dead_locals.len() + self.dead_blocks.len() + self.vacant.len();
        self.live_weight + dead as u64 * weight_of(0) + self.borrows.weight()
    }

    pub fn live(&self) -> impl Iterator<Item = &Allocation> {
        self.slots.iter().filter(|allocation| !allocation.is_freed)
    }

    /// The freed ones too, which hold nothing.
    pub fn allocations_mut(&mut self) -> impl Iterator<Item = &mut Allocation> {
        self.slots.iter_mut()
    }

    /// From now on, an integer with an address in this allocation may be made into a pointer to it.
    pub fn expose(&mut self, pointer: Word) {
        if let Ok(allocation) = self.target(pointer) {
            self.exposed.insert(allocation.address, allocation.provenance);
        }
    }

    /// `address as *const T`. It gets the provenance of the exposed allocation that it lies in.
    pub fn pointer_from_address(&self, address: u64) -> Word {
        let candidate =
            self.exposed.range(..=address).next_back().map(|(_, &provenance)| provenance);
        let holds = |&provenance: &Provenance| {
            let allocation = &self.slots[slot_of(provenance)];
            address <= allocation.address + allocation.size
        };
        Word { bits: address.into(), provenance: candidate.filter(holds) }
    }

    /// The allocation that a pointer was made from, even if it is freed, while it is remembered.
    pub fn origin_of(&self, pointer: Word) -> Option<&Allocation> {
        let provenance = self.borrows.owner_of(pointer.provenance?);
        let allocation = &self.slots[slot_of(provenance)];
        (allocation.provenance == provenance).then_some(allocation)
    }

    /// The live allocation that a pointer points into.
    pub fn target(&self, pointer: Word) -> Fallible<&Allocation> {
        let Some(provenance) = pointer.provenance else {
            return undefined(match pointer.bits {
                0 => Undefined::NullPointer,
                address => Undefined::NoAllocation(address),
            });
        };
        let provenance = self.borrows.owner_of(provenance);
        let allocation = &self.slots[slot_of(provenance)];
        if allocation.provenance != provenance {
            undefined(Undefined::UseLongAfterFree)
        } else if !allocation.is_freed {
            Ok(allocation)
        } else {
            Err(self.dangling(pointer, allocation))
        }
    }

    #[cold]
    fn dangling(&self, pointer: Word, gone: &Allocation) -> Stop {
        let is_local = gone.kind == Kind::Local;
        let what = if is_local { Undefined::UseAfterScope } else { Undefined::UseAfterFree };
        let mut fault = gone.history_of(what);
        let borrow = self.borrows.get(Tag::of(pointer));
        fault.dangling =
            borrow.filter(|it| matches!(it.claim, Claim::Shared | Claim::Mut)).cloned();
        fault.into()
    }

    /// The size of the block that `free` or `realloc` is given.
    pub fn block_size(&self, pointer: Word) -> Fallible<u64> {
        let block = match self.target(pointer) {
            // A pointer with a provenance lacks a target only if that was freed.
            Err(Stop::Undefined(mut fault)) if pointer.provenance.is_some() => {
                fault.message = Undefined::DoubleFree.to_string();
                return Err(Stop::Undefined(fault));
            }
            found => found?,
        };
        if block.kind != Kind::Heap {
            Err(block.fault(Undefined::FreeOutsideHeap))
        } else if block.address != pointer.as_u64() {
            Err(block.fault(Undefined::FreeInsideBlock))
        } else {
            Ok(block.size)
        }
    }

    /// The slot that holds the `size` bytes at a pointer, and their positions there.
    fn range(&self, pointer: Word, size: u64) -> Fallible<(usize, Range<usize>)> {
        let allocation = self.target(pointer)?;
        let allocated = allocation.bytes.len();
        // An address before the start wraps around, and is then far past the end.
        let start = pointer.as_u64().wrapping_sub(allocation.address);
        match start.checked_add(size) {
            Some(end) if end <= allocated as u64 => {
                Ok((slot_of(allocation.provenance), start as usize..end as usize))
            }
            _ => {
                let offset = start.cast_signed();
                Err(allocation.fault(Undefined::OutOfBounds { size, offset, allocated }))
            }
        }
    }

    /// An access of no bytes is allowed at any address.
    pub fn bytes(&self, pointer: Word, size: u64) -> Fallible<&[Byte]> {
        if size == 0 {
            return Ok(&[]);
        }
        let (slot, range) = self.range(pointer, size)?;
        Ok(&self.slots[slot].bytes[range])
    }

    pub fn bytes_mut(&mut self, pointer: Word, size: u64) -> Fallible<&mut [Byte]> {
        if size == 0 {
            return Ok(&mut []);
        }
        let (slot, range) = self.range(pointer, size)?;
        Ok(&mut self.slots[slot].bytes[range])
    }

    /// The provenance of the allocation that holds these bytes, if there are any, and they are live
    /// and not a constant's.
    pub fn writable_owner(&self, pointer: Word, size: u64) -> Option<Provenance> {
        pointer.provenance.filter(|_| size > 0)?;
        let allocation = &self.slots[self.range(pointer, size).ok()?.0];
        allocation.can_be_shared().then_some(allocation.provenance)
    }

    /// Calls `act` on the history of the allocation that holds these bytes, with their positions.
    pub fn with_history<T>(
        &mut self,
        pointer: Word,
        size: u64,
        act: impl FnOnce(&mut History, Range<u64>, &Borrows) -> T,
    ) -> Fallible<T> {
        let (slot, bytes) = self.range(pointer, size)?;
        let kept = &mut self.slots[slot].history;
        self.live_weight -= kept.as_ref().map_or(0, |history| history.weight());
        let history = kept.get_or_insert_default();
        let result = act(history, bytes.start as u64..bytes.end as u64, &self.borrows);
        self.live_weight += history.weight();
        Ok(result)
    }

    /// `keep` is told whose history it is, and may change it.
    pub fn retain_histories(&mut self, mut keep: impl FnMut(Provenance, &mut History) -> bool) {
        for allocation in &mut self.slots {
            let Some(mut history) = allocation.history.take() else { continue };
            self.live_weight -= history.weight();
            if keep(allocation.provenance, &mut history) {
                self.live_weight += history.weight();
                allocation.history = Some(history);
            }
        }
    }

    pub fn copy(&mut self, from: Word, to: Word, size: u64) -> Fallible {
        let (source, from) = self.range(from, size)?;
        let (target, to) = self.range(to, size)?;
        match self.slots.get_disjoint_mut([source, target]) {
            Ok([source, target]) => target.bytes[to].copy_from_slice(&source.bytes[from]),
            Err(_same_slot) => self.slots[source].bytes.copy_within(from, to.start),
        }
        Ok(())
    }
}

fn weight_of(size: u64) -> u64 {
    size.saturating_mul(size_of::<Byte>() as u64).saturating_add(size_of::<Allocation>() as u64)
}

fn slot_of(provenance: Provenance) -> usize {
    (provenance.get() % SLOTS - 1) as usize
}
