//! Room for a `T` that may not hold one yet. A union promises nothing about its bytes.

use super::ManuallyDrop;
use crate::ptr;

pub union MaybeUninit<T> {
    uninit: (),
    value: ManuallyDrop<T>,
}

impl<T> MaybeUninit<T> {
    pub const fn new(value: T) -> Self {
        MaybeUninit { value: ManuallyDrop::new(value) }
    }

    pub const fn uninit() -> Self {
        MaybeUninit { uninit: () }
    }

    pub const fn zeroed() -> Self {
        let mut slot = Self::uninit();
        unsafe { ptr::write_bytes(slot.as_mut_ptr(), 0, 1) };
        slot
    }

    pub const fn as_ptr(&self) -> *const T {
        self as *const Self as *const T
    }

    pub const fn as_mut_ptr(&mut self) -> *mut T {
        self as *mut Self as *mut T
    }

    pub const fn write(&mut self, value: T) -> &mut T {
        *self = Self::new(value);
        unsafe { self.assume_init_mut() }
    }

    pub const unsafe fn assume_init(self) -> T {
        unsafe { ManuallyDrop::into_inner(self.value) }
    }

    pub const unsafe fn assume_init_read(&self) -> T {
        unsafe { ptr::read(self.as_ptr()) }
    }

    pub const unsafe fn assume_init_ref(&self) -> &T {
        unsafe { &*self.as_ptr() }
    }

    pub const unsafe fn assume_init_mut(&mut self) -> &mut T {
        unsafe { &mut *self.as_mut_ptr() }
    }

    pub unsafe fn assume_init_drop(&mut self) {
        unsafe { ptr::drop_in_place(self.as_mut_ptr()) }
    }
}

impl<T: Copy> Copy for MaybeUninit<T> {}

impl<T: Copy> Clone for MaybeUninit<T> {
    fn clone(&self) -> Self {
        *self
    }
}
