//! Threads of the operating system.

mod context;
mod local;
mod scope;
mod spawn;

pub(crate) use self::context::Context;
pub(crate) use self::local::local_key;
pub use self::local::{AccessError, LocalKey};
pub use self::scope::{Scope, ScopedJoinHandle, scope};
pub use self::spawn::{Builder, JoinHandle, spawn};
use crate::alloc::{SystemBox, SystemList};
use crate::any::Any;
use crate::num::NonZero;
use crate::ptr::NonNull;
use crate::sync::atomic::Ordering::{Relaxed, SeqCst};
use crate::sync::atomic::{AtomicU32, AtomicU64};
use crate::time::{Duration, Instant};
use crate::{fmt, io, sys};

/// What a thread returned, or else the payload of its panic.
pub type Result<T> = crate::result::Result<T, Box<dyn Any + Send>>;

/// A number that no other thread of the process has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[nonzero]
pub struct ThreadId(u64);

/// A handle to a thread.
// It counts its own copies, since an `Arc` would call the program's allocator.
pub struct Thread(NonNull<Identity>);

unsafe impl Send for Thread {}
unsafe impl Sync for Thread {}

struct Identity {
    handles: AtomicU64,
    id: ThreadId,
    name: Option<SystemList<u8>>,
    /// One if `unpark` has been called since `park` last returned.
    permit: AtomicU32,
}

static NEXT_ID: AtomicU64 = AtomicU64::new(1);

impl Clone for Thread {
    fn clone(&self) -> Thread {
        self.identity().handles.fetch_add(1, Relaxed);
        Thread(self.0)
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        if self.identity().handles.fetch_sub(1, SeqCst) == 1 {
            drop(SystemBox(self.0.as_ptr()));
        }
    }
}

impl Thread {
    pub(crate) fn new(name: Option<&str>) -> Thread {
        let name = name.map(|name| {
            let mut copy = SystemList::default();
            for byte in name.bytes() {
                copy.push(byte);
            }
            copy
        });
        let id = ThreadId(NEXT_ID.fetch_add(1, SeqCst));
        let identity = Identity { handles: AtomicU64::new(1), id, name, permit: AtomicU32::new(0) };
        Thread(unsafe { NonNull::new_unchecked(SystemBox::leak(identity)) })
    }

    fn identity(&self) -> &Identity {
        unsafe { self.0.as_ref() }
    }

    /// The thread's number.
    pub fn id(&self) -> ThreadId {
        self.identity().id
    }

    /// The name that the thread was given.
    pub fn name(&self) -> Option<&str> {
        Some(unsafe { str::from_utf8_unchecked(self.identity().name.as_deref()?) })
    }

    /// Wakes the thread from `park`, or makes its next `park` return at once.
    pub fn unpark(&self) {
        self.identity().permit.store(1, SeqCst);
        sys::wake_one(&self.identity().permit);
    }
}

impl fmt::Debug for Thread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Thread")
            .field("id", &self.id())
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}

/// The thread that calls this.
pub fn current() -> Thread {
    Context::current().thread.clone()
}

/// Whether this thread is in the course of a panic.
pub fn panicking() -> bool {
    if !crate::panicking::HAS_PANICKED.load(SeqCst) {
        return false;
    }
    let context = Context::current();
    !context.panic.get().is_null() || context.is_reporting.get()
}

/// Sleeps until this thread is unparked.
pub fn park() {
    let permit = &Context::current().thread.identity().permit;
    while permit.swap(0, SeqCst) == 0 {
        sys::wait(permit, 0, None);
    }
}

/// Like `park`, for no longer than `limit`.
pub fn park_timeout(limit: Duration) {
    let permit = &Context::current().thread.identity().permit;
    sys::wait(permit, 0, Some(limit));
    permit.store(0, SeqCst);
}

/// Sleeps for at least `time`.
pub fn sleep(time: Duration) {
    let (start, never_changed) = (Instant::now(), AtomicU32::new(0));
    while sys::wait(&never_changed, 0, Some(time.saturating_sub(start.elapsed()))) {}
}

/// `park_timeout`, in milliseconds.
#[deprecated = "use `park_timeout`"]
pub fn park_timeout_ms(millis: u32) {
    park_timeout(Duration::from_millis(millis.into()))
}

/// `sleep`, in milliseconds.
#[deprecated = "use `sleep`"]
pub fn sleep_ms(millis: u32) {
    sleep(Duration::from_millis(millis.into()))
}

/// Lets another thread run.
pub fn yield_now() {
    unsafe { sys::process::sched_yield() };
}

/// How many threads can run at once.
pub fn available_parallelism() -> io::Result<NonZero<usize>> {
    let count = sys::process::processor_count().map_err(io::Error::from_raw_os_error)?;
    Ok(NonZero::new(count).expect("this thread is running on something"))
}
