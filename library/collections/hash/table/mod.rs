//! An open-addressing table with linear probing.
//!
//! Each hash has a *home* slot. An item lies at its home or after it, with no empty slot between,
//! so a search stops at the first empty slot. A quarter of the slots stay empty, which keeps the
//! runs short. The hash is stored with the item: most comparisons of keys are skipped, and the
//! table grows without hashing anything again.

mod walk;

pub(super) use self::walk::{Drain, IntoIter, Iter, PairsMut, Sweep};
use crate::collections::TryReserveError;
use crate::mem;

/// An odd number near 2^64 divided by the golden ratio. Multiplying by it mixes bits well.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A hash that is never zero, so that `Option<Full<T>>` needs no tag.
#[nonzero]
#[derive(Clone, Copy)]
pub(super) struct Code(u64);

#[derive(Clone)]
pub(super) struct Full<T> {
    code: Code,
    item: T,
}

#[derive(Clone)]
pub(super) struct Table<T> {
    /// There are none, or a power of two.
    slots: Vec<Option<Full<T>>>,
    len: usize,
}

/// The slots needed to hold `capacity` items, or `usize::MAX` if that is too many.
fn slots_for(capacity: usize) -> usize {
    if capacity == 0 {
        return 0;
    }
    let least = capacity.saturating_add(capacity.div_ceil(3)).max(4);
    least.checked_next_power_of_two().unwrap_or(usize::MAX)
}

/// The size is mixed in so that copying one table to another, in order, does not pile items up.
#[inline]
fn home(code: Code, slot_count: usize) -> usize {
    let mixed = (code.0 ^ (slot_count as u64).wrapping_mul(MIXER)).wrapping_mul(MIXER);
    (mixed ^ (mixed >> 32)) as usize & (slot_count - 1)
}

impl<T> Table<T> {
    pub(super) const fn new() -> Self {
        Table { slots: Vec::new(), len: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn capacity(&self) -> usize {
        self.slots.len() / 4 * 3
    }

    fn after(&self, index: usize) -> usize {
        (index + 1) & (self.slots.len() - 1)
    }

    /// The slot of the item that is `wanted`, or else the code to insert one with.
    pub(super) fn find(&self, hash: u64, wanted: impl Fn(&T) -> bool) -> Result<usize, Code> {
        let code = Code(hash | 1 << 63);
        if self.len == 0 {
            return Err(code);
        }
        let slots = self.slots.as_slice();
        let mut index = home(code, slots.len());
        while let Some(full) = &slots[index] {
            if full.code.0 == code.0 && wanted(&full.item) {
                return Ok(index);
            }
            index = (index + 1) & (slots.len() - 1);
        }
        Err(code)
    }

    pub(super) fn at(&self, index: usize) -> &T {
        match &self.slots.as_slice()[index] {
            Some(full) => &full.item,
            None => unreachable!(),
        }
    }

    pub(super) fn at_mut(&mut self, index: usize) -> &mut T {
        match &mut self.slots.as_mut_slice()[index] {
            Some(full) => &mut full.item,
            None => unreachable!(),
        }
    }

    /// Adds an item that is not there yet, and returns its slot.
    pub(super) fn insert(&mut self, code: Code, item: T) -> usize {
        if self.len == self.capacity() {
            self.reserve(1);
        }
        self.len += 1;
        self.place(Full { code, item })
    }

    fn place(&mut self, full: Full<T>) -> usize {
        let slots = self.slots.as_mut_slice();
        let mut index = home(full.code, slots.len());
        while let Some(_) = slots[index] {
            index = (index + 1) & (slots.len() - 1);
        }
        slots[index] = Some(full);
        index
    }

    /// The hole would hide the rest of its run, so later items move back into it if they can.
    pub(super) fn remove(&mut self, mut hole: usize) -> T {
        let removed = self.slots[hole].take().expect("the slot is full");
        let count = self.slots.len();
        let mut index = self.after(hole);
        while let Some(full) = &self.slots[index] {
            let distance_from = |start: usize| index.wrapping_sub(start) & (count - 1);
            if distance_from(home(full.code, count)) >= distance_from(hole) {
                self.slots.swap(hole, index);
                hole = index;
            }
            index = self.after(index);
        }
        self.len -= 1;
        removed.item
    }

    pub(super) fn clear(&mut self) {
        drop(self.drain())
    }

    pub(super) fn reserve(&mut self, additional: usize) {
        let needed = self.len.saturating_add(additional);
        if needed > self.capacity() {
            let count = slots_for(needed);
            self.move_to(Vec::with_capacity(count), count);
        }
    }

    pub(super) fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        let needed = self.len.saturating_add(additional);
        if needed > self.capacity() {
            let (mut room, count) = (Vec::new(), slots_for(needed));
            room.try_reserve_exact(count)?;
            self.move_to(room, count);
        }
        Ok(())
    }

    pub(super) fn shrink_to(&mut self, capacity: usize) {
        let count = slots_for(capacity.max(self.len));
        if count < self.slots.len() {
            self.move_to(Vec::with_capacity(count), count);
        }
    }

    fn move_to(&mut self, mut room: Vec<Option<Full<T>>>, count: usize) {
        room.resize_with(count, || None);
        for slot in mem::replace(&mut self.slots, room) {
            if let Some(full) = slot {
                self.place(full);
            }
        }
    }
}
