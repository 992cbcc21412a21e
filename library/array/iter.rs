//! Moving the elements out of an array one at a time.

use crate::fmt::{self, Formatter};
use crate::mem::MaybeUninit;
use crate::ops::Range;
use crate::{ptr, slice};

/// Moves the elements out of an array.
pub struct IntoIter<T, const N: usize> {
    array: MaybeUninit<[T; N]>,
    /// The positions that still hold an element.
    alive: Range<usize>,
}

impl<T, const N: usize> IntoIter<T, N> {
    /// What `into_iter` was called before arrays had it.
    pub fn new(array: [T; N]) -> Self {
        IntoIter { array: MaybeUninit::new(array), alive: 0..N }
    }

    fn element(&self, index: usize) -> *const T {
        (self.array.as_ptr() as *const T).wrapping_add(index)
    }

    /// What has not been yielded yet, for writing.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        let first = (self.array.as_mut_ptr() as *mut T).wrapping_add(self.alive.start);
        unsafe { slice::from_raw_parts_mut(first, self.alive.len()) }
    }

    /// What has not been yielded yet.
    pub fn as_slice(&self) -> &[T] {
        unsafe { slice::from_raw_parts(self.element(self.alive.start), self.alive.len()) }
    }
}

impl<T, const N: usize> Default for IntoIter<T, N> {
    fn default() -> Self {
        IntoIter { array: MaybeUninit::uninit(), alive: 0..0 }
    }
}

impl<T, const N: usize> Iterator for IntoIter<T, N> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let index = self.alive.next()?;
        Some(unsafe { self.element(index).read() })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.alive.size_hint()
    }

    fn __has_true_hint(&self) -> bool {
        true
    }
}

impl<T, const N: usize> DoubleEndedIterator for IntoIter<T, N> {
    fn next_back(&mut self) -> Option<T> {
        let index = self.alive.next_back()?;
        Some(unsafe { self.element(index).read() })
    }
}

impl<T, const N: usize> ExactSizeIterator for IntoIter<T, N> {}

impl<T, const N: usize> Drop for IntoIter<T, N> {
    fn drop(&mut self) {
        let first = (self.array.as_mut_ptr() as *mut T).wrapping_add(self.alive.start);
        unsafe { ptr::drop_in_place(ptr::slice_from_raw_parts_mut(first, self.alive.len())) }
    }
}

impl<T, const N: usize> IntoIterator for [T; N] {
    type Item = T;
    type IntoIter = IntoIter<T, N>;

    fn into_iter(self) -> IntoIter<T, N> {
        IntoIter::new(self)
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a [T; N] {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> slice::Iter<'a, T> {
        self.as_slice().iter()
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a mut [T; N] {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> slice::IterMut<'a, T> {
        self.as_mut_slice().iter_mut()
    }
}

impl<T, const N: usize> crate::iter::FusedIterator for IntoIter<T, N> {}

impl<T: Clone, const N: usize> Clone for IntoIter<T, N> {
    fn clone(&self) -> Self {
        let mut copy = IntoIter { array: MaybeUninit::<[T; N]>::uninit(), alive: 0..0 };
        for element in self.as_slice() {
            unsafe {
                (copy.array.as_mut_ptr() as *mut T).add(copy.alive.end).write(T::clone(element))
            };
            copy.alive.end += 1;
        }
        copy
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for IntoIter<T, N> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IntoIter").field(&self.as_slice()).finish()
    }
}
