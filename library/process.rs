//! Ending the process, and the status that it leaves.

use crate::fmt::Debug;
use crate::{io, sys};

pub fn exit(status: i32) -> ! {
    let _ = io::flush_stdout();
    unsafe { sys::exit(status) }
}

pub fn abort() -> ! {
    unsafe { sys::abort() }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExitCode(pub(crate) u8);

impl ExitCode {
    pub const SUCCESS: ExitCode = ExitCode(0);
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
                eprintln!("Error: {:?}", error);
                ExitCode::FAILURE
            }
        }
    }
}
