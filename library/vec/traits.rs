//! The standard traits for `Vec`, most of which defer to the slice.

use crate::borrow::Borrow;
use crate::ops::{Deref, DerefMut, Index, IndexMut};
use crate::slice::SliceIndex;

crate::cmp::behave_like_target!([T] Vec<T> => [T]);

impl<T> Deref for Vec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T> DerefMut for Vec<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.as_mut_slice()
    }
}

impl<T, I: SliceIndex<[T]>> Index<I> for Vec<T> {
    type Output = I::Output;

    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        <[T] as Index<I>>::index(self.as_slice(), index)
    }
}

impl<T, I: SliceIndex<[T]>> IndexMut<I> for Vec<T> {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        <[T] as IndexMut<I>>::index_mut(self.as_mut_slice(), index)
    }
}

impl<T> Borrow<[T]> for Vec<T> {
    fn borrow(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T> AsRef<[T]> for Vec<T> {
    fn as_ref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T> crate::borrow::BorrowMut<[T]> for Vec<T> {
    fn borrow_mut(&mut self) -> &mut [T] {
        self.as_mut_slice()
    }
}

impl<T> AsMut<[T]> for Vec<T> {
    fn as_mut(&mut self) -> &mut [T] {
        self.as_mut_slice()
    }
}

impl<T> AsRef<Vec<T>> for Vec<T> {
    fn as_ref(&self) -> &Vec<T> {
        self
    }
}

impl<T> AsMut<Vec<T>> for Vec<T> {
    fn as_mut(&mut self) -> &mut Vec<T> {
        self
    }
}

impl<T> Default for Vec<T> {
    fn default() -> Self {
        Vec::new()
    }
}

impl<T: Clone> Clone for Vec<T> {
    fn clone(&self) -> Self {
        self.as_slice().to_vec()
    }

    /// Reuses the allocation, and lets each element reuse its own.
    fn clone_from(&mut self, source: &Self) {
        self.truncate(source.len());
        let (shared, rest) = source.split_at(self.len());
        self.clone_from_slice(shared);
        self.extend_from_slice(rest);
    }
}

impl<T: Clone> From<&[T]> for Vec<T> {
    fn from(slice: &[T]) -> Self {
        slice.to_vec()
    }
}

impl<T, const N: usize> From<[T; N]> for Vec<T> {
    fn from(array: [T; N]) -> Self {
        super::from_array(array)
    }
}

impl<T: Clone> From<&mut [T]> for Vec<T> {
    fn from(slice: &mut [T]) -> Self {
        slice.to_vec()
    }
}

impl<T: Clone, const N: usize> From<&[T; N]> for Vec<T> {
    fn from(array: &[T; N]) -> Self {
        array.to_vec()
    }
}

impl<T: Clone, const N: usize> From<&mut [T; N]> for Vec<T> {
    fn from(array: &mut [T; N]) -> Self {
        array.to_vec()
    }
}

impl<T> Extend<T> for Vec<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, iter: I) {
        let mut iter = iter.into_iter();
        let (least, most) = iter.size_hint();
        self.reserve(least);
        if most == Some(least) && iter.__has_true_hint() {
            return unsafe { self.append_into_room(iter) };
        }
        while let Some(element) = iter.next() {
            self.push(element);
        }
    }
}

impl<'a, T: Copy + 'a> Extend<&'a T> for Vec<T> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, iter: I) {
        self.extend(iter.into_iter().copied())
    }
}

impl<T> FromIterator<T> for Vec<T> {
    fn from_iter<I: IntoIterator<Item = T>>(iter: I) -> Self {
        let iter = iter.into_iter();
        let mut vec = Vec::with_capacity(iter.size_hint().0);
        <Vec<T> as Extend<T>>::extend(&mut vec, iter);
        vec
    }
}

macro_rules! equal_as_slices {
    ($left:ty, $right:ty) => {
        impl<A: PartialEq<B>, B> PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                self[..] == other[..]
            }
        }
    };
}

equal_as_slices!(Vec<A>, Vec<B>);
equal_as_slices!(Vec<A>, [B]);
equal_as_slices!(Vec<A>, &[B]);
equal_as_slices!([A], Vec<B>);
equal_as_slices!(&[A], Vec<B>);

equal_as_slices!(Vec<A>, &mut [B]);
equal_as_slices!(&mut [A], Vec<B>);
