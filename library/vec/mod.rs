//! A growable array. Its capacity doubles, so a `push` takes constant time on average.

mod buffer;
pub(crate) mod capacity;
mod drain;
mod edit;
mod into_iter;
mod raw;
mod traits;

use self::buffer::Buffer;
pub(crate) use self::capacity::TryReserveError;
pub use self::drain::{Drain, ExtractIf, Splice};
pub use self::into_iter::IntoIter;
use crate::{any, intrinsics, mem, ptr, slice};

/// Elements side by side on the heap, with room for more.
pub struct Vec<T> {
    buffer: Buffer<T>,
    len: usize,
}

/// `vec![element; count]`
pub fn from_elem<T: Clone>(element: T, count: usize) -> Vec<T> {
    if const { any::is_plain::<T>() } && unsafe { is_zero(&raw const element as _, size_of::<T>()) }
    {
        return Vec { buffer: Buffer::zeroed(count), len: count };
    }
    let mut vec = Vec::with_capacity(count);
    if const { mem::needs_drop::<T>() } {
        vec.resize(count, element);
    } else if count > 0 {
        // The same, without a second copy of a large array on the stack.
        vec.push_clones(&element, count - 1);
        unsafe { vec.append_moved(&element, 1) };
    }
    vec
}

#[inline]
unsafe fn is_zero(value: *const u8, size: usize) -> bool {
    unsafe { intrinsics::compare_bytes(value, [0u8; 16].as_ptr(), size) == 0 }
}

/// `vec![a, b, c]`
pub(crate) fn from_array<T, const N: usize>(array: [T; N]) -> Vec<T> {
    let mut vec = Vec::with_capacity(N);
    unsafe { vec.append_moved(&raw const array as *const T, N) };
    mem::forget(array);
    vec
}

impl<T> Vec<T> {
    /// Empty, and without an allocation.
    pub const fn new() -> Vec<T> {
        Vec { buffer: Buffer::new(), len: 0 }
    }

    /// Empty, with room for `capacity` elements.
    pub fn with_capacity(capacity: usize) -> Vec<T> {
        Vec { buffer: Buffer::with_capacity(capacity), len: 0 }
    }

    /// How many elements there are.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many elements fit before it must grow.
    pub const fn capacity(&self) -> usize {
        self.buffer.capacity()
    }

    /// Points at the first element.
    pub const fn as_ptr(&self) -> *const T {
        self.buffer.start() as *const T
    }

    /// Points at the first element, for writing.
    pub const fn as_mut_ptr(&mut self) -> *mut T {
        self.buffer.start()
    }

    /// All the elements.
    pub const fn as_slice(&self) -> &[T] {
        unsafe { slice::from_raw_parts(self.as_ptr(), self.len) }
    }

    /// All the elements, for writing.
    pub const fn as_mut_slice(&mut self) -> &mut [T] {
        unsafe { slice::from_raw_parts_mut(self.buffer.start(), self.len) }
    }

    /// Declares that the first `len` slots hold elements.
    pub unsafe fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    /// Makes room for at least `additional` more elements.
    pub fn reserve(&mut self, additional: usize) {
        if additional > self.capacity() - self.len {
            self.buffer.grow(self.len, additional);
        }
    }

    /// Adds an element at the end.
    pub fn push(&mut self, value: T) {
        if self.len == self.capacity() {
            self.buffer.grow(self.len, 1);
        }
        unsafe { self.push_into_room(value) }
    }

    /// `push`, given that there is room.
    unsafe fn push_into_room(&mut self, value: T) {
        unsafe { intrinsics::write(self.buffer.start().add(self.len), value) };
        self.len += 1;
    }

    /// Takes the last element.
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(unsafe { self.buffer.start().add(self.len).read() })
    }

    /// Puts an element at `index`, and moves the rest up.
    #[track_caller]
    pub fn insert(&mut self, index: usize, value: T) {
        let len = self.len;
        if index > len {
            reject_index("insertion", index, "<=", len)
        }
        self.reserve(1);
        unsafe {
            let slot = self.buffer.start().add(index);
            ptr::copy::<T>(slot, slot.add(1), len - index);
            slot.write(value);
        }
        self.len += 1;
    }

    /// Takes the element at `index`, and moves the rest down.
    #[track_caller]
    pub fn remove(&mut self, index: usize) -> T {
        let len = self.len;
        if index >= len {
            reject_index("removal", index, "<", len)
        }
        self.len -= 1;
        unsafe {
            let slot = self.buffer.start().add(index);
            let value = slot.read();
            ptr::copy::<T>(slot.add(1), slot, self.len - index);
            value
        }
    }

    /// Drops all but the first `len` elements.
    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            let removed = mem::replace(&mut self.len, len) - len;
            unsafe {
                ptr::drop_in_place(ptr::slice_from_raw_parts_mut(
                    self.buffer.start().add(len),
                    removed,
                ))
            }
        }
    }

    /// Drops every element, and keeps the room.
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Moves all of `other` to the end.
    pub fn append(&mut self, other: &mut Vec<T>) {
        unsafe { self.append_moved(other.as_ptr(), other.len) };
        other.len = 0;
    }

    /// Adds the items, given that there is room for all. With no growing in the loop, LLVM can do
    /// several elements at a time. `fold` lets a `Chain` have one such loop for each half.
    unsafe fn append_into_room(&mut self, items: impl Iterator<Item = T>) {
        let mut end = End { start: self.buffer.start(), len: self.len, home: &mut self.len };
        items.fold((), move |(), item| unsafe { end.push(item) });
    }

    /// Takes over `count` values, which their old owner must not drop.
    pub(crate) unsafe fn append_moved(&mut self, source: *const T, count: usize) {
        self.reserve(count);
        unsafe { ptr::copy_nonoverlapping(source, self.buffer.start().add(self.len), count) };
        self.len += count;
    }
}

/// Where a vector's next element goes. It keeps the length in a register, and stores it at home
/// even if there is a panic.
struct End<'a, T> {
    start: *mut T,
    len: usize,
    home: &'a mut usize,
}

impl<T> End<'_, T> {
    /// There must be room.
    unsafe fn push(&mut self, value: T) {
        unsafe { intrinsics::write(self.start.add(self.len), value) };
        self.len = intrinsics::wrapping_add(self.len, 1);
    }
}

impl<T> Drop for End<'_, T> {
    fn drop(&mut self) {
        *self.home = self.len;
    }
}

impl<T: Clone> Vec<T> {
    /// Adds a clone of each element.
    pub fn extend_from_slice(&mut self, elements: &[T]) {
        if const { T::IS_BITWISE } {
            return unsafe { self.append_moved(elements.as_ptr(), elements.len()) };
        }
        self.reserve(elements.len());
        for element in elements {
            unsafe { self.push_into_room(element.clone()) }
        }
    }

    /// Cuts it to `len`, or fills it up with clones of `value`.
    pub fn resize(&mut self, len: usize, value: T) {
        if len <= self.len {
            return self.truncate(len);
        }
        self.reserve(len - self.len);
        self.push_clones(&value, len - self.len - 1);
        unsafe { self.push_into_room(value) }
    }

    /// Each clone is written straight to its place, since a large one is costly to pass on.
    fn push_clones(&mut self, value: &T, count: usize) {
        self.reserve(count);
        let end = self.len + count;
        while self.len < end {
            unsafe { intrinsics::write(self.buffer.start().add(self.len), value.clone()) };
            self.len += 1;
        }
    }
}

impl<#[may_dangle] T> Drop for Vec<T> {
    fn drop(&mut self) {
        unsafe { ptr::drop_in_place(ptr::slice_from_raw_parts_mut(self.buffer.start(), self.len)) }
    }
}

/// In a generic method, the code that builds this message would be compiled for every `T`.
#[track_caller]
#[cold]
fn reject_index(purpose: &str, index: usize, relation: &str, len: usize) -> ! {
    panic!("{purpose} index (is {index}) should be {relation} len (is {len})")
}
