//! Dividing a slice into parts that do not overlap, so that each may be borrowed mutably.

use super::{SliceIndex, from_raw_parts, from_raw_parts_mut};
use crate::fmt::{self, Formatter};
use crate::mem;
use crate::ops::{Bound, Range, RangeBounds, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};

/// `&[T]` or `&mut [T]`. Whatever only cuts a slice up is written once, for both.
pub trait Run: Default {
    /// The type of the elements.
    type Element;

    /// The elements, shared.
    fn elements(&self) -> &[Self::Element];

    /// What is before an index, and the rest.
    fn divide(self, mid: usize) -> (Self, Self);

    /// Removes and returns everything before `mid`.
    fn cut_before(&mut self, mid: usize) -> Self {
        let (front, back) = mem::take(self).divide(mid);
        *self = back;
        front
    }

    /// Removes and returns everything from `mid` on.
    fn cut_from(&mut self, mid: usize) -> Self {
        let (front, back) = mem::take(self).divide(mid);
        *self = front;
        back
    }
}

impl<T> Run for &[T] {
    type Element = T;

    fn elements(&self) -> &[T] {
        self
    }

    fn divide(self, mid: usize) -> (Self, Self) {
        self.split_at(mid)
    }
}

impl<T> Run for &mut [T] {
    type Element = T;

    fn elements(&self) -> &[T] {
        self
    }

    fn divide(self, mid: usize) -> (Self, Self) {
        self.split_at_mut(mid)
    }
}

/// A range that reaches one end of a slice.
pub trait OneSidedRange: RangeBounds<usize> {}
impl OneSidedRange for RangeFrom<usize> {}
impl OneSidedRange for RangeTo<usize> {}
impl OneSidedRange for RangeToInclusive<usize> {}

fn split_off<S: Run>(run: &mut S, side: impl OneSidedRange) -> Option<S> {
    let range = super::checked_range(&side, run.elements().len())?;
    let is_front = matches!(side.start_bound(), Bound::Unbounded);
    Some(if is_front { run.cut_before(range.end) } else { run.cut_from(range.start) })
}

impl<T> [T] {
    /// What is before an index, and the rest.
    #[track_caller]
    pub const fn split_at(&self, mid: usize) -> (&[T], &[T]) {
        assert!(mid <= self.len(), "mid > len");
        unsafe { self.split_at_unchecked(mid) }
    }

    /// As `split_at`, but mutable.
    #[track_caller]
    pub const fn split_at_mut(&mut self, mid: usize) -> (&mut [T], &mut [T]) {
        assert!(mid <= self.len(), "mid > len");
        unsafe { self.split_at_mut_unchecked(mid) }
    }

    /// As `split_at`, or `None` past the end.
    pub const fn split_at_checked(&self, mid: usize) -> Option<(&[T], &[T])> {
        if mid <= self.len() { Some(self.split_at(mid)) } else { None }
    }

    /// As `split_at_mut`, or `None` past the end.
    pub const fn split_at_mut_checked(&mut self, mid: usize) -> Option<(&mut [T], &mut [T])> {
        if mid <= self.len() { Some(self.split_at_mut(mid)) } else { None }
    }

    /// `split_at` an index that the caller knows is in range.
    pub const unsafe fn split_at_unchecked(&self, mid: usize) -> (&[T], &[T]) {
        let (len, data) = (self.len(), self.as_ptr());
        unsafe { (from_raw_parts(data, mid), from_raw_parts(data.add(mid), len - mid)) }
    }

    /// As `split_at_unchecked`, but mutable.
    pub const unsafe fn split_at_mut_unchecked(&mut self, mid: usize) -> (&mut [T], &mut [T]) {
        let (len, data) = (self.len(), self.as_mut_ptr());
        unsafe { (from_raw_parts_mut(data, mid), from_raw_parts_mut(data.add(mid), len - mid)) }
    }

    /// Takes a range off one end of the reference.
    pub fn split_off<'a, R: OneSidedRange>(self: &mut &'a Self, side: R) -> Option<&'a Self> {
        split_off(self, side)
    }

    /// As `split_off`, but mutable.
    pub fn split_off_mut<'a, R: OneSidedRange>(
        self: &mut &'a mut Self,
        side: R,
    ) -> Option<&'a mut Self> {
        split_off(self, side)
    }

    /// Takes the first element off the reference.
    pub fn split_off_first<'a>(self: &mut &'a Self) -> Option<&'a T> {
        split_off(self, ..1usize)?.first()
    }

    /// As `split_off_first`, but mutable.
    pub fn split_off_first_mut<'a>(self: &mut &'a mut Self) -> Option<&'a mut T> {
        split_off(self, ..1usize)?.first_mut()
    }

    /// Takes the last element off the reference.
    pub fn split_off_last<'a>(self: &mut &'a Self) -> Option<&'a T> {
        let last = self.len().checked_sub(1)?;
        split_off(self, last..)?.first()
    }

    /// As `split_off_last`, but mutable.
    pub fn split_off_last_mut<'a>(self: &mut &'a mut Self) -> Option<&'a mut T> {
        let last = self.len().checked_sub(1)?;
        split_off(self, last..)?.first_mut()
    }

    /// Several parts for writing at once, if none overlaps another.
    pub fn get_disjoint_mut<I: DisjointIndex + SliceIndex<[T]>, const N: usize>(
        &mut self,
        indices: [I; N],
    ) -> Result<[&mut I::Output; N], GetDisjointMutError> {
        for (position, index) in indices.iter().enumerate() {
            if !index.fits(self) {
                return Err(GetDisjointMutError::IndexOutOfBounds);
            }
            let span = index.span();
            let overlaps = |other: Range<usize>| span.start < other.end && other.start < span.end;
            if indices[..position].iter().map(I::span).any(overlaps) {
                return Err(GetDisjointMutError::OverlappingIndices);
            }
        }
        Ok(unsafe { self.get_disjoint_unchecked_mut(indices) })
    }

    /// As `get_disjoint_mut`, for indices that the caller has checked.
    pub unsafe fn get_disjoint_unchecked_mut<I: DisjointIndex + SliceIndex<[T]>, const N: usize>(
        &mut self,
        indices: [I; N],
    ) -> [&mut I::Output; N] {
        let whole = self as *mut [T];
        indices.map(|index| unsafe { &mut *index.locate(whole) })
    }

    /// Sees as much of the middle as alignment allows as a slice of `U`.
    pub unsafe fn align_to<U>(&self) -> (&[T], &[U], &[T]) {
        let (start, end, count) = self.aligned_part::<U>();
        (
            &self[..start],
            unsafe { from_raw_parts(self.aligned_start::<U>(start, count), count) },
            &self[end..],
        )
    }

    /// As `align_to`, but mutable.
    pub unsafe fn align_to_mut<U>(&mut self) -> (&mut [T], &mut [U], &mut [T]) {
        let (start, end, count) = self.aligned_part::<U>();
        let middle =
            unsafe { from_raw_parts_mut(self.aligned_start::<U>(start, count).cast_mut(), count) };
        let (front, back) = self.split_at_mut(end);
        (&mut front[..start], middle, back)
    }

    fn aligned_start<U>(&self, start: usize, count: usize) -> *const U {
        if count == 0 { crate::ptr::dangling() } else { self[start..].as_ptr().cast() }
    }

    /// Where the `U`s start and end, and how many they are.
    fn aligned_part<U>(&self) -> (usize, usize, usize) {
        let (from, to) = (size_of::<T>(), size_of::<U>());
        let start = self.as_ptr().align_offset(align_of::<U>());
        if from == 0 || to == 0 || start > self.len() {
            return (self.len(), self.len(), 0);
        }
        let mut count = (self.len() - start) * from / to;
        while count * to % from != 0 {
            count -= 1;
        }
        (start, start + count * to / from, count)
    }
}

/// An index that `get_disjoint_mut` accepts.
pub trait DisjointIndex {
    /// The elements that it covers.
    fn span(&self) -> Range<usize>;
}

impl DisjointIndex for usize {
    #[inline]
    fn span(&self) -> Range<usize> {
        *self..*self + 1
    }
}

impl DisjointIndex for Range<usize> {
    #[inline]
    fn span(&self) -> Range<usize> {
        self.clone()
    }
}

impl DisjointIndex for RangeInclusive<usize> {
    #[inline]
    fn span(&self) -> Range<usize> {
        self.start..self.end + 1
    }
}

impl DisjointIndex for crate::range::RangeInclusive<usize> {
    #[inline]
    fn span(&self) -> Range<usize> {
        self.start..self.last + 1
    }
}

/// Why `get_disjoint_mut` refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GetDisjointMutError {
    IndexOutOfBounds,
    OverlappingIndices,
}

impl fmt::Display for GetDisjointMutError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::IndexOutOfBounds => "an index is out of bounds",
            Self::OverlappingIndices => "there were overlapping indices",
        })
    }
}

impl crate::error::Error for GetDisjointMutError {}
