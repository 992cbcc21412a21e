//! Adapters that number the items or turn them round.

/// Made by `Iterator::enumerate`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Enumerate<I> {
    pub(crate) iter: I,
    pub(crate) count: usize,
}

impl<I: Iterator> Iterator for Enumerate<I> {
    type Item = (usize, I::Item);

    fn next(&mut self) -> Option<(usize, I::Item)> {
        let item = self.iter.next()?;
        self.count += 1;
        Some((self.count - 1, item))
    }

    fn nth(&mut self, n: usize) -> Option<(usize, I::Item)> {
        let item = self.iter.nth(n)?;
        self.count += n + 1;
        Some((self.count - 1, item))
    }

    fn count(self) -> usize {
        self.iter.count()
    }

    fn fold<T, G: FnMut(T, Self::Item) -> T>(mut self, init: T, mut g: G) -> T {
        self.iter.fold(init, |total, item| {
            self.count += 1;
            g(total, (self.count - 1, item))
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.iter.size_hint()
    }

    fn __has_true_hint(&self) -> bool {
        self.iter.__has_true_hint()
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Enumerate<I> {
    fn next_back(&mut self) -> Option<(usize, I::Item)> {
        let item = self.iter.next_back()?;
        Some((self.count + self.iter.len(), item))
    }

    fn nth_back(&mut self, n: usize) -> Option<(usize, I::Item)> {
        let item = self.iter.nth_back(n)?;
        Some((self.count + self.iter.len(), item))
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Enumerate<I> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

/// Made by `Iterator::rev`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Rev<I> {
    pub(crate) iter: I,
}

impl<I: DoubleEndedIterator> Iterator for Rev<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.iter.next_back()
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        self.iter.nth_back(n)
    }

    fn __is_at_end(&self) -> Option<bool> {
        self.iter.__is_at_end()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.iter.size_hint()
    }

    fn __has_true_hint(&self) -> bool {
        self.iter.__has_true_hint()
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Rev<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.iter.next()
    }

    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        self.iter.nth(n)
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> ExactSizeIterator for Rev<I> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}
