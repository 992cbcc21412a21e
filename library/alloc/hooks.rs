//! The allocator of a program that has chosen none.
//!
//! `#[global_allocator]` writes four functions with these symbols, and the linker prefers them.

use super::{Layout, system};

#[unsafe(no_mangle)]
#[inline]
pub(super) unsafe extern "C" fn __rust_alloc(size: usize, align: usize) -> *mut u8 {
    unsafe { system::alloc(size, align) }
}

#[unsafe(no_mangle)]
#[inline]
pub(super) unsafe extern "C" fn __rust_alloc_zeroed(size: usize, align: usize) -> *mut u8 {
    unsafe { system::alloc_zeroed(size, align) }
}

#[unsafe(no_mangle)]
#[inline]
pub(super) unsafe extern "C" fn __rust_dealloc(block: *mut u8, _size: usize, _align: usize) {
    unsafe { crate::sys::free(block) }
}

#[unsafe(no_mangle)]
#[inline]
pub(super) unsafe extern "C" fn __rust_realloc(
    block: *mut u8,
    size: usize,
    align: usize,
    new_size: usize,
) -> *mut u8 {
    unsafe { system::realloc(block, Layout { size, align }, new_size) }
}
