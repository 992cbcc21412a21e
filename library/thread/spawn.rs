//! Starting a thread, and waiting for what it returns.

use super::scope::Membership;
use super::{Context, Result, Thread};
use crate::alloc::SystemBox;
use crate::cell::UnsafeCell;
use crate::sync::Arc;
use crate::sys::process::{name_this_thread, pthread_detach, pthread_join, start_thread};
use crate::{fmt, io, mem, panic, ptr};

const DEFAULT_STACK_SIZE: usize = 2 * 1024 * 1024;

/// Runs `body` on a new thread.
pub fn spawn<F, T>(body: F) -> JoinHandle<T>
where
    F: FnOnce() -> T + Send + 'static,
    T: Send + 'static,
{
    Builder::new().spawn(body).expect("failed to spawn thread")
}

/// The settings for a new thread.
#[derive(Debug)]
pub struct Builder {
    name: Option<String>,
    stack_size: Option<usize>,
}

impl Builder {
    /// No name, and the usual stack.
    pub fn new() -> Builder {
        Builder { name: None, stack_size: None }
    }

    /// Names the thread, for its panic messages.
    pub fn name(self, name: String) -> Builder {
        Builder { name: Some(name), ..self }
    }

    /// Sets the size of the stack, in bytes.
    pub fn stack_size(self, size: usize) -> Builder {
        Builder { stack_size: Some(size), ..self }
    }

    /// Runs `body` on a new thread.
    pub fn spawn<F, T>(self, body: F) -> io::Result<JoinHandle<T>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        unsafe { self.spawn_in(None, body) }
    }

    /// Like `spawn`. The caller sees to it that what `body` borrows outlives the thread.
    pub unsafe fn spawn_unchecked<F: FnOnce() -> T + Send, T: Send>(
        self,
        body: F,
    ) -> io::Result<JoinHandle<T>> {
        unsafe { self.spawn_in(None, body) }
    }

    pub(super) unsafe fn spawn_in<F: FnOnce() -> T, T>(
        self,
        scope: Option<Membership>,
        body: F,
    ) -> io::Result<JoinHandle<T>> {
        let outcome = Arc::new(Outcome { result: UnsafeCell::new(None), scope });
        let theirs = Arc::clone(&outcome);
        let main = move || {
            let result = panic::catch(body);
            unsafe { *theirs.result.get() = Some(result) };
        };
        let (thread, native) = unsafe { self.start(Box::new(main))? };
        Ok(JoinHandle { thread, native, outcome })
    }

    unsafe fn start(self, main: Box<dyn FnOnce() + '_>) -> io::Result<(Thread, Native)> {
        let has_nul = self.name.as_ref().is_some_and(|name| name.contains('\0'));
        assert!(!has_nul, "thread name may not contain interior null bytes");
        let thread = Thread::new(self.name.as_deref());
        let context = Context::new(thread.clone(), Context::current().capture.clone());
        let start = SystemBox::leak(Start { context, main });
        let stack_size = self.stack_size.unwrap_or(DEFAULT_STACK_SIZE);
        match unsafe { start_thread(stack_size, thread_main, start as *mut u8) } {
            Ok(native) => Ok((thread, Native(native))),
            Err(error) => {
                drop(SystemBox(start));
                Err(io::Error::from_raw_os_error(error))
            }
        }
    }
}

struct Start<'a> {
    context: Context,
    main: Box<dyn FnOnce() + 'a>,
}

extern "C" fn thread_main(start: *mut u8) -> *mut u8 {
    let Start { context, main } = unsafe { start.cast::<Start<'_>>().read() };
    unsafe { crate::sys::free(start) };
    if let Some(name) = context.thread.name() {
        name_this_thread(name);
    }
    crate::sys::stack_overflow::with_spare_stack(|| context.enter(main));
    ptr::null_mut()
}

/// Shared by a thread and its handle. The handle reads it only once the thread has ended.
struct Outcome<T> {
    result: UnsafeCell<Option<Result<T>>>,
    /// Dropped after the result, which may borrow from the scope.
    scope: Option<Membership>,
}

impl<T> Drop for Outcome<T> {
    fn drop(&mut self) {
        if let (Some(Err(_)), Some(scope)) = (self.result.get_mut(), &self.scope) {
            scope.note_panic();
        }
    }
}

/// The system's handle. Unless it is joined, the thread is left to clean up after itself.
pub(crate) struct Native(pub(crate) usize);

impl Drop for Native {
    fn drop(&mut self) {
        unsafe { pthread_detach(self.0) };
    }
}

/// The right to wait for a thread.
pub struct JoinHandle<T> {
    thread: Thread,
    pub(crate) native: Native,
    outcome: Arc<Outcome<T>>,
}

unsafe impl<T> Send for JoinHandle<T> {}
unsafe impl<T> Sync for JoinHandle<T> {}

impl<T> JoinHandle<T> {
    /// The thread.
    pub fn thread(&self) -> &Thread {
        &self.thread
    }

    /// Waits for the thread to end.
    pub fn join(self) -> Result<T> {
        let error = unsafe { pthread_join(self.native.0, 0) };
        assert!(error == 0, "failed to join thread: {}", io::Error::from_raw_os_error(error));
        mem::forget(self.native);
        unsafe { (*self.outcome.result.get()).take() }.expect("the thread left its result")
    }

    /// Whether `join` would return at once.
    pub fn is_finished(&self) -> bool {
        Arc::strong_count(&self.outcome) == 1
    }
}

impl<T> fmt::Debug for JoinHandle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JoinHandle").finish_non_exhaustive()
    }
}
