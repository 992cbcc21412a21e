//! The faults that no one access has: each is wrong only because of another that came before it.
//!
//! To find them, an allocation keeps a [`History`], which every access is held against and then
//! added to. `aliasing` keeps one half of it, and `races` the other. Most allocations never get
//! one: nothing can go wrong until there is a reference, or a second thread.

use base::{Aliasing, Origin};

use crate::aliasing::Rights;
use crate::machine::{Fallible, Machine};
use crate::memory::{Allocation, Word};
use crate::races::Accesses;

#[derive(Clone, Default)]
pub(crate) struct History {
    pub rights: Rights,
    pub accesses: Accesses,
}

/// What is done to some bytes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Read,
    Write,
    AtomicRead,
    AtomicWrite,
    /// A reference to them is made, which counts as a read.
    Borrow,
    /// It counts as a write.
    Free,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Event {
    pub action: Action,
    pub at: Origin,
}

impl History {
    /// About how many of the interpreter's own bytes it takes.
    pub fn weight(&self) -> u64 {
        (size_of::<History>() + self.rights.weight() + self.accesses.weight()) as u64
    }
}

impl Action {
    pub fn is_write(self) -> bool {
        matches!(self, Action::Write | Action::AtomicWrite | Action::Free)
    }

    pub fn is_atomic(self) -> bool {
        matches!(self, Action::AtomicRead | Action::AtomicWrite)
    }
}

impl Machine<'_> {
    /// Whether an access to this allocation is worth a call of [`Self::check_history`].
    #[inline]
    pub fn keeps_history_of(&self, allocation: &Allocation) -> bool {
        allocation.history.is_some() || (self.clocks.has_threads() && allocation.can_be_shared())
    }

    #[inline(never)]
    pub fn check_history(&mut self, pointer: Word, size: u64, action: Action) -> Fallible {
        if self.is_looking || size == 0 {
            return Ok(());
        }
        // The first call of a thread is set up, and the exit status read, with no stack.
        let Some(at) = self.blamed_origin() else { return Ok(()) };

        let event = Event { action, at };
        if self.clocks.has_threads() {
            self.check_for_race(pointer, size, event)?;
        }
        if self.checks.aliasing != Aliasing::Off {
            self.check_rights(pointer, size, event)?;
        }
        Ok(())
    }

    /// The user's code that the current step is a part of. Failing that, the library's.
    pub fn blamed_origin(&self) -> Option<Origin> {
        self.stack.last().map(|frame| frame.users_origin().unwrap_or_else(|| frame.origin()))
    }
}
