//! Walking the pieces of a slice between the places that a closure picks.

use super::divide::Run;
use crate::iter::Rev;
use crate::iter::wrapper::{reverses_as_its_field, steps_as_its_field};
use crate::{fmt, mem};

/// Declares an iterator for `&[T]` and one for `&mut [T]`, whose work an `$Inner` does. The two
/// lists are what `P` must be for the type to exist, and for it to be an iterator.
macro_rules! pieces {
    ($Shared:ident, $Mutable:ident = $Inner:ident, $steps:ident) => {
        pieces!($Shared, $Mutable = $Inner, $steps, [FnMut(&T) -> bool] [FnMut(&T) -> bool]);
    };
    ($Shared:ident, $Mutable:ident = $Inner:ident, $steps:ident, $bound:tt $test:tt) => {
        pieces!(@ $Shared, &'a [T], $Inner, $steps, $bound $test);
        pieces!(@ $Mutable, &'a mut [T], $Inner, $steps, $bound $test);
    };
    (@ $Name:ident, $Piece:ty, $Inner:ident, $steps:ident, [$($Bound:tt)*] [$($Test:tt)*]) => {
        /// Made by the slice's method of this name.
        pub struct $Name<'a, T, P: $($Bound)*>($Inner<$Piece, P>);

        $steps!(['a, T, P: $($Test)*] $Name<'a, T, P> => $Piece);
        fmt::debug_opaque!([T: fmt::Debug, P: $($Bound)*] $Name<'_, T, P>);
    };
}

pieces!(Split, SplitMut = Splitting, reverses_as_its_field);
pieces!(RSplit, RSplitMut = ReverseSplitting, reverses_as_its_field);
pieces!(SplitN, SplitNMut = LimitedSplitting, steps_as_its_field);
pieces!(RSplitN, RSplitNMut = LimitedSplitting, steps_as_its_field);
pieces!(SplitInclusive, SplitInclusiveMut = InclusiveSplitting, reverses_as_its_field);
pieces!(ChunkBy, ChunkByMut = Grouping, reverses_as_its_field, [] [FnMut(&T, &T) -> bool]);

/// A derive would ask that `T` be `Clone`.
macro_rules! cloneable {
    ($Name:ident $(, $($Bound:tt)*)?) => {
        impl<T, P: Clone $(+ $($Bound)*)?> Clone for $Name<'_, T, P> {
            fn clone(&self) -> Self {
                $Name(self.0.clone())
            }
        }
    };
}

cloneable!(Split, FnMut(&T) -> bool);
cloneable!(RSplit, FnMut(&T) -> bool);
cloneable!(SplitInclusive, FnMut(&T) -> bool);
cloneable!(ChunkBy);

impl<T> [T] {
    /// The pieces between the elements that a closure accepts.
    pub fn split<P: FnMut(&T) -> bool>(&self, is_separator: P) -> Split<'_, T, P> {
        Split(Splitting { rest: Some(self), is_separator })
    }

    /// As `split`, but mutable.
    pub fn split_mut<P: FnMut(&T) -> bool>(&mut self, is_separator: P) -> SplitMut<'_, T, P> {
        SplitMut(Splitting { rest: Some(self), is_separator })
    }

    /// As `split`, from the end.
    pub fn rsplit<P: FnMut(&T) -> bool>(&self, is_separator: P) -> RSplit<'_, T, P> {
        RSplit(self.split(is_separator).0.rev())
    }

    /// As `rsplit`, but mutable.
    pub fn rsplit_mut<P: FnMut(&T) -> bool>(&mut self, is_separator: P) -> RSplitMut<'_, T, P> {
        RSplitMut(self.split_mut(is_separator).0.rev())
    }

    /// At most so many pieces, of which the last is all the rest.
    pub fn splitn<P: FnMut(&T) -> bool>(&self, n: usize, is_separator: P) -> SplitN<'_, T, P> {
        SplitN(LimitedSplitting { pieces: self.split(is_separator).0, left: n, from_back: false })
    }

    /// As `splitn`, but mutable.
    pub fn splitn_mut<P: FnMut(&T) -> bool>(
        &mut self,
        n: usize,
        is_separator: P,
    ) -> SplitNMut<'_, T, P> {
        SplitNMut(LimitedSplitting {
            pieces: self.split_mut(is_separator).0,
            left: n,
            from_back: false,
        })
    }

    /// As `splitn`, from the end.
    pub fn rsplitn<P: FnMut(&T) -> bool>(&self, n: usize, is_separator: P) -> RSplitN<'_, T, P> {
        RSplitN(LimitedSplitting { pieces: self.split(is_separator).0, left: n, from_back: true })
    }

    /// As `rsplitn`, but mutable.
    pub fn rsplitn_mut<P: FnMut(&T) -> bool>(
        &mut self,
        n: usize,
        is_separator: P,
    ) -> RSplitNMut<'_, T, P> {
        RSplitNMut(LimitedSplitting {
            pieces: self.split_mut(is_separator).0,
            left: n,
            from_back: true,
        })
    }

    /// As `split`, but each piece keeps the element that ends it.
    pub fn split_inclusive<P: FnMut(&T) -> bool>(&self, is_last: P) -> SplitInclusive<'_, T, P> {
        SplitInclusive(InclusiveSplitting { rest: self, is_last })
    }

    /// As `split_inclusive`, but mutable.
    pub fn split_inclusive_mut<P: FnMut(&T) -> bool>(
        &mut self,
        is_last: P,
    ) -> SplitInclusiveMut<'_, T, P> {
        SplitInclusiveMut(InclusiveSplitting { rest: self, is_last })
    }

    /// The runs in which a closure accepts each pair of neighbours.
    pub fn chunk_by<P: FnMut(&T, &T) -> bool>(&self, together: P) -> ChunkBy<'_, T, P> {
        ChunkBy(Grouping { rest: self, together })
    }

    /// As `chunk_by`, but mutable.
    pub fn chunk_by_mut<P: FnMut(&T, &T) -> bool>(&mut self, together: P) -> ChunkByMut<'_, T, P> {
        ChunkByMut(Grouping { rest: self, together })
    }
}

/// An empty `rest` still has one piece to give; `None` has none.
#[derive(Clone)]
struct Splitting<S, P> {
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

type ReverseSplitting<S, P> = Rev<Splitting<S, P>>;

/// Splits only so many times.
struct LimitedSplitting<S, P> {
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
struct InclusiveSplitting<S, P> {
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
struct Grouping<S, P> {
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
