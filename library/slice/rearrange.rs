//! Moving, copying and overwriting the elements of a slice in place.

use crate::mem::{self, MaybeUninit};
use crate::ops::RangeBounds;
use crate::ptr;

impl<T> [T] {
    /// Turns the order round.
    pub const fn reverse(&mut self) {
        /// As two parameters, the halves are known not to overlap, so LLVM swaps several at a time.
        const fn swap_mirrored<T>(front: &mut [T], back: &mut [T]) {
            let (front, len, mut index) = (front.as_mut_ptr(), back.len(), 0);
            while index < len {
                mem::swap(unsafe { &mut *front.add(index) }, &mut back[len - 1 - index]);
                index += 1;
            }
        }

        let (front, back) = self.split_at_mut(self.len() - self.len() / 2);
        swap_mirrored(front, back);
    }

    /// Moves so many elements from the start to the end.
    #[track_caller]
    pub const fn rotate_left(&mut self, mid: usize) {
        assert!(mid <= self.len());
        let (before, after) = (mid * size_of::<T>(), (self.len() - mid) * size_of::<T>());
        if before <= SPARE_BYTES || after <= SPARE_BYTES {
            return unsafe { rotate_bytes(self.as_mut_ptr() as *mut u8, before, after) };
        }
        // Reversing both parts and then the whole leaves each part the right way round.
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

const SPARE_BYTES: usize = 256;

/// Exchanges two neighbouring runs of bytes. The shorter, which must fit in `SPARE_BYTES`, waits on
/// the stack while the other slides along.
const unsafe fn rotate_bytes(start: *mut u8, before: usize, after: usize) {
    let mut spare = MaybeUninit::<[u8; SPARE_BYTES]>::uninit();
    let spare = spare.as_mut_ptr() as *mut u8;
    unsafe {
        if before <= after {
            ptr::copy_nonoverlapping(start, spare, before);
            ptr::copy(start.add(before), start, after);
            ptr::copy_nonoverlapping(spare, start.add(after), before);
        } else {
            ptr::copy_nonoverlapping(start.add(before), spare, after);
            ptr::copy(start, start.add(after), before);
            ptr::copy_nonoverlapping(spare, start, after);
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
