//! Functions that make an iterator from nothing but a value or a closure.

use crate::fmt::{self, Debug, Formatter};
use crate::iter::FusedIterator;
use crate::marker::PhantomData;

/// Made by `once`.
#[derive(Clone, Debug)]
pub struct Once<T>(crate::option::IntoIter<T>);

super::wrapper::same_as_its_field!([T] Once<T> => T);

/// One item.
pub fn once<T>(value: T) -> Once<T> {
    Once(Some(value).into_iter())
}

/// Made by `repeat`.
#[derive(Clone, Debug)]
pub struct Repeat<T>(T);

/// The same item for ever.
pub fn repeat<T: Clone>(value: T) -> Repeat<T> {
    Repeat(value)
}

impl<T: Clone> Iterator for Repeat<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some(self.0.clone())
    }

    fn nth(&mut self, _: usize) -> Option<T> {
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }

    fn __has_true_hint(&self) -> bool {
        true
    }
}

/// Made by `from_fn`.
#[derive(Clone)]
pub struct FromFn<F>(F);

/// Whatever a closure returns, call after call.
pub fn from_fn<T, F: FnMut() -> Option<T>>(f: F) -> FromFn<F> {
    FromFn(f)
}

impl<T, F: FnMut() -> Option<T>> Iterator for FromFn<F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        (self.0)()
    }
}

impl<T: Clone> DoubleEndedIterator for Repeat<T> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

impl<T: Clone> FusedIterator for Repeat<T> {}

/// Made by `empty`.
pub struct Empty<T>(PhantomData<fn() -> T>);

/// No items.
pub const fn empty<T>() -> Empty<T> {
    Empty(PhantomData)
}

impl<T> Iterator for Empty<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(0))
    }
}

impl<T> DoubleEndedIterator for Empty<T> {
    fn next_back(&mut self) -> Option<T> {
        None
    }
}

impl<T> ExactSizeIterator for Empty<T> {}
impl<T> FusedIterator for Empty<T> {}

impl<T> Clone for Empty<T> {
    fn clone(&self) -> Self {
        empty()
    }
}

impl<T> Default for Empty<T> {
    fn default() -> Self {
        empty()
    }
}

impl<T> Debug for Empty<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Empty")
    }
}

/// Made by `once_with`.
#[derive(Clone)]
pub struct OnceWith<F>(Option<F>);

/// One item, made when it is asked for.
pub fn once_with<T, F: FnOnce() -> T>(f: F) -> OnceWith<F> {
    OnceWith(Some(f))
}

impl<T, F: FnOnce() -> T> Iterator for OnceWith<F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some(self.0.take()?())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.iter().size_hint()
    }
}

impl<T, F: FnOnce() -> T> DoubleEndedIterator for OnceWith<F> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

impl<T, F: FnOnce() -> T> ExactSizeIterator for OnceWith<F> {}
impl<T, F: FnOnce() -> T> FusedIterator for OnceWith<F> {}

/// The last item is the value itself, not a clone.
#[derive(Clone, Debug)]
pub struct RepeatN<T> {
    count: usize,
    element: Option<T>,
}

/// The same item so many times.
pub fn repeat_n<T: Clone>(element: T, count: usize) -> RepeatN<T> {
    RepeatN { count, element: (count > 0).then_some(element) }
}

impl<T: Clone> Iterator for RepeatN<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.count = self.count.checked_sub(1)?;
        if self.count == 0 { self.element.take() } else { self.element.clone() }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.count, Some(self.count))
    }

    fn __has_true_hint(&self) -> bool {
        true
    }
}

impl<T: Clone> DoubleEndedIterator for RepeatN<T> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

impl<T: Clone> ExactSizeIterator for RepeatN<T> {}
impl<T: Clone> FusedIterator for RepeatN<T> {}

/// Made by `repeat_with`.
#[derive(Clone, Copy)]
pub struct RepeatWith<F>(F);

/// Items from a closure, for ever.
pub fn repeat_with<T, F: FnMut() -> T>(f: F) -> RepeatWith<F> {
    RepeatWith(f)
}

impl<T, F: FnMut() -> T> Iterator for RepeatWith<F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some((self.0)())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }

    fn __has_true_hint(&self) -> bool {
        true
    }
}

impl<T, F: FnMut() -> T> FusedIterator for RepeatWith<F> {}

/// Made by `successors`.
#[derive(Clone)]
pub struct Successors<T, F> {
    next: Option<T>,
    successor: F,
}

/// Each item made from the one before.
pub fn successors<T, F: FnMut(&T) -> Option<T>>(
    first: Option<T>,
    successor: F,
) -> Successors<T, F> {
    Successors { next: first, successor }
}

impl<T, F: FnMut(&T) -> Option<T>> Iterator for Successors<T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = self.next.take()?;
        self.next = (self.successor)(&item);
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.next.is_some() { (1, None) } else { (0, Some(0)) }
    }
}

impl<T, F: FnMut(&T) -> Option<T>> FusedIterator for Successors<T, F> {}

fmt::debug_opaque!([F] FromFn<F>);
fmt::debug_opaque!([F] OnceWith<F>);
fmt::debug_opaque!([F] RepeatWith<F>);

impl<T: Debug, F> Debug for Successors<T, F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Successors").field("next", &self.next).finish()
    }
}
