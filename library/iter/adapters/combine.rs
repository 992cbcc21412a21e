//! Two iterators as one: side by side, or end to end.

use crate::cmp;
use crate::iter::FusedIterator;

/// Made by `Iterator::zip`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Zip<A, B> {
    pub(crate) left: A,
    pub(crate) right: B,
}

/// Pairs up two sequences, until the shorter ends.
pub fn zip<A: IntoIterator, B: IntoIterator>(left: A, right: B) -> Zip<A::IntoIter, B::IntoIter> {
    Zip { left: left.into_iter(), right: right.into_iter() }
}

impl<A: Iterator, B: Iterator> Iterator for Zip<A, B> {
    type Item = (A::Item, B::Item);

    /// LLVM vectorises a total only in a loop with one way out, so one test asks about both sides
    /// where that is possible. It can then see that neither `?` is ever taken.
    fn next(&mut self) -> Option<(A::Item, B::Item)> {
        if let Some(true) = Self::__is_at_end(self) {
            return None;
        }
        Some((self.left.next()?, self.right.next()?))
    }

    /// Where it can count the pairs, it takes no item from the left that the right cannot match.
    fn fold<T, G: FnMut(T, Self::Item) -> T>(mut self, init: T, mut g: G) -> T {
        let mut total = init;
        if self.__has_true_hint()
            && let (_, Some(count)) = self.size_hint()
        {
            for _ in 0..count {
                let Some(pair) = self.next() else { break };
                total = g(total, pair);
            }
            return total;
        }
        while let Some(pair) = self.next() {
            total = g(total, pair);
        }
        total
    }

    #[inline(always)]
    fn __is_at_end(&self) -> Option<bool> {
        Some(self.left.__is_at_end()? | self.right.__is_at_end()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (left, right) = (self.left.size_hint(), self.right.size_hint());
        let most = match (left.1, right.1) {
            (Some(a), Some(b)) => Some(cmp::min(a, b)),
            (a, b) => a.or(b),
        };
        (cmp::min(left.0, right.0), most)
    }

    fn __has_true_hint(&self) -> bool {
        self.left.__has_true_hint() && self.right.__has_true_hint()
    }
}

impl<A, B> DoubleEndedIterator for Zip<A, B>
where
    A: DoubleEndedIterator + ExactSizeIterator,
    B: DoubleEndedIterator + ExactSizeIterator,
{
    fn next_back(&mut self) -> Option<(A::Item, B::Item)> {
        let (left, right) = (self.left.len(), self.right.len());
        let pairs = cmp::min(left, right);
        Some((self.left.nth_back(left - pairs)?, self.right.nth_back(right - pairs)?))
    }
}

impl<A: ExactSizeIterator, B: ExactSizeIterator> ExactSizeIterator for Zip<A, B> {}

/// A half becomes `None` when it runs out, so that it is never asked again.
#[derive(Clone, Debug)]
#[must_use]
pub struct Chain<A, B> {
    pub(crate) first: Option<A>,
    pub(crate) second: Option<B>,
}

impl<A: Iterator, B: Iterator<Item = A::Item>> Iterator for Chain<A, B> {
    type Item = A::Item;

    fn next(&mut self) -> Option<A::Item> {
        advance_or_clear(&mut self.first, A::next).or_else(|| self.second.as_mut()?.next())
    }

    fn fold<T, G: FnMut(T, Self::Item) -> T>(self, init: T, mut g: G) -> T {
        let total = match self.first {
            Some(first) => first.fold(init, &mut g),
            None => init,
        };
        match self.second {
            Some(second) => second.fold(total, g),
            None => total,
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let first = self.first.as_ref().map_or((0, Some(0)), A::size_hint);
        let second = self.second.as_ref().map_or((0, Some(0)), B::size_hint);
        (
            first.0.saturating_add(second.0),
            first.1.zip(second.1).and_then(|(a, b)| a.checked_add(b)),
        )
    }

    fn __has_true_hint(&self) -> bool {
        self.first.as_ref().is_none_or(A::__has_true_hint)
            && self.second.as_ref().is_none_or(B::__has_true_hint)
    }
}

impl<A: DoubleEndedIterator, B: DoubleEndedIterator<Item = A::Item>> DoubleEndedIterator
    for Chain<A, B>
{
    fn next_back(&mut self) -> Option<A::Item> {
        advance_or_clear(&mut self.second, B::next_back)
            .or_else(|| self.first.as_mut()?.next_back())
    }
}

pub(super) fn advance_or_clear<I, T>(
    slot: &mut Option<I>,
    advance: impl FnOnce(&mut I) -> Option<T>,
) -> Option<T> {
    let item = advance(slot.as_mut()?);
    if item.is_none() {
        *slot = None;
    }
    item
}

/// One sequence and then another.
pub fn chain<A: IntoIterator, B: IntoIterator<Item = A::Item>>(
    first: A,
    second: B,
) -> Chain<A::IntoIter, B::IntoIter> {
    Chain { first: Some(first.into_iter()), second: Some(second.into_iter()) }
}

impl<A: FusedIterator, B: FusedIterator> FusedIterator for Zip<A, B> {}
impl<A: FusedIterator, B: FusedIterator<Item = A::Item>> FusedIterator for Chain<A, B> {}

impl<A: Default, B: Default> Default for Chain<A, B> {
    fn default() -> Self {
        Chain { first: Some(A::default()), second: Some(B::default()) }
    }
}
