//! A pthread mutex that its holder may take again, as when a `Display` impl prints.

use crate::cell::UnsafeCell;
use crate::intrinsics::{atomic_load, atomic_store};

/// Room for a `pthread_mutex_t`. All zeros is an unlocked one.
type RawMutex = [u64; 8];

unsafe extern "C" {
    fn pthread_self() -> usize;
    fn pthread_mutex_lock(mutex: *mut RawMutex) -> i32;
    fn pthread_mutex_unlock(mutex: *mut RawMutex) -> i32;
}

pub(crate) struct ReentrantLock {
    mutex: UnsafeCell<RawMutex>,
    owner: UnsafeCell<usize>,
}

unsafe impl Sync for ReentrantLock {}

impl ReentrantLock {
    pub(crate) const fn new() -> ReentrantLock {
        ReentrantLock { mutex: UnsafeCell::new([0; 8]), owner: UnsafeCell::new(0) }
    }

    /// `None` means that this thread holds the lock already, further up its stack.
    pub(crate) fn lock(&self) -> Option<Held<'_>> {
        unsafe {
            if atomic_load::<usize>(self.owner.get()) == pthread_self() {
                return None;
            }
            pthread_mutex_lock(self.mutex.get());
            atomic_store(self.owner.get(), pthread_self());
        }
        Some(Held(self))
    }
}

pub(crate) struct Held<'a>(&'a ReentrantLock);

impl Drop for Held<'_> {
    fn drop(&mut self) {
        unsafe {
            atomic_store(self.0.owner.get(), 0usize);
            pthread_mutex_unlock(self.0.mutex.get());
        }
    }
}
