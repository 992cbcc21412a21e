//! Everything that the library keeps for each thread. The system stores only the pointer to it.

use super::Thread;
use super::local::Locals;
use crate::alloc::SystemBox;
use crate::cell::Cell;
use crate::panicking::InFlight;
use crate::sync::atomic::{AtomicU32, Ordering};
use crate::sync::{Arc, Mutex};
use crate::{ptr, sys};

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
        unsafe { sys::pthread_setspecific(key(), &raw const self as *mut u8) };
        let result = body();
        self.drop_locals();
        unsafe { sys::pthread_setspecific(key(), outer) };
        result
    }

    /// Runs the destructors of this thread's `thread_local!` values.
    pub(crate) fn drop_locals(&self) {
        self.locals.destroy()
    }

    /// A thread that C code started gets its context here, and keeps it for good.
    pub(crate) fn current() -> &'static Context {
        unsafe {
            let mut context = sys::pthread_getspecific(key()) as *mut Context;
            if context.is_null() {
                context = SystemBox::leak(Context::new(Thread::new(None), None));
                sys::pthread_setspecific(key(), context as *mut u8);
            }
            &*context
        }
    }
}
