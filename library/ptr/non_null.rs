//! A raw pointer that is never null, which leaves the null pattern free for `None`.

use crate::fmt;
use crate::marker::Unsize;
use crate::ops::CoerceUnsized;

#[nonzero]
#[repr(transparent)]
pub struct NonNull<T: ?Sized> {
    pointer: *const T,
}

impl<T> NonNull<T> {
    /// Well aligned, but pointing at nothing: enough for zero bytes.
    pub const fn dangling() -> Self {
        NonNull { pointer: align_of::<T>() as *const T }
    }
}

impl<T: ?Sized> NonNull<T> {
    pub fn new(pointer: *mut T) -> Option<Self> {
        if pointer.is_null() { None } else { Some(NonNull { pointer: pointer as *const T }) }
    }

    pub const unsafe fn new_unchecked(pointer: *mut T) -> Self {
        NonNull { pointer: pointer as *const T }
    }

    pub const fn as_ptr(self) -> *mut T {
        self.pointer as *mut T
    }

    pub const unsafe fn as_ref<'a>(&self) -> &'a T {
        unsafe { &*self.pointer }
    }

    pub const unsafe fn as_mut<'a>(&mut self) -> &'a mut T {
        unsafe { &mut *(self.pointer as *mut T) }
    }

    pub const fn cast<U>(self) -> NonNull<U> {
        NonNull { pointer: self.pointer as *const U }
    }
}

impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<NonNull<U>> for NonNull<T> {}
impl<T: ?Sized> Copy for NonNull<T> {}

impl<T: ?Sized> Clone for NonNull<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Eq for NonNull<T> {}

impl<T: ?Sized> PartialEq for NonNull<T> {
    fn eq(&self, other: &Self) -> bool {
        self.pointer == other.pointer
    }
}

impl<T: ?Sized> From<&T> for NonNull<T> {
    fn from(reference: &T) -> Self {
        NonNull { pointer: reference as *const T }
    }
}

impl<T: ?Sized> From<&mut T> for NonNull<T> {
    fn from(reference: &mut T) -> Self {
        NonNull { pointer: reference as *mut T as *const T }
    }
}

impl<T: ?Sized> fmt::Debug for NonNull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.pointer, f)
    }
}
