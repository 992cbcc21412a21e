//! libgcc's unwinder. A forced unwind enters the landing pad of every frame in
//! turn, and ends when one of them does not resume it.

const END_OF_STACK: i32 = 16;

/// The unwinder's own notes on an unwind in progress.
#[repr(C, align(16))]
pub(crate) struct Header([u64; 8]);

impl Header {
    pub(crate) const fn new() -> Header {
        Header([0; 8])
    }
}

type Stop = extern "C" fn(i32, i32, u64, *mut Header, *mut u8, usize) -> i32;

unsafe extern "C-unwind" {
    fn _Unwind_ForcedUnwind(header: *mut Header, stop: Stop, argument: usize) -> i32;
}

type Visit = extern "C" fn(frame: *mut u8, calls: *mut Vec<usize>) -> i32;

unsafe extern "C" {
    fn _Unwind_Backtrace(visit: Visit, calls: *mut Vec<usize>) -> i32;
    fn _Unwind_GetIP(frame: *mut u8) -> usize;
}

/// An address within each call of this thread that has not returned, the innermost first.
#[inline]
pub(crate) fn calls_under_way() -> Vec<usize> {
    extern "C" fn visit(frame: *mut u8, calls: *mut Vec<usize>) -> i32 {
        // A call returns to what follows it, which may be in the next function.
        if let Some(call) = unsafe { _Unwind_GetIP(frame) }.checked_sub(1) {
            unsafe { (*calls).push(call) };
        }
        0
    }

    let mut calls = Vec::new();
    unsafe { _Unwind_Backtrace(visit, &raw mut calls) };
    calls
}

/// Asked before each frame whether to go on. Zero says yes.
extern "C" fn stop(_: i32, actions: i32, _: u64, _: *mut Header, _: *mut u8, _: usize) -> i32 {
    if actions & END_OF_STACK != 0 {
        crate::process::abort()
    }
    0
}

/// `header` must outlive the frames being left, so it cannot be on the stack.
pub(crate) unsafe fn start(header: *mut Header) -> ! {
    unsafe { _Unwind_ForcedUnwind(header, stop, 0) };
    crate::process::abort()
}
