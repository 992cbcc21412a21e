//! The viewer as one of the shell's jobs: in the foreground or not, stopped, or hung up on.

use std::io::{self, IsTerminal, stdout};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{mem, ptr, thread};

use rustix::{process, termios};
use signal_hook::consts::{SIGHUP, SIGTSTP};
use signal_hook::low_level::emulate_default_handler;

/// A terminal that no shell controls has no background.
pub(super) fn is_in_foreground() -> bool {
    match termios::tcgetpgrp(stdout()) {
        Ok(foreground) => foreground == process::getpgrp(),
        Err(_) => true,
    }
}

/// Stops the whole job, as Ctrl-Z does outside raw mode, and returns after `fg` or `bg`.
///
/// The signal is SIGTSTP and not SIGSTOP, since Linux drops it where no shell could resume the job.
pub(super) fn suspend() {
    // SAFETY: a `sigaction` may be all zeros. The handler that is put back is the one that was there.
    unsafe {
        let mut ours: libc::sigaction = mem::zeroed();
        libc::sigaction(SIGTSTP, ptr::null(), &mut ours);

        // First the rest of the job, such as a script that started the viewer.
        libc::signal(SIGTSTP, libc::SIG_IGN);
        libc::kill(0, SIGTSTP);

        // A signal that this very thread raises has taken effect by the time the call returns.
        libc::signal(SIGTSTP, libc::SIG_DFL);
        libc::raise(SIGTSTP);
        libc::sigaction(SIGTSTP, &ours, ptr::null_mut());
    }
}

/// Ends the process once its terminal is gone, for as long as the result is kept.
///
/// It takes a thread. SIGHUP does not always come, and crossterm reads a closed terminal for ever.
pub(super) fn end_with_the_terminal(between_looks: Duration) -> io::Result<Sender<()>> {
    let (watch, is_over) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        while is_over.recv_timeout(between_looks) == Err(RecvTimeoutError::Timeout) {
            if !stdout().is_terminal() {
                let _ = emulate_default_handler(SIGHUP);
            }
        }
    })?;
    Ok(watch)
}
