//! Handing a vector's memory to another owner, and taking it back.

use super::Buffer;
use crate::mem::{ManuallyDrop, MaybeUninit};
use crate::{ptr, slice};

impl<T> Vec<T> {
    /// Takes over an allocation.
    pub unsafe fn from_raw_parts(start: *mut T, len: usize, capacity: usize) -> Vec<T> {
        Vec { buffer: unsafe { Buffer::from_raw_parts(start, capacity) }, len }
    }

    /// Gives up the allocation: its start, length and capacity.
    pub fn into_raw_parts(self) -> (*mut T, usize, usize) {
        let mut vec = ManuallyDrop::new(self);
        (vec.as_mut_ptr(), vec.len(), vec.capacity())
    }

    /// The same elements, without spare capacity.
    pub fn into_boxed_slice(mut self) -> Box<[T]> {
        self.shrink_to_fit();
        let (start, len, _) = self.into_raw_parts();
        unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(start, len)) }
    }

    /// The elements, which are then never freed.
    pub fn leak<'a>(self) -> &'a mut [T] {
        let (start, len, _) = self.into_raw_parts();
        unsafe { slice::from_raw_parts_mut(start, len) }
    }

    /// The empty slots after the elements.
    pub fn spare_capacity_mut(&mut self) -> &mut [MaybeUninit<T>] {
        let end = self.as_mut_ptr().wrapping_add(self.len) as *mut MaybeUninit<T>;
        unsafe { slice::from_raw_parts_mut(end, self.capacity() - self.len) }
    }
}

impl<T, const N: usize> Vec<[T; N]> {
    /// The arrays' elements as one vector.
    pub fn into_flattened(self) -> Vec<T> {
        let (start, len, capacity) = self.into_raw_parts();
        let len = len.checked_mul(N).expect("vec len overflow");
        unsafe { Vec::from_raw_parts(start as *mut T, len, capacity.saturating_mul(N)) }
    }
}

impl<T> [T] {
    /// The same allocation, free to grow.
    pub fn into_vec(self: Box<Self>) -> Vec<T> {
        let len = self.len();
        unsafe { Vec::from_raw_parts(Box::into_raw(self) as *mut T, len, len) }
    }
}
