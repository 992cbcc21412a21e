//! Walking a slice. An iterator is the part not yet visited, as a pointer to each of its ends.
//!
//! A step then changes one number, where a pointer and a length would change two. Elements of size
//! zero all have the same address, so for them `start` stays put and `end` is one byte further on
//! for each.

use crate::iter::FusedIterator;
use crate::marker::PhantomData;
use crate::ptr::{self, NonNull};
use crate::{fmt, intrinsics};

/// Made by `iter`.
pub struct Iter<'a, T> {
    start: NonNull<T>,
    end: *const T,
    borrow: PhantomData<&'a T>,
}

/// Made by `iter_mut`.
pub struct IterMut<'a, T> {
    start: NonNull<T>,
    end: *const T,
    borrow: PhantomData<&'a mut T>,
}

unsafe impl<T: Sync> Send for Iter<'_, T> {}
unsafe impl<T: Sync> Sync for Iter<'_, T> {}
unsafe impl<T: Send> Send for IterMut<'_, T> {}
unsafe impl<T: Sync> Sync for IterMut<'_, T> {}

macro_rules! slice_iterator {
    ($Iter:ident $($mut:tt)?) => {
        impl<'a, T> $Iter<'a, T> {
            pub(super) fn new(slice: &'a $($mut)? [T]) -> Self {
                let len = slice.len();
                let start = &$($mut)? *slice as *const [T] as *const T;
                // Without this, LLVM may test each `Some(&element)` for being the null of `None`.
                unsafe { intrinsics::assume(start as usize != 0) };
                let end = if size_of::<T>() == 0 {
                    start.wrapping_byte_add(len)
                } else {
                    unsafe { start.add(len) }
                };
                let start = unsafe { NonNull::new_unchecked(start as *mut T) };
                $Iter { start, end, borrow: PhantomData }
            }

            fn rest(&self) -> *mut [T] {
                ptr::slice_from_raw_parts_mut(self.start.as_ptr(), self.len())
            }
        }

        impl<'a, T> Iterator for $Iter<'a, T> {
            type Item = &'a $($mut)? T;

            fn next(&mut self) -> Option<Self::Item> {
                let first = self.start.as_ptr();
                if first as *const T == self.end {
                    return None;
                }
                if size_of::<T>() == 0 {
                    self.end = self.end.wrapping_byte_sub(1);
                } else {
                    self.start = unsafe { self.start.add(1) };
                }
                Some(unsafe { &$($mut)? *first })
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                let len = self.len();
                (len, Some(len))
            }

            fn __has_true_hint(&self) -> bool {
                true
            }

            fn nth(&mut self, n: usize) -> Option<Self::Item> {
                if n >= self.len() {
                    self.end = self.start.as_ptr();
                } else if size_of::<T>() == 0 {
                    self.end = self.end.wrapping_byte_sub(n);
                } else {
                    self.start = unsafe { self.start.add(n) };
                }
                unsafe { intrinsics::assume(self.start.as_ptr() as usize != 0) };
                self.next()
            }

            #[inline(always)]
            fn __is_at_end(&self) -> Option<bool> {
                Some(self.start.as_ptr() as *const T == self.end)
            }

            /// A loop that counts has its test at the bottom, and calls nothing but `step`.
            fn fold<B, G: FnMut(B, Self::Item) -> B>(self, init: B, mut step: G) -> B {
                let (start, len) = (self.start.as_ptr(), self.len());
                let mut total = init;
                let mut index = 0;
                while index < len {
                    total = step(total, unsafe { &$($mut)? *start.add(index) });
                    index = intrinsics::wrapping_add(index, 1);
                }
                total
            }

            fn count(self) -> usize {
                self.len()
            }

            fn last(mut self) -> Option<Self::Item> {
                self.next_back()
            }
        }

        impl<T> DoubleEndedIterator for $Iter<'_, T> {
            fn next_back(&mut self) -> Option<Self::Item> {
                if self.start.as_ptr() as *const T == self.end {
                    return None;
                }
                let last = if size_of::<T>() == 0 {
                    self.end = self.end.wrapping_byte_sub(1);
                    self.start.as_ptr()
                } else {
                    self.end = unsafe { self.end.sub(1) };
                    self.end as *mut T
                };
                Some(unsafe { &$($mut)? *last })
            }

            fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
                let rest = unsafe { &$($mut)? *self.rest() };
                let kept = rest.len().saturating_sub(n);
                *self = Self::new(&$($mut)? rest[..kept]);
                self.next_back()
            }
        }

        impl<T> ExactSizeIterator for $Iter<'_, T> {
            fn len(&self) -> usize {
                let start = self.start.as_ptr();
                if size_of::<T>() == 0 {
                    intrinsics::wrapping_sub(self.end as usize, start as usize)
                } else {
                    unsafe { intrinsics::ptr_offset_from::<T>(self.end, start) as usize }
                }
            }
        }

        impl<T> FusedIterator for $Iter<'_, T> {}

        impl<'a, T> IntoIterator for &'a $($mut)? [T] {
            type Item = &'a $($mut)? T;
            type IntoIter = $Iter<'a, T>;

            fn into_iter(self) -> $Iter<'a, T> {
                $Iter::new(self)
            }
        }

        impl<T> Default for $Iter<'_, T> {
            fn default() -> Self {
                $Iter::new(Default::default())
            }
        }

        impl<T> AsRef<[T]> for $Iter<'_, T> {
            fn as_ref(&self) -> &[T] {
                self.as_slice()
            }
        }

        impl<T: fmt::Debug> fmt::Debug for $Iter<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($Iter)).field(&self.as_slice()).finish()
            }
        }
    };
}

slice_iterator!(Iter);
slice_iterator!(IterMut mut);

impl<'a, T> Iter<'a, T> {
    /// What has not been yielded yet.
    pub fn as_slice(&self) -> &'a [T] {
        unsafe { &*self.rest() }
    }
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Iter { ..*self }
    }
}

impl<'a, T> IterMut<'a, T> {
    /// What has not been yielded yet.
    pub fn as_slice(&self) -> &[T] {
        unsafe { &*self.rest() }
    }

    /// What has not been yielded yet, for writing.
    pub fn into_slice(self) -> &'a mut [T] {
        unsafe { &mut *self.rest() }
    }
}
