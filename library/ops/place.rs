//! Operators that name a place, `*a` and `a[i]`, and the pointers that can unsize.

use crate::marker::Unsize;

/// `*a`, for reading.
#[lang = "deref"]
pub trait Deref {
    /// What it points to.
    type Target: ?Sized;

    /// Borrows the target.
    fn deref(&self) -> &Self::Target;
}

/// `*a`, for writing.
#[lang = "deref_mut"]
pub trait DerefMut: Deref {
    /// As `deref`, but mutable.
    fn deref_mut(&mut self) -> &mut Self::Target;
}

impl<T: ?Sized> Deref for &T {
    type Target = T;

    fn deref(&self) -> &T {
        *self
    }
}

impl<T: ?Sized> Deref for &mut T {
    type Target = T;

    fn deref(&self) -> &T {
        &**self
    }
}

// Otherwise a program could write this impl, and move a value out of a `Pin<&T>`.
impl<T: ?Sized> !DerefMut for &T {}

impl<T: ?Sized> DerefMut for &mut T {
    fn deref_mut(&mut self) -> &mut T {
        &mut **self
    }
}

/// `a[i]`, for reading.
#[lang = "index"]
pub trait Index<Idx: ?Sized> {
    /// What an index selects.
    type Output: ?Sized;

    /// Borrows what the index selects.
    fn index(&self, index: Idx) -> &Self::Output;
}

/// `a[i]`, for writing.
#[lang = "index_mut"]
pub trait IndexMut<Idx: ?Sized>: Index<Idx> {
    /// As `index`, but mutable.
    fn index_mut(&mut self, index: Idx) -> &mut Self::Output;
}

/// A pointer that coerces to `T` by gaining a length or a vtable.
#[lang = "coerce_unsized"]
#[unstable]
pub trait CoerceUnsized<T> {}
impl<'a, T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<&'a mut U> for &'a mut T {}
impl<'a, 'b: 'a, T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<&'a U> for &'b mut T {}
impl<'a, 'b: 'a, T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<&'a U> for &'b T {}
impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<*mut U> for &mut T {}
impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<*const U> for &mut T {}
impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<*const U> for &T {}
impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<*mut U> for *mut T {}
impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<*const U> for *mut T {}
impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<*const U> for *const T {}
