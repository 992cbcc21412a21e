//! The course of a panic: print the message, put the payload where
//! `catch_unwind` will look for it, and unwind.

use crate::any::Any;
use crate::fmt::{self, Arguments, Debug};
use crate::panic::{self, Location};
use crate::panic_info::PanicInfo;
use crate::sync::atomic::{AtomicBool, Ordering};
use crate::sys::unwind;
use crate::thread::Context;

pub(crate) type Payload = Box<dyn Any + Send>;

/// A panic under way. A destructor that it runs may start and catch another, so they form a stack.
pub(crate) struct InFlight {
    header: unwind::Header,
    payload: Payload,
    outer: *mut InFlight,
}

#[lang = "panic"]
#[track_caller]
#[cold]
pub const fn panic(message: &'static str) -> ! {
    panic_fmt(fmt::rt::text(message))
}

/// `panic`, for a message that may not last as long as the panic does.
#[track_caller]
#[cold]
pub const fn panic_with_copy(message: &str) -> ! {
    panic!("{}", message)
}

/// `panic!(payload)` before edition 2021. In a constant, the payload can only be text.
#[track_caller]
#[cold]
pub const fn panic_with<M: Any + Send>(payload: M) -> ! {
    if crate::any::is_same::<M, &'static str>() {
        panic(unsafe { crate::mem::transmute_copy(&payload) })
    }
    panic::panic_any(payload)
}

/// Constant evaluation stops at a call of this function, so its body need not be constant.
#[lang = "panic_fmt"]
#[track_caller]
#[cold]
pub const fn panic_fmt(message: Arguments<'_>) -> ! {
    __rust_panic_handler(&PanicInfo { message, location: Location::caller() })
}

/// A program without `std` has a `#[panic_handler]` with this symbol, which the linker prefers.
#[unsafe(no_mangle)]
#[inline(never)]
fn __rust_panic_handler(info: &PanicInfo<'_>) -> ! {
    match info.message.as_str() {
        Some(text) => begin(Box::new(text), info.location),
        None => begin(Box::new(fmt::format(info.message)), info.location),
    }
}

/// `panic!("{}", value)`, which is the only formatting that a constant may do.
#[track_caller]
#[cold]
pub const fn panic_display<T: fmt::Display>(value: &T) -> ! {
    panic_fmt(format_args!("{}", *value))
}

#[lang = "panic_bounds_check"]
#[track_caller]
#[cold]
pub fn panic_bounds_check(index: usize, len: usize) -> ! {
    panic!("index out of bounds: the len is {} but the index is {}", len, index)
}

#[lang = "panic_cannot_unwind"]
#[cold]
pub fn panic_cannot_unwind() -> ! {
    crate::io::report(format_args!("thread caused non-unwinding panic. aborting."));
    crate::process::abort()
}

/// `message` holds the caller's own message, if there is one.
#[track_caller]
pub fn assert_failed<T: Debug + ?Sized, U: Debug + ?Sized>(
    operator: &str,
    left: &T,
    right: &U,
    message: &[Arguments<'_>],
) -> ! {
    report_assertion(operator, &left, &right, message)
}

#[track_caller]
#[cold]
fn report_assertion(
    operator: &str,
    left: &dyn Debug,
    right: &dyn Debug,
    message: &[Arguments<'_>],
) -> ! {
    // A program without `std` may have no heap to put a text together in.
    let (colon, message) = match message {
        [message] => (": ", *message),
        _ => ("", fmt::rt::text("")),
    };
    panic!(
        "assertion `left {} right` failed{}{}\n  left: {:?}\n right: {:?}",
        operator, colon, message, left, right
    )
}

/// Until some thread has panicked, none need look in its context to know that it is not panicking.
pub(crate) static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

pub(crate) fn begin(payload: Payload, location: &Location<'_>) -> ! {
    HAS_PANICKED.store(true, Ordering::Relaxed);
    let context = Context::current();
    if context.is_reporting.replace(true) {
        crate::io::report(format_args!("thread panicked while processing panic. aborting."));
        crate::process::abort()
    }
    panic::report(&*payload, location);
    context.is_reporting.set(false);
    throw(payload)
}

static ABORTS: AtomicBool = AtomicBool::new(false);

/// A program built with `-C panic=abort` calls this first: it has no landing pads to unwind to.
#[lang = "abort_on_panic"]
fn abort_on_panic() {
    ABORTS.store(true, Ordering::Relaxed);
}

pub(crate) fn throw(payload: Payload) -> ! {
    if ABORTS.load(Ordering::Relaxed) {
        crate::process::abort()
    }
    HAS_PANICKED.store(true, Ordering::Relaxed);
    let innermost = &Context::current().panic;
    let panic = InFlight { header: unwind::Header::new(), payload, outer: innermost.get() };
    innermost.set(Box::into_raw(Box::new(panic)));
    unsafe { unwind::start(&raw mut (*innermost.get()).header) }
}

/// Ends the innermost panic, which the caller has just caught.
pub(crate) unsafe fn take_payload() -> Payload {
    let innermost = &Context::current().panic;
    let panic = *unsafe { Box::from_raw(innermost.get()) };
    innermost.set(panic.outer);
    panic.payload
}
