//! The one type whose contents the compiler expects to change behind a `&`.

use crate::fmt;

/// A value that may be written through a shared reference, with no checks.
#[lang = "unsafe_cell"]
#[derive(Default)]
#[repr(transparent)]
pub struct UnsafeCell<T: ?Sized> {
    value: T,
}

impl<T: ?Sized> !Sync for UnsafeCell<T> {}

impl<T> UnsafeCell<T> {
    /// Wraps `value`.
    pub const fn new(value: T) -> Self {
        UnsafeCell { value }
    }

    /// Unwraps the value.
    pub const fn into_inner(self) -> T {
        self.value
    }
}

impl<T: ?Sized> UnsafeCell<T> {
    /// A pointer that may be written through.
    pub const fn get(&self) -> *mut T {
        &raw const self.value as *mut T
    }

    /// Like `get`, without making a reference to the cell.
    pub const fn raw_get(this: *const Self) -> *mut T {
        unsafe { &raw const (*this).value as *mut T }
    }

    /// The contents, which is safe because the cell is borrowed uniquely.
    pub const fn get_mut(&mut self) -> &mut T {
        &mut self.value
    }

    /// Views a unique reference as a cell.
    pub const fn from_mut(value: &mut T) -> &mut UnsafeCell<T> {
        unsafe { &mut *(value as *mut T as *mut UnsafeCell<T>) }
    }
}

impl<T> From<T> for UnsafeCell<T> {
    fn from(value: T) -> Self {
        UnsafeCell::new(value)
    }
}

impl<T: ?Sized> fmt::Debug for UnsafeCell<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UnsafeCell").finish_non_exhaustive()
    }
}
