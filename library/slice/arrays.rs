//! Seeing parts of a slice as arrays, whose length is in their type, and the other way round.

use super::{from_raw_parts, from_raw_parts_mut};

impl<T> [T] {
    /// The slice as an array, if it has that length.
    pub const fn as_array<const N: usize>(&self) -> Option<&[T; N]> {
        if self.len() == N { self.first_chunk() } else { None }
    }

    /// As `as_array`, but mutable.
    pub const fn as_mut_array<const N: usize>(&mut self) -> Option<&mut [T; N]> {
        if self.len() == N { self.first_chunk_mut() } else { None }
    }

    /// The first `N` elements, if there are so many.
    pub const fn first_chunk<const N: usize>(&self) -> Option<&[T; N]> {
        if self.len() < N { None } else { Some(unsafe { &*(self.as_ptr() as *const [T; N]) }) }
    }

    /// As `first_chunk`, but mutable.
    pub const fn first_chunk_mut<const N: usize>(&mut self) -> Option<&mut [T; N]> {
        if self.len() < N {
            None
        } else {
            Some(unsafe { &mut *(self.as_mut_ptr() as *mut [T; N]) })
        }
    }

    /// The last `N` elements, if there are so many.
    pub const fn last_chunk<const N: usize>(&self) -> Option<&[T; N]> {
        self.split_at(self.len().saturating_sub(N)).1.first_chunk()
    }

    /// As `last_chunk`, but mutable.
    pub const fn last_chunk_mut<const N: usize>(&mut self) -> Option<&mut [T; N]> {
        self.split_at_mut(self.len().saturating_sub(N)).1.first_chunk_mut()
    }

    /// The first `N` elements and the rest.
    pub const fn split_first_chunk<const N: usize>(&self) -> Option<(&[T; N], &[T])> {
        let Some((chunk, rest)) = self.split_at_checked(N) else { return None };
        Some((chunk.first_chunk().unwrap(), rest))
    }

    /// As `split_first_chunk`, but mutable.
    pub const fn split_first_chunk_mut<const N: usize>(
        &mut self,
    ) -> Option<(&mut [T; N], &mut [T])> {
        let Some((chunk, rest)) = self.split_at_mut_checked(N) else { return None };
        Some((chunk.first_chunk_mut().unwrap(), rest))
    }

    /// The rest, and the last `N` elements.
    pub const fn split_last_chunk<const N: usize>(&self) -> Option<(&[T], &[T; N])> {
        let (rest, chunk) = self.split_at(self.len().saturating_sub(N));
        if let Some(chunk) = chunk.first_chunk() { Some((rest, chunk)) } else { None }
    }

    /// As `split_last_chunk`, but mutable.
    pub const fn split_last_chunk_mut<const N: usize>(
        &mut self,
    ) -> Option<(&mut [T], &mut [T; N])> {
        let (rest, chunk) = self.split_at_mut(self.len().saturating_sub(N));
        if let Some(chunk) = chunk.first_chunk_mut() { Some((rest, chunk)) } else { None }
    }

    /// Arrays of `N`, which the caller knows divides the length.
    pub const unsafe fn as_chunks_unchecked<const N: usize>(&self) -> &[[T; N]] {
        unsafe { from_raw_parts(self.as_ptr() as *const [T; N], self.len() / N) }
    }

    /// As `as_chunks_unchecked`, but mutable.
    pub const unsafe fn as_chunks_unchecked_mut<const N: usize>(&mut self) -> &mut [[T; N]] {
        unsafe { from_raw_parts_mut(self.as_mut_ptr() as *mut [T; N], self.len() / N) }
    }

    /// Arrays of `N`, and what is left at the end.
    #[track_caller]
    pub const fn as_chunks<const N: usize>(&self) -> (&[[T; N]], &[T]) {
        let (whole, rest) = self.split_at(self.len() - self.left_over(N));
        (unsafe { whole.as_chunks_unchecked() }, rest)
    }

    /// As `as_chunks`, but mutable.
    #[track_caller]
    pub const fn as_chunks_mut<const N: usize>(&mut self) -> (&mut [[T; N]], &mut [T]) {
        let (whole, rest) = self.split_at_mut(self.len() - self.left_over(N));
        (unsafe { whole.as_chunks_unchecked_mut() }, rest)
    }

    /// What is left at the start, and arrays of `N`.
    #[track_caller]
    pub const fn as_rchunks<const N: usize>(&self) -> (&[T], &[[T; N]]) {
        let (rest, whole) = self.split_at(self.left_over(N));
        (rest, unsafe { whole.as_chunks_unchecked() })
    }

    /// As `as_rchunks`, but mutable.
    #[track_caller]
    pub const fn as_rchunks_mut<const N: usize>(&mut self) -> (&mut [T], &mut [[T; N]]) {
        let (rest, whole) = self.split_at_mut(self.left_over(N));
        (rest, unsafe { whole.as_chunks_unchecked_mut() })
    }

    #[track_caller]
    const fn left_over(&self, size: usize) -> usize {
        assert!(size != 0, "chunk size must be non-zero");
        self.len() % size
    }
}

impl<T, const N: usize> [[T; N]] {
    /// The arrays' elements as one slice.
    pub const fn as_flattened(&self) -> &[T] {
        unsafe { from_raw_parts(self.as_ptr() as *const T, self.len().strict_mul(N)) }
    }

    /// As `as_flattened`, but mutable.
    pub const fn as_flattened_mut(&mut self) -> &mut [T] {
        unsafe { from_raw_parts_mut(self.as_mut_ptr() as *mut T, self.len().strict_mul(N)) }
    }
}
