//! Moving the elements out of a vector one at a time.

use crate::fmt::{self, Formatter};
use crate::ops::Range;
use crate::{mem, ptr, slice};

/// Moves the elements out of a vector.
pub struct IntoIter<T> {
    /// Has length zero: it owns only the memory.
    storage: Vec<T>,
    alive: Range<usize>,
}

impl<T> IntoIter<T> {
    /// What has not been yielded yet.
    pub fn as_slice(&self) -> &[T] {
        unsafe {
            slice::from_raw_parts(self.storage.as_ptr().add(self.alive.start), self.alive.len())
        }
    }

    /// What has not been yielded yet, for writing.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        unsafe {
            slice::from_raw_parts_mut(
                self.storage.as_mut_ptr().add(self.alive.start),
                self.alive.len(),
            )
        }
    }
}

impl<T: Clone> Clone for IntoIter<T> {
    fn clone(&self) -> Self {
        self.as_slice().to_vec().into_iter()
    }
}

impl<T> Default for IntoIter<T> {
    fn default() -> Self {
        Vec::new().into_iter()
    }
}

impl<T> AsRef<[T]> for IntoIter<T> {
    fn as_ref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T: fmt::Debug> fmt::Debug for IntoIter<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IntoIter").field(&self.as_slice()).finish()
    }
}

impl<T> crate::iter::FusedIterator for IntoIter<T> {}

impl<T> Iterator for IntoIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let index = self.alive.next()?;
        Some(unsafe { self.storage.as_ptr().add(index).read() })
    }

    fn nth(&mut self, n: usize) -> Option<T> {
        let count = n.min(self.alive.len());
        let skipped = ptr::slice_from_raw_parts_mut(self.as_mut_slice().as_mut_ptr(), count);
        self.alive.start += count;
        unsafe { ptr::drop_in_place(skipped) };
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.alive.size_hint()
    }

    fn __has_true_hint(&self) -> bool {
        true
    }
}

impl<T> DoubleEndedIterator for IntoIter<T> {
    fn next_back(&mut self) -> Option<T> {
        let index = self.alive.next_back()?;
        Some(unsafe { self.storage.as_ptr().add(index).read() })
    }
}

impl<T> ExactSizeIterator for IntoIter<T> {}

impl<#[may_dangle] T> Drop for IntoIter<T> {
    fn drop(&mut self) {
        let first = self.storage.as_mut_ptr().wrapping_add(self.alive.start);
        unsafe { ptr::drop_in_place(ptr::slice_from_raw_parts_mut(first, self.alive.len())) }
    }
}

impl<T> IntoIterator for Vec<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(mut self) -> IntoIter<T> {
        let len = mem::replace(&mut self.len, 0);
        IntoIter { storage: self, alive: 0..len }
    }
}

impl<'a, T> IntoIterator for &'a Vec<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> slice::Iter<'a, T> {
        self.as_slice().iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Vec<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> slice::IterMut<'a, T> {
        self.as_mut_slice().iter_mut()
    }
}
