//! Slices compare as words do in a dictionary. Where it gives the same answer, the C library
//! compares their bytes, many at a time.

use crate::any::{is_plain, is_same};
use crate::cmp::Ordering;
use crate::intrinsics::compare_bytes;

impl<A: PartialEq<B>, B> PartialEq<[B]> for [A] {
    fn eq(&self, other: &[B]) -> bool {
        if self.len() != other.len() {
            return false;
        }
        if const { is_plain::<A>() && is_same::<A, B>() } {
            let (left, right) = (self.as_ptr() as *const u8, other.as_ptr() as *const u8);
            return unsafe { compare_bytes(left, right, size_of_val(self)) == 0 };
        }
        (0..self.len()).all(|index: usize| self[index] == other[index])
    }
}

impl<T: Eq> Eq for [T] {}

impl<T: PartialOrd> PartialOrd for [T] {
    fn partial_cmp(&self, other: &[T]) -> Option<Ordering> {
        if const { is_same::<T, u8>() } {
            return Some(unsafe { byte_order(self as *const [T] as _, other as *const [T] as _) });
        }
        for (left, right) in self.iter().zip(other) {
            match T::partial_cmp(left, right) {
                Some(Ordering::Equal) => {}
                decided => return decided,
            }
        }
        Some(self.len().cmp(&other.len()))
    }
}

impl<T: Ord> Ord for [T] {
    fn cmp(&self, other: &[T]) -> Ordering {
        if const { is_same::<T, u8>() } {
            return unsafe { byte_order(self as *const [T] as _, other as *const [T] as _) };
        }
        for (left, right) in self.iter().zip(other) {
            match T::cmp(left, right) {
                Ordering::Equal => {}
                decided => return decided,
            }
        }
        self.len().cmp(&other.len())
    }
}

#[inline]
unsafe fn byte_order(left: *const [u8], right: *const [u8]) -> Ordering {
    let common = unsafe { compare_bytes(left.cast(), right.cast(), left.len().min(right.len())) };
    common.cmp(&0).then(left.len().cmp(&right.len()))
}
