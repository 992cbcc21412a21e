//! `[T]`: a run of elements, reached through a pointer that carries their number.

mod arrays;
mod ascii;
mod chunks;
mod compare;
mod concat;
mod divide;
mod index;
mod iter;
mod rearrange;
mod search;
mod sort;
mod sort_unstable;
mod split;
mod windows;

pub use self::ascii::EscapeAscii;
pub use self::chunks::{
    Chunks, ChunksExact, ChunksExactMut, ChunksMut, RChunks, RChunksExact, RChunksExactMut,
    RChunksMut,
};
pub use self::concat::{Concat, Join};
pub use self::divide::GetDisjointMutError;
pub use self::index::SliceIndex;
pub(crate) use self::index::checked_range;
pub(crate) use self::index::expect_range;
pub use self::iter::{Iter, IterMut};
pub use self::split::{
    ChunkBy, ChunkByMut, RSplit, RSplitMut, RSplitN, RSplitNMut, Split, SplitInclusive,
    SplitInclusiveMut, SplitMut, SplitN, SplitNMut,
};
pub use self::windows::{ArrayWindows, Windows};
use crate::{intrinsics, ptr};

/// The `len` valid elements from `data` on.
pub const unsafe fn from_raw_parts<'a, T>(data: *const T, len: usize) -> &'a [T] {
    unsafe { &*ptr::slice_from_raw_parts(data, len) }
}

/// As `from_raw_parts`, but mutable.
pub const unsafe fn from_raw_parts_mut<'a, T>(data: *mut T, len: usize) -> &'a mut [T] {
    unsafe { &mut *ptr::slice_from_raw_parts_mut(data, len) }
}

/// One value as a slice.
pub const fn from_ref<T>(value: &T) -> &[T] {
    unsafe { from_raw_parts(value as *const T, 1) }
}

/// One value as a mutable slice.
pub const fn from_mut<T>(value: &mut T) -> &mut [T] {
    unsafe { from_raw_parts_mut(value as *mut T, 1) }
}

impl<T> [T] {
    /// How many elements there are.
    pub const fn len(&self) -> usize {
        intrinsics::slice_len(self as *const [T])
    }

    /// Whether there are no elements.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Points at the first element.
    pub const fn as_ptr(&self) -> *const T {
        self as *const [T] as *const T
    }

    /// Points at the first element, for writing.
    pub const fn as_mut_ptr(&mut self) -> *mut T {
        self as *mut [T] as *mut T
    }

    /// The first element, if any.
    pub const fn first(&self) -> Option<&T> {
        if let [first, ..] = self { Some(first) } else { None }
    }

    /// As `first`, but mutable.
    pub const fn first_mut(&mut self) -> Option<&mut T> {
        if let [first, ..] = self { Some(first) } else { None }
    }

    /// The last element, if any.
    pub const fn last(&self) -> Option<&T> {
        if let [.., last] = self { Some(last) } else { None }
    }

    /// As `last`, but mutable.
    pub const fn last_mut(&mut self) -> Option<&mut T> {
        if let [.., last] = self { Some(last) } else { None }
    }

    /// The first element and the rest.
    pub const fn split_first(&self) -> Option<(&T, &[T])> {
        if let [first, rest @ ..] = self { Some((first, rest)) } else { None }
    }

    /// The last element and the rest.
    pub const fn split_last(&self) -> Option<(&T, &[T])> {
        if let [rest @ .., last] = self { Some((last, rest)) } else { None }
    }

    /// As `split_first`, but mutable.
    pub const fn split_first_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        if let [first, rest @ ..] = self { Some((first, rest)) } else { None }
    }

    /// As `split_last`, but mutable.
    pub const fn split_last_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        if let [rest @ .., last] = self { Some((last, rest)) } else { None }
    }

    /// From the first element to just past the last.
    pub const fn as_ptr_range(&self) -> crate::ops::Range<*const T> {
        self.as_ptr()..self.as_ptr().wrapping_add(self.len())
    }

    /// As `as_ptr_range`, for writing.
    pub const fn as_mut_ptr_range(&mut self) -> crate::ops::Range<*mut T> {
        self.as_mut_ptr()..self.as_mut_ptr().wrapping_add(self.len())
    }

    /// An element or a range, if it is in bounds.
    pub fn get<I: SliceIndex<[T]>>(&self, index: I) -> Option<&I::Output> {
        if index.fits(self) { Some(unsafe { self.get_unchecked(index) }) } else { None }
    }

    /// As `get`, but mutable.
    pub fn get_mut<I: SliceIndex<[T]>>(&mut self, index: I) -> Option<&mut I::Output> {
        if index.fits(self) { Some(unsafe { self.get_unchecked_mut(index) }) } else { None }
    }

    /// An element or a range that the caller knows is in bounds.
    pub unsafe fn get_unchecked<I: SliceIndex<[T]>>(&self, index: I) -> &I::Output {
        unsafe { &*index.locate(self as *const [T] as *mut [T]) }
    }

    /// As `get_unchecked`, but mutable.
    pub unsafe fn get_unchecked_mut<I: SliceIndex<[T]>>(&mut self, index: I) -> &mut I::Output {
        unsafe { &mut *index.locate(self as *mut [T]) }
    }

    /// A reference to each element.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter::new(self)
    }

    /// As `iter`, but mutable.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        IterMut::new(self)
    }

    /// Exchanges two elements.
    #[track_caller]
    pub const fn swap(&mut self, a: usize, b: usize) {
        unsafe { ptr::swap_values(&raw mut self[a], &raw mut self[b]) }
    }

    /// Sets every element to `value`.
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        if let [rest @ .., last] = self {
            for element in rest {
                element.clone_from(&value);
            }
            *last = value;
        }
    }

    /// Whether some element equals `wanted`.
    pub fn contains(&self, wanted: &T) -> bool
    where
        T: PartialEq,
    {
        // LLVM compares a whole block at once, provided that nothing can leave it half way.
        const BLOCK: usize = 32;
        let mut index = 0;
        while const { crate::any::is_plain::<T>() } && self.len() - index >= BLOCK {
            let (end, mut is_found) = (index + BLOCK, false);
            while index < end {
                is_found |= unsafe { *self.as_ptr().add(index) == *wanted };
                index += 1;
            }
            if is_found {
                return true;
            }
        }
        while index < self.len() {
            if self[index] == *wanted {
                return true;
            }
            index += 1;
        }
        false
    }

    /// Whether `prefix` comes first.
    pub fn starts_with(&self, prefix: &[T]) -> bool
    where
        T: PartialEq,
    {
        prefix.len() <= self.len() && self[..prefix.len()] == *prefix
    }

    /// Whether `suffix` comes last.
    pub fn ends_with(&self, suffix: &[T]) -> bool
    where
        T: PartialEq,
    {
        suffix.len() <= self.len() && self[self.len() - suffix.len()..] == *suffix
    }

    /// A vector of clones.
    pub fn to_vec(&self) -> Vec<T>
    where
        T: Clone,
    {
        let mut copy = Vec::with_capacity(self.len());
        copy.extend_from_slice(self);
        copy
    }
}

impl<T> Default for &[T] {
    fn default() -> Self {
        &[]
    }
}

impl<T> Default for &mut [T] {
    fn default() -> Self {
        unsafe { from_raw_parts_mut(ptr::NonNull::dangling().as_ptr(), 0) }
    }
}

impl<T> AsRef<[T]> for [T] {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T> AsMut<[T]> for [T] {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

impl<T: Clone> ToOwned for [T] {
    type Owned = Vec<T>;

    fn to_owned(&self) -> Vec<T> {
        self.to_vec()
    }
}
