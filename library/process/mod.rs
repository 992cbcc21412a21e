//! Ending this process, and starting others.

mod child;
mod command;
mod launch;
mod status;

pub use self::child::{Child, ChildStderr, ChildStdin, ChildStdout, Output};
pub use self::command::{Command, CommandArgs, CommandEnvs};
pub use self::launch::Stdio;
pub use self::status::ExitStatus;
use crate::fmt::Debug;
use crate::thread::Context;
use crate::{io, sys};

/// Ends the process now, running no destructors.
pub fn exit(status: i32) -> ! {
    io::flush_at_exit();
    Context::current().drop_locals();
    unsafe { sys::exit(status) }
}

/// Ends the process with a signal.
pub fn abort() -> ! {
    unsafe { sys::abort() }
}

/// The number that the system knows this process by.
pub fn id() -> u32 {
    unsafe { sys::process::getpid() as u32 }
}

/// The status that a process leaves for its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExitCode(pub(crate) u8);

impl ExitCode {
    /// All went well.
    pub const SUCCESS: ExitCode = ExitCode(0);
    /// Something did not.
    pub const FAILURE: ExitCode = ExitCode(1);
}

impl From<u8> for ExitCode {
    fn from(status: u8) -> ExitCode {
        ExitCode(status)
    }
}

/// What `main` may return.
#[lang = "termination"]
pub trait Termination {
    fn report(self) -> ExitCode;
}

impl Termination for () {
    fn report(self) -> ExitCode {
        ExitCode::SUCCESS
    }
}

impl Termination for ! {
    fn report(self) -> ExitCode {
        self
    }
}

impl Termination for crate::convert::Infallible {
    fn report(self) -> ExitCode {
        match self {}
    }
}

impl Termination for ExitCode {
    fn report(self) -> ExitCode {
        self
    }
}

impl<T: Termination, E: Debug> Termination for Result<T, E> {
    fn report(self) -> ExitCode {
        match self {
            Ok(value) => value.report(),
            Err(error) => {
                crate::io::report(format_args!("Error: {:?}", error));
                ExitCode::FAILURE
            }
        }
    }
}
