//! Data for many readers or one writer. Readers give way to a waiting writer, or it might starve.

use super::atomic::AtomicU32;
use super::atomic::Ordering::SeqCst;
use super::poison::*;
use crate::cell::UnsafeCell;
use crate::ops::DerefMut;
use crate::ptr::NonNull;
use crate::{fmt, mem, sys, thread};

const WRITING: u32 = 1 << 31;

/// Some thread is asleep. Whoever frees the lock clears this and wakes them all.
const AWAITED: u32 = 1 << 30;

/// Guards can be forgotten, and the count of readers must not run over into those two bits.
const MOST_READERS: u32 = AWAITED - 1;

/// The two flags, and below them the number of readers.
struct State(AtomicU32);

impl State {
    /// Adds `claim`, unless one of the `obstacles` is set. The error is the state that was seen.
    fn try_claim(&self, claim: u32, obstacles: u32) -> Result<u32, u32> {
        self.0.fetch_update(SeqCst, SeqCst, |state| {
            let is_free = state & obstacles == 0 && state != MOST_READERS;
            is_free.then(|| state + claim)
        })
    }

    fn claim(&self, claim: u32, obstacles: u32) {
        while let Err(seen) = self.try_claim(claim, obstacles) {
            assert!(
                claim == WRITING || seen != MOST_READERS,
                "too many active read locks on RwLock"
            );
            if self.0.compare_exchange(seen, seen | AWAITED, SeqCst, SeqCst).is_ok() {
                sys::wait(&self.0, seen | AWAITED, None);
            }
        }
    }

    fn release(&self, claim: u32) {
        let old =
            self.0.update(
                SeqCst,
                SeqCst,
                |state| if state - claim == AWAITED { 0 } else { state - claim },
            );
        if old - claim == AWAITED {
            sys::wake_all(&self.0);
        }
    }
}

/// A lock that can be shared for reading, and the data that it protects.
pub struct RwLock<T: ?Sized> {
    state: State,
    poison: Poison,
    data: UnsafeCell<T>,
}

unsafe impl<T: ?Sized + Send + Sync> Sync for RwLock<T> {}

impl<T> RwLock<T> {
    /// An unlocked lock.
    pub const fn new(data: T) -> RwLock<T> {
        RwLock {
            state: State(AtomicU32::new(0)),
            poison: Poison::new(),
            data: UnsafeCell::new(data),
        }
    }
}

impl<T: ?Sized> RwLock<T> {
    /// Waits until there is no writer.
    pub fn read(&self) -> LockResult<RwLockReadGuard<'_, T>> {
        self.state.claim(1, WRITING | AWAITED);
        self.poison.check(self.read_guard())
    }

    /// Like `read`, without waiting.
    pub fn try_read(&self) -> TryLockResult<RwLockReadGuard<'_, T>> {
        self.state.try_claim(1, WRITING | AWAITED).map_err(|_| TryLockError::WouldBlock)?;
        Ok(self.poison.check(self.read_guard())?)
    }

    /// Waits until there is no reader or writer.
    pub fn write(&self) -> LockResult<RwLockWriteGuard<'_, T>> {
        self.state.claim(WRITING, u32::MAX);
        self.write_guard()
    }

    /// Like `write`, without waiting.
    pub fn try_write(&self) -> TryLockResult<RwLockWriteGuard<'_, T>> {
        self.state.try_claim(WRITING, u32::MAX).map_err(|_| TryLockError::WouldBlock)?;
        Ok(self.write_guard()?)
    }

    fn read_guard(&self) -> RwLockReadGuard<'_, T> {
        let data = unsafe { NonNull::new_unchecked(self.data.get()) };
        RwLockReadGuard { state: &self.state, data }
    }

    fn write_guard(&self) -> LockResult<RwLockWriteGuard<'_, T>> {
        self.poison.check(RwLockWriteGuard { lock: self, was_panicking: thread::panicking() })
    }
}

lock_basics!(RwLock, try_read);

/// Proof that a lock is held for reading.
pub struct RwLockReadGuard<'a, T: ?Sized + 'a> {
    state: &'a State,
    /// Unlike a reference to the whole lock, this lets the lifetimes in `T` be shortened.
    data: NonNull<T>,
}

/// Proof that a lock is held for writing.
pub struct RwLockWriteGuard<'a, T: ?Sized + 'a> {
    lock: &'a RwLock<T>,
    was_panicking: bool,
}

guard_basics!(RwLockReadGuard, |guard| guard.data.as_ptr());
guard_basics!(RwLockWriteGuard, |guard| guard.lock.data.get());

impl<'a, T: ?Sized> RwLockWriteGuard<'a, T> {
    /// Becomes a reader, with no chance for another writer in between.
    pub fn downgrade(this: Self) -> RwLockReadGuard<'a, T> {
        let lock = this.lock;
        mem::forget(this);
        lock.state.0.store(1, SeqCst);
        sys::wake_all(&lock.state.0);
        lock.read_guard()
    }
}

impl<T: ?Sized> DerefMut for RwLockWriteGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        unsafe { &mut *self.lock.data.get() }
    }
}

impl<T: ?Sized> Drop for RwLockReadGuard<'_, T> {
    fn drop(&mut self) {
        self.state.release(1)
    }
}

impl<T: ?Sized> Drop for RwLockWriteGuard<'_, T> {
    fn drop(&mut self) {
        self.lock.poison.leave(self.was_panicking);
        self.lock.state.release(WRITING);
    }
}
