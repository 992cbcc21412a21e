//! Adapters whose closure watches the items go by, and may keep state or call a halt.

/// Made by `Iterator::inspect`.
#[derive(Clone)]
#[must_use]
pub struct Inspect<I, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
}

impl<I: Iterator, F: FnMut(&I::Item)> Iterator for Inspect<I, F> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.iter.next().inspect(&mut self.f)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.iter.size_hint()
    }
}

impl<I: DoubleEndedIterator, F: FnMut(&I::Item)> DoubleEndedIterator for Inspect<I, F> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.iter.next_back().inspect(&mut self.f)
    }
}

impl<I: ExactSizeIterator, F: FnMut(&I::Item)> ExactSizeIterator for Inspect<I, F> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

/// Made by `Iterator::map_while`.
#[derive(Clone)]
#[must_use]
pub struct MapWhile<I, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for MapWhile<I, F> {
    type Item = B;

    fn next(&mut self) -> Option<B> {
        (self.f)(self.iter.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

/// Made by `Iterator::scan`.
#[derive(Clone)]
#[must_use]
pub struct Scan<I, S, F> {
    pub(crate) iter: I,
    pub(crate) state: S,
    pub(crate) f: F,
}

impl<B, I: Iterator, S, F: FnMut(&mut S, I::Item) -> Option<B>> Iterator for Scan<I, S, F> {
    type Item = B;

    fn next(&mut self) -> Option<B> {
        (self.f)(&mut self.state, self.iter.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}
