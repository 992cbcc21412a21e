//! The C library's heap, and a box and a list that always use it.
//!
//! A program's allocator may use `thread_local!` and `thread::current`. If those got their memory
//! from that allocator in turn, neither would ever return.

use super::{GlobalAlloc, Layout, handle_alloc_error};
use crate::ops::{Deref, DerefMut};
use crate::{ptr, slice, sys};

/// What `malloc` aligns every block to.
const MALLOC_ALIGN: usize = 16;

/// The allocator that a program has unless it chooses another.
#[derive(Clone, Copy, Debug, Default)]
pub struct System;

unsafe impl GlobalAlloc for System {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { alloc(layout.size, layout.align) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, _layout: Layout) {
        unsafe { sys::free(block) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { alloc_zeroed(layout.size, layout.align) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { realloc(block, layout, size) }
    }
}

#[inline]
pub(super) unsafe fn alloc(size: usize, align: usize) -> *mut u8 {
    unsafe { if align <= MALLOC_ALIGN { sys::malloc(size) } else { sys::memalign(align, size) } }
}

/// A large block costs nothing until it is touched: the system hands out new pages already
/// cleared, and `calloc` knows it.
#[inline]
pub(super) unsafe fn alloc_zeroed(size: usize, align: usize) -> *mut u8 {
    if align <= MALLOC_ALIGN {
        return unsafe { sys::calloc(1, size) };
    }
    let block = unsafe { alloc(size, align) };
    if !block.is_null() {
        unsafe { ptr::write_bytes(block, 0, size) }
    }
    block
}

pub(super) unsafe fn realloc(block: *mut u8, old: Layout, size: usize) -> *mut u8 {
    if old.align <= MALLOC_ALIGN {
        return unsafe { sys::realloc(block, size) };
    }
    let moved = unsafe { alloc(size, old.align) };
    if !moved.is_null() {
        unsafe {
            ptr::copy_nonoverlapping(block, moved, size.min(old.size));
            sys::free(block);
        }
    }
    moved
}

/// Room for `count` values, in a block of its own even if they have no bytes.
fn room_for<T>(count: usize) -> *mut T {
    let layout = Layout { size: (count * size_of::<T>()).max(1), align: align_of::<T>() };
    let block = unsafe { alloc(layout.size, layout.align) };
    if block.is_null() {
        handle_alloc_error(layout)
    }
    block.cast()
}

/// Owns a value in the C library's heap.
pub(crate) struct SystemBox<T: ?Sized>(pub(crate) *mut T);

impl<T> SystemBox<T> {
    /// The value lives until its address is put in a `SystemBox`, and that is dropped.
    pub(crate) fn leak(value: T) -> *mut T {
        let block = room_for::<T>(1);
        unsafe { block.write(value) };
        block
    }
}

impl<T: ?Sized> Drop for SystemBox<T> {
    fn drop(&mut self) {
        unsafe {
            ptr::drop_in_place(self.0);
            sys::free(self.0.cast());
        }
    }
}

/// A list that grows at its end.
pub(crate) struct SystemList<T> {
    start: *mut T,
    len: usize,
    capacity: usize,
}

impl<T> SystemList<T> {
    pub(crate) fn push(&mut self, value: T) {
        if self.len == self.capacity {
            let capacity = 2 * self.capacity + 8;
            let larger = room_for::<T>(capacity);
            unsafe { ptr::copy_nonoverlapping(self.start, larger, self.len) };
            self.release();
            self.start = larger;
            self.capacity = capacity;
        }
        unsafe { self.start.add(self.len).write(value) };
        self.len += 1;
    }

    pub(crate) fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(unsafe { self.start.add(self.len).read() })
    }

    fn release(&mut self) {
        if self.capacity > 0 {
            unsafe { sys::free(self.start.cast()) }
        }
    }
}

impl<T> Default for SystemList<T> {
    fn default() -> Self {
        SystemList { start: ptr::dangling_mut(), len: 0, capacity: 0 }
    }
}

impl<T> Deref for SystemList<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        unsafe { slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T> DerefMut for SystemList<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }
}

impl<T> Drop for SystemList<T> {
    fn drop(&mut self) {
        unsafe { ptr::drop_in_place::<[T]>(&mut **self) };
        self.release();
    }
}
