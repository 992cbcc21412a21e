//! A list whose nodes each point to both neighbours.

use super::shared::*;
use crate::marker::PhantomData;
use crate::mem;
use crate::ptr::NonNull;

type Link<T> = Option<NonNull<Node<T>>>;

struct Node<T> {
    previous: Link<T>,
    next: Link<T>,
    element: T,
}

/// Consecutive nodes: a whole list, or what an iterator has yet to visit.
struct Run<T> {
    first: Link<T>,
    last: Link<T>,
    len: usize,
}

/// A sequence with one allocation for each element.
pub struct LinkedList<T> {
    run: Run<T>,
    owns: PhantomData<Box<Node<T>>>,
}

unsafe impl<T: Send> Send for LinkedList<T> {}
unsafe impl<T: Sync> Sync for LinkedList<T> {}

impl<T> LinkedList<T> {
    /// An empty list.
    pub const fn new() -> Self {
        LinkedList { run: Run { first: None, last: None, len: 0 }, owns: PhantomData }
    }

    /// How many elements there are.
    pub fn len(&self) -> usize {
        self.run.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops every element.
    pub fn clear(&mut self) {
        drop(mem::take(self))
    }

    /// Each element, from front to back.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(Borrowed(self.run.clone(), PhantomData))
    }

    /// Each element, for writing.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        IterMut(Borrowed(self.run.clone(), PhantomData))
    }

    /// Whether some element equals `value`.
    pub fn contains(&self, value: &T) -> bool
    where
        T: PartialEq,
    {
        self.iter().any(|element| element == value)
    }

    /// The first element.
    pub fn front(&self) -> Option<&T> {
        self.iter().next()
    }

    /// The first element, for writing.
    pub fn front_mut(&mut self) -> Option<&mut T> {
        self.iter_mut().next()
    }

    /// The last element.
    pub fn back(&self) -> Option<&T> {
        self.iter().next_back()
    }

    /// The last element, for writing.
    pub fn back_mut(&mut self) -> Option<&mut T> {
        self.iter_mut().next_back()
    }

    /// Adds an element at the front.
    pub fn push_front(&mut self, element: T) {
        self.push_front_mut(element);
    }

    /// Adds an element at the back.
    pub fn push_back(&mut self, element: T) {
        self.push_back_mut(element);
    }

    /// Adds an element at the front, and lends it back.
    pub fn push_front_mut(&mut self, element: T) -> &mut T {
        self.add(None, element, self.run.first)
    }

    /// Adds an element at the back, and lends it back.
    pub fn push_back_mut(&mut self, element: T) -> &mut T {
        self.add(self.run.last, element, None)
    }

    /// Takes out the first element.
    pub fn pop_front(&mut self) -> Option<T> {
        Some(unsafe { self.unlink(self.run.first?) })
    }

    /// Takes out the last element.
    pub fn pop_back(&mut self) -> Option<T> {
        Some(unsafe { self.unlink(self.run.last?) })
    }

    /// Moves every element of `other` to the back, in constant time.
    pub fn append(&mut self, other: &mut Self) {
        if !other.is_empty() {
            self.join(self.run.last, other.run.first);
            self.run.last = other.run.last;
            self.run.len += other.run.len;
            mem::forget(mem::take(other));
        }
    }

    /// Moves the elements from `at` on to a new list.
    pub fn split_off(&mut self, at: usize) -> Self {
        assert!(at <= self.len(), "Cannot split off at a nonexistent index");
        let (mut tail, len) = (Self::new(), self.len() - at);
        if len > 0 {
            let first = if at < len {
                self.run.clone().nth(at)
            } else {
                self.run.clone().nth_back(len - 1)
            };
            tail.run = Run { first, last: self.run.last, len };
            self.join(first.and_then(|node| unsafe { node.as_ref().previous }), None);
            self.run.len = at;
            tail.join(None, first);
        }
        tail
    }

    /// Moves out the elements that are `wanted`, as the iterator reaches them.
    pub fn extract_if<F: FnMut(&mut T) -> bool>(&mut self, wanted: F) -> ExtractIf<'_, T, F> {
        ExtractIf { unread: self.run.clone(), list: self, wanted }
    }

    /// Makes neighbours of two nodes. `None` stands for that end of the list.
    fn join(&mut self, left: Link<T>, right: Link<T>) {
        match left {
            Some(mut node) => unsafe { node.as_mut().next = right },
            None => self.run.first = right,
        }
        match right {
            Some(mut node) => unsafe { node.as_mut().previous = left },
            None => self.run.last = left,
        }
    }

    fn add(&mut self, previous: Link<T>, element: T, next: Link<T>) -> &mut T {
        let mut node = NonNull::from(Box::leak(Box::new(Node { previous, next, element })));
        self.join(previous, Some(node));
        self.join(Some(node), next);
        self.run.len += 1;
        unsafe { &mut node.as_mut().element }
    }

    unsafe fn unlink(&mut self, node: NonNull<Node<T>>) -> T {
        let node = unsafe { Box::from_raw(node.as_ptr()) };
        self.join(node.previous, node.next);
        self.run.len -= 1;
        node.element
    }
}

impl<#[may_dangle] T> Drop for LinkedList<T> {
    fn drop(&mut self) {
        drop_each(|| self.pop_front())
    }
}

impl<T> Extend<T> for LinkedList<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, elements: I) {
        elements.into_iter().for_each(|element| self.push_back(element))
    }
}

sequence_traits!(LinkedList);
pop_from_ends!(LinkedList);

impl<T> Default for IntoIter<T> {
    fn default() -> Self {
        IntoIter(LinkedList::new())
    }
}

impl<T> Clone for Run<T> {
    fn clone(&self) -> Self {
        Run { ..*self }
    }
}

impl<T> Iterator for Run<T> {
    type Item = NonNull<Node<T>>;

    fn next(&mut self) -> Link<T> {
        self.len = self.len.checked_sub(1)?;
        let next = unsafe { self.first?.as_ref().next };
        mem::replace(&mut self.first, next)
    }
}

impl<T> DoubleEndedIterator for Run<T> {
    fn next_back(&mut self) -> Link<T> {
        self.len = self.len.checked_sub(1)?;
        let previous = unsafe { self.last?.as_ref().previous };
        mem::replace(&mut self.last, previous)
    }
}

/// The elements of a run, as the kind of `Reference` that the list was borrowed by.
pub(super) struct Borrowed<T, Reference>(Run<T>, PhantomData<Reference>);

unsafe impl<T, Reference: Send> Send for Borrowed<T, Reference> {}
unsafe impl<T, Reference: Sync> Sync for Borrowed<T, Reference> {}

impl<T> Clone for Borrowed<T, &T> {
    fn clone(&self) -> Self {
        Borrowed(self.0.clone(), PhantomData)
    }
}

impl<T, Reference> Default for Borrowed<T, Reference> {
    fn default() -> Self {
        Borrowed(Run { first: None, last: None, len: 0 }, PhantomData)
    }
}

impl<T, Reference> Iterator for Borrowed<T, Reference> {
    type Item = NonNull<Node<T>>;

    fn next(&mut self) -> Link<T> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len, Some(self.0.len))
    }

    fn last(mut self) -> Link<T> {
        self.next_back()
    }
}

impl<T, Reference> DoubleEndedIterator for Borrowed<T, Reference> {
    fn next_back(&mut self) -> Link<T> {
        self.0.next_back()
    }
}

projection! {
    /// The elements of a list.
    Iter['a, T](Borrowed<T, &'a T>) -> &'a T = |node| unsafe { &node.as_ref().element };
    exact reversible cloneable
}
projection! {
    /// The elements of a list, for writing.
    IterMut['a, T](Borrowed<T, &'a mut T>) -> &'a mut T =
        |mut node| unsafe { &mut node.as_mut().element };
    exact reversible
}
debug_rest!([T: crate::fmt::Debug] IterMut<'_, T>, |all| {
    Iter(Borrowed(all.0.0.clone(), PhantomData))
});

/// The elements that a test picks, moved out of a list.
pub struct ExtractIf<'a, T, F> {
    list: &'a mut LinkedList<T>,
    unread: Run<T>,
    wanted: F,
}

impl<T, F: FnMut(&mut T) -> bool> Iterator for ExtractIf<'_, T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let node =
            self.unread.find(|node| (self.wanted)(unsafe { &mut (*node.as_ptr()).element }))?;
        Some(unsafe { self.list.unlink(node) })
    }
}

crate::fmt::debug_opaque!([T: crate::fmt::Debug, F] ExtractIf<'_, T, F>);
