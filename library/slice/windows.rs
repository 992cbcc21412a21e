//! Walking a slice in windows, each of which starts one element after the last.

use crate::iter::FusedIterator;

impl<T> [T] {
    /// Every run of so many neighbours.
    #[track_caller]
    pub fn windows(&self, size: usize) -> Windows<'_, T> {
        assert!(size != 0, "window size must be non-zero");
        Windows { rest: self, size }
    }

    /// As `windows`, as arrays.
    #[track_caller]
    pub fn array_windows<const N: usize>(&self) -> ArrayWindows<'_, T, N> {
        ArrayWindows(self.windows(N))
    }
}

/// Made by `windows`.
#[derive(Debug)]
pub struct Windows<'a, T> {
    rest: &'a [T],
    size: usize,
}

impl<T> Clone for Windows<'_, T> {
    fn clone(&self) -> Self {
        Windows { rest: self.rest, size: self.size }
    }
}

impl<'a, T> Iterator for Windows<'a, T> {
    type Item = &'a [T];

    fn next(&mut self) -> Option<&'a [T]> {
        let window = self.rest.get(..self.size)?;
        self.rest = &self.rest[1..];
        Some(window)
    }

    fn nth(&mut self, n: usize) -> Option<&'a [T]> {
        self.rest = self.rest.get(n..).unwrap_or_default();
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.rest.len().saturating_sub(self.size - 1);
        (len, Some(len))
    }

    fn __has_true_hint(&self) -> bool {
        true
    }
}

impl<'a, T> DoubleEndedIterator for Windows<'a, T> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        let len = self.rest.len();
        let window = &self.rest[len.checked_sub(self.size)?..];
        self.rest = &self.rest[..len - 1];
        Some(window)
    }
}

impl<T> ExactSizeIterator for Windows<'_, T> {}
impl<T> FusedIterator for Windows<'_, T> {}

/// Made by `array_windows`.
#[derive(Debug)]
pub struct ArrayWindows<'a, T, const N: usize>(Windows<'a, T>);

impl<T, const N: usize> Clone for ArrayWindows<'_, T, N> {
    fn clone(&self) -> Self {
        ArrayWindows(self.0.clone())
    }
}

impl<'a, T, const N: usize> Iterator for ArrayWindows<'a, T, N> {
    type Item = &'a [T; N];

    fn next(&mut self) -> Option<&'a [T; N]> {
        self.0.next()?.as_array()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<'a, T, const N: usize> DoubleEndedIterator for ArrayWindows<'a, T, N> {
    fn next_back(&mut self) -> Option<&'a [T; N]> {
        self.0.next_back()?.as_array()
    }
}

impl<T, const N: usize> ExactSizeIterator for ArrayWindows<'_, T, N> {}
impl<T, const N: usize> FusedIterator for ArrayWindows<'_, T, N> {}
