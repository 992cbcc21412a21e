//! Iterators that wrap another iterator. The methods of `Iterator` build them.

mod combine;
mod ending;
mod filter;
mod flatten;
mod limit;
mod map;
mod peekable;
mod position;
mod stateful;

pub use self::combine::{Chain, Zip, zip};
pub use self::filter::{Filter, FilterMap, SkipWhile, TakeWhile};
pub use self::flatten::{FlatMap, Flatten};
pub use self::limit::{Skip, StepBy, Take};
pub use self::map::{Cloned, Copied, Map};
pub use self::peekable::Peekable;
pub use self::position::{Enumerate, Rev};

pub use self::combine::chain;
pub use self::ending::{Cycle, Fuse};
pub use self::stateful::{Inspect, MapWhile, Scan};
use crate::fmt::{self, Debug, Formatter};
use crate::iter::FusedIterator;

/// These adapters end for good if the iterator inside does.
macro_rules! fused_with_inner {
    ($($Name:ident $(<$F:ident>)?),*) => {$(
        impl<I: FusedIterator $(, $F)?> FusedIterator for $Name<I $(, $F)?> where Self: Iterator {}
    )*};
}

fused_with_inner!(Map<F>, Filter<F>, FilterMap<F>, Inspect<F>, SkipWhile<F>, TakeWhile<F>);
fused_with_inner!(Cloned, Copied, Enumerate, Peekable, Rev, Skip, Take);

/// A closure cannot be printed, so these adapters show only the iterator inside.
macro_rules! debug_inner {
    ($($Name:ident<$($F:ident),*>),*) => {$(
        impl<I: Debug, $($F),*> Debug for $Name<I, $($F),*> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($Name)).field("iter", &self.iter).finish()
            }
        }
    )*};
}

debug_inner!(Map<F>, Filter<F>, FilterMap<F>, Inspect<F>, SkipWhile<F>, TakeWhile<F>);
debug_inner!(MapWhile<F>);

impl<I: Debug, S: Debug, F> Debug for Scan<I, S, F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scan").field("iter", &self.iter).field("state", &self.state).finish()
    }
}
