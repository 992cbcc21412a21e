//! Methods and comparisons of `*const T`, `*mut T` and function pointers.

use super::NonNull;
use crate::cmp::Ordering;
use crate::marker::FnPtr;
use crate::{intrinsics, mem};

macro_rules! shared_by_both {
    ($Pointer:ty, $kind:tt) => {
        impl<T: ?Sized> $Pointer {
            /// The address as a number.
            pub fn addr(self) -> usize {
                self as *const u8 as usize
            }

            /// Whether the address is zero.
            pub const fn is_null(self) -> bool {
                // A constant may not look at an address, but may ask an `Option` its variant.
                let pointer: Option<NonNull<u8>> = unsafe { mem::transmute(self as *const u8) };
                pointer.is_none()
            }

            /// A reference, unless it is null.
            pub const unsafe fn as_ref<'a>(self) -> Option<&'a T> {
                if self.is_null() { None } else { Some(unsafe { &*self }) }
            }
        }

        impl<T: ?Sized> $Pointer {
            /// The address, from which the pointer may be made again.
            pub fn expose_provenance(self) -> usize {
                self.addr()
            }

            /// The same pointer, moved to `address`.
            pub fn with_addr(self, address: usize) -> Self {
                self.wrapping_byte_add(address.wrapping_sub(self.addr()))
            }

            /// The same pointer, moved to where `f` says.
            pub fn map_addr(self, f: impl FnOnce(usize) -> usize) -> Self {
                self.with_addr(f(self.addr()))
            }

            /// Moves by `count` bytes, even out of the allocation.
            pub const fn wrapping_byte_add(self, count: usize) -> Self {
                intrinsics::with_address_of::<T>((self as *const u8).wrapping_add(count), self)
                    as $Pointer
            }

            /// Moves back by `count` bytes, even out of the allocation.
            pub const fn wrapping_byte_sub(self, count: usize) -> Self {
                self.wrapping_byte_add(count.wrapping_neg())
            }

            /// Moves either way by `count` bytes, even out of the allocation.
            pub const fn wrapping_byte_offset(self, count: isize) -> Self {
                self.wrapping_byte_add(count as usize)
            }

            /// A reference, from a pointer that the caller knows is not null.
            pub const unsafe fn as_ref_unchecked<'a>(self) -> &'a T {
                unsafe { &*self }
            }

            /// Moves forwards by `count` bytes.
            pub const unsafe fn byte_add(self, count: usize) -> Self {
                self.wrapping_byte_add(count)
            }

            /// Moves back by `count` bytes.
            pub const unsafe fn byte_sub(self, count: usize) -> Self {
                self.wrapping_byte_add(count.wrapping_neg())
            }

            /// Moves either way by `count` bytes.
            pub const unsafe fn byte_offset(self, count: isize) -> Self {
                self.wrapping_byte_add(count as usize)
            }

            /// How many bytes it is past `origin`.
            pub const unsafe fn byte_offset_from<U: ?Sized>(self, origin: *const U) -> isize {
                unsafe { (self as *const u8).offset_from(origin as *const u8) }
            }

            /// How many bytes it is past `origin`, which is not after it.
            pub const unsafe fn byte_offset_from_unsigned<U: ?Sized>(
                self,
                origin: *$kind U,
            ) -> usize {
                unsafe { self.byte_offset_from(origin) as usize }
            }
        }

        impl<T> $Pointer {
            /// Moves back by `count` elements, even out of the allocation.
            pub const fn wrapping_sub(self, count: usize) -> Self {
                self.wrapping_add(count.wrapping_neg())
            }

            /// How many elements it is past `origin`, which is not after it.
            pub const unsafe fn offset_from_unsigned(self, origin: *const T) -> usize {
                unsafe { self.offset_from(origin) as usize }
            }

            /// Whether a `T` may live at this address.
            pub fn is_aligned(self) -> bool {
                self.addr() % align_of::<T>() == 0
            }

            /// How many elements on the next multiple of `align` is; `usize::MAX` if never.
            pub fn align_offset(self, align: usize) -> usize {
                assert!(align.is_power_of_two(), "align_offset: align is not a power-of-two");
                (0..align)
                    .find(|&count| self.wrapping_add(count).addr() % align == 0)
                    .unwrap_or(usize::MAX)
            }

            /// See `ptr::read_unaligned`.
            pub const unsafe fn read_unaligned(self) -> T {
                unsafe { super::read_unaligned::<T>(self) }
            }

            /// See `ptr::read_volatile`.
            pub unsafe fn read_volatile(self) -> T {
                unsafe { super::read_volatile::<T>(self) }
            }

            /// See `ptr::copy`.
            pub const unsafe fn copy_to(self, target: *mut T, count: usize) {
                unsafe { super::copy::<T>(self, target, count) }
            }

            /// See `ptr::copy_nonoverlapping`.
            pub const unsafe fn copy_to_nonoverlapping(self, target: *mut T, count: usize) {
                unsafe { super::copy_nonoverlapping::<T>(self, target, count) }
            }

            /// Moves either way by `count` elements.
            pub const unsafe fn offset(self, count: isize) -> Self {
                unsafe { intrinsics::offset::<T>(self, count) as $Pointer }
            }

            /// Moves forwards by `count` elements.
            pub const unsafe fn add(self, count: usize) -> Self {
                unsafe { intrinsics::offset::<T>(self, count as isize) as $Pointer }
            }

            /// Moves back by `count` elements.
            pub const unsafe fn sub(self, count: usize) -> Self {
                unsafe { self.offset(intrinsics::wrapping_sub(0, count as isize)) }
            }

            /// As `offset`, even out of the allocation.
            pub const fn wrapping_offset(self, count: isize) -> Self {
                intrinsics::wrapping_offset::<T>(self, count) as $Pointer
            }

            /// As `add`, even out of the allocation.
            pub const fn wrapping_add(self, count: usize) -> Self {
                self.wrapping_offset(count as isize)
            }

            /// How many elements it is past `origin`.
            pub const unsafe fn offset_from(self, origin: *const T) -> isize {
                unsafe { intrinsics::ptr_offset_from::<T>(self, origin) }
            }

            /// See `ptr::read`.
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
                // The operators go by the address, and then by a length or a vtable.
                if *self < *other {
                    Ordering::Less
                } else if *self == *other {
                    Ordering::Equal
                } else {
                    Ordering::Greater
                }
            }
        }
    };
}

shared_by_both!(*const T, const);
shared_by_both!(*mut T, mut);

impl<T: ?Sized> *const T {
    /// The same address, for another type.
    pub const fn cast<U>(self) -> *const U {
        self as *const U
    }

    /// The same pointer as a `*mut`.
    pub const fn cast_mut(self) -> *mut T {
        self as *mut T
    }
}

impl<T: ?Sized> *mut T {
    /// The same address, for another type.
    pub const fn cast<U>(self) -> *mut U {
        self as *mut U
    }

    /// The same pointer as a `*const`.
    pub const fn cast_const(self) -> *const T {
        self as *const T
    }

    /// A mutable reference, unless it is null.
    pub const unsafe fn as_mut<'a>(self) -> Option<&'a mut T> {
        if self.is_null() { None } else { Some(unsafe { &mut *self }) }
    }

    /// As `as_ref_unchecked`, but mutable.
    pub const unsafe fn as_mut_unchecked<'a>(self) -> &'a mut T {
        unsafe { &mut *self }
    }

    /// See `ptr::drop_in_place`.
    pub unsafe fn drop_in_place(self) {
        unsafe { super::drop_in_place(self) }
    }
}

impl<T> *const [T] {
    /// How many elements it points at.
    pub const fn len(self) -> usize {
        intrinsics::slice_len(self)
    }

    /// Whether it points at no elements.
    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The same place as an array, if the length is `N`.
    pub const fn as_array<const N: usize>(self) -> Option<*const [T; N]> {
        if self.len() == N { Some(self.cast()) } else { None }
    }
}

impl<T> *mut [T] {
    /// The same place as an array, if the length is `N`.
    pub const fn as_mut_array<const N: usize>(self) -> Option<*mut [T; N]> {
        if self.len() == N { Some(self.cast()) } else { None }
    }

    /// How many elements it points at.
    pub const fn len(self) -> usize {
        self.cast_const().len()
    }

    /// Whether it points at no elements.
    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }
}

impl<T> Default for *const T {
    fn default() -> Self {
        super::null()
    }
}

impl<T> Default for *mut T {
    fn default() -> Self {
        super::null_mut()
    }
}

impl<T> *mut T {
    /// See `ptr::write_unaligned`.
    pub const unsafe fn write_unaligned(self, value: T) {
        unsafe { super::write_unaligned(self, value) }
    }

    /// See `ptr::write_volatile`.
    pub unsafe fn write_volatile(self, value: T) {
        unsafe { super::write_volatile(self, value) }
    }

    /// See `ptr::write_bytes`.
    pub const unsafe fn write_bytes(self, byte: u8, count: usize) {
        unsafe { super::write_bytes(self, byte, count) }
    }

    /// See `ptr::copy`.
    pub const unsafe fn copy_from(self, source: *const T, count: usize) {
        unsafe { super::copy(source, self, count) }
    }

    /// See `ptr::copy_nonoverlapping`.
    pub const unsafe fn copy_from_nonoverlapping(self, source: *const T, count: usize) {
        unsafe { super::copy_nonoverlapping(source, self, count) }
    }

    /// See `ptr::replace`.
    pub const unsafe fn replace(self, value: T) -> T {
        unsafe { super::replace(self, value) }
    }

    /// See `ptr::swap`.
    pub const unsafe fn swap(self, other: *mut T) {
        unsafe { super::swap(self, other) }
    }

    /// See `ptr::write`.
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

impl<F: FnPtr> PartialOrd for F {
    fn partial_cmp(&self, other: &F) -> Option<crate::cmp::Ordering> {
        Some(Ord::cmp(self, other))
    }
}

impl<F: FnPtr> Ord for F {
    fn cmp(&self, other: &F) -> crate::cmp::Ordering {
        intrinsics::fn_ptr_address(*self).cmp(&intrinsics::fn_ptr_address(*other))
    }
}
