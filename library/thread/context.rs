//! Everything that the library keeps for each thread. The system stores only the pointer to it.
//!
//! Asking the system takes a call, so where the back end gives each thread a word of its own, that
//! holds a copy of the pointer.

use super::Thread;
use super::local::Locals;
use crate::alloc::SystemBox;
use crate::cell::Cell;
use crate::panicking::InFlight;
use crate::sync::atomic::{AtomicU32, Ordering};
use crate::sync::{Arc, Mutex};
use crate::{intrinsics, ptr, sys};

/// Where a test's output goes in place of the standard streams.
pub(crate) type Capture = Arc<Mutex<String>>;

pub(crate) struct Context {
    pub(super) thread: Thread,
    pub(super) locals: Locals,
    pub(crate) capture: Option<Capture>,
    /// The innermost panic that is unwinding, or null.
    pub(crate) panic: Cell<*mut InFlight>,
    /// Whether the panic hook is running.
    pub(crate) is_reporting: Cell<bool>,
}

const NO_KEY: u32 = u32::MAX;

/// Under this the system keeps each thread's pointer.
static KEY: AtomicU32 = AtomicU32::new(NO_KEY);

/// It is made on first use, since in a library for C nothing of ours runs first.
fn key() -> u32 {
    let known = KEY.load(Ordering::Acquire);
    if known != NO_KEY {
        return known;
    }
    let mut new = NO_KEY;
    unsafe { sys::pthread_key_create(&raw mut new, 0) };
    match KEY.compare_exchange(NO_KEY, new, Ordering::Release, Ordering::Acquire) {
        Ok(_) => new,
        Err(first) => first,
    }
}

/// It is never inlined, so that one back end compiles all the code that writes the word.
#[inline(never)]
fn make_current(context: *const Context) {
    unsafe { sys::pthread_setspecific(key(), context as *mut u8) };
    let word = intrinsics::thread_word();
    if !word.is_null() {
        unsafe { *word = context.cast() };
    }
}

impl Context {
    pub(crate) fn new(thread: Thread, capture: Option<Capture>) -> Context {
        Context {
            thread,
            locals: Locals::default(),
            capture,
            panic: Cell::new(ptr::null_mut()),
            is_reporting: Cell::new(false),
        }
    }

    /// Makes this the current context while `body` runs, which must not unwind.
    pub(crate) fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        let outer = unsafe { sys::pthread_getspecific(key()) };
        make_current(&raw const self);
        let result = body();
        self.drop_locals();
        make_current(outer as *const Context);
        result
    }

    /// Runs the destructors of this thread's `thread_local!` values.
    pub(crate) fn drop_locals(&self) {
        self.locals.destroy()
    }

    /// The current context if it can be found with no call, or else null.
    #[inline]
    pub(super) fn at_hand() -> *const Context {
        let word = intrinsics::thread_word();
        if word.is_null() { ptr::null() } else { unsafe { *word as *const Context } }
    }

    /// A thread that C code started gets its context here, and keeps it for good.
    pub(crate) fn current() -> &'static Context {
        unsafe {
            let mut context = sys::pthread_getspecific(key()) as *mut Context;
            if context.is_null() {
                context = SystemBox::leak(Context::new(Thread::new(None), None));
                make_current(context);
            }
            &*context
        }
    }
}
