//! Adding and removing elements by position or by a test.

use super::reject_index;
use crate::ops::RangeBounds;
use crate::{ptr, slice};

impl<T> Vec<T> {
    /// As `push`, and lends out the new element.
    pub fn push_mut(&mut self, value: T) -> &mut T {
        self.insert_mut(self.len, value)
    }

    /// As `insert`, and lends out the new element.
    #[track_caller]
    pub fn insert_mut(&mut self, index: usize, value: T) -> &mut T {
        self.insert(index, value);
        &mut self[index]
    }

    /// Takes the last element if `wanted` accepts it.
    pub fn pop_if(&mut self, wanted: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if wanted(self.last_mut()?) { self.pop() } else { None }
    }

    /// Takes out an element, and fills the hole with the last.
    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) -> T {
        let len = self.len;
        if index >= len {
            reject_index("swap_remove", index, "<", len)
        }
        self.len = len - 1;
        let start = self.as_mut_ptr();
        unsafe {
            let value = start.add(index).read();
            ptr::copy::<T>(start.add(len - 1), start.add(index), 1);
            value
        }
    }

    /// Takes away everything from `at` on.
    #[track_caller]
    pub fn split_off(&mut self, at: usize) -> Vec<T> {
        let len = self.len;
        if at > len {
            reject_index("`at` split", at, "<=", len)
        }
        let mut tail = Vec::with_capacity(len - at);
        self.len = at;
        unsafe { tail.append_moved(self.as_ptr().add(at), len - at) };
        tail
    }

    /// As `resize`, with new elements from `f`.
    pub fn resize_with<F: FnMut() -> T>(&mut self, len: usize, mut f: F) {
        self.truncate(len);
        self.reserve(len - self.len);
        while self.len < len {
            self.push(f());
        }
    }

    /// Appends clones of a range of its own elements.
    #[track_caller]
    pub fn extend_from_within<R: RangeBounds<usize>>(&mut self, source: R)
    where
        T: Clone,
    {
        let source = slice::expect_range(&source, self.len);
        self.reserve(source.len());
        for index in source {
            self.push(T::clone(&self[index]));
        }
    }

    /// Keeps only the elements that `keep` accepts.
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        self.retain_mut(|element| keep(element));
    }

    /// As `retain`, but mutable.
    pub fn retain_mut<F: FnMut(&mut T) -> bool>(&mut self, mut keep: F) {
        self.extract_if(.., |element| !keep(element)).for_each(drop);
    }

    /// Keeps only the first of each run of equal elements.
    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.dedup_by(|a, b| *a == *b);
    }

    /// Keeps only the first of each run of equal keys.
    pub fn dedup_by_key<F: FnMut(&mut T) -> K, K: PartialEq>(&mut self, mut key: F) {
        self.dedup_by(|a, b| key(a) == key(b));
    }
}
