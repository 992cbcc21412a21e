//! Heap room for some number of `T`. It frees the room but never drops what is in it.
//!
//! Allocating needs only the size and alignment of `T`. So the work is done by `Room`, which is not
//! generic and is compiled once, with the library. `Buffer<T>` is compiled for every `T`.

use super::capacity::TryReserveError;
use crate::alloc::{self, Layout};
use crate::intrinsics;
use crate::marker::PhantomData;
use crate::ptr::NonNull;

pub(super) struct Buffer<T> {
    room: Room,
    element: PhantomData<T>,
}

unsafe impl<T: Send> Send for Buffer<T> {}
unsafe impl<T: Sync> Sync for Buffer<T> {}

impl<T> Buffer<T> {
    const ELEMENT: Layout = Layout::new::<T>();

    pub(super) const fn new() -> Self {
        unsafe { Buffer::from_raw_parts(align_of::<T>() as *mut T, 0) }
    }

    pub(super) fn with_capacity(capacity: usize) -> Self {
        Buffer { room: Room::new(Self::ELEMENT, capacity), element: PhantomData }
    }

    pub(super) fn zeroed(capacity: usize) -> Self {
        Buffer { room: Room::zeroed(Self::ELEMENT, capacity), element: PhantomData }
    }

    pub(super) const unsafe fn from_raw_parts(start: *mut T, capacity: usize) -> Self {
        let start = unsafe { NonNull::new_unchecked(start as *mut u8) };
        Buffer { room: Room::of(start, Self::ELEMENT, capacity), element: PhantomData }
    }

    pub(super) const fn start(&self) -> *mut T {
        self.room.start.as_ptr() as *mut T
    }

    pub(super) const fn capacity(&self) -> usize {
        if size_of::<T>() == 0 { usize::MAX } else { self.room.capacity.0 }
    }

    pub(super) fn grow(&mut self, len: usize, additional: usize) {
        self.room = self.room.grown(Self::ELEMENT, len, additional);
    }

    pub(super) fn set_capacity(&mut self, capacity: usize) {
        self.room = self.room.resized(Self::ELEMENT, capacity);
    }

    /// Grows to exactly `capacity`, or changes nothing.
    pub(super) fn try_grow(&mut self, capacity: usize) -> Result<(), TryReserveError> {
        self.room = self.room.try_grown(Self::ELEMENT, capacity)?;
        Ok(())
    }
}

impl<#[may_dangle] T> Drop for Buffer<T> {
    fn drop(&mut self) {
        unsafe { alloc::release(self.room.start.as_ptr(), self.room.layout(Self::ELEMENT)) }
    }
}

/// It is passed and returned by value. A vector whose address is never handed out can live in
/// registers, where LLVM can follow its length.
#[derive(Clone, Copy)]
struct Room {
    /// First, so that the other variants of an enum have two whole words after their tag.
    capacity: Capacity,
    start: NonNull<u8>,
}

/// No allocation is larger than `isize::MAX`. An enum can keep its tag in the values beyond, so one
/// that holds a `String` is often no larger than that.
#[at_most(0x7fff_ffff_ffff_ffff)]
#[derive(Clone, Copy)]
struct Capacity(usize);

impl Room {
    /// Elements of no size need no room, however many there are.
    #[inline]
    const fn of(start: NonNull<u8>, element: Layout, capacity: usize) -> Room {
        Room { capacity: Capacity(if element.size() == 0 { 0 } else { capacity }), start }
    }

    #[inline]
    fn new(element: Layout, capacity: usize) -> Room {
        let block = alloc::allocate(expect_array(element, capacity));
        Room::of(unsafe { NonNull::new_unchecked(block) }, element, capacity)
    }

    #[inline]
    fn zeroed(element: Layout, capacity: usize) -> Room {
        let layout = expect_array(element, capacity);
        if layout.size() == 0 {
            return Room::new(element, capacity);
        }
        let Some(start) = NonNull::new(unsafe { alloc::alloc_zeroed(layout) }) else {
            alloc::handle_alloc_error(layout)
        };
        Room::of(start, element, capacity)
    }

    /// The size cannot overflow, since it was checked when the room was allocated.
    #[inline]
    fn layout(self, element: Layout) -> Layout {
        let size = intrinsics::wrapping_mul(element.size(), self.capacity.0);
        unsafe { Layout::from_size_align_unchecked(size, element.align()) }
    }

    #[cold]
    fn grown(self, element: Layout, len: usize, additional: usize) -> Room {
        let Some(needed) = len.checked_add(additional) else { capacity_overflow() };
        let least = match element.size() {
            1 => 8,
            2..=1024 => 4,
            _ => 1,
        };
        self.resized(element, needed.max(self.capacity.0 * 2).max(least))
    }

    fn resized(self, element: Layout, capacity: usize) -> Room {
        let (old, new) = (self.layout(element), expect_array(element, capacity));
        let start = unsafe { NonNull::new_unchecked(alloc::resize(self.start.as_ptr(), old, new)) };
        Room::of(start, element, capacity)
    }

    fn try_grown(self, element: Layout, capacity: usize) -> Result<Room, TryReserveError> {
        let old = self.layout(element);
        let new = element.array_of(capacity).map_err(|_| TryReserveError::OVERFLOW)?;
        let block = unsafe {
            if old.size() == 0 {
                alloc::alloc(new)
            } else {
                alloc::realloc(self.start.as_ptr(), old, new.size())
            }
        };
        Ok(Room::of(NonNull::new(block).ok_or(TryReserveError::REFUSED)?, element, capacity))
    }
}

#[inline]
fn expect_array(element: Layout, len: usize) -> Layout {
    let Ok(layout) = element.array_of(len) else { capacity_overflow() };
    layout
}

#[cold]
fn capacity_overflow() -> ! {
    panic!("capacity overflow")
}
