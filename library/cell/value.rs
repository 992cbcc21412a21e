//! `Cell` is safe because it never lends out its contents: values only move in and out.

use super::UnsafeCell;
use crate::cmp::Ordering;
use crate::{fmt, mem, ptr};

/// A value that can be replaced through a shared reference.
#[derive(Default)]
#[repr(transparent)]
pub struct Cell<T: ?Sized> {
    value: UnsafeCell<T>,
}

impl<T> Cell<T> {
    /// Wraps `value`.
    pub const fn new(value: T) -> Cell<T> {
        Cell { value: UnsafeCell::new(value) }
    }

    /// Stores `value`, and drops the old one.
    pub fn set(&self, value: T) {
        self.replace(value);
    }

    /// Stores `value`, and returns the old one.
    pub const fn replace(&self, value: T) -> T {
        mem::replace(unsafe { &mut *self.value.get() }, value)
    }

    /// Exchanges the contents of two cells.
    pub fn swap(&self, other: &Self) {
        let distance = self.as_ptr().addr().abs_diff(other.as_ptr().addr());
        assert!(
            distance == 0 || distance >= size_of::<T>(),
            "`Cell::swap` on overlapping non-identical `Cell`s"
        );
        unsafe { ptr::swap_values(self.as_ptr(), other.as_ptr()) }
    }

    /// Unwraps the value.
    pub const fn into_inner(self) -> T {
        self.value.into_inner()
    }
}

impl<T: Copy> Cell<T> {
    /// A copy of the value.
    pub const fn get(&self) -> T {
        unsafe { *self.value.get() }
    }

    /// Replaces the value with what `change` makes of it.
    pub fn update(&self, change: impl FnOnce(T) -> T) {
        self.set(change(self.get()))
    }
}

impl<T: Default> Cell<T> {
    /// Moves the value out, leaving the default.
    pub fn take(&self) -> T {
        self.replace(T::default())
    }
}

impl<T: ?Sized> Cell<T> {
    /// The address of the value.
    pub const fn as_ptr(&self) -> *mut T {
        self.value.get()
    }

    /// The contents of a cell that is borrowed uniquely.
    pub const fn get_mut(&mut self) -> &mut T {
        self.value.get_mut()
    }

    /// Views a unique reference as a cell that can be shared.
    pub const fn from_mut(value: &mut T) -> &Cell<T> {
        unsafe { &*(value as *mut T as *const Cell<T>) }
    }
}

impl<T> Cell<[T]> {
    /// One cell for each element.
    pub const fn as_slice_of_cells(&self) -> &[Cell<T>] {
        unsafe { &*(self.as_ptr() as *const [Cell<T>]) }
    }
}

impl<T, const N: usize> Cell<[T; N]> {
    /// One cell for each element.
    pub const fn as_array_of_cells(&self) -> &[Cell<T>; N] {
        unsafe { &*(self.as_ptr() as *const [Cell<T>; N]) }
    }
}

impl<T> AsRef<[Cell<T>]> for Cell<[T]> {
    fn as_ref(&self) -> &[Cell<T>] {
        self.as_slice_of_cells()
    }
}

impl<T, const N: usize> AsRef<[Cell<T>]> for Cell<[T; N]> {
    fn as_ref(&self) -> &[Cell<T>] {
        self.as_array_of_cells()
    }
}

impl<T, const N: usize> AsRef<[Cell<T>; N]> for Cell<[T; N]> {
    fn as_ref(&self) -> &[Cell<T>; N] {
        self.as_array_of_cells()
    }
}

impl<T: Copy> Clone for Cell<T> {
    fn clone(&self) -> Self {
        Cell::new(self.get())
    }
}

impl<T> From<T> for Cell<T> {
    fn from(value: T) -> Self {
        Cell::new(value)
    }
}

impl<T: Copy + PartialEq> PartialEq for Cell<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T: Copy + Eq> Eq for Cell<T> {}

impl<T: Copy + PartialOrd> PartialOrd for Cell<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        T::partial_cmp(&self.get(), &other.get())
    }
}

impl<T: Copy + Ord> Ord for Cell<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        T::cmp(&self.get(), &other.get())
    }
}

impl<T: Copy + fmt::Debug> fmt::Debug for Cell<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cell").field("value", &self.get()).finish()
    }
}
