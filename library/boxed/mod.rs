//! An owned value on the heap. The compiler knows this type: `*boxed` is a place
//! that can be moved from, and drop glue drops the contents before `Drop` frees them.

mod slices;

use crate::alloc::{self, Layout};
use crate::borrow::{Borrow, BorrowMut};
use crate::iter::FusedIterator;
use crate::marker::Unsize;
use crate::mem::MaybeUninit;
use crate::ops::{CoerceUnsized, Deref, DerefMut};
use crate::pin::Pin;
use crate::ptr::NonNull;
use crate::{fmt, intrinsics, mem};

/// A pointer that owns what it points to.
#[lang = "owned_box"]
pub struct Box<T: ?Sized>(NonNull<T>);

impl<T> Box<T> {
    /// Moves `value` to the heap.
    pub fn new(value: T) -> Box<T> {
        let block = alloc::allocate(Layout::new::<T>()) as *mut T;
        unsafe {
            intrinsics::write(block, value);
            Box::from_raw(block)
        }
    }

    /// Room for a value.
    pub fn new_uninit() -> Box<MaybeUninit<T>> {
        unsafe { Box::from_raw(alloc::allocate(Layout::new::<T>()) as *mut MaybeUninit<T>) }
    }

    /// Room for a value, filled with zeros.
    pub fn new_zeroed() -> Box<MaybeUninit<T>> {
        let mut room = Box::<T>::new_uninit();
        unsafe { intrinsics::write_bytes(room.as_mut_ptr(), 0, 1) };
        room
    }

    /// Moves `value` to the heap for good.
    pub fn pin(value: T) -> Pin<Box<T>> {
        Box::into_pin(Box::new(value))
    }
}

impl<T> Box<MaybeUninit<T>> {
    /// Declares that the value has been written.
    pub unsafe fn assume_init(self) -> Box<T> {
        unsafe { Box::from_raw(Box::into_raw(self) as *mut T) }
    }

    /// Fills the room.
    pub fn write(mut room: Self, value: T) -> Box<T> {
        (*room).write(value);
        unsafe { room.assume_init() }
    }
}

impl<T: ?Sized> Box<T> {
    /// Takes back what `into_raw` gave.
    pub unsafe fn from_raw(pointer: *mut T) -> Box<T> {
        Box(unsafe { NonNull::new_unchecked(pointer) })
    }

    /// Gives up ownership without freeing anything.
    pub fn into_raw(boxed: Box<T>) -> *mut T {
        let pointer = boxed.0.as_ptr();
        mem::forget(boxed);
        pointer
    }

    /// Promises that the value will stay where it is.
    pub fn into_pin(boxed: Box<T>) -> Pin<Box<T>> {
        unsafe { Pin::new_unchecked(boxed) }
    }

    /// Keeps the value for the rest of the program.
    pub fn leak<'a>(boxed: Box<T>) -> &'a mut T {
        unsafe { &mut *Box::into_raw(boxed) }
    }
}

impl<#[may_dangle] T: ?Sized> Drop for Box<T> {
    fn drop(&mut self) {
        // The value has been dropped already, so there must be no reference to it.
        let value = self.0.as_ptr();
        unsafe { alloc::release(value as *mut u8, Layout::for_value_raw::<T>(value)) }
    }
}

unsafe impl<T: ?Sized + Send> Send for Box<T> {}
unsafe impl<T: ?Sized + Sync> Sync for Box<T> {}
impl<T: ?Sized> Unpin for Box<T> {}
impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<Box<U>> for Box<T> {}

impl<T: ?Sized> Deref for Box<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &**self
    }
}

impl<T: ?Sized> DerefMut for Box<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut **self
    }
}

impl<T: ?Sized> AsRef<T> for Box<T> {
    fn as_ref(&self) -> &T {
        &**self
    }
}

impl<T: ?Sized> AsMut<T> for Box<T> {
    fn as_mut(&mut self) -> &mut T {
        &mut **self
    }
}

impl<T: Clone> Clone for Box<T> {
    fn clone(&self) -> Self {
        Box::new(T::clone(&**self))
    }

    fn clone_from(&mut self, source: &Self) {
        T::clone_from(&mut **self, &**source)
    }
}

impl<T: Default> Default for Box<T> {
    fn default() -> Self {
        Box::new(T::default())
    }
}

impl<T> From<T> for Box<T> {
    fn from(value: T) -> Self {
        Box::new(value)
    }
}

crate::cmp::behave_like_target!([T: ?Sized] Box<T> => T);

/// Formats a pointer or guard as the `T` behind it.
macro_rules! format_like_target {
    ($Pointer:ty: $($Trait:ident),*) => {$(
        impl<T: ?Sized + $crate::fmt::$Trait> $crate::fmt::$Trait for $Pointer {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                <T as $crate::fmt::$Trait>::fmt(&**self, f)
            }
        }
    )*};
}

pub(crate) use format_like_target;

format_like_target!(Box<T>: Display);

impl<T: ?Sized> fmt::Pointer for Box<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.0.as_ptr(), f)
    }
}

impl<T: ?Sized> Borrow<T> for Box<T> {
    fn borrow(&self) -> &T {
        &**self
    }
}

impl<T: ?Sized> BorrowMut<T> for Box<T> {
    fn borrow_mut(&mut self) -> &mut T {
        &mut **self
    }
}

impl<T: ?Sized> From<Box<T>> for Pin<Box<T>> {
    fn from(boxed: Box<T>) -> Self {
        Box::into_pin(boxed)
    }
}

impl<I: ?Sized + DoubleEndedIterator> DoubleEndedIterator for Box<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        I::next_back(&mut **self)
    }
}

impl<I: ?Sized + ExactSizeIterator> ExactSizeIterator for Box<I> {
    fn len(&self) -> usize {
        I::len(self)
    }
}

impl<I: ?Sized + FusedIterator> FusedIterator for Box<I> {}

impl<T: ?Sized + PartialEq> PartialEq for Box<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<I: ?Sized + Iterator> Iterator for Box<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        I::next(&mut **self)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        I::size_hint(&**self)
    }
}

impl<A, F: ?Sized + FnOnce<A>> FnOnce<A> for Box<F> {
    type Output = F::Output;

    fn call_once(self, args: A) -> F::Output {
        let layout = Layout::for_value::<F>(&*self);
        let function = Box::into_raw(self);
        let _block = EmptiedBlock(function as *mut u8, layout);
        unsafe { intrinsics::call_once_in_place(function, args) }
    }
}

impl<A, F: ?Sized + FnMut<A>> FnMut<A> for Box<F> {
    fn call_mut(&mut self, args: A) -> F::Output {
        F::call_mut(&mut **self, args)
    }
}

impl<A, F: ?Sized + Fn<A>> Fn<A> for Box<F> {
    fn call(&self, args: A) -> F::Output {
        F::call(&**self, args)
    }
}

/// Frees a block whose contents were moved out, even during a panic.
struct EmptiedBlock(*mut u8, Layout);

impl Drop for EmptiedBlock {
    #[inline]
    fn drop(&mut self) {
        unsafe { alloc::release(self.0, self.1) }
    }
}
