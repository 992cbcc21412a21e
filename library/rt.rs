//! What runs around `main`. The compiler emits a C `main` that calls `start`.

use crate::process::Termination;
use crate::{io, panic, panicking, sys};

const PANIC_STATUS: i32 = 101;

#[lang = "start"]
fn start<T: Termination>(main: fn() -> T, _argc: i32, _argv: *const *const u8) -> i32 {
    // Writing to a closed pipe should be an error to handle, not sudden death.
    unsafe { sys::signal(sys::SIGPIPE, sys::SIG_IGN) };
    panicking::initialize();
    let status = match panic::catch_unwind(move || main().report()) {
        Ok(code) => code.0 as i32,
        Err(_) => PANIC_STATUS,
    };
    let _ = io::flush_stdout();
    status
}
