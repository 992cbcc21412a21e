//! A B-tree: a search tree with wide nodes, and every leaf at the same depth.
//!
//! ```text
//!          [ 20      40 ]
//!         /      |       \
//!    [5 10]   [25 30]   [45 50 55]
//! ```
//!
//! The tree grows at the top: a full node splits in two, and its middle item moves up. It shrinks
//! in reverse: a thin node borrows from a neighbour, or merges with it.
//!
//! Only `find` compares anything. It gives a `Path`, and the other operations follow that.

use crate::cmp::Ordering;
use crate::collections::shared::drop_each;
use crate::mem;
use crate::panic::{RefUnwindSafe, UnwindSafe};

/// The fewest items in any node but the root.
const LEAST: usize = 7;
const MOST: usize = 2 * LEAST + 1;

/// Each level multiplies the items by eight or more, so no tree that fits in memory is deeper.
const MAX_DEPTH: usize = 23;

#[derive(Clone)]
pub(super) struct Node<T> {
    pub(super) items: Vec<T>,
    /// One more than the items, or none in a leaf.
    pub(super) children: Vec<Node<T>>,
}

/// The children to follow from the root, and then the index of an item or of a gap in a leaf.
#[derive(Clone, Copy)]
pub(super) struct Path {
    steps: [u8; MAX_DEPTH],
    depth: u8,
}

impl Path {
    const START: Path = Path { steps: [0; MAX_DEPTH], depth: 0 };

    #[inline]
    fn step(&self, level: usize) -> usize {
        self.steps[level] as usize
    }

    #[inline]
    fn set(&mut self, level: usize, index: usize) {
        self.steps[level] = index as u8;
    }

    #[inline]
    fn depth(&self) -> usize {
        self.depth as usize
    }

    #[inline]
    fn index(&self) -> usize {
        self.step(self.depth())
    }

    /// Every step but the last.
    #[inline]
    fn children(&self) -> &[u8] {
        &self.steps[..self.depth()]
    }

    /// The same place, once the root has become the only child of a new one.
    fn under_new_root(mut self) -> Path {
        self.steps.rotate_right(1);
        self.set(0, 0);
        self.depth += 1;
        self
    }

    /// Keeps to the same place, when the child that it takes at `level` has been split.
    fn follow_split(&mut self, level: usize) {
        if let Some(in_right_half) = self.step(level + 1).checked_sub(LEAST + 1) {
            self.set(level, self.step(level) + 1);
            self.set(level + 1, in_right_half);
        }
    }
}

#[derive(Clone)]
pub(super) struct Tree<T> {
    pub(super) root: Node<T>,
    len: usize,
}

impl<T> Tree<T> {
    pub(super) const fn new() -> Self {
        Tree { root: Node::new(), len: 0 }
    }

    pub(super) const fn len(&self) -> usize {
        self.len
    }

    pub(super) fn clear(&mut self) {
        drop(mem::replace(self, Tree::new()))
    }

    /// The path to the target, or else to the gap where it belongs. `compare` says on which side
    /// of an item the target lies.
    pub(super) fn find(&self, compare: impl Fn(&T) -> Ordering) -> Result<Path, Path> {
        let (mut node, mut path) = (&self.root, Path::START);
        loop {
            let (items, mut index) = (node.items.as_slice(), 0);
            let mut order = Ordering::Greater;
            while index < items.len() {
                order = compare(&items[index]);
                let Ordering::Greater = order else { break };
                index += 1;
            }
            path.set(path.depth(), index);
            if let Ordering::Equal = order {
                return Ok(path);
            }
            if node.is_leaf() {
                return Err(path);
            }
            node = &node.children[index];
            path.depth += 1;
        }
    }

    pub(super) fn first(&self) -> Option<Path> {
        self.first_where(|_| true)
    }

    pub(super) fn last(&self) -> Option<Path> {
        let (mut node, mut path) = (&self.root, Path::START);
        while let Some(child) = node.children.last() {
            path.set(path.depth(), node.items.len());
            path.depth += 1;
            node = child;
        }
        path.set(path.depth(), node.items.len().checked_sub(1)?);
        Some(path)
    }

    /// The first item that is `reached`, which must then hold for all later ones.
    pub(super) fn first_where(&self, reached: impl Fn(&T) -> bool) -> Option<Path> {
        let (Ok(gap) | Err(gap)) =
            self.find(|item| if reached(item) { Ordering::Less } else { Ordering::Greater });
        self.item_after_gap(gap)
    }

    pub(super) fn successor(&self, mut path: Path) -> Option<Path> {
        path.set(path.depth(), path.index() + 1);
        while !self.node(&path).is_leaf() {
            path.depth += 1;
            path.set(path.depth(), 0);
        }
        self.item_after_gap(path)
    }

    fn item_after_gap(&self, mut path: Path) -> Option<Path> {
        while path.index() == self.node(&path).items.len() {
            path.depth = path.depth.checked_sub(1)?;
        }
        Some(path)
    }

    fn node(&self, path: &Path) -> &Node<T> {
        let mut node = &self.root;
        for &child in path.children() {
            node = &node.children[child as usize];
        }
        node
    }

    pub(super) fn at(&self, path: Path) -> &T {
        &self.node(&path).items[path.index()]
    }

    pub(super) fn at_mut(&mut self, path: Path) -> &mut T {
        let mut node = &mut self.root;
        for &child in path.children() {
            node = &mut node.children[child as usize];
        }
        &mut node.items[path.index()]
    }

    /// Fills a gap, and returns the item's path. Full nodes are split on the way down, so that
    /// each parent has room for the item that moves up.
    pub(super) fn insert(&mut self, mut path: Path, item: T) -> Path {
        if self.root.items.len() == MOST {
            let old_root = mem::replace(&mut self.root, Node::new());
            self.root.children.push(old_root);
            path = path.under_new_root();
        }
        let mut node = &mut self.root;
        for level in 0..path.depth() {
            let child = path.step(level);
            if node.children[child].items.len() == MOST {
                node.split(child);
                path.follow_split(level);
            }
            node = &mut node.children[path.step(level)];
        }
        node.items.insert(path.index(), item);
        self.len += 1;
        path
    }

    pub(super) fn remove(&mut self, path: Path) -> T {
        let item = self.root.remove(&path.steps[..path.depth() + 1]);
        if self.root.items.is_empty()
            && let Some(only_child) = self.root.children.pop()
        {
            self.root = only_child;
        }
        self.len -= 1;
        item
    }
}

impl<#[may_dangle] T> Drop for Node<T> {
    /// Drops the items in the order of their keys: each child, and then the item after it.
    fn drop(&mut self) {
        if const { mem::needs_drop::<T>() } && !self.is_leaf() {
            let mut children = mem::take(&mut self.children).into_iter();
            let mut items = mem::take(&mut self.items).into_iter();
            drop_each(|| Some((children.next()?, items.next())))
        }
    }
}

impl<T> Unpin for Tree<T> {}
impl<T: RefUnwindSafe> UnwindSafe for Tree<T> {}

impl<T> Node<T> {
    const fn new() -> Self {
        Node { items: Vec::new(), children: Vec::new() }
    }

    fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    fn split(&mut self, child: usize) {
        let left = &mut self.children[child];
        let children = if left.is_leaf() { Vec::new() } else { left.children.split_off(LEAST + 1) };
        let mut right = Node { items: left.items.split_off(LEAST + 1), children };
        right.items.reserve_exact(MOST - LEAST);
        let middle = left.items.remove(LEAST);
        self.items.insert(child, middle);
        self.children.insert(child + 1, right);
    }

    fn remove(&mut self, steps: &[u8]) -> T {
        let index = steps[0] as usize;
        if self.is_leaf() {
            return self.items.remove(index);
        }
        let item = if steps.len() > 1 {
            self.children[index].remove(&steps[1..])
        } else {
            // Only a leaf can lose an item, so the one just before takes its place.
            let predecessor = self.children[index].remove_last();
            mem::replace(&mut self.items[index], predecessor)
        };
        self.refill(index);
        item
    }

    fn remove_last(&mut self) -> T {
        let len = self.items.len();
        if self.is_leaf() {
            return self.items.remove(len - 1);
        }
        let item = self.children[len].remove_last();
        self.refill(len);
        item
    }

    /// Brings a child back up to `LEAST` items, with the help of a neighbour.
    fn refill(&mut self, child: usize) {
        if self.children[child].items.len() >= LEAST {
            return;
        }
        let between = child.saturating_sub(1);
        let [left, right] = &mut self.children[between..between + 2] else { unreachable!() };
        if left.items.len() + right.items.len() < MOST {
            left.items.push(self.items.remove(between));
            left.items.append(&mut right.items);
            left.children.append(&mut right.children);
            self.children.remove(between + 1);
        } else if child == between {
            left.items.push(mem::replace(&mut self.items[between], right.items.remove(0)));
            if !right.is_leaf() {
                left.children.push(right.children.remove(0));
            }
        } else {
            let lent = left.items.remove(left.items.len() - 1);
            right.items.insert(0, mem::replace(&mut self.items[between], lent));
            if let Some(subtree) = left.children.pop() {
                right.children.insert(0, subtree);
            }
        }
    }
}
