//! Heap room for some number of `T`. It frees the room but never drops what is in it.

use super::capacity::TryReserveError;
use crate::alloc::{self, Layout};
use crate::ptr::NonNull;

pub(super) struct Buffer<T> {
    start: NonNull<T>,
    capacity: usize,
}

unsafe impl<T: Send> Send for Buffer<T> {}
unsafe impl<T: Sync> Sync for Buffer<T> {}

impl<T> Buffer<T> {
    pub(super) const fn new() -> Self {
        Buffer { start: NonNull::dangling(), capacity: 0 }
    }

    pub(super) unsafe fn from_raw_parts(start: *mut T, capacity: usize) -> Self {
        Buffer { start: unsafe { NonNull::new_unchecked(start) }, capacity }
    }
    pub(super) const fn start(&self) -> *mut T {
        self.start.as_ptr()
    }

    pub(super) const fn capacity(&self) -> usize {
        if size_of::<T>() == 0 { usize::MAX } else { self.capacity }
    }

    #[cold]
    pub(super) fn grow(&mut self, len: usize, additional: usize) {
        let needed = len.checked_add(additional).expect("capacity overflow");
        let least = match size_of::<T>() {
            1 => 8,
            2..=1024 => 4,
            _ => 1,
        };
        self.set_capacity(needed.max(self.capacity * 2).max(least));
    }

    pub(super) fn set_capacity(&mut self, capacity: usize) {
        let (old, new) = (Self::layout(self.capacity), Self::layout(capacity));
        self.start = unsafe {
            NonNull::new_unchecked(alloc::resize(self.start() as *mut u8, old, new) as *mut T)
        };
        self.capacity = capacity;
    }

    /// Grows to exactly `capacity`, or changes nothing.
    pub(super) fn try_grow(&mut self, capacity: usize) -> Result<(), TryReserveError> {
        let new = Layout::array::<T>(capacity).map_err(|_| TryReserveError::OVERFLOW)?;
        let old = Self::layout(self.capacity);
        let block = unsafe {
            if old.size() == 0 {
                alloc::alloc(new)
            } else {
                alloc::realloc(self.start() as *mut u8, old, new.size())
            }
        };
        self.start = NonNull::new(block as *mut T).ok_or(TryReserveError::REFUSED)?;
        self.capacity = capacity;
        Ok(())
    }

    fn layout(capacity: usize) -> Layout {
        Layout::array::<T>(capacity).ok().expect("capacity overflow")
    }
}

impl<#[may_dangle] T> Drop for Buffer<T> {
    fn drop(&mut self) {
        unsafe { alloc::release(self.start() as *mut u8, Self::layout(self.capacity)) }
    }
}
