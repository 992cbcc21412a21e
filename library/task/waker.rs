//! How a future asks to be polled again.
//!
//! A waker is a trait object put together by hand: a pointer, and a table of four functions that
//! know what it points to. `Wake` fills in the table for an `Arc`.

use crate::marker::PhantomData;
use crate::mem::ManuallyDrop;
use crate::ptr;
use crate::sync::Arc;

/// The two halves of a waker, with no destructor.
#[derive(Debug, PartialEq)]
pub struct RawWaker {
    data: *const (),
    vtable: &'static RawWakerVTable,
}

impl RawWaker {
    /// Each function of `vtable` will be given `data`.
    pub const fn new(data: *const (), vtable: &'static RawWakerVTable) -> RawWaker {
        RawWaker { data, vtable }
    }
}

/// What a waker does when it is cloned, woken or dropped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RawWakerVTable {
    clone: unsafe fn(*const ()) -> RawWaker,
    wake: unsafe fn(*const ()),
    wake_by_ref: unsafe fn(*const ()),
    drop: unsafe fn(*const ()),
}

impl RawWakerVTable {
    /// `wake` and `drop` use the data up. The other two leave it.
    #[promotable]
    pub const fn new(
        clone: unsafe fn(*const ()) -> RawWaker,
        wake: unsafe fn(*const ()),
        wake_by_ref: unsafe fn(*const ()),
        drop: unsafe fn(*const ()),
    ) -> Self {
        RawWakerVTable { clone, wake, wake_by_ref, drop }
    }
}

/// Tells an executor that a task can go on.
#[derive(Debug)]
pub struct Waker(RawWaker);

unsafe impl Send for Waker {}
unsafe impl Sync for Waker {}

static IDLE_TABLE: RawWakerVTable =
    RawWakerVTable::new(|data| RawWaker::new(data, &IDLE_TABLE), drop, drop, drop);
static IDLE: Waker = Waker(RawWaker::new(ptr::null(), &IDLE_TABLE));

impl Waker {
    /// The caller promises that the functions suit `data`, on any thread.
    pub const unsafe fn new(data: *const (), vtable: &'static RawWakerVTable) -> Waker {
        Waker(RawWaker { data, vtable })
    }

    /// As `new`.
    pub const unsafe fn from_raw(raw: RawWaker) -> Waker {
        Waker(raw)
    }

    /// A waker that does nothing.
    pub const fn noop() -> &'static Waker {
        &IDLE
    }

    /// Wakes the task, and uses the waker up.
    pub fn wake(self) {
        let this = ManuallyDrop::new(self);
        unsafe { (this.vtable().wake)(this.data()) }
    }

    /// Wakes the task.
    pub fn wake_by_ref(&self) {
        unsafe { (self.vtable().wake_by_ref)(self.data()) }
    }

    /// Whether the two are known to wake the same task.
    pub fn will_wake(&self, other: &Waker) -> bool {
        self.data() == other.data() && ptr::eq(self.vtable(), other.vtable())
    }

    /// The pointer.
    pub fn data(&self) -> *const () {
        self.0.data
    }

    /// The functions.
    pub fn vtable(&self) -> &'static RawWakerVTable {
        self.0.vtable
    }
}

impl Clone for Waker {
    fn clone(&self) -> Waker {
        Waker(unsafe { (self.vtable().clone)(self.data()) })
    }
}

impl Drop for Waker {
    fn drop(&mut self) {
        unsafe { (self.vtable().drop)(self.data()) }
    }
}

/// A task whose `Arc` can become a `Waker`.
pub trait Wake {
    /// Wakes the task.
    fn wake(self: Arc<Self>);

    /// As `wake`, but the pointer is kept.
    fn wake_by_ref(self: &Arc<Self>) {
        Self::wake(Arc::clone(self))
    }
}

/// The waker that owns one count of the `Arc<W>` at `task`.
fn counted<W: Wake>(task: *const ()) -> RawWaker {
    fn owned<W>(task: *const ()) -> Arc<W> {
        unsafe { Arc::from_raw(task.cast()) }
    }
    let vtable = &const {
        RawWakerVTable::new(
            |task| {
                unsafe { Arc::<W>::increment_strong_count(task.cast()) };
                counted::<W>(task)
            },
            |task| W::wake(owned(task)),
            |task| W::wake_by_ref(&ManuallyDrop::new(owned(task))),
            |task| drop(owned::<W>(task)),
        )
    };
    RawWaker::new(task, vtable)
}

impl<W: Wake + Send + Sync + 'static> From<Arc<W>> for RawWaker {
    fn from(task: Arc<W>) -> RawWaker {
        counted::<W>(Arc::into_raw(task).cast())
    }
}

impl<W: Wake + Send + Sync + 'static> From<Arc<W>> for Waker {
    fn from(task: Arc<W>) -> Waker {
        Waker(RawWaker::from(task))
    }
}

/// What a future is told when it is polled. It stays on its thread.
#[derive(Debug)]
#[lang = "Context"]
pub struct Context<'a> {
    waker: &'a Waker,
    not_send: PhantomData<*mut &'a ()>,
}

impl<'a> Context<'a> {
    /// The context of the task that `waker` wakes.
    pub const fn from_waker(waker: &'a Waker) -> Self {
        Context { waker, not_send: PhantomData }
    }

    /// The waker of the task.
    pub const fn waker(&self) -> &'a Waker {
        self.waker
    }
}
