//! Work that is done once, however many threads ask for it at the same time.

use super::atomic::AtomicU32;
use super::atomic::Ordering::SeqCst;
use crate::cell::{Cell, UnsafeCell};
use crate::panic::{RefUnwindSafe, UnwindSafe};
use crate::{fmt, sys};

const NOT_BEGUN: u32 = 0;
const RUNNING: u32 = 1;
const POISONED: u32 = 2;
const DONE: u32 = 3;

/// Remembers whether a piece of work has been done.
pub struct Once(AtomicU32);

/// The older spelling of `Once::new()`.
#[deprecated = "use `Once::new()`"]
pub const ONCE_INIT: Once = Once::new();

/// What `call_once_force` tells its closure.
#[derive(Debug)]
pub struct OnceState {
    poisoned: bool,
}

impl !Sync for OnceState {}
impl !RefUnwindSafe for OnceState {}

impl OnceState {
    /// Whether an earlier try panicked.
    pub fn is_poisoned(&self) -> bool {
        self.poisoned
    }
}

/// Publishes how the work ended, even during a panic.
struct Finish<'a> {
    once: &'a Once,
    state: u32,
}

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.once.0.store(self.state, SeqCst);
        sys::wake_all(&self.once.0);
    }
}

impl Once {
    /// Work that has not begun.
    pub const fn new() -> Once {
        Once(AtomicU32::new(NOT_BEGUN))
    }

    /// Whether the work is done.
    #[inline]
    pub fn is_completed(&self) -> bool {
        self.0.load(SeqCst) == DONE
    }

    /// Does `work` unless it is done. If another thread is doing it, this waits.
    pub fn call_once<F: FnOnce()>(&self, work: F) {
        self.call_once_force(|state| {
            assert!(!state.poisoned, "Once instance has previously been poisoned");
            work()
        })
    }

    /// Like `call_once`, but it tries again after a panic.
    pub fn call_once_force<F: FnOnce(&OnceState)>(&self, work: F) {
        if !self.is_completed()
            && let Some(state) = self.begin()
        {
            let mut finish = Finish { once: self, state: POISONED };
            work(&state);
            finish.state = DONE;
        }
    }

    /// Claims the work, or waits until another thread has done it.
    fn begin(&self) -> Option<OnceState> {
        loop {
            match self.0.load(SeqCst) {
                DONE => return None,
                RUNNING => drop(sys::wait(&self.0, RUNNING, None)),
                state if self.0.compare_exchange(state, RUNNING, SeqCst, SeqCst).is_ok() => {
                    return Some(OnceState { poisoned: state == POISONED });
                }
                _ => {}
            }
        }
    }

    /// Waits until some other thread has done the work.
    pub fn wait(&self) {
        while let state @ (NOT_BEGUN | RUNNING) = self.0.load(SeqCst) {
            sys::wait(&self.0, state, None);
        }
        self.call_once(|| {})
    }

    /// Like `wait`, but it waits on after a panic.
    pub fn wait_force(&self) {
        while let state @ ..DONE = self.0.load(SeqCst) {
            sys::wait(&self.0, state, None);
        }
    }
}

impl fmt::Debug for Once {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Once").finish_non_exhaustive()
    }
}

/// A `OnceCell` that threads can share.
pub struct OnceLock<T> {
    once: Once,
    value: UnsafeCell<Option<T>>,
}

unsafe impl<T: Send + Sync> Sync for OnceLock<T> {}
impl<T: RefUnwindSafe + UnwindSafe> RefUnwindSafe for OnceLock<T> {}

impl<T> OnceLock<T> {
    /// An empty cell.
    pub const fn new() -> Self {
        OnceLock { once: Once::new(), value: UnsafeCell::new(None) }
    }

    /// The value, if there is one yet.
    pub fn get(&self) -> Option<&T> {
        if self.once.is_completed() { unsafe { (*self.value.get()).as_ref() } } else { None }
    }

    /// The value for writing, if there is one yet.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.value.get_mut().as_mut()
    }

    /// The value, which `make` provides if no thread has yet.
    pub fn get_or_init<F: FnOnce() -> T>(&self, make: F) -> &T {
        self.once.call_once_force(|_| {
            let value = make();
            unsafe { *self.value.get() = Some(value) }
        });
        self.get().expect("the cell is full")
    }

    /// The value, once another thread has provided it.
    pub fn wait(&self) -> &T {
        self.once.wait_force();
        self.get().expect("the cell is full")
    }

    /// Empties the cell.
    pub fn take(&mut self) -> Option<T> {
        self.once = Once::new();
        self.value.get_mut().take()
    }

    /// Unwraps the value, if there is one.
    pub fn into_inner(mut self) -> Option<T> {
        self.take()
    }
}

crate::cell::once_traits!(OnceLock);
crate::cell::lazy_value!(LazyLock, OnceLock);

// Only the thread that won the `Once` touches the function.
unsafe impl<T: Send + Sync, F: Send> Sync for LazyLock<T, F> {}
impl<T: RefUnwindSafe + UnwindSafe, F: UnwindSafe> RefUnwindSafe for LazyLock<T, F> {}

// Rust's has a destructor, so what it borrows must outlive it.
impl<T, F> Drop for LazyLock<T, F> {
    fn drop(&mut self) {}
}
