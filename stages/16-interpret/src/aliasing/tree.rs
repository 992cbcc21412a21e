//! Every borrow, and the one that it was made from.
//!
//! Borrows are numbered as they are made. So a [`Tag`] is also a time: of two tags the smaller is
//! the older, and the tags fall all the way from a borrow up to the owner.
//!
//! A recursion that passes a `&mut` down makes a path as long as the stack. To climb that quickly,
//! each borrow also knows one far ancestor. The leaps have the lengths 1, 3, 7, 15 and so on, and
//! are laid out so that a few of them lead to any ancestor.

use base::Origin;

use crate::memory::{Provenance, Word};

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
    /// A `*mut` has been made from it.
    pub has_raw_pointer: bool,
    depth: u32,
    leap: Tag,
}

#[derive(Clone, Default)]
pub(crate) struct Borrows {
    /// The first has the tag 1.
    pub(super) list: Vec<Borrow>,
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

impl Borrows {
    /// `None` for the owner.
    pub fn get(&self, tag: Tag) -> Option<&Borrow> {
        self.list.get(tag.index().wrapping_sub(1))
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

    pub fn add(&mut self, allocation: Provenance, parent: Tag, claim: Claim, at: Origin) -> Tag {
        // Two leaps of the same length, and the step to the parent, join into one.
        let once = self.leap(parent);
        let twice = self.leap(once);
        let [depth, after_one, after_two] = [parent, once, twice].map(|tag| self.depth(tag));
        let leap = if depth - after_one == after_one - after_two { twice } else { parent };

        let tag = self.next_tag();
        self.list.push(Borrow {
            allocation,
            parent,
            claim,
            made_at: at,
            has_raw_pointer: false,
            depth: depth + 1,
            leap,
        });
        tag
    }

    pub fn note_raw_pointer(&mut self, tag: Tag) {
        if let Some(borrow) = self.list.get_mut(tag.index().wrapping_sub(1)) {
            borrow.has_raw_pointer = true;
        }
    }

    /// Climbs from `tag` to the first borrow that is older than `limit`, which may be itself.
    pub(super) fn first_older_than(&self, limit: Tag, mut tag: Tag) -> Tag {
        while tag >= limit
            && let Some(borrow) = self.get(tag)
        {
            tag = if borrow.leap >= limit { borrow.leap } else { borrow.parent };
        }
        tag
    }

    /// Whether to use `tag` is to go through `ancestor`.
    pub(super) fn goes_through(&self, tag: Tag, ancestor: Tag) -> bool {
        self.first_older_than(Tag(ancestor.0 + 1), tag) == ancestor
    }

    fn leap(&self, tag: Tag) -> Tag {
        self.get(tag).map_or(Tag::OWNER, |borrow| borrow.leap)
    }

    fn depth(&self, tag: Tag) -> u32 {
        self.get(tag).map_or(0, |borrow| borrow.depth)
    }
}
