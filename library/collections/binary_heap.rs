//! A priority queue. The children of index `i` are at `2i + 1` and `2i + 2`, and neither is
//! greater than their parent, so the greatest element is first.

use super::TryReserveError;
use super::shared::*;
use crate::fmt::{self, Debug};
use crate::ops::{Deref, DerefMut};
use crate::{mem, slice, vec};

/// A collection that gives up its greatest element first.
#[derive(Clone)]
pub struct BinaryHeap<T> {
    elements: Vec<T>,
}

impl<T> BinaryHeap<T> {
    /// An empty heap, which holds no memory yet.
    pub const fn new() -> Self {
        BinaryHeap { elements: Vec::new() }
    }

    /// An empty heap with room for `capacity` elements.
    pub fn with_capacity(capacity: usize) -> Self {
        BinaryHeap { elements: Vec::with_capacity(capacity) }
    }

    size_methods!(elements);
    capacity_method!(elements);
    reserve_methods!(elements);

    /// Like `reserve`, with no room to spare.
    pub fn reserve_exact(&mut self, additional: usize) {
        self.elements.reserve_exact(additional)
    }

    /// Like `reserve_exact`, but a failure is returned.
    pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.elements.try_reserve_exact(additional)
    }

    /// The greatest element.
    pub fn peek(&self) -> Option<&T> {
        self.elements.first()
    }

    /// Each element, in no useful order.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self.elements.iter())
    }

    /// Moves out every element, in no useful order.
    pub fn drain(&mut self) -> Drain<'_, T> {
        Drain(self.elements.drain(..))
    }

    /// The elements as they are stored.
    pub fn as_slice(&self) -> &[T] {
        self.elements.as_slice()
    }

    /// The vector that stores the elements.
    pub fn into_vec(self) -> Vec<T> {
        self.elements
    }
}

impl<T: Ord> BinaryHeap<T> {
    /// Adds an element.
    pub fn push(&mut self, element: T) {
        self.elements.push(element);
        sift_up(&mut self.elements);
    }

    /// Takes out the greatest element.
    pub fn pop(&mut self) -> Option<T> {
        self.peek()?;
        let greatest = self.elements.swap_remove(0);
        // The element now on top was a leaf, and will likely be one again. Sinking it all the way
        // and letting it rise takes about half the comparisons of testing it at each level.
        let (heap, mut index) = (self.elements.as_mut_slice(), 0);
        while let Some(child) = greater_child(heap, index) {
            heap.swap(index, child);
            index = child;
        }
        if index > 0 {
            sift_up(&mut heap[..index + 1]);
        }
        Some(greatest)
    }

    /// The greatest element, which moves to its proper place after it is changed.
    pub fn peek_mut(&mut self) -> Option<PeekMut<'_, T>> {
        self.peek()?;
        Some(PeekMut { heap: self, true_len: None })
    }

    /// The elements from least to greatest.
    pub fn into_sorted_vec(mut self) -> Vec<T> {
        for end in (1..self.len()).rev() {
            self.elements.swap(0, end);
            sift_down(&mut self.elements[..end], 0);
        }
        self.elements
    }

    /// Moves every element of `other` here.
    pub fn append(&mut self, other: &mut Self) {
        if self.len() < other.len() {
            mem::swap(self, other);
        }
        Extend::<T>::extend(self, other.drain());
    }

    /// Drops the elements that `keep` refuses.
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, keep: F) {
        let unsettled = Unsettled { heap: self, sound: 0 };
        unsettled.heap.elements.retain(keep);
    }

    /// Makes a heap again, of which the first `sound` elements already are one.
    fn restore(&mut self, sound: usize) {
        let heap = self.elements.as_mut_slice();
        let added = heap.len() - sound;
        if added > sound || added * sound.max(1).ilog2() as usize > 2 * heap.len() {
            (0..heap.len() / 2).rev().for_each(|index| sift_down(heap, index));
        } else {
            (sound..heap.len()).for_each(|index| sift_up(&mut heap[..index + 1]));
        }
    }
}

/// A heap whose elements are being changed. It is put in order afterwards, even after a panic.
struct Unsettled<'a, T: Ord> {
    heap: &'a mut BinaryHeap<T>,
    /// How many elements at the start stay as they are.
    sound: usize,
}

impl<T: Ord> Drop for Unsettled<'_, T> {
    fn drop(&mut self) {
        self.heap.restore(self.sound)
    }
}

/// Raises the last element above every parent that it exceeds.
fn sift_up<T: Ord>(heap: &mut [T]) {
    let mut index = heap.len() - 1;
    while index > 0 {
        let parent = (index - 1) / 2;
        if heap[index] <= heap[parent] {
            break;
        }
        heap.swap(index, parent);
        index = parent;
    }
}

/// Lowers an element below every child that exceeds it.
fn sift_down<T: Ord>(heap: &mut [T], mut index: usize) {
    while let Some(child) = greater_child(heap, index)
        && heap[index] < heap[child]
    {
        heap.swap(index, child);
        index = child;
    }
}

fn greater_child<T: Ord>(heap: &[T], parent: usize) -> Option<usize> {
    let (left, right) = (2 * parent + 1, 2 * parent + 2);
    if right < heap.len() {
        Some(left + (heap[left] <= heap[right]) as usize)
    } else if left < heap.len() {
        Some(left)
    } else {
        None
    }
}

/// The greatest element of a heap, borrowed for writing.
pub struct PeekMut<'a, T: Ord> {
    heap: &'a mut BinaryHeap<T>,
    /// While the top may be out of order, the heap claims to hold nothing else. So it is still a
    /// heap if this is forgotten.
    true_len: Option<usize>,
}

impl<T: Ord> PeekMut<'_, T> {
    /// Takes the element out of the heap.
    pub fn pop(mut this: Self) -> T {
        this.reveal_the_rest();
        this.heap.pop().expect("the heap is not empty")
    }

    /// Says whether they were hidden.
    fn reveal_the_rest(&mut self) -> bool {
        let Some(len) = self.true_len.take() else { return false };
        unsafe { self.heap.elements.set_len(len) };
        true
    }
}

impl<T: Ord> Deref for PeekMut<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.heap.elements[0]
    }
}

impl<T: Ord> DerefMut for PeekMut<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        if self.heap.len() > 1 {
            self.true_len = Some(self.heap.len());
            unsafe { self.heap.elements.set_len(1) };
        }
        &mut self.heap.elements[0]
    }
}

impl<T: Ord> Drop for PeekMut<'_, T> {
    fn drop(&mut self) {
        if self.reveal_the_rest() {
            sift_down(&mut self.heap.elements, 0)
        }
    }
}

impl<T: Ord + Debug> Debug for PeekMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PeekMut").field(&**self).finish()
    }
}

impl<T> Default for BinaryHeap<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord> Extend<T> for BinaryHeap<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, elements: I) {
        let unsettled = Unsettled { sound: self.len(), heap: self };
        Extend::<T>::extend(&mut unsettled.heap.elements, elements);
    }
}

impl<T: Ord> From<Vec<T>> for BinaryHeap<T> {
    fn from(elements: Vec<T>) -> Self {
        let mut heap = BinaryHeap { elements };
        heap.restore(0);
        heap
    }
}

impl<T: Ord, const N: usize> From<[T; N]> for BinaryHeap<T> {
    fn from(elements: [T; N]) -> Self {
        Self::from_iter(elements)
    }
}

impl<T> From<BinaryHeap<T>> for Vec<T> {
    fn from(heap: BinaryHeap<T>) -> Self {
        heap.elements
    }
}

extend_by_copying!([T: 'a + Ord + Copy] BinaryHeap<T>);
collect_by_extending!([T: Ord] BinaryHeap<T>, T);
debug_entries!([T: Debug] BinaryHeap<T>, debug_list);
into_iterator!([T] BinaryHeap<T> => IntoIter<T>, |heap| IntoIter(heap.elements.into_iter()));
into_iterator!(['a, T] &'a BinaryHeap<T> => Iter<'a, T>, |heap| heap.iter());

projection! {
    /// The elements of a heap.
    Iter['a, T](slice::Iter<'a, T>) -> &'a T = |element| element; exact reversible cloneable
}
projection! {
    /// The elements, moved out of a heap.
    IntoIter[T](vec::IntoIter<T>) -> T = |element| element; exact reversible
}
projection! {
    /// The elements, moved out of a heap that lives on.
    Drain['a, T](vec::Drain<'a, T>) -> T = |element| element; exact reversible
}
debug_rest!([T: Debug] IntoIter<T>, |all| all.0.as_slice());
debug_rest!([T: Debug] Drain<'_, T>, |all| all.0.as_slice());

impl<T: Clone> Clone for IntoIter<T> {
    fn clone(&self) -> Self {
        IntoIter(self.0.clone())
    }
}
