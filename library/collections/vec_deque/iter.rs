//! A queue's iterators.

use super::VecDeque;
use crate::collections::shared::{debug_rest, projection};
use crate::fmt::Debug;
use crate::iter::{Chain, FusedIterator};
use crate::ops::Range;
use crate::{mem, ptr, slice};

projection! {
    /// The elements of a queue.
    Iter['a, T](Chain<slice::Iter<'a, T>, slice::Iter<'a, T>>) -> &'a T = |element| element;
    exact reversible cloneable
}
projection! {
    /// The elements of a queue, for writing.
    IterMut['a, T](Chain<slice::IterMut<'a, T>, slice::IterMut<'a, T>>) -> &'a mut T =
        |element| element;
    exact reversible
}
debug_rest!([T: Debug] IterMut<'_, T>, |all| {
    [&all.0.first, &all.0.second].into_iter().flatten().flat_map(|half| half.as_slice())
});

crate::collections::shared::pop_from_ends!(VecDeque);

/// A run of elements, moved out of a queue. Until this is dropped the queue seems to end where
/// the run starts, so forgetting it leaks elements but drops none twice.
pub struct Drain<'a, T> {
    queue: &'a mut VecDeque<T>,
    unread: Range<usize>,
    tail: Range<usize>,
}

impl<'a, T> Drain<'a, T> {
    pub(super) fn new(run: Range<usize>, queue: &'a mut VecDeque<T>) -> Self {
        let tail = run.end..mem::replace(&mut queue.len, run.start);
        Drain { queue, unread: run, tail }
    }
}

impl<T> Iterator for Drain<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some(unsafe { ptr::read(self.queue.slot(self.unread.next()?)) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.unread.size_hint()
    }
}

impl<T> DoubleEndedIterator for Drain<'_, T> {
    fn next_back(&mut self) -> Option<T> {
        Some(unsafe { ptr::read(self.queue.slot(self.unread.next_back()?)) })
    }
}

impl<T> ExactSizeIterator for Drain<'_, T> {}
impl<T> FusedIterator for Drain<'_, T> {}
debug_rest!([T: Debug] Drain<'_, T>, |all| {
    all.unread.clone().map(|index| unsafe { &*all.queue.slot(index) })
});

impl<T> Drop for Drain<'_, T> {
    /// Closes the gap from whichever side is shorter.
    fn drop(&mut self) {
        let (queue, tail) = (&mut *self.queue, self.tail.clone());
        unsafe { queue.drop_elements(self.unread.clone()) };
        let (gap, tail_len) = (tail.start - queue.len, tail.len());
        let shift = |from, to| unsafe { ptr::copy(queue.slot(from), queue.slot(to), 1) };
        if queue.len < tail_len {
            (0..queue.len).rev().for_each(|index| shift(index, index + gap));
            queue.advance(gap);
        } else {
            tail.for_each(|index| shift(index, index - gap));
        }
        queue.len += tail_len;
    }
}
