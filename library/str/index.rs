//! Slicing a string: as for bytes, but no cut may fall inside a character.

use crate::ops::{
    Bound, Index, IndexMut, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo,
    RangeToInclusive,
};
use crate::slice::{self, SliceIndex};

impl str {
    /// A range of bytes, if both ends are boundaries between characters.
    pub fn get<I: SliceIndex<str>>(&self, index: I) -> Option<&I::Output> {
        if index.fits(self) { Some(unsafe { self.get_unchecked(index) }) } else { None }
    }

    /// As `get`, but mutable.
    pub fn get_mut<I: SliceIndex<str>>(&mut self, index: I) -> Option<&mut I::Output> {
        if index.fits(self) { Some(unsafe { self.get_unchecked_mut(index) }) } else { None }
    }

    /// As `get_unchecked`, but mutable.
    pub unsafe fn get_unchecked_mut<I: SliceIndex<str>>(&mut self, index: I) -> &mut I::Output {
        unsafe { &mut *index.locate(self as *mut str) }
    }

    /// A range that the caller knows `get` would accept.
    pub unsafe fn get_unchecked<I: SliceIndex<str>>(&self, index: I) -> &I::Output {
        unsafe { &*index.locate(self as *const str as *mut str) }
    }

    /// An old way to write `get_unchecked(start..end)`.
    #[deprecated = "`get_unchecked` takes a range"]
    pub unsafe fn slice_unchecked(&self, start: usize, end: usize) -> &str {
        unsafe { self.get_unchecked(start..end) }
    }

    /// As `slice_unchecked`, but mutable.
    #[deprecated = "`get_unchecked_mut` takes a range"]
    pub unsafe fn slice_mut_unchecked(&mut self, start: usize, end: usize) -> &mut str {
        unsafe { self.get_unchecked_mut(start..end) }
    }
}

impl<I: SliceIndex<str>> Index<I> for str {
    type Output = I::Output;

    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        if !index.fits(self) {
            index.reject(self)
        }
        unsafe { self.get_unchecked(index) }
    }
}

impl<I: SliceIndex<str>> IndexMut<I> for str {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        if !index.fits(self) {
            index.reject(self)
        }
        unsafe { &mut *index.locate(self as *mut str) }
    }
}

macro_rules! range_index {
    ($Range:ty $(, by $bounds:ident)?) => {
        unsafe impl SliceIndex<str> for $Range {
            type Output = str;

            #[inline]
            fn fits(&self, whole: &str) -> bool {
                let bounds = &(*self)$(.$bounds())?;
                let Some(range) = slice::checked_range(bounds, whole.len()) else { return false };
                whole.is_char_boundary(range.start) && whole.is_char_boundary(range.end)
            }

            #[inline]
            unsafe fn locate(self, whole: *mut str) -> *mut str {
                unsafe { <Self as SliceIndex<[u8]>>::locate(self, whole as *mut [u8]) as *mut str }
            }

            #[track_caller]
            fn reject(self, whole: &str) -> ! {
                let bounds = self$(.$bounds())?;
                reject_range(bounds.start_bound(), bounds.end_bound(), whole)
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

#[track_caller]
#[cold]
fn reject_range(start: Bound<&usize>, end: Bound<&usize>, text: &str) -> ! {
    let start = if let Bound::Included(&start) = start { start } else { 0 };
    let overruns = matches!(end, Bound::Included(&last) if last >= text.len());
    let end = match end {
        Bound::Included(&last) if !overruns => last + 1,
        Bound::Included(&end) | Bound::Excluded(&end) => end,
        Bound::Unbounded => text.len(),
    };
    let excerpt = &text[..text.floor_char_boundary(256)];
    let more = if excerpt.len() < text.len() { "[...]" } else { "" };
    assert!(start <= text.len(), "start byte index {start} is out of bounds of `{excerpt}`{more}");
    assert!(
        end <= text.len() && !overruns,
        "end byte index {end} is out of bounds of `{excerpt}`{more}"
    );
    assert!(start <= end, "begin > end ({start} > {end}) when slicing `{excerpt}`{more}");
    let (side, index) = if text.is_char_boundary(start) { ("end", end) } else { ("start", start) };
    let first = text.floor_char_boundary(index);
    let c = text[first..].chars().next().unwrap();
    let bytes = first..first + c.len_utf8();
    panic!(
        "{} byte index {} is not a char boundary; it is inside {:?} (bytes {:?}) of `{}`{}",
        side, index, c, bytes, excerpt, more
    )
}
