//! An open-addressing table with linear probing.
//!
//! Each hash has a *home* slot. An item lies at its home or after it, with no empty slot between,
//! so a search stops at the first empty slot. A quarter of the slots stay empty, which keeps the
//! runs short. The hash is stored with the item: most comparisons of keys are skipped, and the
//! table grows without hashing anything again.
//!
//! A search reads a *tag* of one byte for each slot, and the slot only if that matches. The tags of
//! a large table fit in the processor's cache, where its slots do not.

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

/// The tag of an empty slot.
const EMPTY: u8 = 0;

impl Code {
    /// Its top bit is set. All the bits of the code count, since a hasher may vary only a few.
    #[inline]
    fn tag(self) -> u8 {
        (self.0.wrapping_mul(MIXER) >> 56) as u8 | 0x80
    }
}

#[derive(Clone)]
pub(super) struct Full<T> {
    code: Code,
    item: T,
}

#[derive(Clone)]
pub(super) struct Table<T> {
    /// There are none, or a power of two.
    slots: Vec<Option<Full<T>>>,
    /// One for each slot.
    tags: Vec<u8>,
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
        Table { slots: Vec::new(), tags: Vec::new(), len: 0 }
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
        let (tags, tag) = (self.tags.as_slice(), code.tag());
        let mut index = home(code, tags.len());
        while tags[index] != EMPTY {
            if tags[index] == tag
                && let Some(full) = &self.slots.as_slice()[index]
                && full.code.0 == code.0
                && wanted(&full.item)
            {
                return Ok(index);
            }
            index = (index + 1) & (tags.len() - 1);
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
        let tags = self.tags.as_mut_slice();
        let mut index = home(full.code, tags.len());
        while tags[index] != EMPTY {
            index = (index + 1) & (tags.len() - 1);
        }
        tags[index] = full.code.tag();
        // An assignment would read the slot first, to drop what was there.
        unsafe { self.slots.as_mut_ptr().add(index).write(Some(full)) };
        index
    }

    /// Empties one slot, and leaves the others where they are.
    fn take(&mut self, index: usize) -> Option<T> {
        let full = self.slots.as_mut_slice()[index].take()?;
        self.tags.as_mut_slice()[index] = EMPTY;
        self.len -= 1;
        Some(full.item)
    }

    /// The hole would hide the rest of its run, so later items move back into it if they can.
    pub(super) fn remove(&mut self, mut hole: usize) -> T {
        let removed = self.take(hole).expect("the slot is full");
        let count = self.slots.len();
        let mut index = self.after(hole);
        while let Some(full) = &self.slots[index] {
            let distance_from = |start: usize| index.wrapping_sub(start) & (count - 1);
            if distance_from(home(full.code, count)) >= distance_from(hole) {
                self.slots.swap(hole, index);
                self.tags.swap(hole, index);
                hole = index;
            }
            index = self.after(index);
        }
        removed
    }

    pub(super) fn clear(&mut self) {
        drop(self.drain())
    }

    pub(super) fn reserve(&mut self, additional: usize) {
        let needed = self.len.saturating_add(additional);
        if needed > self.capacity() {
            let count = slots_for(needed);
            self.move_to(Vec::with_capacity(count), Vec::with_capacity(count), count);
        }
    }

    pub(super) fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        let needed = self.len.saturating_add(additional);
        if needed > self.capacity() {
            let count = slots_for(needed);
            let (mut slots, mut tags) = (Vec::new(), Vec::new());
            slots.try_reserve_exact(count)?;
            tags.try_reserve_exact(count)?;
            self.move_to(slots, tags, count);
        }
        Ok(())
    }

    pub(super) fn shrink_to(&mut self, capacity: usize) {
        let count = slots_for(capacity.max(self.len));
        if count < self.slots.len() {
            self.move_to(Vec::with_capacity(count), Vec::with_capacity(count), count);
        }
    }

    /// The two vectors are empty, and have room for `count` elements.
    fn move_to(&mut self, mut slots: Vec<Option<Full<T>>>, mut tags: Vec<u8>, count: usize) {
        slots.resize_with(count, || None);
        tags.resize(count, EMPTY);
        self.tags = tags;
        for slot in mem::replace(&mut self.slots, slots) {
            if let Some(full) = slot {
                self.place(full);
            }
        }
    }
}
