//! Moving, copying and overwriting the elements of a slice in place.

use crate::ops::RangeBounds;
use crate::{mem, ptr};

impl<T> [T] {
    /// Turns the order round.
    pub const fn reverse(&mut self) {
        let (data, len, mut index) = (self.as_mut_ptr(), self.len(), 0);
        while index < len / 2 {
            unsafe { mem::swap(&mut *data.add(index), &mut *data.add(len - 1 - index)) };
            index += 1;
        }
    }

    /// Reversing both parts and then the whole leaves each part the right way round.
    #[track_caller]
    pub const fn rotate_left(&mut self, mid: usize) {
        assert!(mid <= self.len());
        let (front, back) = self.split_at_mut(mid);
        front.reverse();
        back.reverse();
        self.reverse();
    }

    /// Moves so many elements from the end to the start.
    #[track_caller]
    pub const fn rotate_right(&mut self, k: usize) {
        assert!(k <= self.len());
        self.rotate_left(self.len() - k);
    }

    /// Sets each element to what a closure returns.
    pub fn fill_with<F: FnMut() -> T>(&mut self, mut f: F) {
        for element in self {
            *element = f();
        }
    }

    /// Overwrites it with a slice of the same length.
    #[track_caller]
    pub const fn copy_from_slice(&mut self, source: &[T])
    where
        T: Copy,
    {
        let (from, to) = (source.len(), self.len());
        if from != to {
            lengths_differ(from, to)
        }
        unsafe { ptr::copy_nonoverlapping(source.as_ptr(), self.as_mut_ptr(), to) }
    }

    /// As `copy_from_slice`, by cloning.
    #[track_caller]
    pub fn clone_from_slice(&mut self, source: &[T])
    where
        T: Clone,
    {
        assert!(self.len() == source.len(), "destination and source slices have different lengths");
        for (element, original) in self.iter_mut().zip(source) {
            T::clone_from(element, original);
        }
    }

    /// Copies a range to another place in the slice.
    #[track_caller]
    pub fn copy_within<R: RangeBounds<usize>>(&mut self, source: R, destination: usize)
    where
        T: Copy,
    {
        let source = super::expect_range(&source, self.len());
        assert!(destination <= self.len() - source.len(), "dest is out of bounds");
        let data = self.as_mut_ptr();
        unsafe { ptr::copy::<T>(data.add(source.start), data.add(destination), source.len()) }
    }

    /// Exchanges contents with a slice of the same length.
    #[track_caller]
    pub fn swap_with_slice(&mut self, other: &mut [T]) {
        assert!(self.len() == other.len(), "destination and source slices have different lengths");
        for (left, right) in self.iter_mut().zip(other) {
            mem::swap(left, right);
        }
    }
}

#[track_caller]
#[cold]
const fn lengths_differ(from: usize, to: usize) -> ! {
    panic!(
        "copy_from_slice: source slice length ({from}) does not match destination slice length ({to})"
    )
}
