//! An iterator of iterators as one sequence.

use super::Map;
use super::combine::advance_or_clear;
use crate::fmt::{self, Debug, Formatter};
use crate::iter::FusedIterator;

/// Made by `Iterator::flatten`.
#[must_use]
pub struct Flatten<I: Iterator<Item: IntoIterator>> {
    inner: Flattening<I, <I::Item as IntoIterator>::IntoIter>,
}

/// Made by `Iterator::flat_map`.
#[must_use]
pub struct FlatMap<I, U: IntoIterator, F> {
    inner: Flattening<Map<I, F>, U::IntoIter>,
}

impl<I: Iterator<Item: IntoIterator>> Flatten<I> {
    pub(crate) fn new(outer: I) -> Self {
        Flatten { inner: Flattening::new(outer) }
    }
}

impl<I, U: IntoIterator, F> FlatMap<I, U, F> {
    pub(crate) fn new(iter: I, f: F) -> Self {
        FlatMap { inner: Flattening::new(Map { iter, f }) }
    }
}

impl<I: Iterator<Item: IntoIterator>> Iterator for Flatten<I> {
    type Item = <I::Item as IntoIterator>::Item;

    fn next(&mut self) -> Option<Self::Item> {
        self.inner.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.inner.size_hint()
    }

    fn fold<T, G: FnMut(T, Self::Item) -> T>(self, init: T, g: G) -> T {
        self.inner.fold(init, g)
    }
}

impl<I: Iterator, U: IntoIterator, F: FnMut(I::Item) -> U> Iterator for FlatMap<I, U, F> {
    type Item = U::Item;

    fn next(&mut self) -> Option<U::Item> {
        self.inner.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.inner.size_hint()
    }

    fn fold<T, G: FnMut(T, U::Item) -> T>(self, init: T, g: G) -> T {
        self.inner.fold(init, g)
    }
}

impl<I> DoubleEndedIterator for Flatten<I>
where
    I: DoubleEndedIterator<Item: IntoIterator<IntoIter: DoubleEndedIterator>>,
{
    fn next_back(&mut self) -> Option<Self::Item> {
        self.inner.next_back()
    }
}

impl<I: DoubleEndedIterator, U, F: FnMut(I::Item) -> U> DoubleEndedIterator for FlatMap<I, U, F>
where
    U: IntoIterator<IntoIter: DoubleEndedIterator>,
{
    fn next_back(&mut self) -> Option<U::Item> {
        self.inner.next_back()
    }
}

impl<I: FusedIterator<Item: IntoIterator>> FusedIterator for Flatten<I> {}

impl<I: FusedIterator, U: IntoIterator, F> FusedIterator for FlatMap<I, U, F> where
    F: FnMut(I::Item) -> U
{
}

impl<I: Clone + Iterator<Item: IntoIterator<IntoIter: Clone>>> Clone for Flatten<I> {
    fn clone(&self) -> Self {
        Flatten { inner: self.inner.clone() }
    }
}

impl<I: Clone, U: Clone + IntoIterator<IntoIter: Clone>, F: Clone> Clone for FlatMap<I, U, F> {
    fn clone(&self) -> Self {
        FlatMap { inner: self.inner.clone() }
    }
}

impl<I: Debug + Iterator<Item: IntoIterator<IntoIter: Debug>>> Debug for Flatten<I> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Flatten").field("inner", &self.inner).finish()
    }
}

impl<I: Debug, U: IntoIterator<IntoIter: Debug>, F> Debug for FlatMap<I, U, F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlatMap").field("inner", &self.inner).finish()
    }
}

impl<I: Default + Iterator<Item: IntoIterator>> Default for Flatten<I> {
    fn default() -> Self {
        Flatten::new(I::default())
    }
}

/// Does the work of both. It keeps the inner iterator that is open at each end.
#[derive(Clone, Debug)]
struct Flattening<I, U> {
    outer: Option<I>,
    front: Option<U>,
    back: Option<U>,
}

impl<I, U> Flattening<I, U> {
    fn new(outer: I) -> Self {
        Flattening { outer: Some(outer), front: None, back: None }
    }
}

impl<I: Iterator, U: Iterator> Iterator for Flattening<I, U>
where
    I::Item: IntoIterator<IntoIter = U>,
{
    type Item = <U as Iterator>::Item;

    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = |inner: &Option<U>| inner.as_ref().map_or((0, Some(0)), U::size_hint);
        let (front, back) = (remaining(&self.front), remaining(&self.back));
        let is_last = self.outer.as_ref().is_none_or(|outer| outer.size_hint().1 == Some(0));
        let most = front.1.zip(back.1).and_then(|(front, back)| front.checked_add(back));
        (front.0.saturating_add(back.0), if is_last { most } else { None })
    }

    /// Loops inside a loop, which is much quicker than asking `next` where it had got to.
    fn fold<T, G: FnMut(T, Self::Item) -> T>(self, init: T, mut g: G) -> T {
        let mut drain = |total, inner: U| inner.fold(total, &mut g);
        let mut total = self.front.into_iter().fold(init, &mut drain);
        if let Some(outer) = self.outer {
            total = outer.fold(total, |total, inner| drain(total, inner.into_iter()));
        }
        self.back.into_iter().fold(total, drain)
    }

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = advance_or_clear(&mut self.front, U::next) {
                return Some(item);
            }
            match advance_or_clear(&mut self.outer, I::next) {
                Some(inner) => self.front = Some(inner.into_iter()),
                None => return advance_or_clear(&mut self.back, U::next),
            }
        }
    }
}

impl<I: DoubleEndedIterator, U: DoubleEndedIterator> DoubleEndedIterator for Flattening<I, U>
where
    I::Item: IntoIterator<IntoIter = U>,
{
    fn next_back(&mut self) -> Option<<U as Iterator>::Item> {
        loop {
            if let Some(item) = advance_or_clear(&mut self.back, U::next_back) {
                return Some(item);
            }
            match advance_or_clear(&mut self.outer, I::next_back) {
                Some(inner) => self.back = Some(inner.into_iter()),
                None => return advance_or_clear(&mut self.front, U::next_back),
            }
        }
    }
}
