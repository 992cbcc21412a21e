//! A queue with two ends, kept in a ring: the elements start anywhere and wrap around.
//!
//! ```text
//! | d | e |   |   | a | b | c |
//!                   ^ head
//! ```

mod iter;
mod ring;
mod traits;

use self::iter::Halves;
pub use self::iter::{Drain, IntoIter, Iter, IterMut};
pub use self::ring::VecDeque;
use crate::cmp::Ordering;
use crate::ops::RangeBounds;

impl<T> VecDeque<T> {
    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The first element.
    pub fn front(&self) -> Option<&T> {
        self.get(0)
    }

    /// The first element, for writing.
    pub fn front_mut(&mut self) -> Option<&mut T> {
        self.get_mut(0)
    }

    /// The last element.
    pub fn back(&self) -> Option<&T> {
        self.get(self.len().wrapping_sub(1))
    }

    /// The last element, for writing.
    pub fn back_mut(&mut self) -> Option<&mut T> {
        self.get_mut(self.len().wrapping_sub(1))
    }

    /// Adds an element at the front, and lends it back.
    pub fn push_front_mut(&mut self, value: T) -> &mut T {
        self.insert_mut(0, value)
    }

    /// Adds an element at the back, and lends it back.
    pub fn push_back_mut(&mut self, value: T) -> &mut T {
        self.insert_mut(self.len(), value)
    }

    /// Takes out the first element, if it is `wanted`.
    pub fn pop_front_if(&mut self, wanted: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if wanted(self.front_mut()?) { self.pop_front() } else { None }
    }

    /// Takes out the last element, if it is `wanted`.
    pub fn pop_back_if(&mut self, wanted: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if wanted(self.back_mut()?) { self.pop_back() } else { None }
    }

    /// Each element, from front to back.
    pub fn iter(&self) -> Iter<'_, T> {
        self.range(..)
    }

    /// Each element, for writing.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        self.range_mut(..)
    }

    /// The elements at the indices in `range`.
    pub fn range<R: RangeBounds<usize>>(&self, range: R) -> Iter<'_, T> {
        let (first, second) = self.pieces(self.indices(range));
        unsafe { Iter(Halves((&*first).iter(), (&*second).iter())) }
    }

    /// Like `range`, for writing.
    pub fn range_mut<R: RangeBounds<usize>>(&mut self, range: R) -> IterMut<'_, T> {
        let (first, second) = self.pieces(self.indices(range));
        unsafe { IterMut(Halves((&mut *first).iter_mut(), (&mut *second).iter_mut())) }
    }

    /// Moves out the elements in `range`, whether or not the iterator is read.
    pub fn drain<R: RangeBounds<usize>>(&mut self, range: R) -> Drain<'_, T> {
        Drain::new(self.indices(range), self)
    }

    /// Whether some element equals `value`.
    pub fn contains(&self, value: &T) -> bool
    where
        T: PartialEq,
    {
        self.iter().any(|element| element == value)
    }

    /// Adds an element at `index`, moving whichever side is shorter.
    #[track_caller]
    pub fn insert(&mut self, index: usize, value: T) {
        let len = self.len();
        assert!(index <= len, "index out of bounds");
        if index < len - index {
            self.push_front(value);
            (0..index).for_each(|at| self.swap(at, at + 1));
        } else {
            self.push_back(value);
            (index..len).rev().for_each(|at| self.swap(at, at + 1));
        }
    }

    /// Like `insert`, and lends the element back.
    #[track_caller]
    pub fn insert_mut(&mut self, index: usize, value: T) -> &mut T {
        self.insert(index, value);
        &mut self[index]
    }

    /// Takes out the element at `index`, moving whichever side is shorter.
    pub fn remove(&mut self, index: usize) -> Option<T> {
        self.get(index)?;
        self.drain(index..index + 1).next()
    }

    /// Takes out the element at `index`, and puts the first in its place.
    pub fn swap_remove_front(&mut self, index: usize) -> Option<T> {
        self.get(index)?;
        self.swap(index, 0);
        self.pop_front()
    }

    /// Takes out the element at `index`, and puts the last in its place.
    pub fn swap_remove_back(&mut self, index: usize) -> Option<T> {
        self.get(index)?;
        self.swap(index, self.len() - 1);
        self.pop_back()
    }

    /// Drops every element.
    pub fn clear(&mut self) {
        self.truncate(0)
    }

    /// Moves the elements from `at` on to a new queue.
    #[track_caller]
    pub fn split_off(&mut self, at: usize) -> Self {
        assert!(at <= self.len(), "`at` out of bounds");
        self.drain(at..).collect()
    }

    /// Moves every element of `other` to the back.
    pub fn append(&mut self, other: &mut Self) {
        Extend::<T>::extend(self, other.drain(..))
    }

    /// Drops the elements that `keep` refuses.
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        self.retain_mut(|element| keep(element))
    }

    /// Like `retain`, but `keep` may change them.
    pub fn retain_mut<F: FnMut(&mut T) -> bool>(&mut self, mut keep: F) {
        let mut kept = 0;
        for index in 0..self.len() {
            if keep(&mut self[index]) {
                self.swap(kept, index);
                kept += 1;
            }
        }
        self.truncate(kept);
    }

    /// Cuts the queue to `len`, or fills it with what `make` gives.
    pub fn resize_with(&mut self, len: usize, mut make: impl FnMut() -> T) {
        self.truncate(len);
        Extend::<T>::extend(self, (self.len()..len).map(|_| make()))
    }

    /// Cuts the queue to `len`, or fills it with clones of `value`.
    pub fn resize(&mut self, len: usize, value: T)
    where
        T: Clone,
    {
        if len <= self.len() {
            return self.truncate(len);
        }
        Extend::<T>::extend(self, crate::iter::repeat_n(value, len - self.len()))
    }

    /// Moves the first `n` elements to the back.
    #[track_caller]
    pub fn rotate_left(&mut self, n: usize) {
        assert!(n <= self.len());
        if n > self.len() - n {
            return self.rotate_right(self.len() - n);
        }
        for _ in 0..n {
            if let Some(element) = self.pop_front() {
                self.push_back(element);
            }
        }
    }

    /// Moves the last `n` elements to the front.
    #[track_caller]
    pub fn rotate_right(&mut self, n: usize) {
        assert!(n <= self.len());
        if n > self.len() - n {
            return self.rotate_left(self.len() - n);
        }
        for _ in 0..n {
            if let Some(element) = self.pop_back() {
                self.push_front(element);
            }
        }
    }

    /// Where `value` is in a sorted queue, or else where it would go.
    pub fn binary_search(&self, value: &T) -> Result<usize, usize>
    where
        T: Ord,
    {
        self.binary_search_by(|element| T::cmp(element, value))
    }

    /// Like `binary_search`, where `compare` places an element against the target.
    pub fn binary_search_by<'a, F: FnMut(&'a T) -> Ordering>(
        &'a self,
        mut compare: F,
    ) -> Result<usize, usize> {
        let (first, second) = self.as_slices();
        match second.first().map(&mut compare) {
            Some(Ordering::Equal) => Ok(first.len()),
            Some(Ordering::Less) => {
                let shift = |index: usize| first.len() + index;
                second.binary_search_by(compare).map(shift).map_err(shift)
            }
            _ => first.binary_search_by(compare),
        }
    }

    /// Like `binary_search`, in a queue sorted by `key`.
    pub fn binary_search_by_key<'a, B: Ord, F: FnMut(&'a T) -> B>(
        &'a self,
        target: &B,
        mut key: F,
    ) -> Result<usize, usize> {
        self.binary_search_by(|element| B::cmp(&key(element), target))
    }

    /// The index of the first element that fails the test, if all that pass come first.
    pub fn partition_point<P: FnMut(&T) -> bool>(&self, mut passes: P) -> usize {
        let (Ok(index) | Err(index)) =
            self.binary_search_by(
                |element| if passes(element) { Ordering::Less } else { Ordering::Greater },
            );
        index
    }
}
