//! Sleeping until another thread has changed what a mutex protects.

use super::atomic::AtomicU32;
use super::atomic::Ordering::SeqCst;
use super::{LockResult, Mutex, MutexGuard, PoisonError};
use crate::time::{Duration, Instant};
use crate::{fmt, sys};

/// A place to wait for news.
#[derive(Default)]
pub struct Condvar {
    /// Counts the notices. A waiter reads it under the mutex, and so cannot miss a later one.
    notices: AtomicU32,
    waiters: AtomicU32,
}

/// How a wait with a time limit ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitTimeoutResult(bool);

impl WaitTimeoutResult {
    /// Whether time ran out.
    pub fn timed_out(&self) -> bool {
        self.0
    }
}

impl Condvar {
    /// One that nobody waits on.
    pub const fn new() -> Condvar {
        Condvar { notices: AtomicU32::new(0), waiters: AtomicU32::new(0) }
    }

    fn sleep(&self, lock: &sys::Lock, limit: Option<Duration>) -> WaitTimeoutResult {
        self.waiters.fetch_add(1, SeqCst);
        let seen = self.notices.load(SeqCst);
        lock.unlock();
        let is_woken = sys::wait(&self.notices, seen, limit);
        self.waiters.fetch_sub(1, SeqCst);
        lock.lock();
        WaitTimeoutResult(!is_woken)
    }

    /// Lets go of the mutex, sleeps until notified, and takes it again. It may wake for no reason.
    pub fn wait<'a, T>(&self, guard: MutexGuard<'a, T>) -> LockResult<MutexGuard<'a, T>> {
        let mutex = guard.lock;
        self.sleep(&mutex.raw, None);
        mutex.poison.check(guard)
    }

    /// Waits for as long as `condition` holds.
    pub fn wait_while<'a, T, F: FnMut(&mut T) -> bool>(
        &self,
        mut guard: MutexGuard<'a, T>,
        mut condition: F,
    ) -> LockResult<MutexGuard<'a, T>> {
        while condition(&mut *guard) {
            guard = self.wait(guard)?;
        }
        Ok(guard)
    }

    /// Like `wait`, for no longer than `limit`.
    pub fn wait_timeout<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        limit: Duration,
    ) -> LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)> {
        let mutex = guard.lock;
        let result = self.sleep(&mutex.raw, Some(limit));
        mutex.poison.check((guard, result))
    }

    /// Like `wait_timeout`. The `bool` is false if the time ran out.
    #[deprecated = "use `wait_timeout`"]
    pub fn wait_timeout_ms<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        millis: u32,
    ) -> LockResult<(MutexGuard<'a, T>, bool)> {
        let mutex = guard.lock;
        let result = self.sleep(&mutex.raw, Some(Duration::from_millis(millis.into())));
        mutex.poison.check((guard, !result.timed_out()))
    }

    /// Like `wait_while`, for no longer than `limit`.
    pub fn wait_timeout_while<'a, T, F: FnMut(&mut T) -> bool>(
        &self,
        mut guard: MutexGuard<'a, T>,
        limit: Duration,
        mut condition: F,
    ) -> LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)> {
        let start = Instant::now();
        while condition(&mut *guard) {
            let Some(left) = limit.checked_sub(start.elapsed()) else {
                return Ok((guard, WaitTimeoutResult(true)));
            };
            guard = self.wait_timeout(guard, left)?.0;
        }
        Ok((guard, WaitTimeoutResult(false)))
    }

    /// Wakes one waiter.
    pub fn notify_one(&self) {
        self.notify(sys::wake_one)
    }

    /// Wakes every waiter.
    pub fn notify_all(&self) {
        self.notify(sys::wake_all)
    }

    fn notify(&self, wake: fn(&AtomicU32)) {
        if self.waiters.load(SeqCst) > 0 {
            self.notices.fetch_add(1, SeqCst);
            wake(&self.notices);
        }
    }
}

impl fmt::Debug for Condvar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Condvar").finish_non_exhaustive()
    }
}

/// A point that no thread passes until a set number have reached it.
#[derive(Debug)]
pub struct Barrier {
    size: usize,
    arrivals: Mutex<usize>,
    opened: Condvar,
}

/// What `Barrier::wait` tells each thread.
#[derive(Debug)]
pub struct BarrierWaitResult {
    is_leader: bool,
}

impl BarrierWaitResult {
    /// True for exactly one thread of each group.
    pub fn is_leader(&self) -> bool {
        self.is_leader
    }
}

impl Barrier {
    /// A barrier for groups of `size` threads.
    pub const fn new(size: usize) -> Barrier {
        Barrier {
            size: if size == 0 { 1 } else { size },
            arrivals: Mutex::new(0),
            opened: Condvar::new(),
        }
    }

    /// Waits for the rest of the group.
    pub fn wait(&self) -> BarrierWaitResult {
        let mut arrivals = self.arrivals.lock().unwrap_or_else(PoisonError::into_inner);
        *arrivals += 1;
        let full = (*arrivals).next_multiple_of(self.size);
        let is_leader = *arrivals == full;
        if is_leader {
            self.opened.notify_all();
        }
        drop(self.opened.wait_while(arrivals, |arrivals| *arrivals < full));
        BarrierWaitResult { is_leader }
    }
}
