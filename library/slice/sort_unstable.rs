//! Sorting and selecting without extra memory. Quicksort does the work; if its pivots keep
//! dividing badly, heapsort takes over, so the worst case is O(n log n).

use super::sort::{SHORT, insertion_sort, sort_if_one_run};
use crate::cmp::Ordering;
use crate::ops::Range;
use crate::ptr;

type Selected<'a, T> = (&'a mut [T], &'a mut T, &'a mut [T]);

impl<T> [T] {
    /// Sorts without allocating; equal elements may change places.
    pub fn sort_unstable(&mut self)
    where
        T: Ord,
    {
        sort(self, |a, b| *a < *b)
    }

    /// `sort_unstable` in the order that a closure gives.
    pub fn sort_unstable_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        sort(self, |a, b| compare(a, b).is_lt())
    }

    /// `sort_unstable` by a key.
    pub fn sort_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        sort(self, |a, b| key(a) < key(b))
    }

    /// Puts one element in its sorted place, with nothing greater before it or less after.
    #[track_caller]
    pub fn select_nth_unstable(&mut self, index: usize) -> Selected<'_, T>
    where
        T: Ord,
    {
        select(self, index, |a, b| *a < *b)
    }

    /// `select_nth_unstable` in the order that a closure gives.
    #[track_caller]
    pub fn select_nth_unstable_by<F: FnMut(&T, &T) -> Ordering>(
        &mut self,
        index: usize,
        mut compare: F,
    ) -> Selected<'_, T> {
        select(self, index, |a, b| compare(a, b).is_lt())
    }

    /// `select_nth_unstable` by a key.
    #[track_caller]
    pub fn select_nth_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(
        &mut self,
        index: usize,
        mut key: F,
    ) -> Selected<'_, T> {
        select(self, index, |a, b| key(a) < key(b))
    }
}

fn sort<T>(elements: &mut [T], mut is_less: impl FnMut(&T, &T) -> bool) {
    if elements.len() <= SHORT || !sort_if_one_run(elements, &mut is_less) {
        quicksort(elements, None, depth_limit(elements.len()), &mut is_less)
    }
}

#[track_caller]
fn select<T>(
    elements: &mut [T],
    index: usize,
    mut is_less: impl FnMut(&T, &T) -> bool,
) -> Selected<'_, T> {
    let len = elements.len();
    assert!(index < len, "partition_at_index index {index} greater than length of slice {len}");
    quicksort(elements, Some(index), depth_limit(len), &mut is_less);
    let (before, rest) = elements.split_at_mut(index);
    let (selected, after) = rest.split_at_mut(1);
    (before, &mut selected[0], after)
}

#[inline]
fn depth_limit(len: usize) -> u32 {
    2 * (len | 1).ilog2()
}

/// With `only`, it descends just into the side that holds that position.
fn quicksort<T, F: FnMut(&T, &T) -> bool>(
    elements: &mut [T],
    only: Option<usize>,
    depth: u32,
    is_less: &mut F,
) {
    if elements.len() <= SHORT {
        return insertion_sort(elements, is_less);
    }
    if depth == 0 {
        return heapsort(elements, is_less);
    }
    let Range { start, end } = partition(elements, is_less);
    if only.is_none_or(|index| index < start) {
        quicksort(&mut elements[..start], only, depth - 1, is_less);
    }
    if only.is_none_or(|index| index >= end) {
        quicksort(&mut elements[end..], only.map(|index| index - end), depth - 1, is_less);
    }
}

/// Puts a pivot in its final place and says where. If it is the least, its equals go with it:
/// otherwise many equal elements would be divided one at a time.
fn partition<T, F: FnMut(&T, &T) -> bool>(elements: &mut [T], is_less: &mut F) -> Range<usize> {
    let len = elements.len();
    let mut samples = [len / 4, len / 2, len / 4 * 3];
    for (a, b) in [(0usize, 1usize), (1, 2), (0, 1)] {
        if is_less(&elements[samples[b]], &elements[samples[a]]) {
            samples.swap(a, b);
        }
    }
    elements.swap(0, samples[1]);
    let [pivot, others @ ..] = elements else { return 0..0 };
    match gather(others, |other| is_less(other, pivot)) {
        0 => 0..1 + gather(others, |other| !is_less(pivot, other)),
        lesser => {
            elements.swap(0, lesser);
            lesser..lesser + 1
        }
    }
}

/// Moves the wanted elements to the front, and counts them. It swaps either way, which costs less
/// than a branch that cannot be predicted.
fn gather<T>(elements: &mut [T], mut is_wanted: impl FnMut(&T) -> bool) -> usize {
    let mut count = 0;
    for index in 0..elements.len() {
        let wanted = is_wanted(&elements[index]);
        // `count` never passes `index`.
        let start = elements.as_mut_ptr();
        unsafe { ptr::swap_values(start.add(count), start.add(index)) };
        count += wanted as usize;
    }
    count
}

fn heapsort<T, F: FnMut(&T, &T) -> bool>(elements: &mut [T], is_less: &mut F) {
    for parent in (0..elements.len() / 2).rev() {
        sift_down(elements, parent, is_less);
    }
    for end in (1..elements.len()).rev() {
        elements.swap(0, end);
        sift_down(&mut elements[..end], 0, is_less);
    }
}

fn sift_down<T, F: FnMut(&T, &T) -> bool>(heap: &mut [T], mut parent: usize, is_less: &mut F) {
    loop {
        let mut child = 2 * parent + 1;
        if child + 1 < heap.len() && is_less(&heap[child], &heap[child + 1]) {
            child += 1;
        }
        if child >= heap.len() || !is_less(&heap[parent], &heap[child]) {
            return;
        }
        heap.swap(parent, child);
        parent = child;
    }
}
