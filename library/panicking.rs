//! The course of a panic: print the message, put the payload where
//! `catch_unwind` will look for it, and unwind.

use crate::any::Any;
use crate::fmt::{self, Arguments, Debug};
use crate::panic::Location;
use crate::sys::{self, unwind};

pub(crate) type Payload = Box<dyn Any + Send>;

/// A panic under way. A destructor that it runs may start and catch another, so they form a stack.
struct InFlight {
    header: unwind::Header,
    payload: Payload,
    outer: *mut u8,
}

/// The pthread key under which each thread keeps its innermost `InFlight`.
static mut INNERMOST: u32 = 0;

pub(crate) fn initialize() {
    unsafe { sys::pthread_key_create(&raw mut INNERMOST, 0) };
}

#[lang = "panic"]
#[track_caller]
#[cold]
pub const fn panic(message: &'static str) -> ! {
    panic_fmt(Arguments::from_text(message))
}

/// Constant evaluation stops at a call of this function, so its body need not be constant.
#[lang = "panic_fmt"]
#[track_caller]
#[cold]
pub const fn panic_fmt(message: Arguments<'_>) -> ! {
    match message.as_str() {
        Some(text) => begin(Box::new(text), Location::caller()),
        None => begin(Box::new(fmt::format(message)), Location::caller()),
    }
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
    eprintln!("thread caused non-unwinding panic. aborting.");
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
    let message = match message {
        [message] => format!(": {}", message),
        _ => String::new(),
    };
    panic!(
        "assertion `left {} right` failed{}\n  left: {:?}\n right: {:?}",
        operator, message, left, right
    )
}

pub(crate) fn begin(payload: Payload, location: &Location<'_>) -> ! {
    let message: &str = if let Some(text) = payload.downcast_ref::<&'static str>() {
        *text
    } else if let Some(text) = payload.downcast_ref::<String>() {
        text.as_str()
    } else {
        "Box<dyn Any>"
    };
    eprintln!("\nthread 'main' panicked at {}:\n{}", location, message);
    throw(payload)
}

pub(crate) fn throw(payload: Payload) -> ! {
    unsafe {
        let outer = sys::pthread_getspecific(INNERMOST);
        let panic =
            Box::into_raw(Box::new(InFlight { header: unwind::Header::new(), payload, outer }));
        sys::pthread_setspecific(INNERMOST, panic as *mut u8);
        unwind::start(&raw mut (*panic).header)
    }
}

/// Ends the innermost panic, which the caller has just caught.
pub(crate) unsafe fn take_payload() -> Payload {
    unsafe {
        let panic = *Box::from_raw(sys::pthread_getspecific(INNERMOST) as *mut InFlight);
        sys::pthread_setspecific(INNERMOST, panic.outer);
        panic.payload
    }
}
