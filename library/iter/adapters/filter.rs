//! Adapters that ask a closure which items to let through.

/// Made by `Iterator::filter`.
#[derive(Clone)]
#[must_use]
pub struct Filter<I, P> {
    pub(crate) iter: I,
    pub(crate) keep: P,
}

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for Filter<I, P> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.iter.find(&mut self.keep)
    }

    fn fold<T, G: FnMut(T, Self::Item) -> T>(mut self, init: T, mut g: G) -> T {
        self.iter.fold(init, |total, item| if (self.keep)(&item) { g(total, item) } else { total })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

impl<I: DoubleEndedIterator, P: FnMut(&I::Item) -> bool> DoubleEndedIterator for Filter<I, P> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.iter.rfind(&mut self.keep)
    }
}

/// Made by `Iterator::filter_map`.
#[derive(Clone)]
#[must_use]
pub struct FilterMap<I, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for FilterMap<I, F> {
    type Item = B;

    fn next(&mut self) -> Option<B> {
        self.iter.find_map(&mut self.f)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

impl<B, I: DoubleEndedIterator, F: FnMut(I::Item) -> Option<B>> DoubleEndedIterator
    for FilterMap<I, F>
{
    fn next_back(&mut self) -> Option<B> {
        self.iter.by_ref().rev().find_map(&mut self.f)
    }
}

/// Made by `Iterator::skip_while`.
#[derive(Clone)]
#[must_use]
pub struct SkipWhile<I, P> {
    pub(crate) iter: I,
    pub(crate) skip: P,
    pub(crate) done: bool,
}

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for SkipWhile<I, P> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        loop {
            let item = self.iter.next()?;
            if self.done || !(self.skip)(&item) {
                self.done = true;
                return Some(item);
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

/// Made by `Iterator::take_while`.
#[derive(Clone)]
#[must_use]
pub struct TakeWhile<I, P> {
    pub(crate) iter: I,
    pub(crate) keep: P,
    pub(crate) done: bool,
}

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for TakeWhile<I, P> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if self.done {
            return None;
        }
        let item = self.iter.next()?;
        self.done = !(self.keep)(&item);
        if self.done { None } else { Some(item) }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, if self.done { Some(0) } else { self.iter.size_hint().1 })
    }
}
