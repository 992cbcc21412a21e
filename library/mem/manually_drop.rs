//! A wrapper for which the compiler generates no drop glue.

use crate::ops::{Deref, DerefMut};
use crate::ptr;

/// A value that is dropped only on request.
#[lang = "manually_drop"]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct ManuallyDrop<T: ?Sized> {
    value: T,
}

impl<T> ManuallyDrop<T> {
    /// Wraps `value`.
    pub const fn new(value: T) -> Self {
        ManuallyDrop { value }
    }

    /// Unwraps the value, which will be dropped as usual again.
    pub const fn into_inner(slot: Self) -> T {
        slot.value
    }

    /// Moves the value out; the slot must not be used again.
    pub unsafe fn take(slot: &mut Self) -> T {
        unsafe { ptr::read(&raw const slot.value) }
    }
}

impl<T: ?Sized> ManuallyDrop<T> {
    /// Drops the value; the slot must not be used again.
    pub unsafe fn drop(slot: &mut Self) {
        unsafe { ptr::drop_in_place(&raw mut slot.value) }
    }
}

impl<T: ?Sized> Deref for ManuallyDrop<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: ?Sized> DerefMut for ManuallyDrop<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}
