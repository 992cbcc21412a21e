//! Heap memory, from the program's `#[global_allocator]` or else from `malloc`.

mod hooks;
mod layout;
mod system;

pub use self::layout::{Layout, LayoutError, LayoutError as LayoutErr};
pub use self::system::System;
pub(crate) use self::system::{SystemBox, SystemList};
use crate::ptr;

/// A block of uninitialised memory, or null.
#[inline]
pub unsafe fn alloc(layout: Layout) -> *mut u8 {
    unsafe { hooks::__rust_alloc(layout.size, layout.align) }
}

/// As `alloc`, filled with zeros.
#[inline]
pub unsafe fn alloc_zeroed(layout: Layout) -> *mut u8 {
    unsafe { hooks::__rust_alloc_zeroed(layout.size, layout.align) }
}

/// Gives a block back.
#[inline]
pub unsafe fn dealloc(block: *mut u8, layout: Layout) {
    unsafe { hooks::__rust_dealloc(block, layout.size, layout.align) }
}

/// A block of `size` bytes that starts as `block` did. After a null, `block` is still valid.
#[inline]
pub unsafe fn realloc(block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
    unsafe { hooks::__rust_realloc(block, layout.size, layout.align, size) }
}

/// Reports that memory has run out, and aborts.
#[cold]
pub fn handle_alloc_error(layout: Layout) -> ! {
    crate::io::report(format_args!("memory allocation of {} bytes failed", layout.size));
    crate::process::abort()
}

/// A source of heap memory. `#[global_allocator]` makes one the source of every `Box` and `Vec`.
pub unsafe trait GlobalAlloc {
    /// See the function `alloc`.
    unsafe fn alloc(&self, layout: Layout) -> *mut u8;

    /// See the function `dealloc`.
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout);

    /// See the function `alloc_zeroed`.
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let block = unsafe { self.alloc(layout) };
        if !block.is_null() {
            unsafe { ptr::write_bytes::<u8>(block, 0, layout.size) }
        }
        block
    }

    /// See the function `realloc`.
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            let moved = self.alloc(Layout { size, align: layout.align });
            if !moved.is_null() {
                ptr::copy_nonoverlapping::<u8>(block, moved, size.min(layout.size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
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
