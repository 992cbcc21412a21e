//! A raw pointer that is never null, which leaves the null pattern free for `None`.

use crate::cmp::Ordering;
use crate::fmt;
use crate::marker::Unsize;
use crate::num::NonZero;
use crate::ops::CoerceUnsized;

/// A `*mut T` that is not null, and is covariant.
#[nonzero]
#[repr(transparent)]
pub struct NonNull<T: ?Sized> {
    pointer: *const T,
}

/// Methods of `*mut T`. An argument in brackets is a `NonNull` too, as is the result `= Self`.
macro_rules! like_pointer {
    ($(
        [$($qualifier:ident)*] $method:ident($([$other:ident])? $($argument:ident: $Type:ty),*)
        $(-> $Output:ty)? $(= $Moved:ident)?;
    )*) => {$(
        /// The raw pointer's method of this name.
        pub $($qualifier)* fn $method(
            self, $($other: NonNull<T>,)? $($argument: $Type),*
        ) $(-> $Output)? $(-> $Moved)? {
            unsafe {
                let result = self.as_ptr().$method($($other.as_ptr(),)? $($argument),*);
                $($Moved::new_unchecked)?(result)
            }
        }
    )*};
}

impl<T> NonNull<T> {
    /// Well aligned, but pointing at nothing: enough for zero bytes.
    pub const fn dangling() -> Self {
        NonNull { pointer: super::dangling() }
    }

    /// An address through which nothing may be reached.
    pub const fn without_provenance(address: NonZero<usize>) -> Self {
        NonNull { pointer: super::without_provenance(address.get()) }
    }

    /// The pointer whose address was once taken with `expose_provenance`.
    pub fn with_exposed_provenance(address: NonZero<usize>) -> Self {
        NonNull { pointer: super::with_exposed_provenance(address.get()) }
    }

    like_pointer! {
        [const unsafe] add(count: usize) = Self;
        [const unsafe] sub(count: usize) = Self;
        [const unsafe] offset(count: isize) = Self;
        [const unsafe] offset_from([origin]) -> isize;
        [const unsafe] offset_from_unsigned([origin]) -> usize;
        [const unsafe] read() -> T;
        [const unsafe] read_unaligned() -> T;
        [unsafe] read_volatile() -> T;
        [const unsafe] write(value: T);
        [const unsafe] write_unaligned(value: T);
        [unsafe] write_volatile(value: T);
        [const unsafe] write_bytes(byte: u8, count: usize);
        [const unsafe] replace(value: T) -> T;
        [const unsafe] swap([other]);
        [const unsafe] copy_to([target] count: usize);
        [const unsafe] copy_to_nonoverlapping([target] count: usize);
        [const unsafe] copy_from([source] count: usize);
        [const unsafe] copy_from_nonoverlapping([source] count: usize);
        [] align_offset(align: usize) -> usize;
        [] is_aligned() -> bool;
    }
}

impl<T> NonNull<[T]> {
    /// Points at `len` elements from `data` on.
    pub const fn slice_from_raw_parts(data: NonNull<T>, len: usize) -> Self {
        NonNull { pointer: super::slice_from_raw_parts(data.pointer, len) }
    }

    /// How many elements it points at.
    pub const fn len(self) -> usize {
        self.pointer.len()
    }

    /// Whether it points at no elements.
    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }
}

impl<T: ?Sized> NonNull<T> {
    /// `None` if `pointer` is null.
    pub const fn new(pointer: *mut T) -> Option<Self> {
        if pointer.is_null() { None } else { Some(NonNull { pointer: pointer as *const T }) }
    }

    /// Wraps what the caller knows is not null.
    pub const unsafe fn new_unchecked(pointer: *mut T) -> Self {
        NonNull { pointer: pointer as *const T }
    }

    /// Points where `reference` does.
    pub const fn from_ref(reference: &T) -> Self {
        NonNull { pointer: reference }
    }

    /// Points where `reference` does, and may write there.
    pub const fn from_mut(reference: &mut T) -> Self {
        NonNull { pointer: reference as *mut T }
    }

    /// The plain pointer.
    pub const fn as_ptr(self) -> *mut T {
        self.pointer as *mut T
    }

    /// Borrows the target, for as long as the caller says.
    pub const unsafe fn as_ref<'a>(&self) -> &'a T {
        unsafe { &*self.pointer }
    }

    /// As `as_ref`, but mutable.
    pub const unsafe fn as_mut<'a>(&mut self) -> &'a mut T {
        unsafe { &mut *(self.pointer as *mut T) }
    }

    /// The same address, for another type.
    pub const fn cast<U>(self) -> NonNull<U> {
        NonNull { pointer: self.pointer as *const U }
    }

    /// The address as a number.
    pub fn addr(self) -> NonZero<usize> {
        unsafe { NonZero::new_unchecked(self.pointer.addr()) }
    }

    /// The address, from which the pointer may be made again.
    pub fn expose_provenance(self) -> NonZero<usize> {
        self.addr()
    }

    /// The same pointer, moved to `address`.
    pub fn with_addr(self, address: NonZero<usize>) -> Self {
        NonNull { pointer: self.pointer.with_addr(address.get()) }
    }

    /// The same pointer, moved to where `f` says.
    pub fn map_addr(self, f: impl FnOnce(NonZero<usize>) -> NonZero<usize>) -> Self {
        self.with_addr(f(self.addr()))
    }

    /// How many bytes it is past `origin`.
    pub const unsafe fn byte_offset_from<U: ?Sized>(self, origin: NonNull<U>) -> isize {
        unsafe { self.pointer.byte_offset_from(origin.pointer) }
    }

    /// How many bytes it is past `origin`, which is not after it.
    pub const unsafe fn byte_offset_from_unsigned<U: ?Sized>(self, origin: NonNull<U>) -> usize {
        unsafe { self.byte_offset_from(origin) as usize }
    }

    like_pointer! {
        [const unsafe] byte_add(count: usize) = Self;
        [const unsafe] byte_sub(count: usize) = Self;
        [const unsafe] byte_offset(count: isize) = Self;
        [unsafe] drop_in_place();
    }
}

impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<NonNull<U>> for NonNull<T> {}
impl<T: ?Sized> Copy for NonNull<T> {}

impl<T: ?Sized> Clone for NonNull<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Eq for NonNull<T> {}

impl<T: ?Sized> PartialEq for NonNull<T> {
    fn eq(&self, other: &Self) -> bool {
        self.pointer == other.pointer
    }
}

impl<T: ?Sized> PartialOrd for NonNull<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

impl<T: ?Sized> Ord for NonNull<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&self.pointer, &other.pointer)
    }
}

impl<T: ?Sized> From<&T> for NonNull<T> {
    fn from(reference: &T) -> Self {
        NonNull { pointer: reference as *const T }
    }
}

impl<T: ?Sized> From<&mut T> for NonNull<T> {
    fn from(reference: &mut T) -> Self {
        NonNull { pointer: reference as *mut T as *const T }
    }
}

impl<T: ?Sized> fmt::Debug for NonNull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.pointer, f)
    }
}

impl<T: ?Sized> fmt::Pointer for NonNull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.pointer, f)
    }
}

impl<T: ?Sized> crate::hash::Hash for NonNull<T> {
    fn hash<H: crate::hash::Hasher>(&self, state: &mut H) {
        super::hash(self.pointer, state)
    }
}
