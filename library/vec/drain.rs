//! Iterators that move elements out of the middle of a vector.
//!
//! ```text
//! [ kept | gap | pending | tail ]
//!        ^ vec.len
//! ```
//!
//! While one is at work, the vector owns only what is before the gap. If the iterator is
//! leaked, so is the rest, but nothing is dropped twice.

use crate::fmt::{self, Formatter};
use crate::marker::PhantomData;
use crate::ops::{Range, RangeBounds};
use crate::ptr::{self, NonNull};
use crate::{mem, slice};

impl<T> Vec<T> {
    /// Takes out a range, and yields its elements.
    #[track_caller]
    pub fn drain<R: RangeBounds<usize>>(&mut self, range: R) -> Drain<'_, T> {
        let pending = slice::expect_range(&range, self.len);
        let tail = pending.end..self.len;
        self.len = pending.start;
        let start = unsafe { NonNull::new_unchecked(self.buffer.start()) };
        Drain {
            start,
            pending,
            gap: Gap { vec: NonNull::from_mut(self), tail },
            borrow: PhantomData,
        }
    }

    /// As `drain`, and puts other elements in their place.
    #[track_caller]
    pub fn splice<R: RangeBounds<usize>, I: IntoIterator<Item = T>>(
        &mut self,
        range: R,
        replacement: I,
    ) -> Splice<'_, I::IntoIter> {
        Splice { removed: self.drain(range), replacement: replacement.into_iter() }
    }

    /// Takes out and yields the elements of a range that `wanted` accepts.
    #[track_caller]
    pub fn extract_if<F: FnMut(&mut T) -> bool, R: RangeBounds<usize>>(
        &mut self,
        range: R,
        wanted: F,
    ) -> ExtractIf<'_, T, F> {
        let Range { start, end } = slice::expect_range(&range, self.len);
        let tail = start..self.len;
        self.len = start;
        ExtractIf {
            gap: Gap { vec: NonNull::from_mut(self), tail },
            end,
            wanted,
            borrow: PhantomData,
        }
    }

    /// `is_same` gets each element and the last one that was kept, in that order.
    pub fn dedup_by<F: FnMut(&mut T, &mut T) -> bool>(&mut self, mut is_same: F) {
        if self.len < 2 {
            return;
        }
        let tail = 1..mem::replace(&mut self.len, 1);
        let mut gap = Gap { vec: NonNull::from_mut(self), tail };
        while gap.tail.start < gap.tail.end {
            let kept = gap.vec().len;
            let (next, last_kept) = (gap.slot(gap.tail.start), gap.slot(kept - 1));
            if unsafe { is_same(&mut *next, &mut *last_kept) } {
                gap.tail.start += 1;
                unsafe { ptr::drop_in_place(next) }
            } else {
                gap.keep_from_tail(1);
            }
        }
    }
}

/// Closes when it is dropped, by moving `tail` down to the end of the vector.
struct Gap<T> {
    vec: NonNull<Vec<T>>,
    tail: Range<usize>,
}

unsafe impl<T: Send> Send for Gap<T> {}
unsafe impl<T: Sync> Sync for Gap<T> {}

impl<T> Gap<T> {
    fn vec(&mut self) -> &mut Vec<T> {
        unsafe { self.vec.as_mut() }
    }

    fn slot(&self, index: usize) -> *mut T {
        unsafe { self.vec.as_ref().buffer.start().add(index) }
    }

    fn keep_from_tail(&mut self, count: usize) {
        let len = self.vec().len;
        unsafe { ptr::copy::<T>(self.slot(self.tail.start), self.slot(len), count) };
        self.vec().len += count;
        self.tail.start += count;
    }

    /// Puts items in the gap. Says whether there were enough to fill it.
    fn fill(&mut self, items: &mut impl Iterator<Item = T>) -> bool {
        while self.vec().len < self.tail.start {
            let Some(item) = items.next() else { return false };
            unsafe { self.vec().push_into_room(item) }
        }
        true
    }

    /// Moves the tail `count` places further off.
    fn widen(&mut self, count: usize) {
        let Range { start, end } = self.tail;
        if count > self.vec().capacity() - end {
            self.vec().buffer.grow(end, count);
        }
        unsafe { ptr::copy::<T>(self.slot(start), self.slot(start + count), end - start) };
        self.tail = start + count..end + count;
    }
}

impl<T> Drop for Gap<T> {
    fn drop(&mut self) {
        self.keep_from_tail(self.tail.len());
    }
}

/// Made by `Vec::drain`.
pub struct Drain<'a, T> {
    /// Where the elements are. Asking the vector for each one would keep LLVM from vectorising.
    start: NonNull<T>,
    pending: Range<usize>,
    gap: Gap<T>,
    borrow: PhantomData<&'a T>,
}

unsafe impl<T: Send> Send for Drain<'_, T> {}
unsafe impl<T: Sync> Sync for Drain<'_, T> {}

impl<T> Drain<'_, T> {
    /// What has not been yielded yet.
    pub fn as_slice(&self) -> &[T] {
        unsafe { slice::from_raw_parts::<T>(self.gap.slot(self.pending.start), self.pending.len()) }
    }
}

impl<T> Iterator for Drain<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some(unsafe { self.start.add(self.pending.next()?).read() })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.pending.size_hint()
    }

    fn __has_true_hint(&self) -> bool {
        true
    }
}

impl<T> DoubleEndedIterator for Drain<'_, T> {
    fn next_back(&mut self) -> Option<T> {
        Some(unsafe { self.gap.slot(self.pending.next_back()?).read() })
    }
}

impl<T> ExactSizeIterator for Drain<'_, T> {}
impl<T> crate::iter::FusedIterator for Drain<'_, T> {}

impl<T> AsRef<[T]> for Drain<'_, T> {
    fn as_ref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T: fmt::Debug> fmt::Debug for Drain<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Drain").field(&self.as_slice()).finish()
    }
}

impl<T> Drop for Drain<'_, T> {
    fn drop(&mut self) {
        let first = self.gap.slot(self.pending.start);
        unsafe { ptr::drop_in_place(ptr::slice_from_raw_parts_mut(first, self.pending.len())) }
    }
}

/// Made by `Vec::splice`.
pub struct Splice<'a, I: Iterator + 'a> {
    removed: Drain<'a, I::Item>,
    replacement: I,
}

impl<I: Iterator> Iterator for Splice<'_, I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.removed.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.removed.size_hint()
    }
}

impl<I: Iterator> DoubleEndedIterator for Splice<'_, I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.removed.next_back()
    }
}

impl<I: Iterator> ExactSizeIterator for Splice<'_, I> {}

fmt::debug_opaque!([I: Iterator<Item: fmt::Debug> + fmt::Debug] Splice<'_, I>);

impl<I: Iterator> Drop for Splice<'_, I> {
    /// The tail stays in the vector's memory all along, so a panic cannot lose it.
    fn drop(&mut self) {
        self.removed.by_ref().for_each(drop);
        let (gap, items) = (&mut self.removed.gap, &mut self.replacement);
        if gap.tail.is_empty() {
            return gap.vec().extend(items);
        }

        // First the room that is there, and then as much more as the iterator promises.
        if !gap.fill(items) {
            return;
        }
        gap.widen(items.size_hint().0);
        if !gap.fill(items) {
            return;
        }

        // Any others are counted first, so that the tail moves only once more.
        let others = Vec::from_iter(items);
        gap.widen(others.len());
        gap.fill(&mut others.into_iter());
    }
}

/// The elements that it has not tested yet are the start of the tail, up to `end`.
pub struct ExtractIf<'a, T, F> {
    gap: Gap<T>,
    end: usize,
    wanted: F,
    borrow: PhantomData<&'a mut Vec<T>>,
}

impl<T, F: FnMut(&mut T) -> bool> Iterator for ExtractIf<'_, T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        while self.gap.tail.start < self.end {
            let slot = self.gap.slot(self.gap.tail.start);
            if (self.wanted)(unsafe { &mut *slot }) {
                self.gap.tail.start += 1;
                return Some(unsafe { slot.read() });
            }
            self.gap.keep_from_tail(1);
        }
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.end - self.gap.tail.start))
    }
}

fmt::debug_opaque!([T: fmt::Debug, F] ExtractIf<'_, T, F>);

/// Having a destructor keeps the vector borrowed until the gap has closed.
impl<T, F> Drop for ExtractIf<'_, T, F> {
    fn drop(&mut self) {}
}
