//! Gives an iterator a type of its own, so that a program can implement a trait for it alone.

/// Makes a tuple struct an iterator that does what its first field does. That must be fused.
macro_rules! steps_as_its_field {
    ([$($P:tt)*] $Wrapper:ty => $Item:ty) => {
        impl<$($P)*> Iterator for $Wrapper {
            type Item = $Item;

            #[inline]
            fn next(&mut self) -> Option<$Item> {
                self.0.next()
            }

            #[inline]
            fn nth(&mut self, n: usize) -> Option<$Item> {
                self.0.nth(n)
            }

            #[inline]
            fn fold<B, G: FnMut(B, $Item) -> B>(self, first: B, step: G) -> B {
                self.0.fold(first, step)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }

            #[inline]
            fn __has_true_hint(&self) -> bool {
                self.0.__has_true_hint()
            }
        }

        impl<$($P)*> $crate::iter::FusedIterator for $Wrapper {}
    };
}

/// As `steps_as_its_field`, where the field has two ends.
macro_rules! reverses_as_its_field {
    ([$($P:tt)*] $Wrapper:ty => $Item:ty) => {
        $crate::iter::wrapper::steps_as_its_field!([$($P)*] $Wrapper => $Item);

        impl<$($P)*> DoubleEndedIterator for $Wrapper {
            #[inline]
            fn next_back(&mut self) -> Option<$Item> {
                self.0.next_back()
            }

            #[inline]
            fn nth_back(&mut self, n: usize) -> Option<$Item> {
                self.0.nth_back(n)
            }
        }
    };
}

/// As `reverses_as_its_field`, where the field has an exact length too.
macro_rules! same_as_its_field {
    ([$($P:tt)*] $Wrapper:ty => $Item:ty) => {
        $crate::iter::wrapper::reverses_as_its_field!([$($P)*] $Wrapper => $Item);

        impl<$($P)*> ExactSizeIterator for $Wrapper {}
    };
}

/// Declares the `Iter` and `IterMut` of something that holds one value or none.
macro_rules! iterators_over_one {
    () => {
        /// Made by `iter`.
        #[derive(Debug)]
        pub struct Iter<'a, T>($crate::option::IntoIter<&'a T>);

        /// Made by `iter_mut`.
        #[derive(Debug)]
        pub struct IterMut<'a, T>($crate::option::IntoIter<&'a mut T>);

        $crate::iter::wrapper::same_as_its_field!(['a, T] Iter<'a, T> => &'a T);
        $crate::iter::wrapper::same_as_its_field!(['a, T] IterMut<'a, T> => &'a mut T);

        impl<T> Clone for Iter<'_, T> {
            fn clone(&self) -> Self {
                Iter(self.0.clone())
            }
        }
    };
}

pub(crate) use {iterators_over_one, reverses_as_its_field, same_as_its_field, steps_as_its_field};
