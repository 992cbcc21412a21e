//! `Iterator`: one required method, and everything that can be built on it.

use crate::cmp::{self, Ordering};
use crate::iter::adapters::*;
use crate::iter::{Product, Sum};
use crate::ops::Try;

/// A sequence that hands out its items one at a time.
#[lang = "iterator"]
pub trait Iterator {
    /// What it yields.
    type Item;

    /// The next item, or `None` at the end.
    #[lang = "next"]
    fn next(&mut self) -> Option<Self::Item>;

    /// The least and, if known, the most items that remain.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, None)
    }

    /// Skips `n` items and takes the next.
    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        for _ in 0..n {
            self.next()?;
        }
        self.next()
    }

    /// For `Zip` and `Take`: whether `next` would give `None`. Only an iterator may answer whose
    /// `size_hint` is exact, and whose `next` nobody could notice being left out.
    #[internal]
    fn __is_at_end(&self) -> Option<bool>
    where
        Self: Sized,
    {
        None
    }

    /// Whether `size_hint` is exact, unless the length is too great for a `usize`. Then a consumer
    /// can count the items, and leave out the call of `next` that would give `None`. Unsafe code
    /// relies on the answer, which only the library's own iterators can give.
    #[internal]
    fn __has_true_hint(&self) -> bool
    where
        Self: Sized,
    {
        false
    }

    // Adapters wrap the iterator, and do nothing until asked for an item.

    /// Borrows it, so that an adapter does not use it up.
    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }

    /// Passes each item through a closure.
    fn map<B, F: FnMut(Self::Item) -> B>(self, f: F) -> Map<Self, F>
    where
        Self: Sized,
    {
        Map { iter: self, f }
    }

    /// Keeps the items that a closure accepts.
    fn filter<P: FnMut(&Self::Item) -> bool>(self, keep: P) -> Filter<Self, P>
    where
        Self: Sized,
    {
        Filter { iter: self, keep }
    }

    /// Maps, and keeps what is `Some`.
    fn filter_map<B, F: FnMut(Self::Item) -> Option<B>>(self, f: F) -> FilterMap<Self, F>
    where
        Self: Sized,
    {
        FilterMap { iter: self, f }
    }

    /// Numbers the items from zero.
    fn enumerate(self) -> Enumerate<Self>
    where
        Self: Sized,
    {
        Enumerate { iter: self, count: 0 }
    }

    /// Pairs the items with another sequence's.
    fn zip<U: IntoIterator>(self, other: U) -> Zip<Self, U::IntoIter>
    where
        Self: Sized,
    {
        Zip { left: self, right: other.into_iter() }
    }

    /// Carries on with another sequence.
    fn chain<U: IntoIterator<Item = Self::Item>>(self, other: U) -> Chain<Self, U::IntoIter>
    where
        Self: Sized,
    {
        Chain { first: Some(self), second: Some(other.into_iter()) }
    }

    /// Runs backwards.
    fn rev(self) -> Rev<Self>
    where
        Self: Sized + DoubleEndedIterator,
    {
        Rev { iter: self }
    }

    /// Leaves out the first few.
    fn skip(self, n: usize) -> Skip<Self>
    where
        Self: Sized,
    {
        Skip { iter: self, pending: n }
    }

    /// Stops after the first few.
    fn take(self, n: usize) -> Take<Self>
    where
        Self: Sized,
    {
        Take { iter: self, left: n }
    }

    /// The first item, and then one in so many.
    #[track_caller]
    fn step_by(self, step: usize) -> StepBy<Self>
    where
        Self: Sized,
    {
        assert!(step != 0);
        StepBy { iter: self, gap: step - 1, started: false }
    }

    /// Leaves out items until a closure refuses one.
    fn skip_while<P: FnMut(&Self::Item) -> bool>(self, skip: P) -> SkipWhile<Self, P>
    where
        Self: Sized,
    {
        SkipWhile { iter: self, skip, done: false }
    }

    /// Stops when a closure refuses an item.
    fn take_while<P: FnMut(&Self::Item) -> bool>(self, keep: P) -> TakeWhile<Self, P>
    where
        Self: Sized,
    {
        TakeWhile { iter: self, keep, done: false }
    }

    /// Lets the next item be seen before it is taken.
    fn peekable(self) -> Peekable<Self>
    where
        Self: Sized,
    {
        Peekable { iter: self, peeked: None }
    }

    /// Maps each item to a sequence, and joins those.
    fn flat_map<U: IntoIterator, F: FnMut(Self::Item) -> U>(self, f: F) -> FlatMap<Self, U, F>
    where
        Self: Sized,
    {
        FlatMap::new(self, f)
    }

    /// Joins items that are sequences themselves.
    fn flatten(self) -> Flatten<Self>
    where
        Self: Sized,
        Self::Item: IntoIterator,
    {
        Flatten::new(self)
    }

    /// Clones what each reference points to.
    fn cloned<'a, T: Clone + 'a>(self) -> Cloned<Self>
    where
        Self: Sized + Iterator<Item = &'a T>,
    {
        Cloned { iter: self }
    }

    /// Copies what each reference points to.
    fn copied<'a, T: Copy + 'a>(self) -> Copied<Self>
    where
        Self: Sized + Iterator<Item = &'a T>,
    {
        Copied { iter: self }
    }

    /// Maps until the first `None`.
    fn map_while<B, P: FnMut(Self::Item) -> Option<B>>(self, f: P) -> MapWhile<Self, P>
    where
        Self: Sized,
    {
        MapWhile { iter: self, f }
    }

    /// As `map_while`, with a state that is carried along.
    fn scan<S, B, F: FnMut(&mut S, Self::Item) -> Option<B>>(
        self,
        state: S,
        f: F,
    ) -> Scan<Self, S, F>
    where
        Self: Sized,
    {
        Scan { iter: self, state, f }
    }

    /// Shows each item to a closure as it passes.
    fn inspect<F: FnMut(&Self::Item)>(self, f: F) -> Inspect<Self, F>
    where
        Self: Sized,
    {
        Inspect { iter: self, f }
    }

    /// Stays ended once it has ended.
    fn fuse(self) -> Fuse<Self>
    where
        Self: Sized,
    {
        Fuse { iter: Some(self) }
    }

    /// Starts again at each end.
    fn cycle(self) -> Cycle<Self>
    where
        Self: Sized + Clone,
    {
        Cycle { original: self.clone(), iter: self }
    }

    // Consumers run the iterator.

    /// Builds a collection of all the items.
    fn collect<B: FromIterator<Self::Item>>(self) -> B
    where
        Self: Sized,
    {
        B::from_iter(self)
    }

    /// Collects the accepted and the refused items apart.
    fn partition<B, F>(self, mut goes_left: F) -> (B, B)
    where
        Self: Sized,
        B: Default + Extend<Self::Item>,
        F: FnMut(&Self::Item) -> bool,
    {
        let (mut left, mut right) = (B::default(), B::default());
        for item in self {
            let side = if goes_left(&item) { &mut left } else { &mut right };
            side.extend(Some(item));
        }
        (left, right)
    }

    /// Collects the halves of pairs apart.
    fn unzip<A, B, Left, Right>(self) -> (Left, Right)
    where
        Self: Sized + Iterator<Item = (A, B)>,
        Left: Default + Extend<A>,
        Right: Default + Extend<B>,
    {
        <(Left, Right) as FromIterator<(A, B)>>::from_iter(self)
    }

    /// Combines all the items into one value.
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, init: B, mut f: F) -> B
    where
        Self: Sized,
    {
        let mut total = init;
        while let Some(item) = self.next() {
            total = f(total, item);
        }
        total
    }

    /// As `fold`, but stops at the first failure.
    fn try_fold<B, F, R>(&mut self, init: B, mut f: F) -> R
    where
        Self: Sized,
        F: FnMut(B, Self::Item) -> R,
        R: Try<Output = B>,
    {
        let mut total = init;
        while let Some(item) = self.next() {
            total = f(total, item)?;
        }
        R::from_output(total)
    }

    /// As `fold`, starting from the first item.
    fn reduce<F: FnMut(Self::Item, Self::Item) -> Self::Item>(mut self, f: F) -> Option<Self::Item>
    where
        Self: Sized,
    {
        let first = self.next()?;
        Some(self.fold(first, f))
    }

    /// Calls a closure with each item.
    fn for_each<F: FnMut(Self::Item)>(self, mut f: F)
    where
        Self: Sized,
    {
        self.fold((), |(), item| f(item))
    }

    /// As `for_each`, but stops at the first failure.
    fn try_for_each<F, R>(&mut self, mut f: F) -> R
    where
        Self: Sized,
        F: FnMut(Self::Item) -> R,
        R: Try<Output = ()>,
    {
        self.try_fold((), |(), item| f(item))
    }

    /// How many items there are.
    fn count(self) -> usize
    where
        Self: Sized,
    {
        self.fold(0usize, |count, _| count + 1)
    }

    /// The final item.
    fn last(self) -> Option<Self::Item>
    where
        Self: Sized,
    {
        self.reduce(|_, item| item)
    }

    /// Adds up the items.
    fn sum<S: Sum<Self::Item>>(self) -> S
    where
        Self: Sized,
    {
        <S as Sum<Self::Item>>::sum(self)
    }

    /// Multiplies the items.
    fn product<P: Product<Self::Item>>(self) -> P
    where
        Self: Sized,
    {
        <P as Product<Self::Item>>::product(self)
    }

    /// The first `Some` that a closure makes of an item.
    fn find_map<B, F: FnMut(Self::Item) -> Option<B>>(&mut self, mut f: F) -> Option<B>
    where
        Self: Sized,
    {
        loop {
            if let Some(found) = f(self.next()?) {
                return Some(found);
            }
        }
    }

    /// The first item that a closure accepts.
    fn find<P: FnMut(&Self::Item) -> bool>(&mut self, mut wanted: P) -> Option<Self::Item>
    where
        Self: Sized,
    {
        loop {
            let item = self.next()?;
            if wanted(&item) {
                return Some(item);
            }
        }
    }

    /// The index of the first accepted item.
    fn position<P: FnMut(Self::Item) -> bool>(&mut self, mut wanted: P) -> Option<usize>
    where
        Self: Sized,
    {
        let mut index = 0;
        while !wanted(self.next()?) {
            index += 1;
        }
        Some(index)
    }

    /// The index of the last accepted item.
    fn rposition<P: FnMut(Self::Item) -> bool>(&mut self, mut wanted: P) -> Option<usize>
    where
        Self: Sized + ExactSizeIterator + DoubleEndedIterator,
    {
        while !wanted(self.next_back()?) {}
        Some(self.len())
    }

    /// Whether some item is accepted.
    fn any<F: FnMut(Self::Item) -> bool>(&mut self, f: F) -> bool
    where
        Self: Sized,
    {
        self.position(f).is_some()
    }

    /// Whether every item is accepted.
    fn all<F: FnMut(Self::Item) -> bool>(&mut self, mut f: F) -> bool
    where
        Self: Sized,
    {
        !self.any(|item| !f(item))
    }

    super::compare::comparisons!();
}

impl<I: Iterator + ?Sized> Iterator for &mut I {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        I::next(&mut **self)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        I::size_hint(&**self)
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        I::nth(&mut **self, n)
    }
}
