//! Iterators that can be consumed from both ends, which meet in the middle.

/// An iterator that can be taken from at both ends.
pub trait DoubleEndedIterator: Iterator {
    /// Takes the last item.
    fn next_back(&mut self) -> Option<Self::Item>;

    /// `nth` from the end.
    fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
        for _ in 0..n {
            self.next_back()?;
        }
        self.next_back()
    }

    /// `fold` from the end.
    fn rfold<B, F: FnMut(B, Self::Item) -> B>(self, init: B, f: F) -> B
    where
        Self: Sized,
    {
        self.rev().fold(init, f)
    }

    /// `try_fold` from the end.
    fn try_rfold<B, F, R>(&mut self, init: B, f: F) -> R
    where
        Self: Sized,
        F: FnMut(B, Self::Item) -> R,
        R: crate::ops::Try<Output = B>,
    {
        self.rev().try_fold(init, f)
    }

    /// `find` from the end.
    fn rfind<P: FnMut(&Self::Item) -> bool>(&mut self, mut wanted: P) -> Option<Self::Item>
    where
        Self: Sized,
    {
        loop {
            let item = self.next_back()?;
            if wanted(&item) {
                return Some(item);
            }
        }
    }
}

impl<I: DoubleEndedIterator + ?Sized> DoubleEndedIterator for &mut I {
    fn next_back(&mut self) -> Option<I::Item> {
        I::next_back(&mut **self)
    }

    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        I::nth_back(&mut **self, n)
    }
}
