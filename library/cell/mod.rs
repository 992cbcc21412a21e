//! Mutation through a shared reference, on one thread.

mod once;
mod ref_cell;
mod unsafe_cell;
mod value;

pub use self::once::{LazyCell, OnceCell};
pub(crate) use self::once::{debug_contents, lazy_value, once_traits};
pub use self::ref_cell::{BorrowError, BorrowMutError, Ref, RefCell, RefMut};
pub use self::unsafe_cell::UnsafeCell;
pub use self::value::Cell;
use crate::ops::CoerceUnsized;

// A cell around a pointer coerces as the pointer does.
impl<T: CoerceUnsized<U>, U> CoerceUnsized<UnsafeCell<U>> for UnsafeCell<T> {}
impl<T: CoerceUnsized<U>, U> CoerceUnsized<Cell<U>> for Cell<T> {}
