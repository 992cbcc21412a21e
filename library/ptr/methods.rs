//! Methods and comparisons of `*const T`, `*mut T` and function pointers.

use crate::cmp::Ordering;
use crate::intrinsics;
use crate::marker::FnPtr;

macro_rules! shared_by_both {
    ($Pointer:ty) => {
        impl<T: ?Sized> $Pointer {
            pub fn addr(self) -> usize {
                self as *const u8 as usize
            }

            pub fn is_null(self) -> bool {
                self.addr() == 0
            }

            pub unsafe fn as_ref<'a>(self) -> Option<&'a T> {
                if self.is_null() { None } else { Some(unsafe { &*self }) }
            }
        }

        impl<T> $Pointer {
            pub const unsafe fn offset(self, count: isize) -> Self {
                unsafe { intrinsics::offset::<T>(self, count) as $Pointer }
            }

            pub const unsafe fn add(self, count: usize) -> Self {
                unsafe { intrinsics::offset::<T>(self, count as isize) as $Pointer }
            }

            pub const unsafe fn sub(self, count: usize) -> Self {
                unsafe { self.offset(intrinsics::wrapping_sub(0, count as isize)) }
            }

            pub const fn wrapping_offset(self, count: isize) -> Self {
                intrinsics::wrapping_offset::<T>(self, count) as $Pointer
            }

            pub const fn wrapping_add(self, count: usize) -> Self {
                self.wrapping_offset(count as isize)
            }

            pub const unsafe fn offset_from(self, origin: *const T) -> isize {
                unsafe { intrinsics::ptr_offset_from::<T>(self, origin) }
            }

            pub const unsafe fn read(self) -> T {
                unsafe { intrinsics::read::<T>(self) }
            }
        }

        impl<T: ?Sized> PartialEq for $Pointer {
            fn eq(&self, other: &Self) -> bool {
                *self == *other
            }
        }

        impl<T: ?Sized> Eq for $Pointer {}

        impl<T: ?Sized> PartialOrd for $Pointer {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(Ord::cmp(self, other))
            }
        }

        impl<T: ?Sized> Ord for $Pointer {
            fn cmp(&self, other: &Self) -> Ordering {
                Ord::cmp(&self.addr(), &other.addr())
            }
        }
    };
}

shared_by_both!(*const T);
shared_by_both!(*mut T);

impl<T: ?Sized> *const T {
    pub const fn cast<U>(self) -> *const U {
        self as *const U
    }

    pub const fn cast_mut(self) -> *mut T {
        self as *mut T
    }
}

impl<T: ?Sized> *mut T {
    pub const fn cast<U>(self) -> *mut U {
        self as *mut U
    }

    pub const fn cast_const(self) -> *const T {
        self as *const T
    }

    pub unsafe fn as_mut<'a>(self) -> Option<&'a mut T> {
        if self.is_null() { None } else { Some(unsafe { &mut *self }) }
    }

    pub unsafe fn drop_in_place(self) {
        unsafe { super::drop_in_place(self) }
    }
}

impl<T> *mut T {
    pub const unsafe fn write(self, value: T) {
        unsafe { intrinsics::write(self, value) }
    }
}

impl<F: FnPtr> PartialEq for F {
    fn eq(&self, other: &F) -> bool {
        intrinsics::fn_ptr_address(*self) == intrinsics::fn_ptr_address(*other)
    }
}

impl<F: FnPtr> Eq for F {}
