//! Mutation through a shared reference.

mod unsafe_cell;

pub use self::unsafe_cell::UnsafeCell;
