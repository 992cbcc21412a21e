//! What every stage shares: names, places in the source, and the three ways a stage speaks.
//!
//! A stage speaks through [`Diagnostic`]s when the program is wrong, through [`Reasons`] when
//! it takes a decision, and through a [`Listing`] when it is asked to show its output. All three
//! point back at the source with an [`Anchor`].
//!
//! **Invariant:** nothing here depends on an address, on the order in which values were
//! interned or on the host, so two runs print and emit the same bytes.
//!
//! rustc keeps these in `rustc_span`, `rustc_errors` and `rustc_data_structures`. It has no
//! journal and no common listing.

mod claim;
mod def_id;
mod diagnostic;
mod hash;
pub mod intern;
mod journal;
pub mod limits;
pub mod listing;
mod native_library;
mod options;
mod origin;
mod source;
mod span;
mod stage_id;
mod suggestion;
mod symbol;
pub mod target;
mod words;

use rustc_hash::FxBuildHasher;

pub use claim::{Claim, Effect, Fact, LoanName};
pub use def_id::DefId;
pub use diagnostic::{Diagnostic, Label, Level, counted, near_names, with_article};
pub use hash::stable_hash;
pub use intern::Interned;
pub use journal::{Outcome, Reason, Reasons};
pub use listing::{Class, Listing, Noise, Printer, Prints};
pub use native_library::NativeLibrary;
pub use options::{Aliasing, Checks, CrateType, Edition, LintLevel, MacroCrate, Options};
pub use origin::{Anchor, HirId, Origin, Part};
pub use source::{LineColumn, SourceFile};
pub use span::{Expansion, Mark, Span, SyntaxContext};
pub use stage_id::StageId;
pub use suggestion::{Applicability, Edge, Edit, Suggestion};
pub use symbol::Symbol;
pub use target::{Arch, Processor, Target};
pub use words::in_a_row;

/// A `Vec` for what is nearly always short, such as the children of a node. Up to four elements
/// need no allocation.
pub type Few<T> = smallvec::SmallVec<[T; 4]>;

/// `vec!` for a [`Few`].
#[macro_export]
macro_rules! few {
    ($($element:expr),*) => { $crate::Few::from_slice(&[$($element),*]) };
}

/// A map for looking things up. Use [`IndexMap`] for one that is iterated.
pub type HashMap<K, V> = rustc_hash::FxHashMap<K, V>;
/// A set for looking things up. Use [`IndexSet`] for one that is iterated.
pub type HashSet<T> = rustc_hash::FxHashSet<T>;
/// A map that remembers the order of insertion.
pub type IndexMap<K, V> = indexmap::IndexMap<K, V, FxBuildHasher>;
/// A set that remembers the order of insertion.
pub type IndexSet<T> = indexmap::IndexSet<T, FxBuildHasher>;

/// Stops the compiler because one of its own invariants is broken. Never for a user's mistake.
#[macro_export]
macro_rules! bug {
    ($($message:tt)*) => { panic!($($message)*) };
}

/// Runs one level of a recursion whose depth the program decides, growing the stack if need be.
pub fn with_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(256 * 1024, 4 * 1024 * 1024, work)
}
