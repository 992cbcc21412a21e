//! What an allocator needs to know about a type, and how to work it out for fields in a row.

use crate::fmt;
use crate::ptr::NonNull;

/// A size, and an alignment that is a power of two.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[nonzero]
#[repr(C)]
pub struct Layout {
    pub(super) align: usize,
    pub(super) size: usize,
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let align = format_args!("{} (1 << {})", self.align, self.align.trailing_zeros());
        f.debug_struct("Layout").field("size", &self.size).field("align", &align).finish()
    }
}

/// The alignment was not a power of two, or the size was too great.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayoutError;

crate::error::plain_error!(LayoutError, "invalid parameters to Layout::from_size_align");

impl Layout {
    /// The layout of a `T`.
    pub const fn new<T>() -> Layout {
        Layout { size: size_of::<T>(), align: align_of::<T>() }
    }

    /// The layout of a value whose type may not say.
    pub const fn for_value<T: ?Sized>(value: &T) -> Layout {
        Layout { size: size_of_val(value), align: align_of_val(value) }
    }

    pub(crate) const unsafe fn for_value_raw<T: ?Sized>(value: *const T) -> Layout {
        use crate::intrinsics::{align_of_val, size_of_val};
        unsafe { Layout { size: size_of_val::<T>(value), align: align_of_val::<T>(value) } }
    }

    /// The size must still fit an `isize` when it is rounded up.
    #[inline]
    pub const fn from_size_align(size: usize, align: usize) -> Result<Layout, LayoutError> {
        if align.is_power_of_two() && size <= isize::MAX as usize - (align - 1) {
            Ok(Layout { size, align })
        } else {
            Err(LayoutError)
        }
    }

    /// The caller promises what `from_size_align` checks.
    #[inline]
    pub const unsafe fn from_size_align_unchecked(size: usize, align: usize) -> Layout {
        Layout { size, align }
    }

    /// The layout of `len` values of type `T`.
    pub const fn array<T>(len: usize) -> Result<Layout, LayoutError> {
        Layout::new::<T>().array_of(len)
    }

    /// `array`, for a type that has this layout.
    #[inline]
    pub(crate) const fn array_of(self, len: usize) -> Result<Layout, LayoutError> {
        if self.size != 0 && len > isize::MAX as usize / self.size {
            return Err(LayoutError);
        }
        Ok(Layout { size: self.size * len, align: self.align })
    }

    /// With the size rounded up to a multiple of the alignment.
    pub const fn pad_to_align(&self) -> Layout {
        Layout { size: self.size.next_multiple_of(self.align), align: self.align }
    }

    /// With at least this alignment.
    pub const fn align_to(&self, align: usize) -> Result<Layout, LayoutError> {
        if align < self.align && align.is_power_of_two() {
            return Ok(*self);
        }
        Layout::from_size_align(self.size, align)
    }

    /// The layout of this followed by `next`, and the offset of `next` in it.
    pub const fn extend(&self, next: Layout) -> Result<(Layout, usize), LayoutError> {
        let offset = self.size.next_multiple_of(next.align);
        let align = if next.align > self.align { next.align } else { self.align };
        with_offset(Layout::from_size_align(offset + next.size, align), offset)
    }

    /// As `extend`, with no padding, whatever `next` asks for.
    pub const fn extend_packed(&self, next: Layout) -> Result<Layout, LayoutError> {
        Layout::from_size_align(self.size + next.size, self.align)
    }

    /// The layout of `count` in a row, and the distance between them. The last is not padded.
    pub const fn repeat(&self, count: usize) -> Result<(Layout, usize), LayoutError> {
        let stride = self.pad_to_align().size;
        let size = match count {
            0 => 0,
            _ => stride.saturating_mul(count - 1).saturating_add(self.size),
        };
        with_offset(Layout::from_size_align(size, self.align), stride)
    }

    /// As `repeat`, with no padding at all.
    pub const fn repeat_packed(&self, count: usize) -> Result<Layout, LayoutError> {
        Layout::from_size_align(self.size.saturating_mul(count), self.align)
    }

    /// Well aligned, but pointing at nothing.
    pub const fn dangling_ptr(&self) -> NonNull<u8> {
        unsafe { NonNull::new_unchecked(self.align as *mut u8) }
    }

    /// The size in bytes.
    #[inline]
    pub const fn size(&self) -> usize {
        self.size
    }

    /// What the address must be a multiple of.
    #[inline]
    pub const fn align(&self) -> usize {
        self.align
    }
}

const fn with_offset(
    layout: Result<Layout, LayoutError>,
    offset: usize,
) -> Result<(Layout, usize), LayoutError> {
    match layout {
        Ok(layout) => Ok((layout, offset)),
        Err(error) => Err(error),
    }
}
