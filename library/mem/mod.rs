//! Sizes of types, and moving values in and out of places.

mod discriminant;
mod manually_drop;
mod maybe_uninit;

pub use self::discriminant::{Discriminant, discriminant};
pub use self::manually_drop::ManuallyDrop;
pub use self::maybe_uninit::MaybeUninit;
pub use crate::intrinsics::transmute;
use crate::{intrinsics, ptr};

/// How many bytes a `T` takes, padding included.
#[promotable]
pub const fn size_of<T>() -> usize {
    intrinsics::size_of::<T>()
}

/// What the address of a `T` is a multiple of.
#[promotable]
pub const fn align_of<T>() -> usize {
    intrinsics::align_of::<T>()
}

/// The size of a value whose type may not say.
pub const fn size_of_val<T: ?Sized>(value: &T) -> usize {
    unsafe { intrinsics::size_of_val::<T>(value) }
}

/// The alignment of a value whose type may not say.
pub const fn align_of_val<T: ?Sized>(value: &T) -> usize {
    unsafe { intrinsics::align_of_val::<T>(value) }
}

/// An old name for `align_of`.
#[deprecated = "it is now called `align_of`"]
pub fn min_align_of<T>() -> usize {
    align_of::<T>()
}

/// An old name for `align_of_val`.
#[deprecated = "it is now called `align_of_val`"]
pub fn min_align_of_val<T: ?Sized>(value: &T) -> usize {
    align_of_val(value)
}

/// Whether dropping a `T` can run any code.
pub const fn needs_drop<T: ?Sized>() -> bool {
    intrinsics::needs_drop::<T>()
}

/// Needs no body: a parameter is dropped when its function returns.
pub fn drop<T>(_value: T) {}

/// Ends a value without dropping it.
pub const fn forget<T>(value: T) {
    intrinsics::forget(value)
}

/// Puts `value` in `place`, and returns what was there.
pub const fn replace<T>(place: &mut T, value: T) -> T {
    unsafe {
        let old = intrinsics::read::<T>(place);
        intrinsics::write::<T>(place, value);
        old
    }
}

/// Exchanges two values.
pub const fn swap<T>(a: &mut T, b: &mut T) {
    unsafe {
        let old = intrinsics::read::<T>(a);
        intrinsics::write::<T>(a, replace(b, old));
    }
}

/// Moves a value out, and leaves the default.
pub fn take<T: Default>(place: &mut T) -> T {
    replace(place, T::default())
}

/// The value whose bytes are all zero, which must be valid.
pub const unsafe fn zeroed<T>() -> T {
    unsafe { MaybeUninit::<T>::zeroed().assume_init() }
}

/// A value that was never written. Almost any use of it is undefined behaviour.
#[deprecated = "use `MaybeUninit`"]
pub unsafe fn uninitialized<T>() -> T {
    unsafe { intrinsics::uninit() }
}

/// Reads the first bytes of `source` as another type.
pub const unsafe fn transmute_copy<Source, Target>(source: &Source) -> Target {
    unsafe { ptr::read_unaligned(source as *const Source as *const Target) }
}

/// How many bytes into a struct, tuple or union a field starts. Fields may nest: `a.b`.
#[pub_macro]
macro_rules! offset_of {
    ($Container:ty, $($field:tt).+ $(,)?) => {
        // The compiler looks the fields up in the container, for which `()` only stands in.
        const { $crate::intrinsics::offset_of::<$Container>(()$(.$field)+) }
    };
}

pub use offset_of;
