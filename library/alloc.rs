//! Heap memory, from `malloc`.

use crate::error::Error;
use crate::{fmt, ptr, sys};

/// What `malloc` aligns every block to.
const MALLOC_ALIGN: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    size: usize,
    align: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayoutError;

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("invalid parameters to Layout::from_size_align")
    }
}

impl Error for LayoutError {}

impl Layout {
    pub const fn new<T>() -> Layout {
        Layout { size: size_of::<T>(), align: align_of::<T>() }
    }

    pub const fn for_value<T: ?Sized>(value: &T) -> Layout {
        Layout { size: size_of_val(value), align: align_of_val(value) }
    }

    pub(crate) const unsafe fn for_value_raw<T: ?Sized>(value: *const T) -> Layout {
        use crate::intrinsics::{align_of_val, size_of_val};
        unsafe { Layout { size: size_of_val::<T>(value), align: align_of_val::<T>(value) } }
    }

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
    pub fn align_to(&self, align: usize) -> Result<Layout, LayoutError> {
        Layout::from_size_align(self.size, self.align.max(Layout::from_size_align(0, align)?.align))
    }

    /// The layout of this followed by `next`, and the offset of `next` in it.
    pub fn extend(&self, next: Layout) -> Result<(Layout, usize), LayoutError> {
        let offset = self.size.next_multiple_of(next.align);
        Ok((Layout::from_size_align(offset + next.size, self.align.max(next.align))?, offset))
    }

    #[inline]
    pub const fn size(&self) -> usize {
        self.size
    }

    #[inline]
    pub const fn align(&self) -> usize {
        self.align
    }
}

#[inline]
pub unsafe fn alloc(layout: Layout) -> *mut u8 {
    unsafe {
        if layout.align <= MALLOC_ALIGN {
            sys::malloc(layout.size)
        } else {
            sys::memalign(layout.align, layout.size)
        }
    }
}

pub unsafe fn alloc_zeroed(layout: Layout) -> *mut u8 {
    let block = unsafe { alloc(layout) };
    if !block.is_null() {
        unsafe { ptr::write_bytes::<u8>(block, 0, layout.size) }
    }
    block
}

#[inline]
pub unsafe fn dealloc(block: *mut u8, _layout: Layout) {
    unsafe { sys::free(block) }
}

pub unsafe fn realloc(block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
    unsafe {
        if layout.align <= MALLOC_ALIGN {
            return sys::realloc(block, size);
        }
        let moved = sys::memalign(layout.align, size);
        if !moved.is_null() {
            ptr::copy_nonoverlapping::<u8>(block, moved, size.min(layout.size));
            sys::free(block);
        }
        moved
    }
}

#[cold]
pub fn handle_alloc_error(layout: Layout) -> ! {
    eprintln!("memory allocation of {} bytes failed", layout.size);
    crate::process::abort()
}

/// Like `alloc`, but it never returns null and needs no block for zero bytes.
#[inline]
pub(crate) fn allocate(layout: Layout) -> *mut u8 {
    let block = if layout.size == 0 { layout.align as *mut u8 } else { unsafe { alloc(layout) } };
    if block.is_null() {
        handle_alloc_error(layout)
    }
    block
}

/// Gives back what `allocate` gave.
#[inline]
pub(crate) unsafe fn release(block: *mut u8, layout: Layout) {
    if layout.size != 0 {
        unsafe { dealloc(block, layout) }
    }
}

pub(crate) unsafe fn resize(block: *mut u8, old: Layout, new: Layout) -> *mut u8 {
    if old.size == 0 || new.size == 0 {
        unsafe { release(block, old) };
        return allocate(new);
    }
    let moved = unsafe { realloc(block, old, new.size) };
    if moved.is_null() {
        handle_alloc_error(new)
    }
    moved
}
