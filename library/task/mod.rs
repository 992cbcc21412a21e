//! What passes between a future and the executor that polls it: a `Context` in, a `Poll` out.

mod poll;
mod waker;

pub use self::poll::{Poll, ready};
pub use self::waker::{Context, RawWaker, RawWakerVTable, Wake, Waker};
