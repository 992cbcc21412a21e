//! The methods of `Iterator` that compare items, or whole sequences as a dictionary does words.

use crate::cmp::Ordering;

macro_rules! comparisons {
    () => {
        /// The greatest item; the last of those that tie.
        fn max(self) -> Option<Self::Item>
        where
            Self: Sized,
            Self::Item: Ord,
        {
            self.max_by(|a, b| Ord::cmp(a, b))
        }

        /// The least item; the first of those that tie.
        fn min(self) -> Option<Self::Item>
        where
            Self: Sized,
            Self::Item: Ord,
        {
            self.min_by(|a, b| Ord::cmp(a, b))
        }

        /// `max` in the order that a closure gives.
        fn max_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(
            self,
            mut compare: F,
        ) -> Option<Self::Item>
        where
            Self: Sized,
        {
            self.reduce(|a, b| cmp::max_by(a, b, &mut compare))
        }

        /// `min` in the order that a closure gives.
        fn min_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(
            self,
            mut compare: F,
        ) -> Option<Self::Item>
        where
            Self: Sized,
        {
            self.reduce(|a, b| cmp::min_by(a, b, &mut compare))
        }

        /// The item with the greatest key.
        fn max_by_key<B: Ord, F: FnMut(&Self::Item) -> B>(self, mut key: F) -> Option<Self::Item>
        where
            Self: Sized,
        {
            let keyed = self.map(|item| (key(&item), item));
            Some(keyed.max_by(|a, b| B::cmp(&a.0, &b.0))?.1)
        }

        /// The item with the least key.
        fn min_by_key<B: Ord, F: FnMut(&Self::Item) -> B>(self, mut key: F) -> Option<Self::Item>
        where
            Self: Sized,
        {
            let keyed = self.map(|item| (key(&item), item));
            Some(keyed.min_by(|a, b| B::cmp(&a.0, &b.0))?.1)
        }

        /// The order of two sequences.
        fn cmp<I: IntoIterator<Item = Self::Item>>(self, other: I) -> Ordering
        where
            Self: Sized,
            Self::Item: Ord,
        {
            let order =
                super::compare::first_difference(self, other, |a, b| Some(Ord::cmp(&a, &b)));
            order.unwrap_or(Ordering::Equal)
        }

        /// The order of two sequences, if they have one.
        fn partial_cmp<I: IntoIterator>(self, other: I) -> Option<Ordering>
        where
            Self: Sized,
            Self::Item: PartialOrd<I::Item>,
        {
            super::compare::first_difference(self, other, |a, b| PartialOrd::partial_cmp(&a, &b))
        }

        /// Whether the sequences are equal.
        fn eq<I: IntoIterator>(self, other: I) -> bool
        where
            Self: Sized,
            Self::Item: PartialEq<I::Item>,
        {
            let order = super::compare::first_difference(self, other, |a, b| {
                (a == b).then_some(Ordering::Equal)
            });
            matches!(order, Some(Ordering::Equal))
        }

        /// Whether the sequences differ.
        fn ne<I: IntoIterator>(self, other: I) -> bool
        where
            Self: Sized,
            Self::Item: PartialEq<I::Item>,
        {
            !Iterator::eq(self, other)
        }

        /// Whether this sequence comes first.
        fn lt<I: IntoIterator>(self, other: I) -> bool
        where
            Self: Sized,
            Self::Item: PartialOrd<I::Item>,
        {
            Iterator::partial_cmp(self, other).is_some_and(Ordering::is_lt)
        }

        /// Whether it comes first or is equal.
        fn le<I: IntoIterator>(self, other: I) -> bool
        where
            Self: Sized,
            Self::Item: PartialOrd<I::Item>,
        {
            Iterator::partial_cmp(self, other).is_some_and(Ordering::is_le)
        }

        /// Whether this sequence comes second.
        fn gt<I: IntoIterator>(self, other: I) -> bool
        where
            Self: Sized,
            Self::Item: PartialOrd<I::Item>,
        {
            Iterator::partial_cmp(self, other).is_some_and(Ordering::is_gt)
        }

        /// Whether it comes second or is equal.
        fn ge<I: IntoIterator>(self, other: I) -> bool
        where
            Self: Sized,
            Self::Item: PartialOrd<I::Item>,
        {
            Iterator::partial_cmp(self, other).is_some_and(Ordering::is_ge)
        }

        /// Whether no item is less than the one before.
        fn is_sorted(self) -> bool
        where
            Self: Sized,
            Self::Item: PartialOrd,
        {
            self.is_sorted_by(|a, b| *a <= *b)
        }

        /// Whether a closure accepts each pair of neighbours.
        fn is_sorted_by<F: FnMut(&Self::Item, &Self::Item) -> bool>(
            mut self,
            mut in_order: F,
        ) -> bool
        where
            Self: Sized,
        {
            let Some(mut previous) = self.next() else { return true };
            for item in self {
                if !in_order(&previous, &item) {
                    return false;
                }
                previous = item;
            }
            true
        }

        /// Whether the keys are sorted.
        fn is_sorted_by_key<F: FnMut(Self::Item) -> K, K: PartialOrd>(self, key: F) -> bool
        where
            Self: Sized,
        {
            self.map(key).is_sorted()
        }
    };
}

pub(super) use comparisons;

/// The first verdict other than `Equal`. A sequence that ends early is the lesser.
pub(super) fn first_difference<A: Iterator, B: IntoIterator>(
    left: A,
    right: B,
    mut compare: impl FnMut(A::Item, B::Item) -> Option<Ordering>,
) -> Option<Ordering> {
    let mut right = right.into_iter();
    for item in left {
        let Some(other) = right.next() else { return Some(Ordering::Greater) };
        match compare(item, other) {
            Some(Ordering::Equal) => {}
            decided => return decided,
        }
    }
    Some(if right.next().is_some() { Ordering::Less } else { Ordering::Equal })
}
