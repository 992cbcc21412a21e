//! An owned value on the heap. The compiler knows this type: `*boxed` is a place
//! that can be moved from, and drop glue drops the contents before `Drop` frees them.

use crate::alloc::{self, Layout};
use crate::marker::Unsize;
use crate::ops::{CoerceUnsized, Deref, DerefMut};
use crate::ptr::NonNull;
use crate::{fmt, intrinsics, mem};

#[lang = "owned_box"]
pub struct Box<T: ?Sized>(NonNull<T>);

impl<T> Box<T> {
    pub fn new(value: T) -> Box<T> {
        let block = alloc::allocate(Layout::new::<T>()) as *mut T;
        unsafe {
            intrinsics::write(block, value);
            Box::from_raw(block)
        }
    }
}

impl<T: ?Sized> Box<T> {
    pub unsafe fn from_raw(pointer: *mut T) -> Box<T> {
        Box(unsafe { NonNull::new_unchecked(pointer) })
    }

    pub fn into_raw(boxed: Box<T>) -> *mut T {
        let pointer = boxed.0.as_ptr();
        mem::forget(boxed);
        pointer
    }

    pub fn leak<'a>(boxed: Box<T>) -> &'a mut T {
        unsafe { &mut *Box::into_raw(boxed) }
    }
}

impl<T: ?Sized> Drop for Box<T> {
    fn drop(&mut self) {
        unsafe {
            alloc::release(self.0.as_ptr() as *mut u8, Layout::for_value::<T>(self.0.as_ref()))
        }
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

impl<T: ?Sized + fmt::Display> fmt::Display for Box<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&**self, f)
    }
}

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
