//! A wrapper for which the compiler generates no drop glue.

use crate::ops::{Deref, DerefMut};
use crate::ptr;

#[lang = "manually_drop"]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct ManuallyDrop<T: ?Sized> {
    value: T,
}

impl<T> ManuallyDrop<T> {
    pub const fn new(value: T) -> Self {
        ManuallyDrop { value }
    }

    pub const fn into_inner(slot: Self) -> T {
        slot.value
    }

    pub unsafe fn take(slot: &mut Self) -> T {
        unsafe { ptr::read(&raw const slot.value) }
    }
}

impl<T: ?Sized> ManuallyDrop<T> {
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
