//! Iterators that wrap another iterator. The methods of `Iterator` build them.

mod combine;
mod filter;
mod flatten;
mod limit;
mod map;
mod peekable;
mod position;

pub use self::combine::{Chain, Zip, zip};
pub use self::filter::{Filter, FilterMap, SkipWhile, TakeWhile};
pub use self::flatten::{FlatMap, Flatten, Flattening};
pub use self::limit::{Skip, StepBy, Take};
pub use self::map::{Cloned, Copied, Map};
pub use self::peekable::Peekable;
pub use self::position::{Enumerate, Rev};
