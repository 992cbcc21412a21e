//! Why a request was not carried out.

use base::{Diagnostic, Level};

/// Each kind holds the last thing to tell the user, after the compiler's other diagnostics.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The program is wrong, or something that it takes to build it is missing.
    Error(Box<Diagnostic>),
    /// The request makes no sense, whatever the program.
    Usage(Box<Diagnostic>),
    /// cutaway broke one of its own invariants.
    Bug(Box<Diagnostic>),
}

pub(crate) type Fallible<T> = Result<T, Failure>;

impl Failure {
    pub fn diagnostic(&self) -> &Diagnostic {
        let (Failure::Error(it) | Failure::Usage(it) | Failure::Bug(it)) = self;
        it
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Failure::Error(_) => 1,
            Failure::Usage(_) => 2,
            Failure::Bug(_) => 101,
        }
    }

    /// The request to report a bug.
    pub fn bug() -> Failure {
        let error = error("cutaway crashed. This is a bug in cutaway, whatever your program does");
        Failure::Bug(Box::new(error.help("please report it, with the program and this output")))
    }
}

impl From<Box<Diagnostic>> for Failure {
    fn from(error: Box<Diagnostic>) -> Failure {
        Failure::Error(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure::Error(Box::new(error))
    }
}

/// An error about no place in the source.
pub(crate) fn error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Level::Error, message)
}
