//! One item of lookahead.

use crate::fmt::{self, Debug, Formatter};

/// Made by `Iterator::peekable`.
#[must_use]
pub struct Peekable<I: Iterator> {
    pub(crate) iter: I,
    /// What `iter` answered when we looked ahead, which may itself be `None`.
    pub(crate) peeked: Option<Option<I::Item>>,
}

impl<I: Iterator> Peekable<I> {
    /// The next item, which stays the next.
    pub fn peek(&mut self) -> Option<&I::Item> {
        Some(&*self.peek_mut()?)
    }

    /// As `peek`, but mutable.
    pub fn peek_mut(&mut self) -> Option<&mut I::Item> {
        let iter = &mut self.iter;
        self.peeked.get_or_insert_with(|| iter.next()).as_mut()
    }

    /// The next item, if it is wanted.
    pub fn next_if(&mut self, wanted: impl FnOnce(&I::Item) -> bool) -> Option<I::Item> {
        self.next_if_map(|item| if wanted(&item) { Ok(item) } else { Err(item) })
    }

    /// Takes the next item if `f` accepts it. An `Err` hands the item back.
    pub fn next_if_map<R>(&mut self, f: impl FnOnce(I::Item) -> Result<R, I::Item>) -> Option<R> {
        self.peek()?;
        f(self.next()?).map_err(|item| self.peeked = Some(Some(item))).ok()
    }

    /// Takes the next item if `f` makes something of it.
    pub fn next_if_map_mut<R>(&mut self, f: impl FnOnce(&mut I::Item) -> Option<R>) -> Option<R> {
        self.next_if_map(|mut item| f(&mut item).ok_or(item))
    }

    /// The next item, if it equals the one given.
    pub fn next_if_eq<T: ?Sized>(&mut self, expected: &T) -> Option<I::Item>
    where
        I::Item: PartialEq<T>,
    {
        self.next_if(|item| *item == *expected)
    }
}

impl<I: Iterator> Iterator for Peekable<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        match self.peeked.take() {
            Some(answer) => answer,
            None => self.iter.next(),
        }
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        match self.peeked.take() {
            None => self.iter.nth(n),
            Some(Some(_)) if n > 0 => self.iter.nth(n - 1),
            Some(answer) => answer,
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let held = match self.peeked {
            Some(None) => return (0, Some(0)),
            Some(Some(_)) => 1,
            None => 0,
        };
        let (least, most) = self.iter.size_hint();
        (least.saturating_add(held), most.and_then(|most| most.checked_add(held)))
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Peekable<I> {}
impl<I: Iterator + Clone> Clone for Peekable<I>
where
    I::Item: Clone,
{
    fn clone(&self) -> Self {
        Peekable { iter: self.iter.clone(), peeked: self.peeked.clone() }
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Peekable<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        match &mut self.peeked {
            None => self.iter.next_back(),
            Some(None) => None,
            Some(held) => self.iter.next_back().or_else(|| held.take()),
        }
    }
}

impl<I: Iterator + Debug> Debug for Peekable<I>
where
    I::Item: Debug,
{
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Peekable").field("iter", &self.iter).field("peeked", &self.peeked).finish()
    }
}
