//! Lifetimes in the solver. A lifetime is called a *region* here, as in rustc.
//!
//! Type checking erases them. The checks of items and the borrow checker put their questions with
//! the lifetimes in place, and on the way to each answer the solver notes what must outlive what:
//!
//! ```text
//! &'1 str: Any        impl<T: 'static> Any for T        notes  &'1 str: 'static
//! ```
//!
//! [`Constraints`] collects the notes in a graph, and finds those that ask for more than the item's
//! signature promises.
//!
//! To prove something `for<'a>`, a *placeholder* is put in for `'a`: a lifetime of which nothing is
//! known. The proof is good only if it needs nothing of the placeholder.

mod assumptions;
mod constraints;
mod free;
mod graph;
mod leak_check;
mod outlives;
mod unmet;
mod variables;

pub(crate) use constraints::holds_with_lifetimes;
pub use constraints::{Constraint, Constraints};
pub use graph::Reach;
pub use outlives::declared_bounds;
pub use types::outlives::{Category, ConstraintCause};
pub use unmet::Unmet;
pub(crate) use variables::Regions;
pub use variables::{Outlives, RegionKind, Rule};
