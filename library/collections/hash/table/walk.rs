//! The ways to visit a table's items: in the order of the slots, leaving out the empty ones.

use super::{Full, Table};
use crate::marker::PhantomData;
use crate::panic::{RefUnwindSafe, UnwindSafe};
use crate::ptr::NonNull;
use crate::{mem, slice, vec};

impl<T> Table<T> {
    pub(in crate::collections) fn iter(&self) -> Iter<'_, T> {
        Items { slots: self.slots.iter(), left: self.len }
    }

    pub(in crate::collections) fn into_iter(self) -> IntoIter<T> {
        Items { slots: self.slots.into_iter(), left: self.len }
    }

    pub(in crate::collections) fn drain(&mut self) -> Drain<'_, T> {
        let table = mem::replace(self, Table::new());
        Drain { table, index: 0, home: NonNull::from_mut(self), borrow: PhantomData }
    }

    /// Starts at an empty slot, since no removal moves an item across one.
    pub(in crate::collections) fn sweep(&mut self) -> Sweep<'_, T> {
        let index = self.slots.iter().position(|slot| slot.is_none()).unwrap_or(0);
        Sweep { index, left: self.len, table: self }
    }
}

pub(in crate::collections) type Iter<'a, T> = Items<slice::Iter<'a, Option<Full<T>>>>;
pub(in crate::collections) type IntoIter<T> = Items<vec::IntoIter<Option<Full<T>>>>;

/// A slot, owned or borrowed, and its item held in the same way.
pub(in crate::collections) trait Slot {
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

/// The items in the full slots.
#[derive(Clone, Default)]
pub(in crate::collections) struct Items<Slots> {
    slots: Slots,
    left: usize,
}

impl<Slots> Items<Slots> {
    /// What has not been yielded yet.
    pub(in crate::collections) fn rest<T>(&self) -> Iter<'_, T>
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

/// The pairs of a map, with the values for writing. The keys are only read, so their lifetimes
/// may be shortened, which a `&mut` to the slots would not allow.
pub(in crate::collections) struct PairsMut<'a, K, V> {
    slots: NonNull<[Option<Full<(K, V)>>]>,
    index: usize,
    left: usize,
    borrow: PhantomData<(&'a K, &'a mut V)>,
}

unsafe impl<K: Send, V: Send> Send for PairsMut<'_, K, V> {}
unsafe impl<K: Sync, V: Sync> Sync for PairsMut<'_, K, V> {}

impl<'a, K, V> PairsMut<'a, K, V> {
    pub(in crate::collections) fn of(table: &'a mut Table<(K, V)>) -> Self {
        let slots = NonNull::from_mut(table.slots.as_mut_slice());
        PairsMut { slots, index: 0, left: table.len, borrow: PhantomData }
    }

    fn slot(&self, index: usize) -> *mut Option<Full<(K, V)>> {
        unsafe { (self.slots.as_ptr() as *mut Option<Full<(K, V)>>).add(index) }
    }

    pub(in crate::collections) fn rest(&self) -> Iter<'_, (K, V)> {
        let count = self.slots.len() - self.index;
        let slots = unsafe { slice::from_raw_parts(self.slot(self.index), count) };
        Items { slots: slots.iter(), left: self.left }
    }
}

impl<K, V> Default for PairsMut<'_, K, V> {
    fn default() -> Self {
        let slots = NonNull::slice_from_raw_parts(NonNull::dangling(), 0);
        PairsMut { slots, index: 0, left: 0, borrow: PhantomData }
    }
}

impl<'a, K, V> Iterator for PairsMut<'a, K, V> {
    type Item = (&'a K, &'a mut V);

    fn next(&mut self) -> Option<(&'a K, &'a mut V)> {
        // While an item is left, so is a slot.
        while self.left > 0 {
            let slot = self.slot(self.index);
            self.index += 1;
            if let Some(Full { item: (key, value), .. }) = unsafe { &mut *slot } {
                self.left -= 1;
                return Some((key, value));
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
pub(in crate::collections) struct Drain<'a, T> {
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
    pub(in crate::collections) fn rest(&self) -> Iter<'_, T> {
        self.table.iter()
    }
}

impl<T> Iterator for Drain<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        while self.table.len > 0 {
            self.index += 1;
            if let Some(item) = self.table.take(self.index - 1) {
                return Some(item);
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
pub(in crate::collections) struct Sweep<'a, T> {
    table: &'a mut Table<T>,
    index: usize,
    pub(in crate::collections) left: usize,
}

impl<T> Sweep<'_, T> {
    /// Removes the next item that is `wanted`.
    pub(in crate::collections) fn extract(
        &mut self,
        mut wanted: impl FnMut(&mut T) -> bool,
    ) -> Option<T> {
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
