//! The methods of `Iterator` that compare sequences, as a dictionary compares words.

use crate::cmp::Ordering;

macro_rules! comparisons {
    () => {
        fn cmp<I: IntoIterator<Item = Self::Item>>(self, other: I) -> Ordering
        where
            Self: Sized,
            Self::Item: Ord,
        {
            let order =
                super::compare::first_difference(self, other, |a, b| Some(Ord::cmp(&a, &b)));
            order.unwrap_or(Ordering::Equal)
        }

        fn partial_cmp<I: IntoIterator>(self, other: I) -> Option<Ordering>
        where
            Self: Sized,
            Self::Item: PartialOrd<I::Item>,
        {
            super::compare::first_difference(self, other, |a, b| PartialOrd::partial_cmp(&a, &b))
        }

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

        fn ne<I: IntoIterator>(self, other: I) -> bool
        where
            Self: Sized,
            Self::Item: PartialEq<I::Item>,
        {
            !Iterator::eq(self, other)
        }

        fn lt<I: IntoIterator>(self, other: I) -> bool
        where
            Self: Sized,
            Self::Item: PartialOrd<I::Item>,
        {
            Iterator::partial_cmp(self, other).is_some_and(Ordering::is_lt)
        }

        fn le<I: IntoIterator>(self, other: I) -> bool
        where
            Self: Sized,
            Self::Item: PartialOrd<I::Item>,
        {
            Iterator::partial_cmp(self, other).is_some_and(Ordering::is_le)
        }

        fn gt<I: IntoIterator>(self, other: I) -> bool
        where
            Self: Sized,
            Self::Item: PartialOrd<I::Item>,
        {
            Iterator::partial_cmp(self, other).is_some_and(Ordering::is_gt)
        }

        fn ge<I: IntoIterator>(self, other: I) -> bool
        where
            Self: Sized,
            Self::Item: PartialOrd<I::Item>,
        {
            Iterator::partial_cmp(self, other).is_some_and(Ordering::is_ge)
        }

        fn is_sorted(self) -> bool
        where
            Self: Sized,
            Self::Item: PartialOrd,
        {
            self.is_sorted_by(|a, b| *a <= *b)
        }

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
