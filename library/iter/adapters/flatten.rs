//! An iterator of iterators as one sequence.

use super::Map;
use super::combine::advance_or_clear;
use crate::marker::{Invariant, PhantomData};

/// Made by `Iterator::flatten`.
pub type Flatten<I> = Flattening<I, <<I as Iterator>::Item as IntoIterator>::IntoIter>;

/// Made by `Iterator::flat_map`.
pub type FlatMap<I, U, F> = Flattening<Map<I, F>, <U as IntoIterator>::IntoIter>;

/// Keeps the inner iterator that is open at each end.
#[derive(Clone, Debug)]
#[must_use]
pub struct Flattening<I, U> {
    outer: Option<I>,
    front: Option<U>,
    back: Option<U>,
    invariant: Invariant<U>,
}

impl<I, U> Flattening<I, U> {
    pub(crate) fn new(outer: I) -> Self {
        Flattening { outer: Some(outer), front: None, back: None, invariant: PhantomData }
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

impl<I, U> crate::iter::FusedIterator for Flattening<I, U> where Self: Iterator {}

impl<I: Default, U> Default for Flattening<I, U> {
    fn default() -> Self {
        Flattening::new(I::default())
    }
}
