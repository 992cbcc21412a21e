//! The traits behind operators, calls, `?` and the end of a scope.

mod arithmetic;
mod async_function;
mod control_flow;
mod function;
mod place;
mod range;
pub(crate) mod scalars;

pub use self::arithmetic::*;
pub use self::async_function::{AsyncFn, AsyncFnMut, AsyncFnOnce};
pub use self::control_flow::{ControlFlow, FromResidual, Try};
pub use self::function::{Fn, FnMut, FnOnce};
pub use self::place::{CoerceUnsized, Deref, DerefMut, Index, IndexMut};
pub(crate) use self::range::bounds;
pub use self::range::{
    Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive,
};

/// A destructor.
#[lang = "drop"]
pub trait Drop {
    /// Runs when the value goes away, before its fields are dropped.
    fn drop(&mut self);
}
