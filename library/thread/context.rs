//! Everything that the library keeps for each thread. The system stores only the pointer to it.

use super::Thread;
use super::local::Locals;
use crate::cell::Cell;
use crate::panicking::InFlight;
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

static mut KEY: u32 = 0;

impl Context {
    /// Must be called once, before anything else here.
    pub(crate) unsafe fn initialize() {
        unsafe { sys::pthread_key_create(&raw mut KEY, 0) };
    }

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
        let outer = unsafe { sys::pthread_getspecific(KEY) };
        unsafe { sys::pthread_setspecific(KEY, &raw const self as *mut u8) };
        let result = body();
        self.drop_locals();
        unsafe { sys::pthread_setspecific(KEY, outer) };
        result
    }

    /// Runs the destructors of this thread's `thread_local!` values.
    pub(crate) fn drop_locals(&self) {
        self.locals.destroy()
    }

    /// A thread that C code started gets its context here, and keeps it for good.
    pub(crate) fn current() -> &'static Context {
        unsafe {
            let mut context = sys::pthread_getspecific(KEY) as *mut Context;
            if context.is_null() {
                context = Box::into_raw(Box::new(Context::new(Thread::new(None), None)));
                sys::pthread_setspecific(KEY, context as *mut u8);
            }
            &*context
        }
    }
}
