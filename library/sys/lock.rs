//! Waiting, and the locks built on it.
//!
//! The kernel offers one thing, the futex: sleep unless a number in memory has changed, and wake
//! those who sleep on it. A lock that nobody is waiting for never enters the kernel.

use crate::cell::Cell;
use crate::marker::PhantomData;
use crate::sync::atomic::Ordering::SeqCst;
use crate::sync::atomic::{AtomicU32, AtomicUsize};
use crate::time::Duration;

const FUTEX: isize = if cfg!(target_arch = "x86_64") { 202 } else { 98 };
const FUTEX_WAIT: usize = 128;
const FUTEX_WAKE: usize = 129;

unsafe extern "C" {
    fn pthread_self() -> usize;
    fn syscall(
        number: isize,
        word: *mut u32,
        operation: usize,
        value: u32,
        timeout: *const [i64; 2],
    ) -> isize;
}

/// Sleeps if `word` is still `expected`. It may wake for no reason. False means that time ran out.
pub(crate) fn wait(word: &AtomicU32, expected: u32, timeout: Option<Duration>) -> bool {
    let timeout = timeout
        .map(|time| [time.as_secs().min(i64::MAX as u64) as i64, time.subsec_nanos() as i64]);
    let timeout = match &timeout {
        Some(time) => time as *const [i64; 2],
        None => crate::ptr::null(),
    };
    let result = unsafe { syscall(FUTEX, word.as_ptr(), FUTEX_WAIT, expected, timeout) };
    result == 0 || super::last_error() != super::ETIMEDOUT
}

pub(crate) fn wake_one(word: &AtomicU32) {
    unsafe { syscall(FUTEX, word.as_ptr(), FUTEX_WAKE, 1, crate::ptr::null()) };
}

pub(crate) fn wake_all(word: &AtomicU32) {
    unsafe { syscall(FUTEX, word.as_ptr(), FUTEX_WAKE, i32::MAX as u32, crate::ptr::null()) };
}

const FREE: u32 = 0;
const HELD: u32 = 1;
const CONTENDED: u32 = 2;

pub(crate) struct Lock(AtomicU32);

impl Lock {
    pub(crate) const fn new() -> Lock {
        Lock(AtomicU32::new(FREE))
    }

    #[inline]
    pub(crate) fn try_lock(&self) -> bool {
        self.0.compare_exchange(FREE, HELD, SeqCst, SeqCst).is_ok()
    }

    #[inline]
    pub(crate) fn lock(&self) {
        if !self.try_lock() {
            while self.0.swap(CONTENDED, SeqCst) != FREE {
                wait(&self.0, CONTENDED, None);
            }
        }
    }

    #[inline]
    pub(crate) fn unlock(&self) {
        if self.0.swap(FREE, SeqCst) == CONTENDED {
            wake_one(&self.0);
        }
    }
}

/// A lock that its holder may take again, as when a `Display` impl prints.
pub(crate) struct ReentrantLock {
    lock: Lock,
    owner: AtomicUsize,
    depth: Cell<usize>,
}

unsafe impl Sync for ReentrantLock {}

impl ReentrantLock {
    pub(crate) const fn new() -> ReentrantLock {
        ReentrantLock { lock: Lock::new(), owner: AtomicUsize::new(0), depth: Cell::new(0) }
    }

    pub(crate) fn lock(&self) -> Held<'_> {
        self.try_lock().unwrap_or_else(|| {
            self.lock.lock();
            self.enter()
        })
    }

    pub(crate) fn try_lock(&self) -> Option<Held<'_>> {
        let is_mine = self.owner.load(SeqCst) == unsafe { pthread_self() };
        if is_mine || self.lock.try_lock() { Some(self.enter()) } else { None }
    }

    fn enter(&self) -> Held<'_> {
        self.owner.store(unsafe { pthread_self() }, SeqCst);
        self.depth.set(self.depth.get() + 1);
        Held(self, PhantomData)
    }
}

/// The raw pointer keeps it on the thread that took the lock.
pub(crate) struct Held<'a>(&'a ReentrantLock, PhantomData<*const ()>);

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.0.depth.set(self.0.depth.get() - 1);
        if self.0.depth.get() == 0 {
            self.0.owner.store(0, SeqCst);
            self.0.lock.unlock();
        }
    }
}
