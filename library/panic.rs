//! Catching panics, and knowing where they came from.

use crate::any::Any;
use crate::cell::UnsafeCell;
use crate::ffi::CStr;
use crate::ops::{Deref, DerefMut};
use crate::pin::Pin;
use crate::ptr::NonNull;
use crate::sync::{PoisonError, RwLock};
use crate::task::{Context, Poll};
use crate::{fmt, intrinsics, panicking, thread};

/// A place in the source.
#[lang = "location"]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location<'a> {
    /// It is UTF-8.
    file: &'a CStr,
    line: u32,
    column: u32,
}

impl<'a> Location<'a> {
    /// Where the enclosing `#[track_caller]` function was called, or else here.
    #[track_caller]
    pub const fn caller() -> &'static Location<'static> {
        intrinsics::caller_location()
    }

    /// The path of the file.
    pub const fn file(&self) -> &'a str {
        unsafe { str::from_utf8_unchecked(self.file.to_bytes()) }
    }

    /// The same, for a C function.
    pub const fn file_as_c_str(&self) -> &'a CStr {
        self.file
    }

    /// The line, counted from one.
    pub const fn line(&self) -> u32 {
        self.line
    }

    /// The column, counted from one.
    pub const fn column(&self) -> u32 {
        self.column
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file(), self.line, self.column)
    }
}

impl fmt::Debug for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Location")
            .field("file", &self.file())
            .field("line", &self.line)
            .field("column", &self.column)
            .finish()
    }
}

/// A type that cannot be left half changed, and then seen, by a panic that is caught.
pub auto trait UnwindSafe {}
impl<T: ?Sized> !UnwindSafe for &mut T {}
impl<T: ?Sized + RefUnwindSafe> UnwindSafe for &T {}
impl<T: ?Sized + RefUnwindSafe> UnwindSafe for *const T {}
impl<T: ?Sized + RefUnwindSafe> UnwindSafe for *mut T {}
impl<T: ?Sized + RefUnwindSafe> UnwindSafe for NonNull<T> {}
impl<T: ?Sized + UnwindSafe> UnwindSafe for Box<T> {}

/// A type whose shared references are `UnwindSafe`.
pub auto trait RefUnwindSafe {}
impl<T: ?Sized> !RefUnwindSafe for UnsafeCell<T> {}

/// Vouches that its contents are `UnwindSafe`.
#[derive(Debug, Default)]
pub struct AssertUnwindSafe<T>(pub T);

impl<T> UnwindSafe for AssertUnwindSafe<T> {}
impl<T> RefUnwindSafe for AssertUnwindSafe<T> {}

impl<T> Deref for AssertUnwindSafe<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for AssertUnwindSafe<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<R, F: FnOnce() -> R> FnOnce<()> for AssertUnwindSafe<F> {
    type Output = R;

    fn call_once(self, _: ()) -> R {
        (self.0)()
    }
}

impl<F: Future> Future for AssertUnwindSafe<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        // SAFETY: the wrapper never moves its field while it is pinned.
        unsafe { self.map_unchecked_mut(|wrapper| &mut wrapper.0) }.poll(context)
    }
}

/// Calls `function`, and returns the payload if it panics.
pub fn catch_unwind<F: FnOnce() -> R + UnwindSafe, R>(function: F) -> thread::Result<R> {
    catch(function)
}

pub(crate) fn catch<F: FnOnce() -> R, R>(function: F) -> thread::Result<R> {
    let mut call = Call::<F, R> { function: Some(function), result: None };
    if unsafe { intrinsics::catch_unwind(run_call::<F, R>, &raw mut call as *mut u8) } {
        Err(unsafe { panicking::take_payload() })
    } else {
        Ok(call.result.expect("the call returned"))
    }
}

/// Carries a closure in, and its result out, through the intrinsic's one pointer.
struct Call<F, R> {
    function: Option<F>,
    result: Option<R>,
}

fn run_call<F: FnOnce() -> R, R>(data: *mut u8) {
    let call = unsafe { &mut *(data as *mut Call<F, R>) };
    let function = call.function.take().expect("this runs once");
    call.result = Some(function());
}

/// Unwinds with `payload`, without calling the hook.
pub fn resume_unwind(payload: Box<dyn Any + Send>) -> ! {
    panicking::throw(payload)
}

/// Panics with any value as the payload.
#[track_caller]
pub fn panic_any<M: Any + Send>(payload: M) -> ! {
    panicking::begin(Box::new(payload), Location::caller())
}

/// What the hook is told about a panic.
#[derive(Debug)]
pub struct PanicHookInfo<'a> {
    payload: &'a (dyn Any + Send),
    location: &'a Location<'a>,
}

/// The older name of `PanicHookInfo`.
pub type PanicInfo<'a> = PanicHookInfo<'a>;

impl PanicHookInfo<'_> {
    /// The value that the panic carries.
    pub fn payload(&self) -> &(dyn Any + Send) {
        self.payload
    }

    /// The message, if the payload is text.
    pub fn payload_as_str(&self) -> Option<&str> {
        message_of(self.payload)
    }

    /// Where the panic began.
    pub fn location(&self) -> Option<&Location<'_>> {
        Some(self.location)
    }
}

impl fmt::Display for PanicHookInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "panicked at {}", self.location)?;
        self.payload_as_str().map_or(Ok(()), |message| write!(f, ":\n{message}"))
    }
}

pub(crate) fn message_of(payload: &(dyn Any + Send)) -> Option<&str> {
    match payload.downcast_ref::<&'static str>() {
        Some(text) => Some(*text),
        None => Some(payload.downcast_ref::<String>()?.as_str()),
    }
}

type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;

static HOOK: RwLock<Option<Hook>> = RwLock::new(None);

/// Has `hook` called at the start of every panic, in place of the usual message.
pub fn set_hook(hook: Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>) {
    replace_hook(Some(hook));
}

/// Returns the hook, and goes back to the usual message.
pub fn take_hook() -> Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync> {
    replace_hook(None).unwrap_or_else(|| Box::new(print_message) as Hook)
}

fn replace_hook(hook: Option<Hook>) -> Option<Hook> {
    assert!(!thread::panicking(), "cannot modify the panic hook from a panicking thread");
    crate::mem::replace(&mut *HOOK.write().unwrap_or_else(PoisonError::into_inner), hook)
}

pub(crate) fn report(payload: &(dyn Any + Send), location: &Location<'_>) {
    let info = PanicHookInfo { payload, location };
    match &*HOOK.read().unwrap_or_else(PoisonError::into_inner) {
        Some(hook) => hook(&info),
        None => print_message(&info),
    }
}

fn print_message(info: &PanicHookInfo<'_>) {
    let thread = thread::current();
    let name = thread.name().unwrap_or("<unnamed>");
    let message = info.payload_as_str().unwrap_or("Box<dyn Any>");
    crate::io::report(format_args!("\nthread '{name}' panicked at {}:\n{message}", info.location));
}
