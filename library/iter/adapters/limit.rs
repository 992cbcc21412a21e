//! Adapters that choose items by counting.

use crate::iter::{Repeat, RepeatWith};
use crate::{cmp, mem};

/// Made by `Iterator::skip`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Skip<I> {
    pub(crate) iter: I,
    pub(crate) pending: usize,
}

impl<I: Iterator> Skip<I> {
    /// Does the skipping now. `None` means that the items ran out first.
    fn catch_up(&mut self) -> Option<()> {
        match mem::take(&mut self.pending) {
            0 => Some(()),
            pending => self.iter.nth(pending - 1).map(drop),
        }
    }
}

impl<I: Iterator> Iterator for Skip<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.catch_up()?;
        self.iter.next()
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        self.catch_up()?;
        self.iter.nth(n)
    }

    fn fold<T, G: FnMut(T, I::Item) -> T>(mut self, init: T, g: G) -> T {
        if self.catch_up().is_some() { self.iter.fold(init, g) } else { init }
    }

    fn __is_at_end(&self) -> Option<bool> {
        let is_at_end = self.iter.__is_at_end()?;
        Some(if self.pending == 0 { is_at_end } else { self.iter.size_hint().0 <= self.pending })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (least, most) = self.iter.size_hint();
        (least.saturating_sub(self.pending), most.map(|most| most.saturating_sub(self.pending)))
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Skip<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if self.iter.len() > self.pending { self.iter.next_back() } else { None }
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Skip<I> {}

/// Made by `Iterator::take`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Take<I> {
    pub(crate) iter: I,
    pub(crate) left: usize,
}

impl<I: Iterator> Iterator for Take<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        // One test for both ends, as in `Zip`.
        if (self.left == 0) | matches!(self.iter.__is_at_end(), Some(true)) {
            return None;
        }
        self.left -= 1;
        self.iter.next()
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        if n < self.left {
            self.left -= n + 1;
            return self.iter.nth(n);
        }
        self.iter.nth(mem::take(&mut self.left).checked_sub(1)?);
        None
    }

    /// The first item is taken apart, so that a `Skip` inside has done its skipping before the loop.
    fn fold<T, G: FnMut(T, I::Item) -> T>(mut self, init: T, mut g: G) -> T {
        let Some(first) = self.next() else { return init };
        let mut total = g(init, first);
        while let Some(item) = self.next() {
            total = g(total, item);
        }
        total
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (least, most) = self.iter.size_hint();
        (cmp::min(least, self.left), Some(cmp::min(most.unwrap_or(usize::MAX), self.left)))
    }

    fn __has_true_hint(&self) -> bool {
        self.iter.__has_true_hint()
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Take<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let beyond = self.iter.len().saturating_sub(self.left);
        self.left = self.left.checked_sub(1)?;
        self.iter.nth_back(beyond)
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Take<I> {}

// A repetition has no length, but its first few items do.
impl<T: Clone> ExactSizeIterator for Take<Repeat<T>> {}
impl<T, F: FnMut() -> T> ExactSizeIterator for Take<RepeatWith<F>> {}

impl<T: Clone> DoubleEndedIterator for Take<Repeat<T>> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

/// Made by `Iterator::step_by`.
#[derive(Clone, Debug)]
#[must_use]
pub struct StepBy<I> {
    pub(crate) iter: I,
    pub(crate) gap: usize,
    pub(crate) started: bool,
}

impl<I> StepBy<I> {
    fn items_to_skip(&self) -> usize {
        if self.started { self.gap } else { 0 }
    }
}

impl<I: Iterator> Iterator for StepBy<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let skipped = self.items_to_skip();
        self.started = true;
        self.iter.nth(skipped)
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        let mut rest = n;
        let mut item = self.next()?;
        // Each jump is as long as a `usize` can say.
        while rest > 0 {
            let steps = cmp::min(rest, usize::MAX / (self.gap + 1));
            item = self.iter.nth(steps * (self.gap + 1) - 1)?;
            rest -= steps;
        }
        Some(item)
    }

    fn fold<T, G: FnMut(T, I::Item) -> T>(mut self, init: T, mut g: G) -> T {
        let Some(first) = self.next() else { return init };
        let mut total = g(init, first);
        while let Some(item) = self.iter.nth(self.gap) {
            total = g(total, item);
        }
        total
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let yielded = |len: usize| len.saturating_sub(self.items_to_skip()).div_ceil(self.gap + 1);
        let (least, most) = self.iter.size_hint();
        (yielded(least), most.map(yielded))
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for StepBy<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let after_first = self.iter.len().checked_sub(self.items_to_skip() + 1)?;
        self.iter.nth_back(after_first % (self.gap + 1))
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for StepBy<I> {}
