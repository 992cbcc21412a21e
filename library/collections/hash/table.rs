//! An open-addressing table with linear probing.
//!
//! Each hash has a *home* slot. An item lies at its home or after it, with no empty slot between,
//! so a search stops at the first empty slot. A quarter of the slots stay empty, which keeps the
//! runs short. The hash is stored with the item: most comparisons of keys are skipped, and the
//! table grows without hashing anything again.

use crate::collections::TryReserveError;
use crate::marker::PhantomData;
use crate::panic::{RefUnwindSafe, UnwindSafe};
use crate::ptr::NonNull;
use crate::{mem, slice, vec};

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

    pub(super) fn iter(&self) -> Iter<'_, T> {
        Items { slots: self.slots.iter(), left: self.len }
    }

    pub(super) fn iter_mut(&mut self) -> IterMut<'_, T> {
        Items { slots: self.slots.iter_mut(), left: self.len }
    }

    pub(super) fn into_iter(self) -> IntoIter<T> {
        Items { slots: self.slots.into_iter(), left: self.len }
    }

    pub(super) fn drain(&mut self) -> Drain<'_, T> {
        let table = mem::replace(self, Table::new());
        Drain { table, index: 0, home: NonNull::from_mut(self), borrow: PhantomData }
    }

    /// Starts at an empty slot, since no removal moves an item across one.
    pub(super) fn sweep(&mut self) -> Sweep<'_, T> {
        let index = self.slots.iter().position(|slot| slot.is_none()).unwrap_or(0);
        Sweep { index, left: self.len, table: self }
    }
}

pub(super) type Iter<'a, T> = Items<slice::Iter<'a, Option<Full<T>>>>;
pub(super) type IterMut<'a, T> = Items<slice::IterMut<'a, Option<Full<T>>>>;
pub(super) type IntoIter<T> = Items<vec::IntoIter<Option<Full<T>>>>;

/// A slot, owned or borrowed, and its item held in the same way.
pub(super) trait Slot {
    type Item;
    fn item(self) -> Option<Self::Item>;
}

impl<T> Slot for Option<Full<T>> {
    type Item = T;

    fn item(self) -> Option<T> {
        Some(self?.item)
    }
}

impl<'a, T> Slot for &'a Option<Full<T>> {
    type Item = &'a T;

    fn item(self) -> Option<&'a T> {
        Some(&self.as_ref()?.item)
    }
}

impl<'a, T> Slot for &'a mut Option<Full<T>> {
    type Item = &'a mut T;

    fn item(self) -> Option<&'a mut T> {
        Some(&mut self.as_mut()?.item)
    }
}

/// The items in the full slots.
#[derive(Clone, Default)]
pub(super) struct Items<Slots> {
    slots: Slots,
    left: usize,
}

impl<Slots> Items<Slots> {
    /// What has not been yielded yet.
    pub(super) fn rest<T>(&self) -> Iter<'_, T>
    where
        Slots: AsRef<[Option<Full<T>>]>,
    {
        Items { slots: self.slots.as_ref().iter(), left: self.left }
    }
}

impl<Slots: Iterator> Iterator for Items<Slots>
where
    Slots::Item: Slot,
{
    type Item = <Slots::Item as Slot>::Item;

    fn next(&mut self) -> Option<Self::Item> {
        while self.left > 0 {
            if let Some(item) = self.slots.next()?.item() {
                self.left -= 1;
                return Some(item);
            }
        }
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

/// Empties every slot, and keeps the room. Half emptied, the table could not be searched. So it
/// is moved in here, and goes back only when it is empty: if this is forgotten, the map is too.
pub(super) struct Drain<'a, T> {
    table: Table<T>,
    index: usize,
    home: NonNull<Table<T>>,
    borrow: PhantomData<&'a T>,
}

unsafe impl<T: Send> Send for Drain<'_, T> {}
unsafe impl<T: Sync> Sync for Drain<'_, T> {}
impl<T> Unpin for Drain<'_, T> {}
impl<T: RefUnwindSafe> UnwindSafe for Drain<'_, T> {}

impl<T> Drain<'_, T> {
    pub(super) fn rest(&self) -> Iter<'_, T> {
        self.table.iter()
    }
}

impl<T> Iterator for Drain<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        while self.table.len > 0 {
            self.index += 1;
            if let Some(full) = self.table.slots.as_mut_slice()[self.index - 1].take() {
                self.table.len -= 1;
                return Some(full.item);
            }
        }
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.table.len, Some(self.table.len))
    }
}

impl<T> Drop for Drain<'_, T> {
    fn drop(&mut self) {
        while let Some(_) = self.next() {}
        mem::swap(unsafe { self.home.as_mut() }, &mut self.table);
    }
}

/// Visits each item once, while some are being removed.
pub(super) struct Sweep<'a, T> {
    table: &'a mut Table<T>,
    index: usize,
    pub(super) left: usize,
}

impl<T> Sweep<'_, T> {
    /// Removes the next item that is `wanted`.
    pub(super) fn extract(&mut self, mut wanted: impl FnMut(&mut T) -> bool) -> Option<T> {
        while self.left > 0 {
            if let Some(full) = &mut self.table.slots[self.index] {
                let is_wanted = wanted(&mut full.item);
                self.left -= 1;
                if is_wanted {
                    return Some(self.table.remove(self.index));
                }
            }
            self.index = self.table.after(self.index);
        }
        None
    }
}
