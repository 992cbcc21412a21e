//! A reference that is an argument must keep its rights until the call returns, used or not.
//!
//! ```text
//! fn f(a: &mut u8, p: *mut u8) {
//!     *a = 1;
//!     unsafe { *p = 2 };        undefined if p points to *a, although a is not used again
//! }
//! ```
//!
//! This is what the back end tells LLVM with `noalias`, and LLVM may then swap the two writes.

use std::ops::Range;

use base::Origin;

use super::rights::{LastWrite, Rights};
use super::tree::{Borrows, Claim, Tag};
use crate::history::{Action, Event};
use crate::machine::{Fallible, Frame, Machine};
use crate::memory::Word;

/// An access is held against so many of the newest, so that a deep recursion stays quick.
const PROTECTORS_CHECKED: usize = 16;

#[derive(Clone)]
pub(super) struct Protector {
    pub tag: Tag,
    number: u64,
    bytes: Range<u64>,
    parameter: Origin,
    /// The latest read that did not go through it. After that, it must not write those bytes.
    foreign_read: Option<(Range<u64>, Event)>,
}

/// What a frame keeps, to find its protector again.
#[derive(Clone, Copy)]
pub(crate) struct Protection {
    /// It has the provenance of the allocation, so it stays the same when borrows are collected.
    target: Word,
    number: u64,
}

pub(crate) struct Violation {
    pub borrow: Tag,
    pub parameter: Origin,
    /// If the fault is in a pair of a read and a write: the one that came first.
    pub earlier: Option<Event>,
}

impl Machine<'_> {
    pub(super) fn protect(&mut self, pointer: Word, size: u64, parameter: Origin) -> Fallible {
        let tag = Tag::of(pointer);
        let number = self.memory.with_history(pointer, size, |history, bytes, _| {
            let protectors = &mut history.rights.protectors;
            let number = protectors.last().map_or(0, |newest| newest.number + 1);
            protectors.push(Protector { tag, number, bytes, parameter, foreign_read: None });
            number
        })?;

        let provenance = pointer.provenance.map(|it| self.memory.borrows.owner_of(it));
        let target = Word { provenance, ..pointer };
        self.frame().protections.push(Protection { target, number });
        Ok(())
    }

    /// The call has returned, or a panic has left it.
    pub fn end_protections(&mut self, frame: &Frame) {
        for &Protection { target, number } in frame.protections.iter().rev() {
            // This fails if the target was another thread's local, and has died first.
            _ = self.memory.with_history(target, 0, |history, _, _| {
                let protectors = &mut history.rights.protectors;
                if let Some(position) = protectors.iter().rposition(|it| it.number == number) {
                    protectors.remove(position);
                }
                if protectors.is_empty() {
                    protectors.shrink_to_fit();
                }
            });
        }
    }
}

impl Rights {
    pub(super) fn check_protectors(
        &mut self,
        borrows: &Borrows,
        tag: Tag,
        bytes: &Range<u64>,
        event: Event,
    ) -> Result<(), Violation> {
        for protector in self.protectors.iter_mut().rev().take(PROTECTORS_CHECKED) {
            let Some(common) = overlap(&protector.bytes, bytes) else { continue };
            let Protector { tag: borrow, parameter, .. } = *protector;
            let violation = |earlier| Err(Violation { borrow, parameter, earlier });
            let is_write = event.action.is_write();
            if !is_write && borrows.claim(borrow) == Some(Claim::Shared) {
                continue;
            }

            let is_foreign = !borrows.goes_through(tag, borrow);
            if event.action == Action::Free || (is_foreign && is_write) {
                return violation(None);
            }

            // A foreign read and a write of its own do not go together, in either order.
            if is_foreign {
                let is_own = |last: &&LastWrite| borrows.goes_through(last.through, borrow);
                if let Some(own) = self.last_writes.within(&common).flatten().find(is_own) {
                    return violation(Some(own.event));
                }
                protector.foreign_read = Some((common, event));
            } else if let Some((read_bytes, read)) = &protector.foreign_read
                && is_write
                && overlap(read_bytes, &common).is_some()
            {
                return violation(Some(*read));
            }
        }
        Ok(())
    }
}

fn overlap(a: &Range<u64>, b: &Range<u64>) -> Option<Range<u64>> {
    let common = a.start.max(b.start)..a.end.min(b.end);
    (!common.is_empty()).then_some(common)
}
