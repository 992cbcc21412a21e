//! Asking for more room than the elements need, and giving it back.

use crate::fmt::{self, Formatter};

/// A collection could not grow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryReserveError {
    reason: &'static str,
}

impl TryReserveError {
    pub(crate) const OVERFLOW: Self =
        TryReserveError { reason: "the computed capacity exceeded the collection's maximum" };
    pub(crate) const REFUSED: Self =
        TryReserveError { reason: "the memory allocator returned an error" };
}

impl fmt::Display for TryReserveError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "memory allocation failed because {}", self.reason)
    }
}

impl crate::error::Error for TryReserveError {}

impl<T> Vec<T> {
    /// Makes room for just `additional` more elements.
    pub fn reserve_exact(&mut self, additional: usize) {
        if additional > self.capacity() - self.len {
            self.buffer.set_capacity(self.len.checked_add(additional).expect("capacity overflow"));
        }
    }

    /// As `reserve`, but failure is an error.
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        if additional <= self.capacity() - self.len {
            return Ok(());
        }
        self.try_reserve_exact(additional.max(self.capacity().saturating_mul(2) - self.len))
    }

    /// As `reserve_exact`, but failure is an error.
    pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), TryReserveError> {
        let needed = self.len.checked_add(additional).ok_or(TryReserveError::OVERFLOW)?;
        if needed <= self.capacity() { Ok(()) } else { self.buffer.try_grow(needed) }
    }

    /// Gives back all spare room.
    pub fn shrink_to_fit(&mut self) {
        self.shrink_to(0);
    }

    /// Gives back spare room, but keeps a capacity of `least`.
    pub fn shrink_to(&mut self, least: usize) {
        let capacity = least.max(self.len);
        if capacity < self.capacity() {
            self.buffer.set_capacity(capacity);
        }
    }
}
