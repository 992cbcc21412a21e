//! How long a result is kept.
//!
//! To follow edits, the engine must keep everything. A plain compile will see no edit, and keeping
//! the tokens, the trees and three forms of MIR for every function would take several times the
//! memory that it needs. So each large result says in its declaration when its last use has come:
//!
//! ```text
//! fn tokens(file) -> LexedFile, lives = Lifespan::until_taken_by::<parse_file>();
//! fn thir_body(owner) -> Arc<Thir>, lives = Lifespan::UntilChecked;
//! ```
//!
//! A wrong lifespan costs time, and never changes an answer: a result that is asked for after it
//! was freed is only computed again.

use base::{CrateType, DefId};

use crate::{Cx, InputQueries, Key, Query};

/// Whether the inputs may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Every result is kept, with a record of what it read, so that an edit redoes little.
    Incremental,
    /// No edit will come. Nothing is recorded, and a result is freed when its [`Lifespan`] ends.
    OneShot,
}

/// When a one-shot compile frees the results of a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifespan {
    WholeCompile,
    /// Whoever asks gets the only copy, and so can change it in place of cloning it.
    UntilTaken,
    /// The same, but only when it is the query of this name that asks.
    UntilTakenBy(&'static str),
    /// Until the driver is [done with the syntax tree](Cx::done_with_syntax).
    UntilSyntaxIsDone,
    /// Until the driver is [done checking](Cx::done_checking) the definition that is the key.
    UntilChecked,
}

impl Lifespan {
    pub const fn until_taken_by<Taker: Query>() -> Lifespan {
        Lifespan::UntilTakenBy(Taker::NAME)
    }
}

impl Cx {
    /// Says that no check of the syntax tree is left. What later stages may still want from it is
    /// asked for now, so that they can have its memory.
    pub fn done_with_syntax(&self) {
        if self.mode == Mode::Incremental {
            return;
        }
        for query in self.providers.queries() {
            query.read_syntax(self);
        }
        for query in self.providers.queries() {
            query.free_syntax(self);
        }
    }

    /// Says that every check of the body `def` has been asked for.
    pub fn done_checking(&self, def: DefId) {
        if self.mode == Mode::Incremental {
            return;
        }
        for query in self.providers.queries() {
            query.free_checked(self, def);
        }
    }

    /// Whether the query that is running takes the results of `Q` for its own.
    pub(crate) fn is_taking<Q: Query>(&self) -> bool {
        match Q::LIFESPAN {
            Lifespan::UntilTaken => true,
            Lifespan::UntilTakenBy(taker) => self.graph.borrow().running_query() == Some(taker),
            Lifespan::WholeCompile | Lifespan::UntilSyntaxIsDone | Lifespan::UntilChecked => false,
        }
    }

    /// Frees a result whose lifespan has ended, unless something is known to need it yet.
    pub(crate) fn free<Q: Query>(&self, key: &Q::Key) {
        let Some(value) = self.graph.borrow().results.value::<Q>(key).cloned() else { return };
        let goes_in_metadata =
            Q::STORAGE.is_some() && self.options().crate_type == CrateType::Library;
        if !goes_in_metadata && !Q::is_kept(self, key, &value) {
            Q::save_remains(self, key);
            self.graph.borrow_mut().results.table::<Q>().remove(key);
        }
    }

    pub(crate) fn read_syntax<Q: Query>(&self) {
        if Q::READS_SYNTAX {
            for key in Q::keys(self) {
                self.get::<Q>(key);
            }
        }
    }

    pub(crate) fn free_syntax<Q: Query>(&self) {
        if Q::LIFESPAN == Lifespan::UntilSyntaxIsDone {
            for key in Q::keys(self) {
                self.free::<Q>(&key);
            }
        }
    }

    pub(crate) fn free_checked<Q: Query>(&self, def: DefId) {
        if Q::LIFESPAN == Lifespan::UntilChecked
            && let Some(key) = Q::Key::from_def(def)
        {
            self.free::<Q>(&key);
        }
    }
}
