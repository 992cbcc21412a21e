//! Every borrow, and the one that it was made from.
//!
//! Borrows are numbered as they are made. So a [`Tag`] is also a time: of two tags the smaller is
//! the older, and the tags fall all the way from a borrow up to the owner.
//!
//! A recursion that passes a `&mut` down makes a path as long as the stack. To climb that quickly,
//! each borrow also knows one far ancestor. The leaps have the lengths 1, 3, 7, 15 and so on, and
//! are laid out so that a few of them lead to any ancestor.

use std::iter;

use base::Origin;

use crate::memory::{Provenance, Variable, Word};

/// A provenance with this bit is a tag. One without it names an allocation.
const IS_A_TAG: u32 = 1 << 31;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tag(pub(super) u32);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Claim {
    Shared,
    Mut,
    Box,
    /// It was made from a number, and might act for any borrow. Nothing that it does is checked.
    Unknown,
}

#[derive(Clone)]
pub(crate) struct Borrow {
    pub allocation: Provenance,
    pub parent: Tag,
    pub claim: Claim,
    pub made_at: Origin,
    /// The variable that it was first put in.
    pub holder: Option<Variable>,
    /// A `*mut` has been made from it.
    pub has_raw_pointer: bool,
}

#[derive(Clone)]
pub(super) struct Node {
    pub borrow: Borrow,
    depth: u32,
    leap: Tag,
}

#[derive(Clone, Default)]
pub(crate) struct Borrows {
    /// The first has the tag 1.
    pub(super) list: Vec<Node>,
    /// How many may be made before the next collection, besides the usual number.
    pub(super) allowance: usize,
}

impl Tag {
    /// The root of every tree: a variable's own name, or the pointer that `malloc` gave.
    pub const OWNER: Tag = Tag(0);

    pub fn of(pointer: Word) -> Tag {
        pointer.provenance.map_or(Tag::OWNER, Tag::within)
    }

    pub(super) fn within(provenance: Provenance) -> Tag {
        Tag(provenance.get().saturating_sub(IS_A_TAG))
    }

    pub(super) fn provenance(self) -> Provenance {
        Provenance::new(IS_A_TAG | self.0).expect("a bit is set")
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Borrow {
    pub fn new(allocation: Provenance, parent: Tag, claim: Claim, made_at: Origin) -> Borrow {
        Borrow { allocation, parent, claim, made_at, holder: None, has_raw_pointer: false }
    }
}

impl Borrows {
    /// `None` for the owner.
    pub fn get(&self, tag: Tag) -> Option<&Borrow> {
        self.node(tag).map(|node| &node.borrow)
    }

    /// This borrow, its parent, and so on up to the last before the owner.
    pub fn lineage(&self, tag: Tag) -> impl Iterator<Item = (Tag, &Borrow)> {
        let entry = |tag| Some((tag, self.get(tag)?));
        iter::successors(entry(tag), move |(_, borrow)| entry(borrow.parent))
    }

    pub fn weight(&self) -> u64 {
        size_of_val(self.list.as_slice()) as u64
    }

    pub fn claim(&self, tag: Tag) -> Option<Claim> {
        self.get(tag).map(|borrow| borrow.claim)
    }

    /// The provenance of the allocation itself.
    #[inline]
    pub fn owner_of(&self, provenance: Provenance) -> Provenance {
        if provenance.get() < IS_A_TAG {
            return provenance;
        }
        self.get(Tag::within(provenance)).expect("a borrow that is held is kept").allocation
    }

    pub(super) fn next_tag(&self) -> Tag {
        Tag(self.list.len() as u32 + 1)
    }

    pub fn add(&mut self, borrow: Borrow) -> Tag {
        // Two leaps of the same length, and the step to the parent, join into one.
        let parent = borrow.parent;
        let once = self.leap(parent);
        let twice = self.leap(once);
        let [depth, after_one, after_two] = [parent, once, twice].map(|tag| self.depth(tag));
        let leap = if depth - after_one == after_one - after_two { twice } else { parent };

        let tag = self.next_tag();
        self.list.push(Node { borrow, depth: depth + 1, leap });
        tag
    }

    pub fn note_raw_pointer(&mut self, tag: Tag) {
        if let Some(node) = self.list.get_mut(tag.index().wrapping_sub(1)) {
            node.borrow.has_raw_pointer = true;
        }
    }

    /// Climbs from `tag` to the first borrow that is older than `limit`, which may be itself.
    pub(super) fn first_older_than(&self, limit: Tag, mut tag: Tag) -> Tag {
        while tag >= limit
            && let Some(node) = self.node(tag)
        {
            tag = if node.leap >= limit { node.leap } else { node.borrow.parent };
        }
        tag
    }

    /// Whether to use `tag` is to go through `ancestor`.
    pub fn goes_through(&self, tag: Tag, ancestor: Tag) -> bool {
        self.first_older_than(Tag(ancestor.0 + 1), tag) == ancestor
    }

    fn node(&self, tag: Tag) -> Option<&Node> {
        self.list.get(tag.index().wrapping_sub(1))
    }

    fn leap(&self, tag: Tag) -> Tag {
        self.node(tag).map_or(Tag::OWNER, |node| node.leap)
    }

    fn depth(&self, tag: Tag) -> u32 {
        self.node(tag).map_or(0, |node| node.depth)
    }
}
