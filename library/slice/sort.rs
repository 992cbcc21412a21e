//! The stable sort: sort each half, then merge them. It takes O(n log n) comparisons.
//!
//! A merge copies elements into scratch space and back only when it is complete. So if a
//! comparison panics, the slice still holds each element exactly once.

use crate::cmp::Ordering;
use crate::{ptr, slice};

/// Up to this length, insertion sort is quicker than dividing further.
pub(super) const SHORT: usize = 20;

impl<T> [T] {
    /// Sorts, and keeps equal elements in their order.
    pub fn sort(&mut self)
    where
        T: Ord,
    {
        sort(self, |a, b| *a < *b)
    }

    /// `sort` in the order that a closure gives.
    pub fn sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        sort(self, |a, b| compare(a, b).is_lt())
    }

    /// `sort` by a key.
    pub fn sort_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        sort(self, |a, b| key(a) < key(b))
    }

    /// As `sort_by_key`, but works out each key only once.
    pub fn sort_by_cached_key<K: Ord, F: FnMut(&T) -> K>(&mut self, key: F) {
        if self.len() < 2 {
            return;
        }
        let mut order: Vec<(K, usize)> = self.iter().map(key).zip(0usize..).collect();
        order.sort_unstable();
        for index in 0..self.len() {
            // An element that was before `index` has been swapped away: follow it.
            let mut source = order[index].1;
            while source < index {
                source = order[source].1;
            }
            order[index].1 = source;
            self.swap(index, source);
        }
    }
}

fn sort<T>(elements: &mut [T], mut is_less: impl FnMut(&T, &T) -> bool) {
    let mut scratch =
        Vec::<T>::with_capacity(if elements.len() > SHORT { elements.len() } else { 0 });
    merge_sort(elements, scratch.as_mut_ptr(), &mut is_less);
}

fn merge_sort<T, F: FnMut(&T, &T) -> bool>(elements: &mut [T], scratch: *mut T, is_less: &mut F) {
    let (len, mid) = (elements.len(), elements.len() / 2);
    if len <= SHORT {
        return insertion_sort(elements, is_less);
    }
    merge_sort(&mut elements[..mid], scratch, is_less);
    merge_sort(&mut elements[mid..], scratch, is_less);
    if !is_less(&elements[mid], &elements[mid - 1]) {
        return;
    }
    let (left, right) = elements.split_at(mid);
    unsafe {
        merge(left, right, scratch, is_less);
        ptr::copy_nonoverlapping::<T>(scratch, elements.as_mut_ptr(), len);
    }
}

/// Copies two sorted runs, as one, to `front`, where there must be room for both.
///
/// Each step must wait for the comparison before it. Working from both ends gives the processor two
/// such chains to run side by side. A comparison picks an address and not a branch, since it cannot
/// be predicted.
unsafe fn merge<T, F: FnMut(&T, &T) -> bool>(
    mut left: &[T],
    mut right: &[T],
    mut front: *mut T,
    is_less: &mut F,
) {
    unsafe {
        let mut back = front.add(left.len() + right.len());
        while let ([left_first, .., left_last], [right_first, .., right_last]) = (left, right) {
            let right_is_first = is_less(right_first, left_first);
            ptr::copy_nonoverlapping::<T>(
                if right_is_first { right_first } else { left_first },
                front,
                1,
            );
            front = front.add(1);

            let left_is_last = is_less(right_last, left_last);
            back = back.sub(1);
            ptr::copy_nonoverlapping::<T>(
                if left_is_last { left_last } else { right_last },
                back,
                1,
            );

            left = trim(left, !right_is_first, left_is_last);
            right = trim(right, right_is_first, !left_is_last);
        }
        while let ([left_first, ..], [right_first, ..]) = (left, right) {
            let right_is_first = is_less(right_first, left_first);
            ptr::copy_nonoverlapping::<T>(
                if right_is_first { right_first } else { left_first },
                front,
                1,
            );
            front = front.add(1);
            left = trim(left, !right_is_first, false);
            right = trim(right, right_is_first, false);
        }
        let rest = if left.is_empty() { right } else { left };
        ptr::copy_nonoverlapping::<T>(rest.as_ptr(), front, rest.len());
    }
}

/// `run` without its `first` or `last` element, or both, which it must have.
unsafe fn trim<T>(run: &[T], first: bool, last: bool) -> &[T] {
    let len = run.len() - first as usize - last as usize;
    unsafe { slice::from_raw_parts(run.as_ptr().add(first as usize), len) }
}

pub(super) fn insertion_sort<T, F: FnMut(&T, &T) -> bool>(elements: &mut [T], is_less: &mut F) {
    for mut index in 1..elements.len() {
        while index > 0 && is_less(&elements[index], &elements[index - 1]) {
            elements.swap(index, index - 1);
            index -= 1;
        }
    }
}
