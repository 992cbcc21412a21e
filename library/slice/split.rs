//! Walking the pieces of a slice between the places that a closure picks.

use super::divide::Run;
use crate::iter::{FusedIterator, Rev};
use crate::{fmt, mem};

/// Made by `split`.
pub type Split<'a, T, P> = Splitting<&'a [T], P>;

/// Made by `split_mut`.
pub type SplitMut<'a, T, P> = Splitting<&'a mut [T], P>;

/// Made by `rsplit`.
pub type RSplit<'a, T, P> = Rev<Split<'a, T, P>>;

/// Made by `rsplit_mut`.
pub type RSplitMut<'a, T, P> = Rev<SplitMut<'a, T, P>>;

/// Made by `splitn`.
pub type SplitN<'a, T, P> = LimitedSplitting<&'a [T], P>;

/// Made by `splitnmut`.
pub type SplitNMut<'a, T, P> = LimitedSplitting<&'a mut [T], P>;

/// Made by `rsplitn`.
pub type RSplitN<'a, T, P> = LimitedSplitting<&'a [T], P>;

/// Made by `rsplitnmut`.
pub type RSplitNMut<'a, T, P> = LimitedSplitting<&'a mut [T], P>;

/// Made by `split_inclusive`.
pub type SplitInclusive<'a, T, P> = InclusiveSplitting<&'a [T], P>;

/// Made by `split_inclusive_mut`.
pub type SplitInclusiveMut<'a, T, P> = InclusiveSplitting<&'a mut [T], P>;

/// Made by `chunk_by`.
pub type ChunkBy<'a, T, P> = Grouping<&'a [T], P>;

/// Made by `chunk_by_mut`.
pub type ChunkByMut<'a, T, P> = Grouping<&'a mut [T], P>;

impl<T> [T] {
    /// The pieces between the elements that a closure accepts.
    pub fn split<P: FnMut(&T) -> bool>(&self, is_separator: P) -> Split<'_, T, P> {
        Splitting { rest: Some(self), is_separator }
    }

    /// As `split`, but mutable.
    pub fn split_mut<P: FnMut(&T) -> bool>(&mut self, is_separator: P) -> SplitMut<'_, T, P> {
        Splitting { rest: Some(self), is_separator }
    }

    /// As `split`, from the end.
    pub fn rsplit<P: FnMut(&T) -> bool>(&self, is_separator: P) -> RSplit<'_, T, P> {
        self.split(is_separator).rev()
    }

    /// As `rsplit`, but mutable.
    pub fn rsplit_mut<P: FnMut(&T) -> bool>(&mut self, is_separator: P) -> RSplitMut<'_, T, P> {
        self.split_mut(is_separator).rev()
    }

    /// At most so many pieces, of which the last is all the rest.
    pub fn splitn<P: FnMut(&T) -> bool>(&self, n: usize, is_separator: P) -> SplitN<'_, T, P> {
        LimitedSplitting { pieces: self.split(is_separator), left: n, from_back: false }
    }

    /// As `splitn`, but mutable.
    pub fn splitn_mut<P: FnMut(&T) -> bool>(
        &mut self,
        n: usize,
        is_separator: P,
    ) -> SplitNMut<'_, T, P> {
        LimitedSplitting { pieces: self.split_mut(is_separator), left: n, from_back: false }
    }

    /// As `splitn`, from the end.
    pub fn rsplitn<P: FnMut(&T) -> bool>(&self, n: usize, is_separator: P) -> RSplitN<'_, T, P> {
        LimitedSplitting { pieces: self.split(is_separator), left: n, from_back: true }
    }

    /// As `rsplitn`, but mutable.
    pub fn rsplitn_mut<P: FnMut(&T) -> bool>(
        &mut self,
        n: usize,
        is_separator: P,
    ) -> RSplitNMut<'_, T, P> {
        LimitedSplitting { pieces: self.split_mut(is_separator), left: n, from_back: true }
    }

    /// As `split`, but each piece keeps the element that ends it.
    pub fn split_inclusive<P: FnMut(&T) -> bool>(&self, is_last: P) -> SplitInclusive<'_, T, P> {
        InclusiveSplitting { rest: self, is_last }
    }

    /// As `split_inclusive`, but mutable.
    pub fn split_inclusive_mut<P: FnMut(&T) -> bool>(
        &mut self,
        is_last: P,
    ) -> SplitInclusiveMut<'_, T, P> {
        InclusiveSplitting { rest: self, is_last }
    }

    /// The runs in which a closure accepts each pair of neighbours.
    pub fn chunk_by<P: FnMut(&T, &T) -> bool>(&self, together: P) -> ChunkBy<'_, T, P> {
        Grouping { rest: self, together }
    }

    /// As `chunk_by`, but mutable.
    pub fn chunk_by_mut<P: FnMut(&T, &T) -> bool>(&mut self, together: P) -> ChunkByMut<'_, T, P> {
        Grouping { rest: self, together }
    }
}

/// An empty `rest` still has one piece to give; `None` has none.
#[derive(Clone)]
pub struct Splitting<S, P> {
    rest: Option<S>,
    is_separator: P,
}

impl<S: Run, P: FnMut(&S::Element) -> bool> Iterator for Splitting<S, P> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        let rest = self.rest.as_mut()?;
        let Some(at) = rest.elements().iter().position(&mut self.is_separator) else {
            return self.rest.take();
        };
        Some(rest.cut_before(at + 1).cut_before(at))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.as_ref().map_or((0, Some(0)), |rest| (1, Some(rest.elements().len() + 1)))
    }
}

impl<S: Run, P: FnMut(&S::Element) -> bool> DoubleEndedIterator for Splitting<S, P> {
    fn next_back(&mut self) -> Option<S> {
        let rest = self.rest.as_mut()?;
        let Some(at) = rest.elements().iter().rposition(&mut self.is_separator) else {
            return self.rest.take();
        };
        Some(rest.cut_from(at).cut_from(1))
    }
}

/// Splits only so many times.
pub struct LimitedSplitting<S, P> {
    pieces: Splitting<S, P>,
    left: usize,
    from_back: bool,
}

impl<S: Run, P: FnMut(&S::Element) -> bool> Iterator for LimitedSplitting<S, P> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        self.left = self.left.checked_sub(1)?;
        match (self.left, self.from_back) {
            (0, _) => self.pieces.rest.take(),
            (_, false) => self.pieces.next(),
            (_, true) => self.pieces.next_back(),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (least, most) = self.pieces.size_hint();
        (least.min(self.left), most.map(|most| most.min(self.left)))
    }
}

/// Splits after each separator.
#[derive(Clone)]
pub struct InclusiveSplitting<S, P> {
    rest: S,
    is_last: P,
}

impl<S: Run, P: FnMut(&S::Element) -> bool> Iterator for InclusiveSplitting<S, P> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        self.rest.elements().first()?;
        Some(match self.rest.elements().iter().position(&mut self.is_last) {
            Some(last) => self.rest.cut_before(last + 1),
            None => mem::take(&mut self.rest),
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        pieces_of(self.rest.elements())
    }
}

impl<S: Run, P: FnMut(&S::Element) -> bool> DoubleEndedIterator for InclusiveSplitting<S, P> {
    fn next_back(&mut self) -> Option<S> {
        let (_, before) = self.rest.elements().split_last()?;
        let start = before.iter().rposition(&mut self.is_last).map_or(0, |last| last + 1);
        Some(self.rest.cut_from(start))
    }
}

/// Splits between neighbours that do not belong together.
#[derive(Clone)]
pub struct Grouping<S, P> {
    rest: S,
    together: P,
}

impl<S: Run, P: FnMut(&S::Element, &S::Element) -> bool> Iterator for Grouping<S, P> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        let elements = self.rest.elements();
        elements.first()?;
        let mut end = 1;
        while end < elements.len() && (self.together)(&elements[end - 1], &elements[end]) {
            end += 1;
        }
        Some(self.rest.cut_before(end))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        pieces_of(self.rest.elements())
    }
}

impl<S: Run, P: FnMut(&S::Element, &S::Element) -> bool> DoubleEndedIterator for Grouping<S, P> {
    fn next_back(&mut self) -> Option<S> {
        let elements = self.rest.elements();
        let mut start = elements.len().checked_sub(1)?;
        while start > 0 && (self.together)(&elements[start - 1], &elements[start]) {
            start -= 1;
        }
        Some(self.rest.cut_from(start))
    }
}

/// How many pieces there can be, if none is empty.
fn pieces_of<T>(elements: &[T]) -> (usize, Option<usize>) {
    (elements.len().min(1), Some(elements.len()))
}

macro_rules! fused_and_printable {
    ($($Name:ident $($field:ident).+),*) => {$(
        impl<S, P> FusedIterator for $Name<S, P> where Self: Iterator {}

        impl<S: fmt::Debug, P> fmt::Debug for $Name<S, P> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($Name)).field("rest", &self$(.$field)+).finish()
            }
        }
    )*};
}

fused_and_printable! {
    Splitting rest, LimitedSplitting pieces.rest, InclusiveSplitting rest, Grouping rest
}
