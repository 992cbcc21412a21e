//! Reading, writing and dropping through raw pointers.

mod methods;
mod non_null;

pub use self::non_null::NonNull;
use crate::hash::{Hash, Hasher};
use crate::intrinsics;
use crate::marker::FnPtr;
use crate::mem::{self, MaybeUninit};

/// The compiler replaces this body with the drop glue of `T`.
#[lang = "drop_in_place"]
pub unsafe fn drop_in_place<T: ?Sized>(pointer: *mut T) {
    unsafe { drop_in_place(pointer) }
}

/// The address zero.
#[promotable]
pub const fn null<T>() -> *const T {
    0usize as *const T
}

/// As `null`, but mutable.
#[promotable]
pub const fn null_mut<T>() -> *mut T {
    0usize as *mut T
}

/// Well aligned, but pointing at nothing.
pub const fn dangling<T>() -> *const T {
    align_of::<T>() as *const T
}

/// As `dangling`, but mutable.
pub const fn dangling_mut<T>() -> *mut T {
    align_of::<T>() as *mut T
}

/// An address through which nothing may be reached.
pub const fn without_provenance<T>(address: usize) -> *const T {
    address as *const T
}

/// As `without_provenance`, but mutable.
pub const fn without_provenance_mut<T>(address: usize) -> *mut T {
    address as *mut T
}

/// The pointer whose address was once taken with `expose_provenance`.
pub const fn with_exposed_provenance<T>(address: usize) -> *const T {
    address as *const T
}

/// As `with_exposed_provenance`, but mutable.
pub const fn with_exposed_provenance_mut<T>(address: usize) -> *mut T {
    address as *mut T
}

/// The reference as a raw pointer.
pub const fn from_ref<T: ?Sized>(reference: &T) -> *const T {
    reference
}

/// The reference as a mutable raw pointer.
pub const fn from_mut<T: ?Sized>(reference: &mut T) -> *mut T {
    reference
}

/// Whether the addresses are equal, whatever the lengths or vtables.
pub fn addr_eq<T: ?Sized, U: ?Sized>(a: *const T, b: *const U) -> bool {
    a.addr() == b.addr()
}

/// Whether two function pointers hold the same address.
pub fn fn_addr_eq<F: FnPtr, G: FnPtr>(a: F, b: G) -> bool {
    intrinsics::fn_ptr_address(a) == intrinsics::fn_ptr_address(b)
}

/// Hashes the pointer, not what it points to.
pub fn hash<T: ?Sized, H: Hasher>(pointer: *const T, state: &mut H) {
    pointer.hash(state)
}

/// Whether two pointers are the same.
pub fn eq<T: ?Sized>(a: *const T, b: *const T) -> bool {
    a == b
}

/// Points at `len` elements from `data` on.
pub const fn slice_from_raw_parts<T>(data: *const T, len: usize) -> *const [T] {
    intrinsics::slice_from_raw_parts(data, len)
}

/// As `slice_from_raw_parts`, but mutable.
pub const fn slice_from_raw_parts_mut<T>(data: *mut T, len: usize) -> *mut [T] {
    intrinsics::slice_from_raw_parts(data as *const T, len) as *mut [T]
}

/// Copies a value out, whether or not it is `Copy`.
pub const unsafe fn read<T>(source: *const T) -> T {
    unsafe { intrinsics::read(source) }
}

/// Overwrites a value without dropping it.
pub const unsafe fn write<T>(target: *mut T, value: T) {
    unsafe { intrinsics::write(target, value) }
}

/// As `read`, at any address.
pub const unsafe fn read_unaligned<T>(source: *const T) -> T {
    let mut value = MaybeUninit::<T>::uninit();
    unsafe {
        copy_nonoverlapping(source as *const u8, value.as_mut_ptr() as *mut u8, size_of::<T>());
        value.assume_init()
    }
}

/// Copies `count` values; the ranges may overlap.
pub const unsafe fn copy<T>(source: *const T, target: *mut T, count: usize) {
    unsafe { intrinsics::copy(source, target, count) }
}

/// Copies `count` values between separate ranges.
pub const unsafe fn copy_nonoverlapping<T>(source: *const T, target: *mut T, count: usize) {
    unsafe { intrinsics::copy_nonoverlapping(source, target, count) }
}

/// Sets every byte of `count` values.
pub const unsafe fn write_bytes<T>(target: *mut T, byte: u8, count: usize) {
    unsafe { intrinsics::write_bytes(target, byte, count) }
}

/// `mem::replace` through a pointer.
pub const unsafe fn replace<T>(target: *mut T, value: T) -> T {
    unsafe { mem::replace(&mut *target, value) }
}

/// Exchanges the bytes of two places, which may overlap. They need not hold valid values.
pub const unsafe fn swap<T>(a: *mut T, b: *mut T) {
    let mut saved = MaybeUninit::<T>::uninit();
    let saved = &raw mut saved as *mut T;
    unsafe {
        intrinsics::copy_nonoverlapping(a, saved, 1);
        intrinsics::copy(b, a, 1);
        intrinsics::copy_nonoverlapping(saved, b, 1);
    }
}

/// As `swap`, for two valid values, whose padding need not move. That is quicker.
pub(crate) const unsafe fn swap_values<T>(a: *mut T, b: *mut T) {
    unsafe {
        let saved = intrinsics::read::<T>(a);
        intrinsics::copy::<T>(b, a, 1);
        intrinsics::write(b, saved);
    }
}

/// Exchanges `count` values between two separate ranges.
pub const unsafe fn swap_nonoverlapping<T>(a: *mut T, b: *mut T, count: usize) {
    let mut index = 0;
    while size_of::<T>() > 0 && index < count {
        unsafe { swap(a.add(index), b.add(index)) };
        index += 1;
    }
}

/// As `write`, at any address.
pub const unsafe fn write_unaligned<T>(target: *mut T, value: T) {
    unsafe {
        copy_nonoverlapping(&raw const value as *const u8, target as *mut u8, size_of::<T>())
    };
    mem::forget(value)
}

/// A read that the optimiser must leave as it is.
pub unsafe fn read_volatile<T>(source: *const T) -> T {
    unsafe { intrinsics::volatile_load(source) }
}

/// A write that the optimiser must leave as it is.
pub unsafe fn write_volatile<T>(target: *mut T, value: T) {
    unsafe { intrinsics::volatile_store(target, value) }
}

/// The older spelling of `&raw const place`.
#[pub_macro]
macro_rules! addr_of {
    ($place:expr) => {
        &raw const $place
    };
}

/// The older spelling of `&raw mut place`.
#[pub_macro]
macro_rules! addr_of_mut {
    ($place:expr) => {
        &raw mut $place
    };
}

pub use {addr_of, addr_of_mut};
