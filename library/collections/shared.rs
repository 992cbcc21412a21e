//! What is the same in every collection: mostly macros for impls.

/// Drops what `next` gives, in order. If a destructor panics, the rest are dropped on the way out.
pub(crate) fn drop_each<T, F: FnMut() -> Option<T>>(next: F) {
    struct Rest<T, F: FnMut() -> Option<T>>(F);

    impl<T, F: FnMut() -> Option<T>> Drop for Rest<T, F> {
        fn drop(&mut self) {
            while let Some(_) = (self.0)() {}
        }
    }

    let mut rest = Rest(next);
    while let Some(_) = (rest.0)() {}
}

/// Defines an iterator that turns each item of another into a part of it. The list at the end
/// says what more it can do.
macro_rules! projection {
    (
        $(#[$doc:meta])* $Name:ident[$($P:tt),*]($Inner:ty) -> $Item:ty = $part:expr;
        $($more:ident)*
    ) => {
        $(#[$doc])*
        pub struct $Name<$($P),*>(pub(in crate::collections) $Inner);

        impl<$($P),*> Iterator for $Name<$($P),*> {
            type Item = $Item;

            fn next(&mut self) -> Option<$Item> {
                self.0.next().map($part)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }

            fn nth(&mut self, n: usize) -> Option<$Item> {
                self.0.nth(n).map($part)
            }

            fn last(self) -> Option<$Item> {
                self.0.last().map($part)
            }

            fn fold<B, G: FnMut(B, $Item) -> B>(self, init: B, g: G) -> B {
                self.0.map($part).fold(init, g)
            }
        }

        impl<$($P),*> Default for $Name<$($P),*> where $Inner: Default {
            fn default() -> Self {
                $Name(Default::default())
            }
        }

        impl<$($P),*> $crate::iter::FusedIterator for $Name<$($P),*> {}
        projection!(@ [$($more)*] $Name[$($P),*] $Item, $part);
    };
    (@ [] $($rest:tt)*) => {};
    (@ [exact $($more:ident)*] $Name:ident[$($P:tt),*] $Item:ty, $part:expr) => {
        impl<$($P),*> ExactSizeIterator for $Name<$($P),*> {}
        projection!(@ [$($more)*] $Name[$($P),*] $Item, $part);
    };
    (@ [reversible $($more:ident)*] $Name:ident[$($P:tt),*] $Item:ty, $part:expr) => {
        impl<$($P),*> DoubleEndedIterator for $Name<$($P),*> {
            fn next_back(&mut self) -> Option<$Item> {
                self.0.next_back().map($part)
            }

            fn nth_back(&mut self, n: usize) -> Option<$Item> {
                self.0.nth_back(n).map($part)
            }
        }

        projection!(@ [$($more)*] $Name[$($P),*] $Item, $part);
    };
    (@ [cloneable] $Name:ident[$($P:tt),*] $Item:ty, $part:expr) => {
        impl<$($P),*> Clone for $Name<$($P),*> {
            fn clone(&self) -> Self {
                $Name(self.0.clone())
            }
        }

        impl<$($P),*> $crate::fmt::Debug for $Name<$($P),*> where $Item: $crate::fmt::Debug {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                f.debug_list().entries(self.clone()).finish()
            }
        }
    };
}

/// Lets `for` loop over `$Source`.
macro_rules! into_iterator {
    ([$($P:tt)*] $Source:ty => $Iter:ty, |$source:ident| $start:expr) => {
        impl<$($P)*> IntoIterator for $Source {
            type Item = <$Iter as Iterator>::Item;
            type IntoIter = $Iter;

            fn into_iter(self) -> $Iter {
                let $source = self;
                $start
            }
        }
    };
}

/// Builds a collection from an iterator by extending an empty one.
macro_rules! collect_by_extending {
    ([$($P:tt)*] $Collection:ty, $Item:ty) => {
        impl<$($P)*> FromIterator<$Item> for $Collection {
            fn from_iter<I: IntoIterator<Item = $Item>>(items: I) -> Self {
                let mut collection = Self::default();
                Extend::<$Item>::extend(&mut collection, items);
                collection
            }
        }
    };
}

/// Extends a collection of `T` from references, by copying.
macro_rules! extend_by_copying {
    ([$($P:tt)*] $Collection:ty) => {
        impl<'a, $($P)*> Extend<&'a T> for $Collection {
            fn extend<I: IntoIterator<Item = &'a T>>(&mut self, items: I) {
                Extend::<T>::extend(self, items.into_iter().map(|item| *item))
            }
        }
    };
}

/// Compares and hashes a collection as the sequence that `iter` gives.
macro_rules! compare_in_order {
    ($Name:ident<$($T:ident),*>) => {
        impl<$($T: PartialEq),*> PartialEq for $Name<$($T),*> {
            fn eq(&self, other: &Self) -> bool {
                self.len() == other.len() && self.iter().zip(other.iter()).all(|(a, b)| a == b)
            }
        }

        impl<$($T: Eq),*> Eq for $Name<$($T),*> {}

        impl<$($T: PartialOrd),*> PartialOrd for $Name<$($T),*> {
            fn partial_cmp(&self, other: &Self) -> Option<$crate::cmp::Ordering> {
                Iterator::partial_cmp(self.iter(), other.iter())
            }
        }

        impl<$($T: Ord),*> Ord for $Name<$($T),*> {
            fn cmp(&self, other: &Self) -> $crate::cmp::Ordering {
                Iterator::cmp(self.iter(), other.iter())
            }
        }

        impl<$($T: $crate::hash::Hash),*> $crate::hash::Hash for $Name<$($T),*> {
            fn hash<H: $crate::hash::Hasher>(&self, state: &mut H) {
                state.write_usize(self.len());
                self.iter().for_each(|item| $crate::hash::Hash::hash(&item, state));
            }
        }
    };
}

/// Prints a collection with one of the formatter's builders.
macro_rules! debug_entries {
    ([$($P:tt)*] $Collection:ty, $builder:ident) => {
        impl<$($P)*> $crate::fmt::Debug for $Collection {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                f.$builder().entries(self.iter()).finish()
            }
        }
    };
}

/// Prints what an iterator has left, although it cannot be cloned.
macro_rules! debug_rest {
    ([$($P:tt)*] $Iter:ty, |$this:ident| $rest:expr) => {
        impl<$($P)*> $crate::fmt::Debug for $Iter {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                let $this = self;
                f.debug_list().entries($rest).finish()
            }
        }
    };
}

/// `&a | &b` and its kin, which make a new set.
macro_rules! set_operators {
    ($generics:tt $Set:ty) => {
        set_operators!($generics $Set, BitOr bitor union);
        set_operators!($generics $Set, BitAnd bitand intersection);
        set_operators!($generics $Set, BitXor bitxor symmetric_difference);
        set_operators!($generics $Set, Sub sub difference);
    };
    ([$($P:tt)*] $Set:ty, $Trait:ident $method:ident $operation:ident) => {
        impl<$($P)*> $crate::ops::$Trait<&$Set> for &$Set {
            type Output = $Set;

            fn $method(self, other: &$Set) -> $Set {
                self.$operation(other).cloned().collect()
            }
        }
    };
}

/// `capacity`, passed on to a field.
macro_rules! capacity_method {
    ($field:tt) => {
        /// How many items fit before more memory is needed.
        pub fn capacity(&self) -> usize {
            self.$field.capacity()
        }
    };
}

/// The methods that change the spare room, passed on to a field.
macro_rules! reserve_methods {
    ($field:tt) => {
        /// Makes room for `additional` more items.
        pub fn reserve(&mut self, additional: usize) {
            self.$field.reserve(additional)
        }

        /// Like `reserve`, but a failure is returned.
        pub fn try_reserve(
            &mut self,
            additional: usize,
        ) -> Result<(), $crate::collections::TryReserveError> {
            self.$field.try_reserve(additional)
        }

        /// Gives back spare room.
        pub fn shrink_to_fit(&mut self) {
            self.$field.shrink_to(0)
        }

        /// Gives back the spare room beyond `capacity`.
        pub fn shrink_to(&mut self, capacity: usize) {
            self.$field.shrink_to(capacity)
        }
    };
}

/// The methods that count and clear, passed on to a field.
macro_rules! size_methods {
    ($field:tt) => {
        /// How many items there are.
        pub fn len(&self) -> usize {
            self.$field.len()
        }

        /// Whether there are no items.
        pub fn is_empty(&self) -> bool {
            self.len() == 0
        }

        /// Drops every item.
        pub fn clear(&mut self) {
            self.$field.clear()
        }
    };
}

/// Defines an `IntoIter` that pops a sequence's elements from its two ends.
macro_rules! pop_from_ends {
    ($Sequence:ident) => {
        /// The elements, moved out of the sequence.
        #[derive(Clone, Debug)]
        pub struct IntoIter<T>(pub(in crate::collections) $Sequence<T>);

        impl<T> Iterator for IntoIter<T> {
            type Item = T;

            fn next(&mut self) -> Option<T> {
                self.0.pop_front()
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }
        }

        impl<T> DoubleEndedIterator for IntoIter<T> {
            fn next_back(&mut self) -> Option<T> {
                self.0.pop_back()
            }
        }

        impl<T> ExactSizeIterator for IntoIter<T> {}
        impl<T> $crate::iter::FusedIterator for IntoIter<T> {}
    };
}

/// The traits that follow for a sequence from `new`, `extend` and its iterators.
macro_rules! sequence_traits {
    ($Sequence:ident) => {
        impl<T> Default for $Sequence<T> {
            fn default() -> Self {
                Self::new()
            }
        }

        impl<T: Clone> Clone for $Sequence<T> {
            fn clone(&self) -> Self {
                self.iter().cloned().collect()
            }
        }

        impl<T, const N: usize> From<[T; N]> for $Sequence<T> {
            fn from(elements: [T; N]) -> Self {
                Self::from_iter(elements)
            }
        }

        extend_by_copying!([T: 'a + Copy] $Sequence<T>);
        collect_by_extending!([T] $Sequence<T>, T);
        compare_in_order!($Sequence<T>);
        debug_entries!([T: $crate::fmt::Debug] $Sequence<T>, debug_list);
        into_iterator!([T] $Sequence<T> => IntoIter<T>, |all| IntoIter(all));
        into_iterator!(['a, T] &'a $Sequence<T> => Iter<'a, T>, |all| all.iter());
        into_iterator!(['a, T] &'a mut $Sequence<T> => IterMut<'a, T>, |all| all.iter_mut());
    };
}

pub(crate) use {
    capacity_method, collect_by_extending, compare_in_order, debug_entries, debug_rest,
    extend_by_copying, into_iterator, pop_from_ends, projection, reserve_methods, sequence_traits,
    set_operators, size_methods,
};
