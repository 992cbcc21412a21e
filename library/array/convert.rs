//! Between arrays and slices, vectors and tuples of the same length.

use crate::borrow::{Borrow, BorrowMut};

/// One value as an array.
pub const fn from_ref<T>(value: &T) -> &[T; 1] {
    unsafe { &*(value as *const T as *const [T; 1]) }
}

/// One value as a mutable array.
pub const fn from_mut<T>(value: &mut T) -> &mut [T; 1] {
    unsafe { &mut *(value as *mut T as *mut [T; 1]) }
}

/// The slice does not have the array's length.
#[derive(Clone, Copy, Debug)]
pub struct TryFromSliceError(());

crate::error::plain_error!(TryFromSliceError, "could not convert slice to array");

impl From<crate::convert::Infallible> for TryFromSliceError {
    fn from(never: crate::convert::Infallible) -> Self {
        match never {}
    }
}

impl<'a, T, const N: usize> TryFrom<&'a [T]> for &'a [T; N] {
    type Error = TryFromSliceError;

    fn try_from(slice: &'a [T]) -> Result<Self, TryFromSliceError> {
        slice.as_array().ok_or(TryFromSliceError(()))
    }
}

impl<'a, T, const N: usize> TryFrom<&'a mut [T]> for &'a mut [T; N] {
    type Error = TryFromSliceError;

    fn try_from(slice: &'a mut [T]) -> Result<Self, TryFromSliceError> {
        slice.as_mut_array().ok_or(TryFromSliceError(()))
    }
}

impl<T: Copy, const N: usize> TryFrom<&[T]> for [T; N] {
    type Error = TryFromSliceError;

    fn try_from(slice: &[T]) -> Result<Self, TryFromSliceError> {
        slice.as_array::<N>().copied().ok_or(TryFromSliceError(()))
    }
}

impl<T: Copy, const N: usize> TryFrom<&mut [T]> for [T; N] {
    type Error = TryFromSliceError;

    fn try_from(slice: &mut [T]) -> Result<Self, TryFromSliceError> {
        slice.as_array::<N>().copied().ok_or(TryFromSliceError(()))
    }
}

impl<T, const N: usize> TryFrom<Vec<T>> for [T; N] {
    type Error = Vec<T>;

    fn try_from(mut vec: Vec<T>) -> Result<Self, Vec<T>> {
        if vec.len() != N {
            return Err(vec);
        }
        unsafe {
            vec.set_len(0);
            Ok((vec.as_ptr() as *const [T; N]).read())
        }
    }
}

impl<T, const N: usize> Borrow<[T]> for [T; N] {
    fn borrow(&self) -> &[T] {
        self
    }
}

impl<T, const N: usize> BorrowMut<[T]> for [T; N] {
    fn borrow_mut(&mut self) -> &mut [T] {
        self
    }
}

macro_rules! as_tuple {
    ($len:literal: $($name:ident $T:ident)*) => {
        impl<T> From<[T; $len]> for ($($T,)*) {
            fn from([$($name),*]: [T; $len]) -> Self { ($($name,)*) }
        }

        impl<T> From<($($T,)*)> for [T; $len] {
            fn from(($($name,)*): ($($T,)*)) -> Self { [$($name),*] }
        }
    };
}

as_tuple!(1: a T);
as_tuple!(2: a T b T);
as_tuple!(3: a T b T c T);
as_tuple!(4: a T b T c T d T);
as_tuple!(5: a T b T c T d T e T);
as_tuple!(6: a T b T c T d T e T f T);
as_tuple!(7: a T b T c T d T e T f T g T);
as_tuple!(8: a T b T c T d T e T f T g T h T);
as_tuple!(9: a T b T c T d T e T f T g T h T i T);
as_tuple!(10: a T b T c T d T e T f T g T h T i T j T);
as_tuple!(11: a T b T c T d T e T f T g T h T i T j T k T);
as_tuple!(12: a T b T c T d T e T f T g T h T i T j T k T l T);
