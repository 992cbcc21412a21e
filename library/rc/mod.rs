//! Shared ownership by counting references.
//!
//! ```text
//! Rc ----> | strong | weak | value |  <---- Weak
//! ```
//!
//! The value is dropped with the last strong pointer, and the block is freed with the last weak
//! one. The strong pointers together hold one weak count, which keeps the block alive for them.
//!
//! `Rc` and `Arc` differ only in whether the counts are atomic, so macros define both.

mod conversions;
mod strong;
mod weak;

pub(crate) use self::conversions::pointer_conversions;
pub(crate) use self::strong::strong_pointer;
pub(crate) use self::weak::weak_pointer;
use crate::cell::Cell;

/// A count that only one thread sees.
struct Count(Cell<usize>);

impl Count {
    #[inline]
    fn new(count: usize) -> Count {
        Count(Cell::new(count))
    }

    #[inline]
    fn get(&self) -> usize {
        self.0.get()
    }

    #[inline]
    fn set(&self, count: usize) {
        self.0.set(count)
    }

    #[inline]
    fn increment(&self) {
        // Pointers can be forgotten, so a count could wrap round and free a value that is in use.
        // With the store before the test, LLVM can fold a loop of these into one step.
        let count = intrinsics::wrapping_add(self.get(), 1);
        self.set(count);
        if count == LOCKED {
            intrinsics::abort()
        }
    }

    /// No other thread can be holding the lock.
    #[inline]
    fn increment_when_unlocked(&self) {
        self.increment()
    }

    #[inline]
    fn increment_unless_zero(&self) -> bool {
        let is_alive = self.get() != 0;
        if is_alive {
            self.increment();
        }
        is_alive
    }

    /// Says whether the count reached zero.
    #[inline]
    fn decrement(&self) -> bool {
        self.set(self.get() - 1);
        self.get() == 0
    }

    /// Changes the count if it is `old`, and says whether it was.
    #[inline]
    fn change(&self, old: usize, new: usize) -> bool {
        let matches = self.get() == old;
        if matches {
            self.set(new);
        }
        matches
    }
}

strong_pointer!(Rc);
weak_pointer!(Rc);
pointer_conversions!(Rc);
