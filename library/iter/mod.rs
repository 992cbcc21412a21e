//! Lazy sequences. `for x in e { body }` means:
//!
//! ```text
//! let mut iter = IntoIterator::into_iter(e);
//! while let Some(x) = Iterator::next(&mut iter) { body }
//! ```

mod adapters;
mod range;
mod sources;
mod traits;
pub(crate) mod wrapper;

pub use self::adapters::*;
pub use self::range::Step;
pub use self::sources::*;
pub use self::traits::*;
