//! The operations that know where in the ring each element lies.

use crate::collections::TryReserveError;
use crate::mem::{self, ManuallyDrop};
use crate::ops::{Range, RangeBounds};
use crate::{ptr, slice};

/// A sequence that grows and shrinks at both ends in constant time.
pub struct VecDeque<T> {
    /// Only its capacity is used. Its length stays zero.
    room: Vec<T>,
    head: usize,
    pub(super) len: usize,
}

impl<T> VecDeque<T> {
    /// An empty queue, which holds no memory yet.
    pub const fn new() -> Self {
        VecDeque { room: Vec::new(), head: 0, len: 0 }
    }

    /// An empty queue with room for `capacity` elements.
    pub fn with_capacity(capacity: usize) -> Self {
        VecDeque { room: Vec::with_capacity(capacity), head: 0, len: 0 }
    }

    /// How many elements there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// How many elements fit before more memory is needed.
    pub fn capacity(&self) -> usize {
        self.room.capacity()
    }

    /// The position in the ring that is `index` places after the head.
    fn wrap(&self, index: usize) -> usize {
        let before_end = self.capacity() - self.head;
        if index < before_end { self.head + index } else { index - before_end }
    }

    pub(super) fn slot(&self, index: usize) -> *mut T {
        unsafe { (self.room.as_ptr() as *mut T).add(self.wrap(index)) }
    }

    /// Gives up the first `count` slots, without dropping anything.
    pub(super) fn advance(&mut self, count: usize) {
        self.head = self.wrap(count);
    }

    pub(super) fn indices(&self, range: impl RangeBounds<usize>) -> Range<usize> {
        slice::expect_range(&range, self.len)
    }

    /// The elements at `indices`: those before the end of the ring, and those after it.
    pub(super) fn pieces(&self, indices: Range<usize>) -> (*mut [T], *mut [T]) {
        let count = indices.end - indices.start;
        let first = count.min(self.capacity() - self.wrap(indices.start));
        (
            ptr::slice_from_raw_parts_mut(self.slot(indices.start), first),
            ptr::slice_from_raw_parts_mut(self.room.as_ptr() as *mut T, count - first),
        )
    }

    /// The elements in order, as two slices.
    pub fn as_slices(&self) -> (&[T], &[T]) {
        let (first, second) = self.pieces(0..self.len);
        unsafe { (&*first, &*second) }
    }

    /// Like `as_slices`, for writing.
    pub fn as_mut_slices(&mut self) -> (&mut [T], &mut [T]) {
        let (first, second) = self.pieces(0..self.len);
        unsafe { (&mut *first, &mut *second) }
    }

    /// The elements as one slice, which moves them if they wrap around.
    pub fn make_contiguous(&mut self) -> &mut [T] {
        let wrapped = self.as_slices().1.len();
        if wrapped > 0 {
            // `D E . . A B C` becomes `. . D E A B C`, and then `. . A B C D E`.
            self.head -= wrapped;
            let start = self.room.as_mut_ptr();
            unsafe { ptr::copy(start, start.add(self.head), wrapped) };
            self.as_mut_slices().0.rotate_left(wrapped);
        }
        self.as_mut_slices().0
    }

    /// The element at `index`, counting from the front.
    pub fn get(&self, index: usize) -> Option<&T> {
        if index < self.len { Some(unsafe { &*self.slot(index) }) } else { None }
    }

    /// The element at `index`, for writing.
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        if index < self.len { Some(unsafe { &mut *self.slot(index) }) } else { None }
    }

    /// Exchanges two elements.
    #[track_caller]
    pub fn swap(&mut self, i: usize, j: usize) {
        assert!(i < self.len());
        assert!(j < self.len());
        unsafe { ptr::swap_values(self.slot(i), self.slot(j)) }
    }

    /// Adds an element at the back.
    pub fn push_back(&mut self, value: T) {
        if self.len == self.capacity() {
            self.grow(1);
        }
        unsafe { ptr::write(self.slot(self.len), value) };
        self.len += 1;
    }

    /// Adds an element at the front.
    pub fn push_front(&mut self, value: T) {
        if self.len == self.capacity() {
            self.grow(1);
        }
        self.advance(self.capacity() - 1);
        unsafe { ptr::write(self.slot(0), value) };
        self.len += 1;
    }

    /// Takes out the last element.
    pub fn pop_back(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(unsafe { ptr::read(self.slot(self.len)) })
    }

    /// Takes out the first element.
    pub fn pop_front(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        let element = unsafe { ptr::read(self.slot(0)) };
        self.advance(1);
        Some(element)
    }

    /// Drops the elements from `len` on.
    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            let end = mem::replace(&mut self.len, len);
            unsafe { self.drop_elements(len..end) }
        }
        if self.len == 0 {
            self.head = 0;
        }
    }

    /// The second piece is dropped even if a destructor in the first panics.
    pub(super) unsafe fn drop_elements(&mut self, indices: Range<usize>) {
        struct Piece<T>(*mut [T]);

        impl<T> Drop for Piece<T> {
            fn drop(&mut self) {
                unsafe { ptr::drop_in_place(self.0) }
            }
        }

        let (first, second) = self.pieces(indices);
        drop((Piece(first), Piece(second)));
    }

    /// The capacity to grow to for `additional` more elements, if they do not fit.
    fn needed_for(&self, additional: usize) -> Option<usize> {
        (additional > self.capacity() - self.len).then(|| self.len + additional)
    }

    fn with_growth(&self, needed: usize) -> usize {
        needed.max(self.capacity().saturating_mul(2)).max(4)
    }

    /// Makes room for `additional` more elements.
    pub fn reserve(&mut self, additional: usize) {
        if additional > self.capacity() - self.len {
            self.grow(additional);
        }
    }

    #[cold]
    fn grow(&mut self, additional: usize) {
        let Some(needed) = self.len.checked_add(additional) else { panic!("capacity overflow") };
        self.move_to(Vec::with_capacity(self.with_growth(needed)));
    }

    /// Like `reserve`, with no room to spare.
    pub fn reserve_exact(&mut self, additional: usize) {
        assert!(self.len.checked_add(additional).is_some(), "capacity overflow");
        if let Some(needed) = self.needed_for(additional) {
            self.move_to(Vec::with_capacity(needed));
        }
    }

    /// Like `reserve`, but a failure is returned.
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.len.checked_add(additional).ok_or(TryReserveError::OVERFLOW)?;
        self.needed_for(additional)
            .map_or(Ok(()), |needed| self.try_reserve_exact(self.with_growth(needed) - self.len))
    }

    /// Like `reserve_exact`, but a failure is returned.
    pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.len.checked_add(additional).ok_or(TryReserveError::OVERFLOW)?;
        if let Some(needed) = self.needed_for(additional) {
            let mut room = Vec::new();
            room.try_reserve_exact(needed)?;
            self.move_to(room);
        }
        Ok(())
    }

    /// Gives back spare room.
    pub fn shrink_to_fit(&mut self) {
        self.shrink_to(0)
    }

    /// Gives back the spare room beyond `capacity`.
    pub fn shrink_to(&mut self, capacity: usize) {
        let capacity = capacity.max(self.len);
        if capacity < self.capacity() {
            self.move_to(Vec::with_capacity(capacity));
        }
    }

    fn move_to(&mut self, mut room: Vec<T>) {
        let (first, second) = self.as_slices();
        unsafe {
            ptr::copy_nonoverlapping(first.as_ptr(), room.as_mut_ptr(), first.len());
            ptr::copy_nonoverlapping(
                second.as_ptr(),
                room.as_mut_ptr().add(first.len()),
                second.len(),
            );
        }
        (self.room, self.head) = (room, 0);
    }
}

impl<#[may_dangle] T> Drop for VecDeque<T> {
    fn drop(&mut self) {
        self.truncate(0)
    }
}

impl<T> From<Vec<T>> for VecDeque<T> {
    fn from(mut room: Vec<T>) -> Self {
        let len = room.len();
        unsafe { room.set_len(0) };
        VecDeque { room, head: 0, len }
    }
}

impl<T> From<VecDeque<T>> for Vec<T> {
    fn from(mut queue: VecDeque<T>) -> Self {
        queue.make_contiguous();
        let queue = ManuallyDrop::new(queue);
        unsafe {
            let mut elements = ptr::read(&queue.room);
            ptr::copy(elements.as_ptr().add(queue.head), elements.as_mut_ptr(), queue.len);
            elements.set_len(queue.len);
            elements
        }
    }
}
