//! Catching panics, and knowing where they came from.

use crate::any::Any;
use crate::{fmt, intrinsics, panicking};

#[lang = "location"]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    file: &'a str,
    line: u32,
    column: u32,
}

impl<'a> Location<'a> {
    #[track_caller]
    pub const fn caller() -> &'static Location<'static> {
        intrinsics::caller_location()
    }

    pub const fn file(&self) -> &'a str {
        self.file
    }

    pub const fn line(&self) -> u32 {
        self.line
    }

    pub const fn column(&self) -> u32 {
        self.column
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

pub struct AssertUnwindSafe<T>(pub T);

impl<R, F: FnOnce() -> R> FnOnce<()> for AssertUnwindSafe<F> {
    type Output = R;

    fn call_once(self, _: ()) -> R {
        (self.0)()
    }
}

pub fn catch_unwind<F: FnOnce() -> R, R>(function: F) -> Result<R, Box<dyn Any + Send>> {
    let mut call = Call::<F, R> { function: Some(function), result: None };
    if unsafe { intrinsics::catch_unwind(run_call::<F, R>, &raw mut call as *mut u8) } {
        Err(unsafe { panicking::take_payload() })
    } else {
        Ok(call.result.unwrap())
    }
}

/// Carries a closure in, and its result out, through the intrinsic's one pointer.
struct Call<F, R> {
    function: Option<F>,
    result: Option<R>,
}

fn run_call<F: FnOnce() -> R, R>(data: *mut u8) {
    let call = unsafe { &mut *(data as *mut Call<F, R>) };
    let function = call.function.take().unwrap();
    call.result = Some(function());
}

pub fn resume_unwind(payload: Box<dyn Any + Send>) -> ! {
    panicking::throw(payload)
}

#[track_caller]
pub fn panic_any<M: Any + Send>(payload: M) -> ! {
    panicking::begin(Box::new(payload), Location::caller())
}

pub auto trait UnwindSafe {}
pub auto trait RefUnwindSafe {}
