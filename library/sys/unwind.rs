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
