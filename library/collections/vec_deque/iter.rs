//! A queue's iterators.

use super::VecDeque;
use crate::collections::shared::{debug_rest, projection};
use crate::fmt::Debug;
use crate::iter::FusedIterator;
use crate::marker::PhantomData;
use crate::ops::Range;
use crate::panic::{RefUnwindSafe, UnwindSafe};
use crate::ptr::{self, NonNull};
use crate::{mem, slice};

/// The two slices that a queue lies in. Unlike a `Chain`, it knows their lengths and so can jump.
#[derive(Clone, Default)]
pub(in crate::collections) struct Halves<I>(pub(super) I, pub(super) I);

impl<I: ExactSizeIterator + DoubleEndedIterator> Iterator for Halves<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next().or_else(|| self.1.next())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.len() + self.1.len();
        (len, Some(len))
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        let near = self.0.len();
        self.0.nth(n).or_else(|| self.1.nth(n - near))
    }

    fn last(mut self) -> Option<I::Item> {
        self.next_back()
    }

    fn fold<B, G: FnMut(B, I::Item) -> B>(self, init: B, mut g: G) -> B {
        let total = self.0.fold(init, &mut g);
        self.1.fold(total, g)
    }
}

impl<I: ExactSizeIterator + DoubleEndedIterator> DoubleEndedIterator for Halves<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.1.next_back().or_else(|| self.0.next_back())
    }

    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        let near = self.1.len();
        self.1.nth_back(n).or_else(|| self.0.nth_back(n - near))
    }
}

projection! {
    /// The elements of a queue.
    Iter['a, T](Halves<slice::Iter<'a, T>>) -> &'a T = |element| element;
    exact reversible cloneable
}
projection! {
    /// The elements of a queue, for writing.
    IterMut['a, T](Halves<slice::IterMut<'a, T>>) -> &'a mut T =
        |element| element;
    exact reversible
}
debug_rest!([T: Debug] IterMut<'_, T>, |all| {
    all.0.0.as_slice().iter().chain(all.0.1.as_slice())
});

crate::collections::shared::pop_from_ends!(VecDeque);

/// A run of elements, moved out of a queue. Until this is dropped the queue seems to end where
/// the run starts, so forgetting it leaks elements but drops none twice.
pub struct Drain<'a, T> {
    unread: Range<usize>,
    gap: Gap<T>,
    borrow: PhantomData<&'a T>,
}

/// The queue's length stops before the gap. When this is dropped, the `tail` joins it again.
struct Gap<T> {
    queue: NonNull<VecDeque<T>>,
    tail: Range<usize>,
}

unsafe impl<T: Send> Send for Drain<'_, T> {}
unsafe impl<T: Sync> Sync for Drain<'_, T> {}
impl<T: RefUnwindSafe> UnwindSafe for Drain<'_, T> {}

impl<'a, T> Drain<'a, T> {
    pub(super) fn new(run: Range<usize>, queue: &'a mut VecDeque<T>) -> Self {
        let tail = run.end..mem::replace(&mut queue.len, run.start);
        Drain {
            unread: run,
            gap: Gap { queue: NonNull::from_mut(queue), tail },
            borrow: PhantomData,
        }
    }

    fn slot(&self, index: usize) -> *mut T {
        unsafe { self.gap.queue.as_ref() }.slot(index)
    }
}

impl<T> Iterator for Drain<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let index = self.unread.next()?;
        Some(unsafe { ptr::read(self.slot(index)) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.unread.size_hint()
    }
}

impl<T> DoubleEndedIterator for Drain<'_, T> {
    fn next_back(&mut self) -> Option<T> {
        let index = self.unread.next_back()?;
        Some(unsafe { ptr::read(self.slot(index)) })
    }
}

impl<T> ExactSizeIterator for Drain<'_, T> {}
impl<T> FusedIterator for Drain<'_, T> {}
debug_rest!([T: Debug] Drain<'_, T>, |all| {
    all.unread.clone().map(|index| unsafe { &*all.slot(index) })
});

impl<T> Drop for Drain<'_, T> {
    fn drop(&mut self) {
        unsafe { self.gap.queue.as_mut().drop_elements(self.unread.clone()) }
    }
}

impl<T> Drop for Gap<T> {
    /// Closes the gap from whichever side is shorter.
    fn drop(&mut self) {
        let (queue, tail) = (unsafe { self.queue.as_mut() }, self.tail.clone());
        let (width, tail_len) = (tail.start - queue.len, tail.len());
        let shift = |from, to| unsafe { ptr::copy(queue.slot(from), queue.slot(to), 1) };
        if size_of::<T>() == 0 || width == 0 {
            // Nothing has to move.
        } else if queue.len < tail_len {
            (0..queue.len).rev().for_each(|index| shift(index, index + width));
            queue.advance(width);
        } else {
            tail.for_each(|index| shift(index, index - width));
        }
        queue.len += tail_len;
    }
}
