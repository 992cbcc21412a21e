//! What each borrow may still do to each byte. There are three rules:
//!
//! 1. Nothing is written through a `&`.
//! 2. A write ends every borrow of the byte that it does not go through.
//! 3. A read makes a borrow read-only, if it does not go through it and that borrow has written.
//!
//! Tree Borrows keeps a state for each borrow and each byte, and changes them all at each access.
//! But all of those states follow from the byte's last write, so that is all that is kept here:
//!
//! ```text
//!     x ─── a ─┬─ b ─── d        The last write went through b. Then d and e were made.
//!              ├─ c              c is over: it is older than the write, and off its path.
//!              └─ e              A read through a, or through e, leaves b and d read-only.
//! ```
//!
//! So an access takes no longer when a thousand references point into the same block.

use std::ops::Range;

use super::protectors::{Protector, Violation};
use super::tree::{Borrows, Claim, Tag};
use crate::history::Event;
use crate::per_byte::PerByte;

/// The rights to the bytes of one allocation.
#[derive(Clone, Default)]
pub(crate) struct Rights {
    pub(super) last_writes: PerByte<Option<LastWrite>>,
    /// Oldest first.
    pub(super) protectors: Vec<Protector>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct LastWrite {
    pub event: Event,
    /// It and its ancestors are the *path* of the write.
    pub through: Tag,
    /// The borrows from this one on were made after the write.
    pub first_newer: Tag,
    /// Reads have made the path read-only below this borrow. The second is the latest to do so.
    pub read_only_below: Option<(Tag, Event)>,
}

/// Why an access is not allowed.
pub(crate) enum Breach {
    WriteThroughShared,
    Ended { borrow: Tag, by: Event, through: Tag },
    MadeReadOnly { borrow: Tag, wrote: Event, by: Event },
    Protected(Violation),
}

impl Rights {
    pub fn access(
        &mut self,
        borrows: &Borrows,
        tag: Tag,
        bytes: &Range<u64>,
        event: Event,
    ) -> Result<(), Breach> {
        let is_write = event.action.is_write();
        match borrows.claim(tag) {
            Some(Claim::Unknown) => return Ok(()),
            Some(Claim::Shared) if is_write => return Err(Breach::WriteThroughShared),
            Some(Claim::Shared | Claim::Mut | Claim::Box) | None => {}
        }
        for last in self.last_writes.within(bytes).flatten() {
            last.allows(borrows, tag, is_write)?;
        }
        self.check_protectors(borrows, tag, bytes, event).map_err(Breach::Protected)?;

        if is_write {
            self.record_write(borrows, tag, bytes, event);
        } else {
            self.record_read(borrows, tag, bytes, event);
        }
        Ok(())
    }

    pub fn weight(&self) -> usize {
        self.last_writes.weight(0) + size_of_val(self.protectors.as_slice())
    }

    fn record_write(&mut self, borrows: &Borrows, through: Tag, bytes: &Range<u64>, event: Event) {
        let first_newer = borrows.next_tag();
        let write = LastWrite { event, through, first_newer, read_only_below: None };
        self.last_writes.change(bytes, |last| *last = Some(write));
    }

    fn record_read(&mut self, borrows: &Borrows, tag: Tag, bytes: &Range<u64>, event: Event) {
        // The read leaves the path of a write at its elder, and so misses all below that.
        let takes_a_right = |last: &LastWrite| last.elder(borrows, tag) < last.lowest_writer();
        if !self.last_writes.within(bytes).flatten().any(takes_a_right) {
            return;
        }
        self.last_writes.change(bytes, |last| {
            if let Some(last) = last
                && takes_a_right(last)
            {
                last.read_only_below = Some((last.elder(borrows, tag), event));
            }
        });
    }
}

impl LastWrite {
    /// A borrow that is newer than the write has lost nothing yet. It stands or falls with its
    /// *elder*, the nearest of its ancestors that was there for the write.
    fn elder(&self, borrows: &Borrows, tag: Tag) -> Tag {
        borrows.first_older_than(self.first_newer, tag)
    }

    fn lowest_writer(&self) -> Tag {
        self.read_only_below.map_or(self.through, |(tag, _)| tag)
    }

    fn allows(&self, borrows: &Borrows, tag: Tag, is_write: bool) -> Result<(), Breach> {
        let elder = self.elder(borrows, tag);
        if !borrows.goes_through(self.through, elder) {
            return Err(Breach::Ended { borrow: elder, by: self.event, through: self.through });
        }

        // Tree Borrows has no such exception, but the older model, Stacked Borrows, lets a `*mut`
        // write again after a read. Much code counts on that, and Rust has not chosen.
        let is_excused = borrows.get(elder).is_some_and(|borrow| borrow.has_raw_pointer);
        match self.read_only_below {
            Some((lowest, by)) if is_write && elder > lowest && !is_excused => {
                Err(Breach::MadeReadOnly { borrow: elder, wrote: self.event, by })
            }
            _ => Ok(()),
        }
    }
}
