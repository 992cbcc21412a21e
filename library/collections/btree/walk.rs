//! Visiting a B-tree's items in order, from either end.
//!
//! What is left to visit is a queue of partly read nodes. Reaching a child at one end opens it and
//! puts it at that end, so the queue holds at most two nodes for each level of the tree.

use super::tree::Node;
use crate::collections::VecDeque;
use crate::collections::shared::drop_each;
use crate::{mem, slice, vec};

/// A node, owned or borrowed, and its parts held in the same way.
pub(super) trait Open<Items, Children> {
    fn open(self) -> (Items, Children);
}

impl<T> Open<vec::IntoIter<T>, vec::IntoIter<Node<T>>> for Node<T> {
    fn open(mut self) -> (vec::IntoIter<T>, vec::IntoIter<Node<T>>) {
        (mem::take(&mut self.items).into_iter(), mem::take(&mut self.children).into_iter())
    }
}

impl<'a, T> Open<slice::Iter<'a, T>, slice::Iter<'a, Node<T>>> for &'a Node<T> {
    fn open(self) -> (slice::Iter<'a, T>, slice::Iter<'a, Node<T>>) {
        (self.items.iter(), self.children.iter())
    }
}

impl<'a, T> Open<slice::IterMut<'a, T>, slice::IterMut<'a, Node<T>>> for &'a mut Node<T> {
    fn open(self) -> (slice::IterMut<'a, T>, slice::IterMut<'a, Node<T>>) {
        (self.items.iter_mut(), self.children.iter_mut())
    }
}

pub(super) type Shared<'a, T> = Walk<slice::Iter<'a, T>, slice::Iter<'a, Node<T>>>;
pub(super) type Unique<'a, T> = Walk<slice::IterMut<'a, T>, slice::IterMut<'a, Node<T>>>;

/// A walk that owns the tree, and drops what is left of it in order.
pub(super) struct Owned<T>(pub(super) Walk<vec::IntoIter<T>, vec::IntoIter<Node<T>>>);

impl<T> Unpin for Owned<T> {}

impl<T> Owned<T> {
    pub(super) fn rest(&self) -> Shared<'_, T> {
        self.0.rest()
    }
}

impl<T> Default for Owned<T> {
    fn default() -> Self {
        Owned(Walk::default())
    }
}

impl<T> Iterator for Owned<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    fn last(mut self) -> Option<T> {
        self.next_back()
    }
}

impl<T> DoubleEndedIterator for Owned<T> {
    fn next_back(&mut self) -> Option<T> {
        self.0.next_back()
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        if const { mem::needs_drop::<T>() } {
            drop_each(|| self.0.next())
        }
    }
}

/// The unread part of a node, in which children and items alternate.
#[derive(Clone)]
struct Part<Items, Children> {
    items: Items,
    children: Children,
    starts_with_child: bool,
    ends_with_child: bool,
}

#[derive(Clone)]
pub(super) struct Walk<Items, Children> {
    /// The items of the leaf that is being read, which come before all of `parts`.
    leaf: Items,
    parts: VecDeque<Part<Items, Children>>,
    /// How many items remain. A range does not know.
    left: Option<usize>,
}

impl<Items: Default, Children> Default for Walk<Items, Children> {
    fn default() -> Self {
        Walk { leaf: Items::default(), parts: VecDeque::new(), left: Some(0) }
    }
}

impl<Items, Children> Walk<Items, Children>
where
    Items: DoubleEndedIterator + Default,
    Children: DoubleEndedIterator,
    Children::Item: Open<Items, Children>,
{
    pub(super) fn all(root: Children::Item, len: usize) -> Self {
        let mut parts = VecDeque::new();
        parts.push_back(Self::whole(root));
        Walk { leaf: Items::default(), parts, left: Some(len) }
    }

    /// `outside` says how many of a node's items lie below the range, and how many above it.
    pub(super) fn range(
        root: Children::Item,
        outside: impl Fn(&Children::Item) -> (usize, usize),
    ) -> Self {
        let trim = |node: Children::Item| {
            let (below, above) = outside(&node);
            let mut part = Self::whole(node);
            for _ in 0..below {
                part.items.next();
                part.children.next();
            }
            for _ in 0..above {
                part.items.next_back();
                part.children.next_back();
            }
            part
        };
        let mut parts = VecDeque::with_capacity(12);
        parts.push_back(trim(root));
        // Only the children along the two edges can lie partly outside the range.
        while let Some(child) = parts[0].children.next() {
            parts[0].starts_with_child = false;
            if parts[0].items.size_hint().0 == 0 {
                parts.pop_front();
            }
            parts.push_front(trim(child));
        }
        while let Some(part) = parts.back_mut()
            && let Some(child) = part.children.next_back()
        {
            part.ends_with_child = false;
            parts.push_back(trim(child));
        }
        Walk { leaf: Items::default(), parts, left: None }
    }

    fn next_from_parts(&mut self) -> Option<Items::Item> {
        loop {
            let part = self.parts.front_mut()?;
            if part.children.size_hint().0 == 0 {
                self.leaf = self.parts.pop_front()?.items;
                if let Some(item) = self.leaf.next() {
                    return Some(item);
                }
            } else if part.starts_with_child {
                part.starts_with_child = false;
                let child = part.children.next()?;
                self.parts.push_front(Self::whole(child));
            } else {
                part.starts_with_child = true;
                return part.items.next();
            }
        }
    }

    fn whole(node: Children::Item) -> Part<Items, Children> {
        let (items, children) = node.open();
        Part { items, children, starts_with_child: true, ends_with_child: true }
    }
}

impl<Items, Children> Walk<Items, Children> {
    /// What has not been yielded yet.
    pub(super) fn rest<'a, T>(&'a self) -> Shared<'a, T>
    where
        Items: AsRef<[T]>,
        Children: AsRef<[Node<T>]>,
    {
        let borrow = |part: &'a Part<Items, Children>| Part {
            items: part.items.as_ref().iter(),
            children: part.children.as_ref().iter(),
            starts_with_child: part.starts_with_child,
            ends_with_child: part.ends_with_child,
        };
        Walk {
            leaf: self.leaf.as_ref().iter(),
            parts: self.parts.iter().map(borrow).collect(),
            left: self.left,
        }
    }
}

impl<Items, Children> Iterator for Walk<Items, Children>
where
    Items: DoubleEndedIterator + Default,
    Children: DoubleEndedIterator,
    Children::Item: Open<Items, Children>,
{
    type Item = Items::Item;

    fn next(&mut self) -> Option<Items::Item> {
        let item = match self.leaf.next() {
            Some(item) => item,
            None => self.next_from_parts()?,
        };
        self.left = self.left.map(|left| left - 1);
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left.unwrap_or(0), self.left)
    }

    fn last(mut self) -> Option<Items::Item> {
        self.next_back()
    }
}

impl<Items, Children> DoubleEndedIterator for Walk<Items, Children>
where
    Items: DoubleEndedIterator + Default,
    Children: DoubleEndedIterator,
    Children::Item: Open<Items, Children>,
{
    fn next_back(&mut self) -> Option<Items::Item> {
        loop {
            let Some(part) = self.parts.back_mut() else {
                let item = self.leaf.next_back()?;
                self.left = self.left.map(|left| left - 1);
                return Some(item);
            };
            if part.ends_with_child
                && let Some(child) = part.children.next_back()
            {
                part.ends_with_child = false;
                self.parts.push_back(Self::whole(child));
            } else if let Some(item) = part.items.next_back() {
                part.ends_with_child = true;
                self.left = self.left.map(|left| left - 1);
                return Some(item);
            } else {
                self.parts.pop_back();
            }
        }
    }
}
