//! Data that one thread at a time may use.

use super::poison::*;
use crate::cell::UnsafeCell;
use crate::ops::DerefMut;
use crate::{fmt, sys, thread};

/// A lock and the data that it protects.
pub struct Mutex<T: ?Sized> {
    pub(super) raw: sys::Lock,
    pub(super) poison: Poison,
    data: UnsafeCell<T>,
}

unsafe impl<T: ?Sized + Send> Sync for Mutex<T> {}

impl<T> Mutex<T> {
    /// An unlocked mutex.
    pub const fn new(data: T) -> Mutex<T> {
        Mutex { raw: sys::Lock::new(), poison: Poison::new(), data: UnsafeCell::new(data) }
    }
}

impl<T: ?Sized> Mutex<T> {
    /// Waits for the lock, and holds it until the guard is dropped.
    pub fn lock(&self) -> LockResult<MutexGuard<'_, T>> {
        self.raw.lock();
        self.guard()
    }

    /// Takes the lock if it is free.
    pub fn try_lock(&self) -> TryLockResult<MutexGuard<'_, T>> {
        if self.raw.try_lock() { Ok(self.guard()?) } else { Err(TryLockError::WouldBlock) }
    }

    fn guard(&self) -> LockResult<MutexGuard<'_, T>> {
        self.poison.check(MutexGuard { lock: self, was_panicking: thread::panicking() })
    }
}

lock_basics!(Mutex, try_lock);

/// Proof that a mutex is held, and the way to its data.
pub struct MutexGuard<'a, T: ?Sized + 'a> {
    pub(super) lock: &'a Mutex<T>,
    was_panicking: bool,
}

guard_basics!(MutexGuard, |guard| guard.lock.data.get());

impl<T: ?Sized> DerefMut for MutexGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        unsafe { &mut *self.lock.data.get() }
    }
}

impl<T: ?Sized> Drop for MutexGuard<'_, T> {
    fn drop(&mut self) {
        self.lock.poison.leave(self.was_panicking);
        self.lock.raw.unlock();
    }
}
