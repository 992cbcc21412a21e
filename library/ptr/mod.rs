//! Reading, writing and dropping through raw pointers.

mod methods;
mod non_null;

pub use self::non_null::NonNull;
use crate::intrinsics;
use crate::mem::{self, MaybeUninit};

/// The compiler replaces this body with the drop glue of `T`.
#[lang = "drop_in_place"]
pub unsafe fn drop_in_place<T: ?Sized>(pointer: *mut T) {
    unsafe { drop_in_place(pointer) }
}

pub const fn null<T>() -> *const T {
    0usize as *const T
}

pub const fn null_mut<T>() -> *mut T {
    0usize as *mut T
}

pub fn eq<T: ?Sized>(a: *const T, b: *const T) -> bool {
    a == b
}

pub const fn slice_from_raw_parts<T>(data: *const T, len: usize) -> *const [T] {
    intrinsics::slice_from_raw_parts(data, len)
}

pub const fn slice_from_raw_parts_mut<T>(data: *mut T, len: usize) -> *mut [T] {
    intrinsics::slice_from_raw_parts(data as *const T, len) as *mut [T]
}

pub const unsafe fn read<T>(source: *const T) -> T {
    unsafe { intrinsics::read(source) }
}

pub const unsafe fn write<T>(target: *mut T, value: T) {
    unsafe { intrinsics::write(target, value) }
}

pub const unsafe fn read_unaligned<T>(source: *const T) -> T {
    let mut value = MaybeUninit::<T>::uninit();
    unsafe {
        copy_nonoverlapping(source as *const u8, value.as_mut_ptr() as *mut u8, size_of::<T>());
        value.assume_init()
    }
}

pub const unsafe fn copy<T>(source: *const T, target: *mut T, count: usize) {
    unsafe { intrinsics::copy(source, target, count) }
}

pub const unsafe fn copy_nonoverlapping<T>(source: *const T, target: *mut T, count: usize) {
    unsafe { intrinsics::copy_nonoverlapping(source, target, count) }
}

pub const unsafe fn write_bytes<T>(target: *mut T, byte: u8, count: usize) {
    unsafe { intrinsics::write_bytes(target, byte, count) }
}

pub const unsafe fn replace<T>(target: *mut T, value: T) -> T {
    unsafe { mem::replace(&mut *target, value) }
}

pub const unsafe fn swap<T>(a: *mut T, b: *mut T) {
    unsafe {
        let saved = read::<T>(a);
        copy::<T>(b, a, 1);
        write(b, saved);
    }
}
