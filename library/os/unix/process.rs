//! A process has a parent, an owner and a group, and a signal may stop it or end it.

use crate::ffi::{OsStr, OsString};
use crate::io;
use crate::marker::Sealed;
use crate::process::{Command, ExitStatus};
use crate::sys::process;

/// The number of the process that started this one.
pub fn parent_id() -> u32 {
    unsafe { process::getppid() as u32 }
}

extension! {
    /// An `ExitStatus` as the number that `waitpid` gives.
    ExitStatusExt: Sealed for ExitStatus {
        /// Wraps the number.
        fn from_raw(raw: i32) -> Self { ExitStatus(raw) }
        /// Unwraps the number.
        fn into_raw(self) -> i32 { self.0 }
        /// The signal that ended the process, if one did.
        fn signal(&self) -> Option<i32> { self.fatal_signal() }
        /// Whether a signal ended it, and its memory was saved to a file.
        fn core_dumped(&self) -> bool { self.has_dumped_core() }
        /// The signal that has paused the process, if one has.
        fn stopped_signal(&self) -> Option<i32> { self.pausing_signal() }
        /// Whether it has gone on after a pause.
        fn continued(&self) -> bool { self.has_resumed() }
    }
}

/// What can be done between `fork` and `execve`.
pub trait CommandExt: Sealed {
    /// Runs the program as another user.
    fn uid(&mut self, user: u32) -> &mut Command;

    /// Runs the program in another group of users.
    fn gid(&mut self, group: u32) -> &mut Command;

    /// Puts the child in a group of processes. With 0 it starts one of its own.
    fn process_group(&mut self, group: i32) -> &mut Command;

    /// Sets what the program is told that its name is.
    fn arg0<S: AsRef<OsStr>>(&mut self, name: S) -> &mut Command;

    /// Adds a last step before `execve`. The child has lost every other thread, so the step must
    /// take no lock, and must not allocate.
    unsafe fn pre_exec<F>(&mut self, step: F) -> &mut Command
    where
        F: FnMut() -> io::Result<()> + Send + Sync + 'static;

    /// The older name of `pre_exec`.
    #[deprecated = "use `pre_exec`"]
    unsafe fn before_exec<F>(&mut self, step: F) -> &mut Command
    where
        F: FnMut() -> io::Result<()> + Send + Sync + 'static,
    {
        unsafe { self.pre_exec(step) }
    }

    /// Replaces this process with the program. It returns only if that fails.
    #[must_use]
    fn exec(&mut self) -> io::Error;
}

impl Sealed for Command {}

impl CommandExt for Command {
    fn uid(&mut self, user: u32) -> &mut Command {
        self.preparation.user = Some(user);
        self
    }

    fn gid(&mut self, group: u32) -> &mut Command {
        self.preparation.group = Some(group);
        self
    }

    fn process_group(&mut self, group: i32) -> &mut Command {
        self.preparation.process_group = Some(group);
        self
    }

    fn arg0<S: AsRef<OsStr>>(&mut self, name: S) -> &mut Command {
        self.name = OsString::from(&name);
        self
    }

    unsafe fn pre_exec<F>(&mut self, step: F) -> &mut Command
    where
        F: FnMut() -> io::Result<()> + Send + Sync + 'static,
    {
        self.preparation.steps.push(Box::new(step));
        self
    }

    #[inline]
    fn exec(&mut self) -> io::Error {
        let Err(error) = self.replace_this_process();
        error
    }
}
