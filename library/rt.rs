//! What runs around `main`. The compiler emits a C `main` that calls `start`.

use crate::process::{ExitCode, Termination};
use crate::thread::{Context, Thread};
use crate::{env, io, panic, sys};

pub(crate) const PANICKED: ExitCode = ExitCode(101);

#[lang = "start"]
fn start<T: Termination>(main: fn() -> T, argc: i32, argv: *const *const u8) -> i32 {
    run(&|| main().report(), argc, argv)
}

/// Not generic, so that it is compiled once and not with every program.
fn run(main: &dyn Fn() -> ExitCode, argc: i32, argv: *const *const u8) -> i32 {
    sys::files::open_standard_streams();
    unsafe {
        // Writing to a closed pipe should be an error to handle, not sudden death.
        sys::signal(sys::SIGPIPE, sys::SIG_IGN);
        env::keep_arguments(argc, argv);
    }
    let context = Context::new(Thread::new(Some("main")), None);
    sys::stack_overflow::install_handler();
    let enter = || context.enter(|| panic::catch(main).unwrap_or(PANICKED));
    let status = sys::stack_overflow::with_spare_stack(enter);
    io::flush_at_exit();
    status.0 as i32
}
