//! The stable sort: sort each half, then merge them. It takes O(n log n) comparisons.
//!
//! A merge copies elements into scratch space and back only when it is complete. So if a
//! comparison panics, the slice still holds each element exactly once.
//!
//! Merging gains nothing from equal keys. So a long slice that has many is first divided round one
//! of them, as in quicksort. A part that is left with only one key needs no more work.

use crate::cmp::Ordering;
use crate::intrinsics::select_unpredictable;
use crate::ptr;

/// Up to this length, insertion sort is quicker than dividing further.
pub(super) const SHORT: usize = 20;

/// How many elements are looked at, to guess whether many are equal.
const SAMPLES: usize = 31;

/// Below this length, looking at the samples costs too much of what it might save.
const LONG: usize = 512;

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
    if elements.len() <= SHORT {
        insertion_sort(elements, &mut is_less);
    } else if !sort_if_one_run(elements, &mut is_less) {
        let mut scratch = Vec::<T>::with_capacity(elements.len());
        let divisions = elements.len().ilog2();
        divide_or_merge(elements, scratch.as_mut_ptr(), divisions, &mut is_less);
    }
}

/// `divisions` is how many more times to divide. It keeps the time in bounds when pivots are bad.
fn divide_or_merge<T, F: FnMut(&T, &T) -> bool>(
    elements: &mut [T],
    scratch: *mut T,
    divisions: u32,
    is_less: &mut F,
) {
    let may_divide = elements.len() >= LONG && divisions > 0;
    let pivot = if may_divide { pivot_among_equals(elements, is_less) } else { None };
    let Some(Pivot { index, is_least }) = pivot else {
        return merge_sort(elements, scratch, is_less);
    };

    // Its equals go to whichever side might otherwise be empty.
    let mut count = 0;
    if is_least {
        count = unsafe { divide(elements, index, true, scratch, |it, pivot| !is_less(pivot, it)) };
    }
    if !is_least || count == elements.len() {
        count = unsafe { divide(elements, index, false, scratch, &mut *is_less) };
    }

    let (front, back) = elements.split_at_mut(count);
    for part in [front, back] {
        if part.len() >= 2 && !sort_if_one_run(part, is_less) {
            divide_or_merge(part, scratch, divisions - 1, is_less);
        }
    }
}

/// The median of the samples.
struct Pivot {
    index: usize,
    /// Whether no sample is less.
    is_least: bool,
}

/// `None` if no two samples are equal.
fn pivot_among_equals<T, F: FnMut(&T, &T) -> bool>(
    elements: &[T],
    is_less: &mut F,
) -> Option<Pivot> {
    let mut samples = [0; SAMPLES];
    for nth in 0..SAMPLES {
        samples[nth] = elements.len() / SAMPLES * nth;
    }
    let mut is_less = |a: &usize, b: &usize| is_less(&elements[*a], &elements[*b]);
    insertion_sort(&mut samples, &mut is_less);

    let index = samples[SAMPLES / 2];
    for nth in 1..SAMPLES {
        if !is_less(&samples[nth - 1], &samples[nth]) {
            return Some(Pivot { index, is_least: !is_less(&samples[0], &index) });
        }
    }
    None
}

/// Moves to the front each element that `goes_first` when compared with the one at `pivot`, and
/// counts them. Each side keeps its order. `scratch` must have room for all.
unsafe fn divide<T>(
    elements: &mut [T],
    pivot: usize,
    pivot_goes_first: bool,
    scratch: *mut T,
    mut goes_first: impl FnMut(&T, &T) -> bool,
) -> usize {
    let len = elements.len();
    let start = elements.as_mut_ptr();
    let mut count = 0;

    // The first side fills `scratch` from its start, and the other from its end.
    let mut put = |index: usize, is_first: bool| unsafe {
        let slot = scratch.add(count + select_unpredictable(is_first, 0, len - 1 - index));
        ptr::copy_nonoverlapping::<T>(start.add(index), slot, 1);
        count += is_first as usize;
        slot
    };
    unsafe {
        for index in 0..pivot {
            put(index, goes_first(&*start.add(index), &*start.add(pivot)));
        }
        let pivots_slot = put(pivot, pivot_goes_first);
        for index in pivot + 1..len {
            put(index, goes_first(&*start.add(index), &*start.add(pivot)));
        }
        // A comparison since it was copied may have changed a `Cell` in it.
        ptr::copy_nonoverlapping::<T>(start.add(pivot), pivots_slot, 1);

        ptr::copy_nonoverlapping::<T>(scratch, start, count);
        for nth in 0..len - count {
            ptr::copy_nonoverlapping::<T>(scratch.add(len - 1 - nth), start.add(count + nth), 1);
        }
    }
    count
}

/// Sorts two or more elements that never fall, or always do, and says whether they were such.
pub(super) fn sort_if_one_run<T, F: FnMut(&T, &T) -> bool>(
    elements: &mut [T],
    is_less: &mut F,
) -> bool {
    let falls = is_less(&elements[1], &elements[0]);
    for index in 2..elements.len() {
        if is_less(&elements[index], &elements[index - 1]) != falls {
            return false;
        }
    }
    if falls {
        elements.reverse();
    }
    true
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
    unsafe {
        merge(elements.as_ptr(), mid, len, scratch, is_less);
        ptr::copy_nonoverlapping::<T>(scratch, elements.as_mut_ptr(), len);
    }
}

/// Copies the sorted runs `..mid` and `mid..len`, as one, to `front`, where there must be room.
///
/// Each step must wait for the comparison before it. Working from both ends gives the processor two
/// such chains to run side by side. A comparison picks an index and not a branch, since it cannot
/// be predicted.
unsafe fn merge<T, F: FnMut(&T, &T) -> bool>(
    runs: *const T,
    mid: usize,
    len: usize,
    mut front: *mut T,
    is_less: &mut F,
) {
    let (mut left, mut right) = (0..mid, mid..len);
    unsafe {
        let mut back = front.add(len);
        while left.start < left.end && right.start < right.end {
            let from_right = is_less(&*runs.add(right.start), &*runs.add(left.start));
            let first = select_unpredictable(from_right, right.start, left.start);
            ptr::copy_nonoverlapping(runs.add(first), front, 1);
            front = front.add(1);
            left.start += !from_right as usize;
            right.start += from_right as usize;
            if left.start == left.end || right.start == right.end {
                break;
            }

            let from_left = is_less(&*runs.add(right.end - 1), &*runs.add(left.end - 1));
            let last = select_unpredictable(from_left, left.end, right.end) - 1;
            back = back.sub(1);
            ptr::copy_nonoverlapping(runs.add(last), back, 1);
            left.end -= from_left as usize;
            right.end -= !from_left as usize;
        }
        let rest = if left.start == left.end { right } else { left };
        ptr::copy_nonoverlapping(runs.add(rest.start), front, rest.end - rest.start);
    }
}

pub(super) fn insertion_sort<T, F: FnMut(&T, &T) -> bool>(elements: &mut [T], is_less: &mut F) {
    for mut index in 1..elements.len() {
        while index > 0 && is_less(&elements[index], &elements[index - 1]) {
            elements.swap(index, index - 1);
            index -= 1;
        }
    }
}
