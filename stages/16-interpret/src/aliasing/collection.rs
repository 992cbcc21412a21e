//! Forgets the borrows that no pointer holds, so that a long run needs no more room than a short.
//!
//! ```text
//! x ─── 1 ─── (2) ─── 3 ─── (4)        =>        x ─── 1 ─── 2
//! ```
//!
//! Those that stay are numbered afresh, in the same order, and every pointer is given its new tag.
//! What was done through a forgotten borrow is put down to its *heir*, the nearest ancestor that
//! stays. An allocation that is left with no borrow forgets its writes too: they can end none.

use std::mem;

use base::HashSet;

use super::rights::Rights;
use super::tree::{Borrow, Borrows, Tag};
use crate::machine::Machine;
use crate::memory::Provenance;

/// So many new borrows bring on a collection. Where there is much memory to search, it takes one
/// more for each so many bytes, so that the search has a fixed cost for each borrow.
const BORROWS_BETWEEN_COLLECTIONS: usize = 1 << 13;
const BYTES_SEARCHED_FOR_A_BORROW: usize = 16;

/// What becomes of each old tag.
struct Renaming {
    heirs: Vec<Tag>,
    /// The new tag of the first borrow that stays, from this one on.
    successors: Vec<Tag>,
}

impl Machine<'_> {
    /// It must be called between steps, when every pointer is in memory or in a thread.
    pub fn collect_borrows_if_due(&mut self) {
        let borrows = &self.memory.borrows;
        if borrows.list.len() < borrows.allowance + BORROWS_BETWEEN_COLLECTIONS {
            return;
        }

        let mut is_held = vec![false; borrows.next_tag().index()];
        let searched = self.visit_tags(|tag| is_held[tag.index()] = true);

        let renaming = self.memory.borrows.keep_only(&is_held);
        self.visit_tags(|tag| *tag = renaming.heirs[tag.index()]);
        self.update_histories(&renaming);

        let borrows = &mut self.memory.borrows;
        borrows.allowance = 2 * borrows.list.len() + searched / BYTES_SEARCHED_FOR_A_BORROW;
    }

    fn update_histories(&mut self, renaming: &Renaming) {
        let kept = self.memory.borrows.list.iter();
        let borrowed: HashSet<Provenance> = kept.map(|node| node.borrow.allocation).collect();

        self.memory.retain_histories(|allocation, history| {
            if borrowed.contains(&allocation) {
                history.rights.rename_writes(renaming);
                return true;
            }
            history.rights = Rights::default();
            !history.accesses.is_empty()
        });
    }

    /// Visits the tag in every pointer and every protector. Gives the number of bytes searched.
    fn visit_tags(&mut self, mut visit: impl FnMut(&mut Tag)) -> usize {
        let mut searched = 0;
        for allocation in self.memory.allocations_mut() {
            searched += 1 + allocation.bytes.len();
            for byte in &mut allocation.bytes {
                visit_tag_in(&mut byte.provenance, &mut visit);
            }
            for protector in allocation.history.iter_mut().flat_map(|it| &mut it.rights.protectors)
            {
                visit(&mut protector.tag);
            }
        }
        self.visit_pointers_of_threads(|pointer| visit_tag_in(&mut pointer.provenance, &mut visit));
        searched
    }
}

fn visit_tag_in(provenance: &mut Option<Provenance>, visit: &mut impl FnMut(&mut Tag)) {
    let mut tag = provenance.map_or(Tag::OWNER, Tag::within);
    if tag != Tag::OWNER {
        visit(&mut tag);
        *provenance = Some(tag.provenance());
    }
}

impl Borrows {
    /// A parent comes before its children, so one pass is enough.
    fn keep_only(&mut self, is_held: &[bool]) -> Renaming {
        let mut heirs = vec![Tag::OWNER];
        let mut successors = vec![Tag::OWNER];
        // Whether a forgotten borrow, from this one up to its heir, had a raw pointer.
        let mut hides_raw_pointer = vec![false];

        for (node, &is_held) in mem::take(&mut self.list).into_iter().zip(&is_held[1..]) {
            let old = node.borrow;
            let parent = heirs[old.parent.index()];
            let is_hidden_above = hides_raw_pointer[old.parent.index()];
            successors.push(self.next_tag());
            hides_raw_pointer.push(!is_held && (old.has_raw_pointer || is_hidden_above));
            if !is_held {
                heirs.push(parent);
                continue;
            }

            heirs.push(self.add(Borrow { parent, ..old }));
            // It was made from that raw pointer, and must keep the exception which that has.
            if is_hidden_above {
                self.note_raw_pointer(parent);
            }
        }
        successors.push(self.next_tag());
        Renaming { heirs, successors }
    }
}

impl Rights {
    fn rename_writes(&mut self, Renaming { heirs, successors }: &Renaming) {
        self.last_writes.change_all(|last| {
            let Some(last) = last else { return };
            last.through = heirs[last.through.index()];
            last.first_newer = successors[last.first_newer.index()];
            if let Some((lowest, _)) = &mut last.read_only_below {
                *lowest = heirs[lowest.index()];
            }
        });
    }
}
