//! Indexing by a position or by any kind of range.

use crate::marker::Sealed;
use crate::ops::{
    Bound, Index, IndexMut, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo,
    RangeToInclusive,
};
use crate::{intrinsics, ptr};

/// Something that selects a part of `T`, which is a slice or `str`. An impl promises that
/// what fits is in bounds.
pub unsafe trait SliceIndex<T: ?Sized>: Sealed {
    /// What it selects.
    type Output: ?Sized;

    /// Whether it is within `whole`.
    #[internal]
    fn fits(&self, whole: &T) -> bool;

    /// The selected part, given that it fits.
    #[internal]
    unsafe fn locate(self, whole: *mut T) -> *mut Self::Output;

    /// Panics with the reason why it does not fit.
    #[track_caller]
    #[internal]
    fn reject(self, whole: &T) -> !;
}

impl<T, I: SliceIndex<[T]>> Index<I> for [T] {
    type Output = I::Output;

    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        if !index.fits(self) {
            index.reject(self)
        }
        unsafe { &*index.locate(self as *const [T] as *mut [T]) }
    }
}

impl<T, I: SliceIndex<[T]>> IndexMut<I> for [T] {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        if !index.fits(self) {
            index.reject(self)
        }
        unsafe { &mut *index.locate(self as *mut [T]) }
    }
}

impl Sealed for usize {}

unsafe impl<T> SliceIndex<[T]> for usize {
    type Output = T;

    fn fits(&self, whole: &[T]) -> bool {
        *self < intrinsics::slice_len(whole as *const [T])
    }

    unsafe fn locate(self, whole: *mut [T]) -> *mut T {
        unsafe { intrinsics::offset(whole as *const T, self as isize) as *mut T }
    }

    #[track_caller]
    fn reject(self, whole: &[T]) -> ! {
        crate::panicking::panic_bounds_check(self, whole.len())
    }
}

macro_rules! range_index {
    ($Range:ty $(, by $bounds:ident)?) => {
        impl Sealed for $Range {}

        unsafe impl<T> SliceIndex<[T]> for $Range {
            type Output = [T];

            fn fits(&self, whole: &[T]) -> bool {
                checked_range(&(*self)$(.$bounds())?, whole.len()).is_some()
            }

            unsafe fn locate(self, whole: *mut [T]) -> *mut [T] {
                let len = intrinsics::slice_len::<T>(whole);
                let Range { start, end } = resolve(&self$(.$bounds())?, len);
                unsafe { ptr::slice_from_raw_parts_mut((whole as *mut T).add(start), end - start) }
            }

            #[track_caller]
            fn reject(self, whole: &[T]) -> ! {
                let bounds = self$(.$bounds())?;
                reject_range(bounds.start_bound(), bounds.end_bound(), whole.len())
            }
        }
    };
}

range_index!(Range<usize>);
range_index!(RangeFrom<usize>);
range_index!(RangeTo<usize>);
range_index!(RangeFull);
range_index!((Bound<usize>, Bound<usize>));
range_index!(RangeInclusive<usize>, by selection);
range_index!(RangeToInclusive<usize>);
range_index!(crate::range::RangeInclusive<usize>);

/// Spells out both ends. An end past `usize::MAX` stays at `usize::MAX`.
fn resolve(bounds: &impl RangeBounds<usize>, len: usize) -> Range<usize> {
    let start = match bounds.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(&start) => start.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match bounds.end_bound() {
        Bound::Included(&end) => end.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => len,
    };
    start..end
}

pub(crate) fn checked_range(bounds: &impl RangeBounds<usize>, len: usize) -> Option<Range<usize>> {
    // A slice of zero-sized elements can be so long that no position lies after its last.
    let start = match bounds.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(&start) if start < len => start + 1,
        Bound::Excluded(_) => return None,
        Bound::Unbounded => 0,
    };
    let end = match bounds.end_bound() {
        Bound::Included(&end) if end < len => end + 1,
        Bound::Included(_) => return None,
        Bound::Excluded(&end) => end,
        Bound::Unbounded => len,
    };
    if start <= end && end <= len { Some(start..end) } else { None }
}

#[track_caller]
pub(crate) fn expect_range(bounds: &impl RangeBounds<usize>, len: usize) -> Range<usize> {
    match checked_range(bounds, len) {
        Some(range) => range,
        None => reject_range(bounds.start_bound(), bounds.end_bound(), len),
    }
}

#[track_caller]
#[cold]
fn reject_range(start: Bound<&usize>, end: Bound<&usize>, len: usize) -> ! {
    let range = resolve(&(start.cloned(), end.cloned()), len);
    if range.start > len {
        panic!("range start index {} out of range for slice of length {}", range.start, len);
    }
    if let Bound::Included(written) | Bound::Excluded(written) = end {
        if range.end > len || end == Bound::Included(&usize::MAX) {
            panic!("range end index {} out of range for slice of length {}", written, len);
        }
    }
    panic!("slice index starts at {} but ends at {}", range.start, range.end)
}
