//! `[T; N]`. Most of its methods are the slice's, found by unsizing.

mod convert;
mod iter;

pub use self::convert::{TryFromSliceError, from_mut, from_ref};
pub use self::iter::IntoIter;
use crate::cmp::Ordering;
use crate::mem::{self, MaybeUninit};
use crate::ops::{Index, IndexMut};
use crate::ptr;

/// Makes each element from its index.
pub fn from_fn<T, const N: usize, F: FnMut(usize) -> T>(mut f: F) -> [T; N] {
    let mut array = MaybeUninit::<[T; N]>::uninit();
    let mut filled = Filled { data: array.as_mut_ptr() as *mut T, len: 0 };
    while filled.len < N {
        let element = f(filled.len);
        unsafe { filled.data.add(filled.len).write(element) };
        filled.len += 1;
    }
    mem::forget(filled);
    unsafe { crate::intrinsics::read(array.as_ptr()) }
}

/// An array of clones.
pub fn repeat<T: Clone, const N: usize>(value: T) -> [T; N] {
    let mut values = crate::iter::repeat_n(value, N);
    from_fn(|_| values.next().unwrap())
}

/// Drops the elements made so far, should making the next one panic.
pub(crate) struct Filled<T> {
    pub(crate) data: *mut T,
    pub(crate) len: usize,
}

impl<T> Drop for Filled<T> {
    fn drop(&mut self) {
        unsafe { ptr::drop_in_place(ptr::slice_from_raw_parts_mut(self.data, self.len)) }
    }
}

impl<T, const N: usize> [T; N] {
    /// All the elements.
    pub const fn as_slice(&self) -> &[T] {
        self
    }

    /// All the elements, for writing.
    pub const fn as_mut_slice(&mut self) -> &mut [T] {
        self
    }

    /// A reference to each element.
    pub const fn each_ref(&self) -> [&T; N] {
        from_fn(|index| &self[index])
    }

    /// A mutable reference to each element.
    pub const fn each_mut(&mut self) -> [&mut T; N] {
        let mut elements = self.as_mut_slice().iter_mut();
        from_fn(|_| elements.next().unwrap())
    }

    /// Passes each element through a closure.
    pub fn map<F: FnMut(T) -> U, U>(self, mut f: F) -> [U; N] {
        let mut elements = IntoIter::new(self);
        from_fn(|_| f(elements.next().unwrap()))
    }
}

impl<T: Copy, const N: usize> Copy for [T; N] {}

impl<T: Clone, const N: usize> Clone for [T; N] {
    const IS_BITWISE: bool = T::IS_BITWISE || crate::any::is_plain::<T>();

    fn clone(&self) -> Self {
        if const { Self::IS_BITWISE } {
            return unsafe { crate::intrinsics::read(self) };
        }
        from_fn(|index| T::clone(&self[index]))
    }
}

// An empty array needs no default element, so there cannot be one impl for every length.
impl<T> Default for [T; 0] {
    fn default() -> Self {
        []
    }
}

macro_rules! defaults {
    ($($len:literal)*) => {$(
        impl<T: Default> Default for [T; $len] {
            fn default() -> Self {
                from_fn(|_| T::default())
            }
        }
    )*};
}

defaults!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);

impl<T, const N: usize> AsRef<[T]> for [T; N] {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T, const N: usize> AsMut<[T]> for [T; N] {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

impl<T, I, const N: usize> Index<I> for [T; N]
where
    [T]: Index<I>,
{
    type Output = <[T] as Index<I>>::Output;

    #[track_caller]
    fn index(&self, index: I) -> &Self::Output {
        <[T] as Index<I>>::index(self.as_slice(), index)
    }
}

impl<T, I, const N: usize> IndexMut<I> for [T; N]
where
    [T]: IndexMut<I>,
{
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut <[T] as Index<I>>::Output {
        <[T] as IndexMut<I>>::index_mut(self.as_mut_slice(), index)
    }
}

macro_rules! equal_as_slices {
    ($left:ty, $right:ty) => {
        impl<A: PartialEq<B>, B, const N: usize> PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                let (left, right): (&[A], &[B]) = (&self[..], &other[..]);
                *left == *right
            }
        }
    };
}

equal_as_slices!([A; N], [B; N]);
equal_as_slices!([A; N], [B]);
equal_as_slices!([A; N], &[B]);
equal_as_slices!([A; N], &mut [B]);
equal_as_slices!([A], [B; N]);
equal_as_slices!(&[A], [B; N]);
equal_as_slices!(&mut [A], [B; N]);
equal_as_slices!(Vec<A>, [B; N]);
equal_as_slices!(Vec<A>, &[B; N]);

impl<T: Eq, const N: usize> Eq for [T; N] {}

impl<T: PartialOrd, const N: usize> PartialOrd for [T; N] {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(self.as_slice(), other.as_slice())
    }
}

impl<T: Ord, const N: usize> Ord for [T; N] {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(self.as_slice(), other.as_slice())
    }
}
