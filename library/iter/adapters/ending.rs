//! Adapters that decide what happens after the last item: nothing more, or everything again.

use super::combine::advance_or_clear;
use crate::iter::FusedIterator;

/// Made by `Iterator::fuse`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fuse<I> {
    pub(crate) iter: Option<I>,
}

impl<I: Iterator> Iterator for Fuse<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        advance_or_clear(&mut self.iter, I::next)
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        advance_or_clear(&mut self.iter, |iter| iter.nth(n))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.iter.as_ref().map_or((0, Some(0)), I::size_hint)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Fuse<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        advance_or_clear(&mut self.iter, I::next_back)
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Fuse<I> {}
impl<I: Iterator> FusedIterator for Fuse<I> {}

impl<I: Default> Default for Fuse<I> {
    fn default() -> Self {
        Fuse { iter: Some(I::default()) }
    }
}

/// Made by `Iterator::cycle`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cycle<I> {
    pub(crate) original: I,
    pub(crate) iter: I,
}

impl<I: Iterator + Clone> Iterator for Cycle<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if let Some(item) = self.iter.next() {
            return Some(item);
        }
        self.iter = self.original.clone();
        self.iter.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match self.original.size_hint() {
            (0, Some(0)) => (0, Some(0)),
            (0, _) => (0, None),
            _ => (usize::MAX, None),
        }
    }
}

impl<I: Iterator + Clone> FusedIterator for Cycle<I> {}
