//! Adapters that turn each item into one other item.

/// Made by `Iterator::map`.
#[derive(Clone)]
#[must_use]
pub struct Map<I, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> B> Iterator for Map<I, F> {
    type Item = B;

    fn next(&mut self) -> Option<B> {
        Some((self.f)(self.iter.next()?))
    }

    fn fold<T, G: FnMut(T, Self::Item) -> T>(mut self, init: T, mut g: G) -> T {
        self.iter.fold(init, |total, item| g(total, (self.f)(item)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.iter.size_hint()
    }

    fn __has_true_hint(&self) -> bool {
        self.iter.__has_true_hint()
    }
}

impl<B, I: DoubleEndedIterator, F: FnMut(I::Item) -> B> DoubleEndedIterator for Map<I, F> {
    fn next_back(&mut self) -> Option<B> {
        Some((self.f)(self.iter.next_back()?))
    }
}

impl<B, I: ExactSizeIterator, F: FnMut(I::Item) -> B> ExactSizeIterator for Map<I, F> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

macro_rules! duplicating {
    ($Name:ident, $Bound:ident, $duplicate:expr $(, $nth:ident, $nth_back:ident)?) => {
        /// Made by `Iterator::cloned` or `Iterator::copied`.
        #[derive(Clone, Debug, Default)]
        pub struct $Name<I> {
            pub(crate) iter: I,
        }

        impl<'a, T: $Bound + 'a, I: Iterator<Item = &'a T>> Iterator for $Name<I> {
            type Item = T;

            fn next(&mut self) -> Option<T> {
                self.iter.next().map($duplicate)
            }

            $(fn $nth(&mut self, n: usize) -> Option<T> {
                self.iter.nth(n).map($duplicate)
            }

            fn __is_at_end(&self) -> Option<bool> {
                self.iter.__is_at_end()
            })?

            fn fold<B, G: FnMut(B, T) -> B>(self, init: B, mut g: G) -> B {
                self.iter.fold(init, |total, item| g(total, $duplicate(item)))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.iter.size_hint()
            }

            fn __has_true_hint(&self) -> bool {
                self.iter.__has_true_hint()
            }
        }

        impl<'a, T: $Bound + 'a, I: DoubleEndedIterator<Item = &'a T>> DoubleEndedIterator
            for $Name<I>
        {
            fn next_back(&mut self) -> Option<T> {
                self.iter.next_back().map($duplicate)
            }

            $(fn $nth_back(&mut self, n: usize) -> Option<T> {
                self.iter.nth_back(n).map($duplicate)
            })?
        }

        impl<'a, T: $Bound + 'a, I: ExactSizeIterator<Item = &'a T>> ExactSizeIterator
            for $Name<I>
        {
            fn len(&self) -> usize {
                self.iter.len()
            }
        }
    };
}

// A clone may have effects, so only copies can be skipped.
duplicating!(Cloned, Clone, T::clone);
duplicating!(Copied, Copy, |item: &T| *item, nth, nth_back);
