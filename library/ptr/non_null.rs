//! A raw pointer that is never null, which leaves the null pattern free for `None`.

use crate::fmt;
use crate::marker::Unsize;
use crate::ops::CoerceUnsized;

/// A `*mut T` that is not null, and is covariant.
#[nonzero]
#[repr(transparent)]
pub struct NonNull<T: ?Sized> {
    pointer: *const T,
}

impl<T> NonNull<T> {
    /// Well aligned, but pointing at nothing: enough for zero bytes.
    pub const fn dangling() -> Self {
        NonNull { pointer: super::dangling() }
    }

    /// Moves forwards by `count` elements.
    pub const unsafe fn add(self, count: usize) -> Self {
        NonNull { pointer: unsafe { self.pointer.add(count) } }
    }

    /// Moves back by `count` elements.
    pub const unsafe fn sub(self, count: usize) -> Self {
        NonNull { pointer: unsafe { self.pointer.sub(count) } }
    }

    /// Moves either way by `count` elements.
    pub const unsafe fn offset(self, count: isize) -> Self {
        NonNull { pointer: unsafe { self.pointer.offset(count) } }
    }

    /// See `ptr::read`.
    pub const unsafe fn read(self) -> T {
        unsafe { self.pointer.read() }
    }

    /// See `ptr::write`.
    pub const unsafe fn write(self, value: T) {
        unsafe { self.as_ptr().write(value) }
    }
}

impl<T> NonNull<[T]> {
    /// Points at `len` elements from `data` on.
    pub const fn slice_from_raw_parts(data: NonNull<T>, len: usize) -> Self {
        NonNull { pointer: super::slice_from_raw_parts(data.pointer, len) }
    }

    /// How many elements it points at.
    pub const fn len(self) -> usize {
        self.pointer.len()
    }
}

impl<T: ?Sized> NonNull<T> {
    /// `None` if `pointer` is null.
    pub fn new(pointer: *mut T) -> Option<Self> {
        if pointer.is_null() { None } else { Some(NonNull { pointer: pointer as *const T }) }
    }

    /// Wraps what the caller knows is not null.
    pub const unsafe fn new_unchecked(pointer: *mut T) -> Self {
        NonNull { pointer: pointer as *const T }
    }

    /// Points where `reference` does.
    pub const fn from_ref(reference: &T) -> Self {
        NonNull { pointer: reference }
    }

    /// Points where `reference` does, and may write there.
    pub const fn from_mut(reference: &mut T) -> Self {
        NonNull { pointer: reference as *mut T }
    }

    /// The plain pointer.
    pub const fn as_ptr(self) -> *mut T {
        self.pointer as *mut T
    }

    /// Borrows the target, for as long as the caller says.
    pub const unsafe fn as_ref<'a>(&self) -> &'a T {
        unsafe { &*self.pointer }
    }

    /// As `as_ref`, but mutable.
    pub const unsafe fn as_mut<'a>(&mut self) -> &'a mut T {
        unsafe { &mut *(self.pointer as *mut T) }
    }

    /// The same address, for another type.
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

impl<T: ?Sized> fmt::Pointer for NonNull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.pointer, f)
    }
}

impl<T: ?Sized> crate::hash::Hash for NonNull<T> {
    fn hash<H: crate::hash::Hasher>(&self, state: &mut H) {
        super::hash(self.pointer, state)
    }
}
