//! Threads that may borrow local variables, because `scope` waits for them all.

use super::{Builder, JoinHandle, Result, Thread};
use crate::marker::PhantomData;
use crate::sync::Arc;
use crate::sync::atomic::Ordering::{Relaxed, SeqCst};
use crate::sync::atomic::{AtomicBool, AtomicU32};
use crate::{io, panic, sys};

#[derive(Debug, Default)]
struct Tally {
    running: AtomicU32,
    has_unseen_panic: AtomicBool,
}

/// Keeps a scope open for as long as it exists.
pub(super) struct Membership(Arc<Tally>);

impl Membership {
    pub(super) fn note_panic(&self) {
        self.0.has_unseen_panic.store(true, SeqCst)
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        if self.0.running.fetch_sub(1, SeqCst) == 1 {
            sys::wake_one(&self.0.running);
        }
    }
}

/// Where scoped threads are started.
#[derive(Debug)]
pub struct Scope<'scope, 'env: 'scope> {
    tally: Arc<Tally>,
    invariant: PhantomData<(&'scope mut &'scope (), &'env mut &'env ())>,
}

impl panic::RefUnwindSafe for Scope<'_, '_> {}

/// Calls `body`, then waits for the threads that it started. Panics if one did and was not joined.
#[track_caller]
pub fn scope<'env, F, T>(body: F) -> T
where
    F: for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> T,
{
    let scope = Scope { tally: Arc::default(), invariant: PhantomData };
    let result = panic::catch(|| body(&scope));
    while let running @ 1.. = scope.tally.running.load(SeqCst) {
        sys::wait(&scope.tally.running, running, None);
    }
    match result {
        Err(payload) => panic::resume_unwind(payload),
        Ok(_) if scope.tally.has_unseen_panic.load(SeqCst) => panic!("a scoped thread panicked"),
        Ok(value) => value,
    }
}

impl<'scope, 'env> Scope<'scope, 'env> {
    /// Runs `body` on a new thread.
    pub fn spawn<F, T>(&'scope self, body: F) -> ScopedJoinHandle<'scope, T>
    where
        F: FnOnce() -> T + Send + 'scope,
        T: Send + 'scope,
    {
        Builder::new().spawn_scoped(self, body).expect("failed to spawn thread")
    }
}

impl Builder {
    /// Runs `body` on a new thread of `scope`.
    pub fn spawn_scoped<'scope, 'env, F, T>(
        self,
        scope: &'scope Scope<'scope, 'env>,
        body: F,
    ) -> io::Result<ScopedJoinHandle<'scope, T>>
    where
        F: FnOnce() -> T + Send + 'scope,
        T: Send + 'scope,
    {
        scope.tally.running.fetch_add(1, Relaxed);
        let handle = unsafe { self.spawn_in(Some(Membership(Arc::clone(&scope.tally))), body)? };
        Ok(ScopedJoinHandle(handle, PhantomData))
    }
}

/// The right to wait for a scoped thread.
pub struct ScopedJoinHandle<'scope, T>(JoinHandle<T>, PhantomData<Box<dyn FnOnce() + 'scope>>);

unsafe impl<T: Send> Send for ScopedJoinHandle<'_, T> {}
unsafe impl<T: Send> Sync for ScopedJoinHandle<'_, T> {}

impl<T> ScopedJoinHandle<'_, T> {
    /// The thread.
    pub fn thread(&self) -> &Thread {
        self.0.thread()
    }

    /// Waits for the thread to end.
    pub fn join(self) -> Result<T> {
        self.0.join()
    }

    /// Whether `join` would return at once.
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }
}

impl<T> crate::fmt::Debug for ScopedJoinHandle<'_, T> {
    fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
        f.debug_struct("ScopedJoinHandle").finish_non_exhaustive()
    }
}
