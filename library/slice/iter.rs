//! Walking a slice. An iterator is just the part not yet visited.

use crate::{fmt, mem};

/// Made by `iter`.
pub struct Iter<'a, T> {
    rest: &'a [T],
}

impl<T: fmt::Debug> fmt::Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Iter").field(&self.rest).finish()
    }
}

impl<'a, T> Iter<'a, T> {
    pub(super) fn new(rest: &'a [T]) -> Self {
        Iter { rest }
    }

    /// What has not been yielded yet.
    pub fn as_slice(&self) -> &'a [T] {
        self.rest
    }
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Iter { rest: self.rest }
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        let [first, rest @ ..] = self.rest else { return None };
        self.rest = rest;
        Some(first)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rest.len(), Some(self.rest.len()))
    }

    fn nth(&mut self, n: usize) -> Option<&'a T> {
        self.rest = &self.rest[n.min(self.rest.len())..];
        self.next()
    }
}

impl<'a, T> DoubleEndedIterator for Iter<'a, T> {
    fn next_back(&mut self) -> Option<&'a T> {
        let [rest @ .., last] = self.rest else { return None };
        self.rest = rest;
        Some(last)
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}

impl<T> Default for Iter<'_, T> {
    fn default() -> Self {
        <&[T]>::default().iter()
    }
}

impl<T> Default for IterMut<'_, T> {
    fn default() -> Self {
        IterMut::new(&mut [])
    }
}

/// Made by `iter_mut`.
pub struct IterMut<'a, T> {
    rest: &'a mut [T],
}

impl<T: fmt::Debug> fmt::Debug for IterMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IterMut").field(&self.rest).finish()
    }
}

impl<'a, T> IterMut<'a, T> {
    pub(super) fn new(rest: &'a mut [T]) -> Self {
        IterMut { rest }
    }

    /// What has not been yielded yet.
    pub fn as_slice(&self) -> &[T] {
        self.rest
    }

    /// What has not been yielded yet, for writing.
    pub fn into_slice(self) -> &'a mut [T] {
        self.rest
    }
}

impl<'a, T> Iterator for IterMut<'a, T> {
    type Item = &'a mut T;

    fn next(&mut self) -> Option<&'a mut T> {
        // Borrowing from `self.rest` would last only as long as `self`; taking it keeps `'a`.
        let [first, rest @ ..] = mem::take(&mut self.rest) else { return None };
        self.rest = rest;
        Some(first)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rest.len(), Some(self.rest.len()))
    }
}

impl<'a, T> DoubleEndedIterator for IterMut<'a, T> {
    fn next_back(&mut self) -> Option<&'a mut T> {
        let [rest @ .., last] = mem::take(&mut self.rest) else { return None };
        self.rest = rest;
        Some(last)
    }
}

impl<T> ExactSizeIterator for IterMut<'_, T> {}

impl<'a, T> IntoIterator for &'a [T] {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        Iter::new(self)
    }
}

impl<'a, T> IntoIterator for &'a mut [T] {
    type Item = &'a mut T;
    type IntoIter = IterMut<'a, T>;

    fn into_iter(self) -> IterMut<'a, T> {
        IterMut::new(self)
    }
}

impl<T> crate::iter::FusedIterator for Iter<'_, T> {}
impl<T> crate::iter::FusedIterator for IterMut<'_, T> {}

impl<T> Default for Iter<'_, T> {
    fn default() -> Self {
        Iter::new(Default::default())
    }
}

impl<T> Default for IterMut<'_, T> {
    fn default() -> Self {
        IterMut::new(Default::default())
    }
}

impl<T> AsRef<[T]> for Iter<'_, T> {
    fn as_ref(&self) -> &[T] {
        self.rest
    }
}
