//! Walking a slice some elements at a time: in chunks, which follow each other, or in
//! windows, which overlap.

use super::divide::Run;
use crate::iter::FusedIterator;

/// Made by `chunks`.
pub type Chunks<'a, T> = Chunking<&'a [T]>;

/// Made by `chunks_mut`.
pub type ChunksMut<'a, T> = Chunking<&'a mut [T]>;

/// Made by `rchunks`.
pub type RChunks<'a, T> = Chunking<&'a [T]>;

/// Made by `rchunks_mut`.
pub type RChunksMut<'a, T> = Chunking<&'a mut [T]>;

/// Made by `chunks_exact`.
pub type ChunksExact<'a, T> = ExactChunking<&'a [T]>;

/// Made by `chunks_exact_mut`.
pub type ChunksExactMut<'a, T> = ExactChunking<&'a mut [T]>;

/// Made by `rchunks_exact`.
pub type RChunksExact<'a, T> = ExactChunking<&'a [T]>;

/// Made by `rchunks_exact_mut`.
pub type RChunksExactMut<'a, T> = ExactChunking<&'a mut [T]>;

impl<T> [T] {
    /// Pieces of one size; the last may be shorter.
    #[track_caller]
    pub fn chunks(&self, size: usize) -> Chunks<'_, T> {
        Chunking::new(self, size, End::Front)
    }

    /// As `chunks`, but mutable.
    #[track_caller]
    pub fn chunks_mut(&mut self, size: usize) -> ChunksMut<'_, T> {
        Chunking::new(self, size, End::Front)
    }

    /// As `chunks`, from the end.
    #[track_caller]
    pub fn rchunks(&self, size: usize) -> RChunks<'_, T> {
        Chunking::new(self, size, End::Back)
    }

    /// As `rchunks`, but mutable.
    #[track_caller]
    pub fn rchunks_mut(&mut self, size: usize) -> RChunksMut<'_, T> {
        Chunking::new(self, size, End::Back)
    }

    /// As `chunks`, without a short piece.
    #[track_caller]
    pub fn chunks_exact(&self, size: usize) -> ChunksExact<'_, T> {
        self.chunks(size).exact()
    }

    /// As `chunks_exact`, but mutable.
    #[track_caller]
    pub fn chunks_exact_mut(&mut self, size: usize) -> ChunksExactMut<'_, T> {
        self.chunks_mut(size).exact()
    }

    /// As `chunks_exact`, from the end.
    #[track_caller]
    pub fn rchunks_exact(&self, size: usize) -> RChunksExact<'_, T> {
        self.rchunks(size).exact()
    }

    /// As `rchunks_exact`, but mutable.
    #[track_caller]
    pub fn rchunks_exact_mut(&mut self, size: usize) -> RChunksExactMut<'_, T> {
        self.rchunks_mut(size).exact()
    }

    /// Every run of so many neighbours.
    #[track_caller]
    pub fn windows(&self, size: usize) -> Windows<'_, T> {
        assert!(size != 0, "window size must be non-zero");
        Windows { rest: self, size }
    }

    /// As `windows`, as arrays.
    #[track_caller]
    pub fn array_windows<const N: usize>(&self) -> ArrayWindows<'_, T, N> {
        ArrayWindows(self.windows(N))
    }
}

#[derive(Clone, Copy, Debug)]
enum End {
    Front,
    Back,
}

/// Whole chunks are counted off from `start`, so a short one can only be at the other end.
#[derive(Clone, Debug)]
pub struct Chunking<S> {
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

    fn exact(mut self) -> ExactChunking<S> {
        let remainder = self.cut_far(self.remaining() % self.size);
        ExactChunking { chunks: self, remainder }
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
}

impl<S: Run> ExactSizeIterator for Chunking<S> {}
impl<S: Run> FusedIterator for Chunking<S> {}

/// Chunks of exactly one size, and what is left over.
#[derive(Clone, Debug)]
pub struct ExactChunking<S> {
    chunks: Chunking<S>,
    remainder: S,
}

impl<'a, T> ExactChunking<&'a [T]> {
    /// The elements that fill no chunk.
    pub fn remainder(&self) -> &'a [T] {
        self.remainder
    }
}

impl<'a, T> ExactChunking<&'a mut [T]> {
    /// The elements that fill no chunk, for writing.
    pub fn into_remainder(self) -> &'a mut [T] {
        self.remainder
    }
}

impl<S: Run> Iterator for ExactChunking<S> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        self.chunks.next()
    }

    fn nth(&mut self, n: usize) -> Option<S> {
        self.chunks.nth(n)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.chunks.size_hint()
    }

    fn __has_true_hint(&self) -> bool {
        true
    }
}

impl<S: Run> DoubleEndedIterator for ExactChunking<S> {
    fn next_back(&mut self) -> Option<S> {
        self.chunks.next_back()
    }
}

impl<S: Run> ExactSizeIterator for ExactChunking<S> {}
impl<S: Run> FusedIterator for ExactChunking<S> {}

/// Made by `windows`.
#[derive(Debug)]
pub struct Windows<'a, T> {
    rest: &'a [T],
    size: usize,
}

impl<T> Clone for Windows<'_, T> {
    fn clone(&self) -> Self {
        Windows { rest: self.rest, size: self.size }
    }
}

impl<'a, T> Iterator for Windows<'a, T> {
    type Item = &'a [T];

    fn next(&mut self) -> Option<&'a [T]> {
        let window = self.rest.get(..self.size)?;
        self.rest = &self.rest[1..];
        Some(window)
    }

    fn nth(&mut self, n: usize) -> Option<&'a [T]> {
        self.rest = self.rest.get(n..).unwrap_or_default();
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.rest.len().saturating_sub(self.size - 1);
        (len, Some(len))
    }

    fn __has_true_hint(&self) -> bool {
        true
    }
}

impl<'a, T> DoubleEndedIterator for Windows<'a, T> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        let len = self.rest.len();
        let window = &self.rest[len.checked_sub(self.size)?..];
        self.rest = &self.rest[..len - 1];
        Some(window)
    }
}

impl<T> ExactSizeIterator for Windows<'_, T> {}
impl<T> FusedIterator for Windows<'_, T> {}

/// Made by `array_windows`.
#[derive(Debug)]
pub struct ArrayWindows<'a, T, const N: usize>(Windows<'a, T>);

impl<T, const N: usize> Clone for ArrayWindows<'_, T, N> {
    fn clone(&self) -> Self {
        ArrayWindows(self.0.clone())
    }
}

impl<'a, T, const N: usize> Iterator for ArrayWindows<'a, T, N> {
    type Item = &'a [T; N];

    fn next(&mut self) -> Option<&'a [T; N]> {
        self.0.next()?.as_array()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<'a, T, const N: usize> DoubleEndedIterator for ArrayWindows<'a, T, N> {
    fn next_back(&mut self) -> Option<&'a [T; N]> {
        self.0.next_back()?.as_array()
    }
}

impl<T, const N: usize> ExactSizeIterator for ArrayWindows<'_, T, N> {}
impl<T, const N: usize> FusedIterator for ArrayWindows<'_, T, N> {}
