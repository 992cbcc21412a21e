//! Sizes of types, and moving values in and out of places.

mod manually_drop;
mod maybe_uninit;

pub use self::manually_drop::ManuallyDrop;
pub use self::maybe_uninit::MaybeUninit;
pub use crate::intrinsics::transmute;
use crate::{intrinsics, ptr};

pub const fn size_of<T>() -> usize {
    intrinsics::size_of::<T>()
}

pub const fn align_of<T>() -> usize {
    intrinsics::align_of::<T>()
}

pub const fn size_of_val<T: ?Sized>(value: &T) -> usize {
    unsafe { intrinsics::size_of_val::<T>(value) }
}

pub const fn align_of_val<T: ?Sized>(value: &T) -> usize {
    unsafe { intrinsics::align_of_val::<T>(value) }
}

pub const fn needs_drop<T: ?Sized>() -> bool {
    intrinsics::needs_drop::<T>()
}

/// Needs no body: a parameter is dropped when its function returns.
pub fn drop<T>(_value: T) {}

pub const fn forget<T>(value: T) {
    intrinsics::forget(value)
}

pub const fn replace<T>(place: &mut T, value: T) -> T {
    unsafe {
        let old = intrinsics::read::<T>(place);
        intrinsics::write::<T>(place, value);
        old
    }
}

pub const fn swap<T>(a: &mut T, b: &mut T) {
    unsafe {
        let old = intrinsics::read::<T>(a);
        intrinsics::write::<T>(a, replace(b, old));
    }
}

pub fn take<T: Default>(place: &mut T) -> T {
    replace(place, T::default())
}

pub const unsafe fn zeroed<T>() -> T {
    unsafe { MaybeUninit::<T>::zeroed().assume_init() }
}

pub const unsafe fn transmute_copy<Source, Target>(source: &Source) -> Target {
    unsafe { ptr::read_unaligned(source as *const Source as *const Target) }
}
