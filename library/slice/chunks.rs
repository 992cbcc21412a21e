//! Walking a slice some elements at a time.
//!
//! One `Chunking` does the work of all eight iterators. Each still has a type of its own, since a
//! program may implement a trait for any of them.

use super::divide::Run;
use crate::iter::wrapper::same_as_its_field;

/// Declares the iterators over chunks that start at one end of a slice.
macro_rules! chunk_iterators {
    ($Chunks:ident, $ChunksMut:ident, $Exact:ident, $ExactMut:ident) => {
        /// Pieces of one size, and perhaps a shorter one.
        #[derive(Debug)]
        pub struct $Chunks<'a, T>(Chunking<&'a [T]>);

        /// The same pieces, for writing.
        #[derive(Debug)]
        pub struct $ChunksMut<'a, T>(Chunking<&'a mut [T]>);

        /// Pieces of exactly one size, and what is left over.
        #[derive(Debug)]
        pub struct $Exact<'a, T>(Chunking<&'a [T]>, &'a [T]);

        /// The same pieces, for writing.
        #[derive(Debug)]
        pub struct $ExactMut<'a, T>(Chunking<&'a mut [T]>, &'a mut [T]);

        same_as_its_field!(['a, T] $Chunks<'a, T> => &'a [T]);
        same_as_its_field!(['a, T] $ChunksMut<'a, T> => &'a mut [T]);
        same_as_its_field!(['a, T] $Exact<'a, T> => &'a [T]);
        same_as_its_field!(['a, T] $ExactMut<'a, T> => &'a mut [T]);

        impl<'a, T> $Exact<'a, T> {
            /// The elements that fill no chunk.
            pub fn remainder(&self) -> &'a [T] {
                self.1
            }
        }

        impl<'a, T> $ExactMut<'a, T> {
            /// The elements that fill no chunk, for writing.
            pub fn into_remainder(self) -> &'a mut [T] {
                self.1
            }
        }

        impl<T> Clone for $Chunks<'_, T> {
            fn clone(&self) -> Self {
                $Chunks(self.0.clone())
            }
        }

        impl<T> Clone for $Exact<'_, T> {
            fn clone(&self) -> Self {
                $Exact(self.0.clone(), self.1)
            }
        }
    };
}

chunk_iterators!(Chunks, ChunksMut, ChunksExact, ChunksExactMut);
chunk_iterators!(RChunks, RChunksMut, RChunksExact, RChunksExactMut);

impl<T> [T] {
    /// Pieces of one size; the last may be shorter.
    #[track_caller]
    pub fn chunks(&self, size: usize) -> Chunks<'_, T> {
        Chunks(Chunking::new(self, size, End::Front))
    }

    /// As `chunks`, but mutable.
    #[track_caller]
    pub fn chunks_mut(&mut self, size: usize) -> ChunksMut<'_, T> {
        ChunksMut(Chunking::new(self, size, End::Front))
    }

    /// As `chunks`, from the end.
    #[track_caller]
    pub fn rchunks(&self, size: usize) -> RChunks<'_, T> {
        RChunks(Chunking::new(self, size, End::Back))
    }

    /// As `rchunks`, but mutable.
    #[track_caller]
    pub fn rchunks_mut(&mut self, size: usize) -> RChunksMut<'_, T> {
        RChunksMut(Chunking::new(self, size, End::Back))
    }

    /// As `chunks`, without a short piece.
    #[track_caller]
    pub fn chunks_exact(&self, size: usize) -> ChunksExact<'_, T> {
        self.chunks(size).0.exact(ChunksExact)
    }

    /// As `chunks_exact`, but mutable.
    #[track_caller]
    pub fn chunks_exact_mut(&mut self, size: usize) -> ChunksExactMut<'_, T> {
        self.chunks_mut(size).0.exact(ChunksExactMut)
    }

    /// As `chunks_exact`, from the end.
    #[track_caller]
    pub fn rchunks_exact(&self, size: usize) -> RChunksExact<'_, T> {
        self.rchunks(size).0.exact(RChunksExact)
    }

    /// As `rchunks_exact`, but mutable.
    #[track_caller]
    pub fn rchunks_exact_mut(&mut self, size: usize) -> RChunksExactMut<'_, T> {
        self.rchunks_mut(size).0.exact(RChunksExactMut)
    }
}

#[derive(Clone, Copy, Debug)]
enum End {
    Front,
    Back,
}

/// Whole chunks are counted off from `start`, so a short one can only be at the other end.
#[derive(Clone, Debug)]
struct Chunking<S> {
    rest: S,
    size: usize,
    start: End,
}

impl<S: Run> Chunking<S> {
    #[track_caller]
    fn new(rest: S, size: usize, start: End) -> Self {
        assert!(size != 0, "chunk size must be non-zero");
        Chunking { rest, size, start }
    }

    fn remaining(&self) -> usize {
        self.rest.elements().len()
    }

    fn cut_near(&mut self, count: usize) -> S {
        let len = self.remaining();
        match self.start {
            End::Front => self.rest.cut_before(count.min(len)),
            End::Back => self.rest.cut_from(len.saturating_sub(count)),
        }
    }

    fn cut_far(&mut self, count: usize) -> S {
        let len = self.remaining();
        match self.start {
            End::Front => self.rest.cut_from(len - count),
            End::Back => self.rest.cut_before(count),
        }
    }

    /// Sets the short chunk aside, and gives both parts to `join`.
    fn exact<Exact>(mut self, join: impl FnOnce(Self, S) -> Exact) -> Exact {
        let remainder = self.cut_far(self.remaining() % self.size);
        join(self, remainder)
    }
}

impl<S: Run> Iterator for Chunking<S> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        if self.remaining() == 0 { None } else { Some(self.cut_near(self.size)) }
    }

    fn nth(&mut self, n: usize) -> Option<S> {
        self.cut_near(n.saturating_mul(self.size));
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.remaining().div_ceil(self.size);
        (len, Some(len))
    }

    fn __has_true_hint(&self) -> bool {
        true
    }
}

impl<S: Run> DoubleEndedIterator for Chunking<S> {
    fn next_back(&mut self) -> Option<S> {
        let last = self.remaining().checked_sub(1)?;
        Some(self.cut_far(last % self.size + 1))
    }

    fn nth_back(&mut self, n: usize) -> Option<S> {
        let kept = self.size_hint().0.saturating_sub(n);
        self.rest = self.cut_near(kept.saturating_mul(self.size));
        self.next_back()
    }
}
